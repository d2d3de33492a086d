// What requests are declared with. Flags, tool arguments and HTTP inputs are derived from those declarations, so a
// field's description is its line in `--help` and in the OpenAPI document.
import * as Schema from "effect/Schema"

export const optional = <S extends Schema.Top>(schema: S, description: string): Schema.optional<S["Rebuild"]> =>
  Schema.optional(schema.annotate({ description }))

export const text = (longest: number): Schema.String => Schema.String.check(Schema.isMaxLength(longest))

/** A text that is not blank. */
export const words = (longest: number): Schema.String =>
  text(longest).check(Schema.makeFilter((value) => value.trim() !== "" || "Expected some text, got none"))

export const list = (longest: number, most: number): Schema.$Array<Schema.String> =>
  Schema.Array(words(longest)).check(Schema.isMaxLength(most))

export const whole = (minimum: number, maximum: number): Schema.Int =>
  Schema.Int.check(Schema.isBetween({ minimum, maximum }))

export const cwd = optional(text(4096), "A folder in one of the repository's worktrees")

/** Where a note or a run applies. `what` opens each description, as in "It applies only with". */
export const conditions = (what: string) => ({
  environmentScope: optional(words(200), `${what} this environment`),
  featureFlags: optional(list(200, 200), `${what} these flags, each NAME or NAME=VALUE`),
})
