import { SoleraError } from "@solera/core"
import { Field } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Action, Scope, Status } from "./Note.ts"

const { conditions, cwd, list, optional, text, words } = Field

/** An id, a kind, or the name of a link or a property. */
export const Name = Schema.String.check(
  Schema.makeFilter(
    (value) =>
      /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._:/-]{0,99}$/u.test(value) ||
      "Expected at most 100 letters, digits and ._:/- that start with a letter or a digit",
  ),
)

export const LONGEST_TEXT = 20_000

const id = Name.annotate({ description: "The note's id" })

const write = {
  expectedRevision: optional(
    Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)),
    "The revision that you read; a change needs it",
  ),
  expectedCodeHash: optional(words(200), "The codeHash that you read; refuses if the code has changed since"),
  operationId: optional(words(200), "A retry with the same key gives the first result"),
  reason: optional(words(2000), "Why, for the history"),
  anchors: optional(list(4096, 50), "All the code that it is about: PATH, PATH#SYMBOL or PATH:FROM-TO, from the root"),
  cwd,
}

/** In a correction, what is left out stays as it is. */
export const RememberRequest = Schema.Struct({
  text: optional(words(LONGEST_TEXT), "What to remember"),
  id: optional(Name, "The id of a new note, or of the one to correct"),
  kind: optional(Name, "decision, task, insight (the default), question, or one of your own"),
  scope: optional(Scope, "Where it applies: repo (the default), branch, or user for all your repositories"),
  shared: optional(Schema.Boolean, "Keep it as a file to commit, for everyone who works here"),
  properties: optional(
    Schema.Record(Schema.String, text(2000)),
    "Values by name, merged with the note's. An empty one removes its name",
  ),
  ...conditions("It applies only with"),
  // An empty list of flags lifts that limit too.
  environmentScope: optional(
    Schema.Union([words(200), Schema.Literal("")]),
    "It applies only with this environment. An empty one lifts the limit",
  ),
  ...write,
})
export type RememberRequest = typeof RememberRequest.Type

export const ChangeRequest = Schema.Struct({
  id,
  action: Action,
  target: optional(Name, "The other note's id"),
  name: optional(Name, "The link's name (default: related)"),
  ...write,
})
export type ChangeRequest = typeof ChangeRequest.Type

export const RecallRequest = Schema.Struct({
  query: optional(text(200_000), "Words to look for (default: the last changed notes)"),
  kind: optional(Name, "Only notes of this kind"),
  status: optional(Status, "Only notes of this status"),
  scope: optional(Scope, "Only notes of this scope"),
  shared: optional(Schema.Boolean, "Only notes that are kept as files"),
  all: optional(Schema.Boolean, "Notes of every status, not only current ones"),
  limit: optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)), "The most notes to give (default: 20)"),
  ...conditions("Only notes that apply with"),
  cwd,
})
export type RecallRequest = typeof RecallRequest.Type

export const ShowRequest = Schema.Struct({ id, cwd })
export type ShowRequest = typeof ShowRequest.Type

export const ClaimsRequest = Schema.Struct({
  active: optional(Schema.Boolean, "Only those that hold here and now"),
  ...conditions("Judge them for"),
  cwd,
})

export const ProofsRequest = Schema.Struct({
  proof: optional(Schema.String, "Only the proof with this id"),
  source: optional(Schema.String, "Only those of this path, artifact, note or run"),
  cwd,
})

export const RunRequest = Schema.Struct({
  kind: Schema.optional(Schema.Literals(["run", "test"])),
  framework: optional(words(100), "A name for the record"),
  sessionId: optional(words(200), "Lead this session's packs to a failure, after edits too"),
  ...conditions("The result applies only with"),
  cwd,
})

/** Reads properties that are given as `NAME=VALUE`. */
export function propertiesOf(pairs: ReadonlyArray<string> = []): Effect.Effect<Record<string, string>, SoleraError> {
  const split = (pair: string) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]
  if (pairs.every((pair) => pair.includes("="))) return Effect.succeed(Object.fromEntries(pairs.map(split)))
  const hint = "Write each as NAME=VALUE, or as NAME= to remove it."
  return new SoleraError({ code: "usage", message: "A property has no value.", hint })
}
