// The front matter of a shared note, to and from what a note says. This is a stored format: `solera.note/1` may gain
// optional fields, and nothing else. Every scalar is text, so that a hash of digits or a version `1.10` stays as it is.
import { posix } from "node:path"
import { Field } from "@solera/core/internal"
import * as Arr from "effect/Array"
import * as Schema from "effect/Schema"
import { type Proof, targetOf } from "../anchors/Proof.ts"
import { hashOf } from "../Hash.ts"
import { normalFlags } from "../MemoryContext.ts"
import { KINDS, MOST_LINKS, MOST_PROPERTIES, type NoteBody } from "../notes/NoteRecord.ts"
import { Name } from "../Requests.ts"

export const FAMILY = "solera.note/"
export const FORMAT = `${FAMILY}1`

/** All that a file can say. Who stated it and who accepted it are not among that. */
export type Content = Pick<
  NoteBody,
  | "text"
  | "kind"
  | "state"
  | "supersededBy"
  | "branch"
  | "environmentScope"
  | "featureFlags"
  | "properties"
  | "links"
  | "proofs"
> & { readonly id: string; readonly createdAt: number | undefined }

const optional = Schema.optionalKey
const oneOrMany = <S extends Schema.Top>(one: S, most: number) =>
  Schema.Union([Schema.Array(one).check(Schema.isMaxLength(most)), one])
const listOf = <A>(value: A | ReadonlyArray<A> = []): ReadonlyArray<A> => Arr.ensure(value)

const Count = Schema.FiniteFromString.check(Schema.isInt(), Schema.isGreaterThanOrEqualTo(0))
const Hash = Schema.String.check(Schema.isPattern(/^[0-9a-f]{32}$/))
const Hashes = Schema.Array(Hash).check(Schema.isMaxLength(8))
const Texts = Schema.Array(Schema.String)
const Target = Field.words(4096)

/** What follows the code through a move, a rename or a change of formatting. */
const Trace = Schema.Struct({
  /** Only where a `#` or a `:` in it makes `at` ambiguous. */
  path: optional(Target),
  lines: Schema.Tuple([Count, Count]),
  size: Count,
  tokens: optional(Hash),
  shape: Hash,
  names: optional(Texts),
  probes: optional(Hashes),
  neighbours: optional(Hashes),
  beside: optional(Texts),
  twins: optional(Texts),
  keys: optional(Texts),
})
const Anchor = Schema.Struct({ at: Target, hash: optional(Hash), trace: optional(Trace) })

const STATES: Readonly<Record<string, NoteBody["state"]>> = {
  current: "active",
  open: "active",
  closed: "closed",
  done: "closed",
  superseded: "superseded",
  retired: "retired",
}

const having = (test: (value: string) => boolean, expected: string) =>
  Schema.String.check(Schema.makeFilter((value) => test(value) || `Expected ${expected}`))
const named = <S extends Schema.Top>(value: S, most: number) =>
  Schema.Record(Schema.String, value).check(
    Schema.makeFilter(
      (all) =>
        (Object.keys(all).every(Schema.is(Name)) && Object.values(all).flat().length <= most) ||
        `Expected at most ${most}, under names of letters, digits and ._:/-`,
    ),
  )

/** In the order in which they are written. */
export const Fields = Schema.Struct({
  format: optional(having((value) => value.toLowerCase() === FORMAT, FORMAT)),
  id: optional(Name),
  kind: optional(Name),
  status: optional(
    having((value) => Object.hasOwn(STATES, value.toLowerCase()), "current, closed, superseded or retired"),
  ),
  supersededBy: optional(Name),
  created: optional(
    having((value) => /^\d{4}-\d\d-\d\d/.test(value) && Date.parse(value) >= 0, "a date such as 2030-01-31"),
  ),
  branch: optional(Field.words(200)),
  environment: optional(Field.words(200)),
  flags: optional(oneOrMany(Field.words(200), 200)),
  properties: optional(named(Field.text(2000), MOST_PROPERTIES)),
  links: optional(named(oneOrMany(Name, MOST_LINKS), MOST_LINKS)),
  anchors: optional(oneOrMany(Schema.Union([Target, Anchor]), 50)),
})

