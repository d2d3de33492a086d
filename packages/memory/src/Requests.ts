import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Action, Status } from "./Note.ts"

const { optional } = Schema

export const words = (longest: number) =>
  Schema.String.check(
    Schema.isMaxLength(longest),
    Schema.makeFilter((value) => value.trim() !== "" || "Expected some text, got none"),
  )

/** An id, a kind, or the name of a link or a property. */
export const Name = Schema.String.check(
  Schema.makeFilter(
    (value) =>
      /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._:/-]{0,99}$/u.test(value) ||
      "Expected at most 100 letters, digits and ._:/- that start with a letter or a digit",
  ),
)

const list = (longest: number, most: number) => optional(Schema.Array(words(longest)).check(Schema.isMaxLength(most)))

/** A folder in one of the repository's worktrees. */
export const where = { cwd: optional(Schema.String.check(Schema.isMaxLength(4096))) }

/** Feature flags are each `NAME` or `NAME=VALUE`. */
export const conditions = { environmentScope: optional(words(200)), featureFlags: list(200, 200) }

const write = {
  /** The revision that was read, which every write to an existing note needs. */
  expectedRevision: optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))),
  /** A retry with the same one gives the first result. */
  operationId: optional(words(200)),
  /** Kept in the history. */
  reason: optional(words(2000)),
  /** Each `PATH`, `PATH#SYMBOL` or `PATH:FROM-TO`. They replace those that the note has. */
  anchors: list(4096, 50),
  ...where,
}

/** In a correction, what is left out stays as it is. */
export const RememberRequest = Schema.Struct({
  text: optional(words(20_000)),
  id: optional(Name),
  kind: optional(Name),
  scope: optional(Schema.Literals(["repo", "branch"])),
  /** Merged with those that the note has. An empty value removes one. */
  properties: optional(Schema.Record(Schema.String, Schema.String.check(Schema.isMaxLength(2000)))),
  ...conditions,
  /** An empty one removes the limit, as an empty list of feature flags does. */
  environmentScope: optional(Schema.Union([Schema.Literal(""), words(200)])),
  ...write,
})
export type RememberRequest = typeof RememberRequest.Type

export const ChangeRequest = Schema.Struct({
  id: Name,
  action: Action,
  /** The other note, for `supersede`, `link` and `unlink`. */
  target: optional(Name),
  /** The link's name; `related` by default. */
  name: optional(Name),
  ...write,
})
export type ChangeRequest = typeof ChangeRequest.Type

export const RecallRequest = Schema.Struct({
  query: optional(Schema.String.check(Schema.isMaxLength(200_000))),
  kind: optional(Name),
  /** Only notes of this status; `current` by default. */
  status: optional(Status),
  /** Notes of every status. */
  all: optional(Schema.Boolean),
  /** 20 by default. */
  limit: optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))),
  ...conditions,
  ...where,
})
export type RecallRequest = typeof RecallRequest.Type

export const ShowRequest = Schema.Struct({ id: Name, ...where })
export type ShowRequest = typeof ShowRequest.Type

/** Reads properties that are given as `NAME=VALUE`. */
export function propertiesOf(pairs: ReadonlyArray<string> = []): Effect.Effect<Record<string, string>, SoleraError> {
  const split = (pair: string) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]
  if (pairs.every((pair) => pair.includes("="))) return Effect.succeed(Object.fromEntries(pairs.map(split)))
  const hint = "Write each as NAME=VALUE, or as NAME= to remove it."
  return new SoleraError({ code: "usage", message: "A property has no value.", hint })
}
