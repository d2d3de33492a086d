import { type SearchRequest, SoleraError } from "@solera/core"
import { partsOf, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { parseJsonc } from "../basics/jsonc.ts"
import { purposeOf } from "../basics/purpose.ts"
import { listedPatterns, matches } from "../tree/patterns.ts"

export type Accepts = (path: string) => boolean

const Lists = Schema.Struct({
  include: Schema.optionalKey(Schema.Array(Schema.String)),
  exclude: Schema.optionalKey(Schema.Array(Schema.String)),
})
const Grepmind = Schema.Struct({ code: Schema.optionalKey(Lists), docs: Schema.optionalKey(Lists) })
const GREPMIND = ".grepmind.json"

const grepmindOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
): Effect.fn.Return<typeof Grepmind.Type, SoleraError> {
  const parsed = parseJsonc((yield* snapshot.text(GREPMIND)) ?? "")
  const broken = (cause: string): SoleraError =>
    new SoleraError({
      code: "setup",
      message: `${GREPMIND} cannot be read: ${cause.replace(/\s+/g, " ")}.`,
      hint: "Mend it: `code` and `docs` may each hold `include` and `exclude` lists of patterns.",
    })
  if ("fault" in parsed) return yield* broken(parsed.fault)
  return yield* Effect.mapError(Schema.decodeUnknownEffect(Grepmind)(parsed.value), ({ message }) => broken(message))
})

/** `otherwise` decides where there is no include list. */
const listed = ({ include = [], exclude = [] }: typeof Lists.Type, otherwise: Accepts): Accepts => {
  const [wanted, unwanted] = [listedPatterns(include), listedPatterns(exclude)]
  return (path) => (include.length > 0 ? matches(wanted, path) : otherwise(path)) && !matches(unwanted, path)
}

/** Whether a file is of the kind to search, by the lists of its own repository. */
const kindIn = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  target: SearchRequest["target"],
): Effect.fn.Return<Accepts, SoleraError> {
  const lists = yield* grepmindOf(snapshot)
  const isDoc: Accepts = (file) => purposeOf(file) === "doc"
  const kinds = { code: listed(lists.code ?? {}, (file) => !isDoc(file)), docs: listed(lists.docs ?? {}, isDoc) }
  return target ? kinds[target] : lists.code || lists.docs ? (file) => kinds.code(file) || kinds.docs(file) : () => true
})

/** The files that a search looks in. */
export const scopeOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  { target, path, globs = [], tags = [] }: SearchRequest,
): Effect.fn.Return<ReadonlySet<string>, SoleraError> {
  const parts = yield* Effect.forEach(partsOf(snapshot), (part) =>
    Effect.map(kindIn(part.snapshot, target), (accepts) => ({ ...part, accepts })),
  )
  const isKind: Accepts = (file) =>
    parts.some(({ prefix, snapshot, accepts }) => {
      const inner = file.slice(prefix.length)
      return file.startsWith(prefix) && snapshot.files.has(inner) && accepts(inner)
    })
  const negated = globs.filter((glob) => glob.startsWith("!"))
  const isGlobbed = listed(
    { include: globs.filter((glob) => !negated.includes(glob)), exclude: negated.map((glob) => glob.slice(1)) },
    () => true,
  )

  // `src/app` means that folder or file where there is one, and not `src/apple` too.
  const all = [...snapshot.files.keys()]
  const prefix = path ? yield* snapshot.relative(path) : ""
  const inside = all.filter((file) => prefix === "" || file === prefix || file.startsWith(`${prefix}/`))
  const paths = (inside.length > 0 ? inside : all.filter((file) => file.startsWith(prefix))).filter(
    (file) => isKind(file) && isGlobbed(file),
  )
  if (tags.length === 0) return new Set(paths)

  const wanted = new Set(tags.map((tag) => tag.toLowerCase()))
  const outlines = yield* snapshot.index.outlines(paths.filter((file) => /\.(?:md[xc]?|markdown)$/i.test(file)))
  return new Set(paths.filter((file) => outlines.get(file)?.tags.some((tag) => wanted.has(tag.toLowerCase()))))
})