const pathOf = (target: string): string => target.replace(/#.+$|:\d+(?:-\d+)?$/s, "")

/** An anchor that was written by hand has no hash, and stands for whatever code is there. */
function proofOf(anchor: string | typeof Anchor.Type): Proof {
  const { at, hash = "", trace } = typeof anchor === "string" ? { at: anchor } : anchor
  const path = trace?.path && at.startsWith(trace.path) ? trace.path : pathOf(at)
  const rest = at.slice(path.length)
  const [, from, to = from] = /^:(\d{1,9})(?:-(\d{1,9}))?$/.exec(rest) ?? []
  return {
    path: posix.normalize(trace ? path : path.replaceAll("\\", "/")).replace(/^\//, ""),
    symbol: rest.startsWith("#") ? rest.slice(1) : undefined,
    names: rest.startsWith(":") ? (trace?.names ?? []) : undefined,
    lines: trace?.lines ?? [Number(from ?? 1), Number(to ?? 1)],
    fileHash: "",
    excerptHash: hash,
    tokenHash: trace?.tokens,
    size: trace?.size ?? 0,
    shape: trace?.shape ?? "",
    probes: trace?.probes ?? [],
    neighbours: trace?.neighbours ?? [],
    beside: trace?.beside,
    twins: trace?.twins ?? [],
    itemKeys: trace?.keys ?? [],
  }
}

export function contentOf(fields: typeof Fields.Type, text: string, defaultId: string): Content {
  const { kind = "insight", supersededBy, status = supersededBy ? "superseded" : "current" } = fields
  const state = STATES[status.toLowerCase()] ?? "active"
  return {
    id: fields.id ?? defaultId,
    text,
    kind: KINDS.find((own) => own === kind.toLowerCase()) ?? kind,
    state,
    supersededBy: state === "superseded" ? supersededBy : undefined,
    createdAt: fields.created === undefined ? undefined : Date.parse(fields.created),
    branch: fields.branch ?? null,
    environmentScope: fields.environment,
    featureFlags: normalFlags(listOf(fields.flags)),
    properties: Object.fromEntries(Object.entries(fields.properties ?? {}).filter(([, value]) => value !== "")),
    links: Object.entries(fields.links ?? {}).flatMap(([name, ids]) => listOf(ids).map((to) => ({ name, to }))),
    proofs: listOf(fields.anchors).map(proofOf),
  }
}

/** These find a note once its code has moved, and a few are enough for that. */
const MOST_KEYS = 3

const unlessEmpty = <A extends object>(value: A): A | undefined => (Object.keys(value).length > 0 ? value : undefined)

function anchorOf(proof: Proof): unknown {
  const at = targetOf(proof)
  if (proof.excerptHash === "") return at
  const trace = {
    path: pathOf(at) === proof.path ? undefined : proof.path,
    lines: proof.lines.map(String),
    size: String(proof.size),
    tokens: proof.tokenHash,
    shape: proof.shape,
    names: proof.names,
    probes: unlessEmpty(proof.probes),
    neighbours: unlessEmpty(proof.neighbours),
    beside: proof.beside,
    twins: unlessEmpty(proof.twins),
    keys: unlessEmpty(proof.itemKeys.slice(0, MOST_KEYS)),
  }
  return { at, hash: proof.excerptHash, trace: proof.shape === "" ? undefined : trace }
}

/** What is undefined is left out of the file. */
export const fieldsOf = (content: Content, defaultId: string): Record<keyof typeof Fields.Type, unknown> => ({
  format: FORMAT,
  id: content.id === defaultId ? undefined : content.id,
  kind: content.kind,
  status: content.state === "active" ? undefined : content.state,
  supersededBy: content.supersededBy,
  created: content.createdAt === undefined ? undefined : new Date(content.createdAt).toISOString(),
  branch: content.branch ?? undefined,
  environment: content.environmentScope,
  flags: unlessEmpty(content.featureFlags),
  properties: unlessEmpty(content.properties),
  links: unlessEmpty(
    Object.fromEntries(
      Array.from(
        Map.groupBy(content.links, ({ name }) => name),
        ([name, links]) => [name, links.map(({ to }) => to)],
      ),
    ),
  ),
  anchors: unlessEmpty(content.proofs.map(anchorOf)),
})

/** Of what a note says, however its file is laid out. Acceptance is stored with it, so it must stay as it is. */
export function contentHashOf(note: Omit<Content, "id" | "createdAt">): string {
  const lines = note.text
    .normalize()
    .split("\n")
    .map((line) => line.trimEnd())
  return hashOf(JSON.stringify([fieldsOf({ ...note, id: "", createdAt: undefined }, ""), lines]))
}
