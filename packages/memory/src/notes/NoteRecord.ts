import { type NoteStore, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { aliasOf, isAlias } from "../Alias.ts"
import { fileKey } from "../anchors/Declaration.ts"
import { Proof } from "../anchors/Proof.ts"
import { collection, type Stored } from "../Collection.ts"
import { ownKeys, type Statement, statementsIn } from "../conflicts/Statement.ts"
import { keyOf } from "../Hash.ts"
import { Author, said } from "../Note.ts"
import { TERMS_KEY, type Terms, termsOf } from "../Terms.ts"

/** One revision of a note. This is a stored format: fields may be added as optional, and nothing else. */
export const NoteBody = Schema.Struct({
  version: Schema.Literal(1),
  ...said,
  state: Schema.Literals(["active", "closed", "superseded", "retired"]),
  proofs: Schema.Array(Proof),
  /** Of the first revision, in epoch milliseconds. */
  createdAt: Schema.Number,
  /** What this revision did, who did it and why. */
  action: Schema.String,
  by: Author,
  reason: Schema.optional(Schema.String),
  /** On every note of the user's own store, and on no other. */
  scope: Schema.optional(Schema.Literal("user")),
  /** Marks the copy that is kept of what was written to a shared file. */
  copyOf: Schema.optional(Schema.Struct({ path: Schema.String, contentHash: Schema.String })),
  /** The path of the file that it was read from. It is never stored. */
  shared: Schema.optional(Schema.String),
})
export type NoteBody = typeof NoteBody.Type
export type NoteRecord = Stored<NoteBody>

export const KINDS: ReadonlyArray<string> = ["decision", "task", "insight", "question"]

export const MOST_PROPERTIES = 50
export const MOST_LINKS = 200

export const COPY_KEY = "!copy"

/** With other ids for some of the notes that it names. */
export const relinked = (body: NoteBody, ids: ReadonlyMap<string, string>): NoteBody => ({
  ...body,
  links: body.links.map((link) => ({ ...link, to: ids.get(link.to) ?? link.to })),
  supersededBy: body.supersededBy && (ids.get(body.supersededBy) ?? body.supersededBy),
})

export const kindKey = (kind: string): string => keyOf(":", kind)
/** Active notes, which are most, have none. */
export const stateKey = (state: NoteBody["state"]): string => `!${state}`
export const INACTIVE: ReadonlyArray<string> = [stateKey("closed"), stateKey("superseded"), stateKey("retired")]

/** The words of what a note says, and of what it is about. */
export const termsIn = ({ text, properties, proofs }: NoteBody): Terms =>
  termsOf([text, ...Object.values(properties), ...proofs.map(({ symbol }) => symbol ?? "")].join("\n"))

/** A task or a question asserts nothing. */
export const statementsOf = ({ kind, state, text }: NoteBody): ReadonlyArray<Statement> =>
  state !== "active" || kind === "task" || kind === "question" ? [] : statementsIn(text, kind === "decision")

export const entries = collection("note", NoteBody, (body) => {
  const { words, names, signs } = termsIn(body)
  return [
    ...words,
    ...names,
    ...signs,
    ...termsOf([body.kind, ...body.proofs.map(({ path }) => path)].join("\n")).words,
    TERMS_KEY,
    kindKey(body.kind),
    ...(body.state === "active" ? [] : [stateKey(body.state)]),
    ...(body.copyOf ? [COPY_KEY] : []),
    ...body.proofs.flatMap(({ path, itemKeys }) => [fileKey(path), ...itemKeys]),
    ...statementsOf(body).flatMap(ownKeys),
  ]
})

/** The id that a note is stored under, from the one that it is shown under. */
export const storedId = (id: string): Effect.Effect<string, SoleraError, NoteStore> =>
  isAlias(id)
    ? Effect.map(entries.ids(), (ids) => (ids.includes(id) ? id : (ids.find((one) => aliasOf(one) === id) ?? id)))
    : Effect.succeed(id)

export const unknown = (id: string): SoleraError =>
  new SoleraError({ code: "usage", message: `There is no note ${id}.`, hint: "Recall all notes to see their ids." })
