import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as SchemaIssue from "effect/SchemaIssue"
import { Risk } from "../pack/Risk.ts"
import { SoleraError } from "../SoleraError.ts"
import { TaskType } from "../select/Ranker.ts"

const text = (longest: number) => Schema.String.check(Schema.isMaxLength(longest))
const words = (longest: number) =>
  text(longest).check(Schema.makeFilter((value) => value.trim() !== "" || "Expected some text, got none"))
const list = (longest: number, most: number) =>
  Schema.optional(Schema.Array(words(longest)).check(Schema.isMaxLength(most)))
const whole = (minimum: number, maximum: number) =>
  Schema.optional(Schema.Int.check(Schema.isBetween({ minimum, maximum })))

/** Says what the agent holds, and where. An empty cursor or session id counts as none. */
const handle = {
  cursor: Schema.optional(text(200)),
  sessionId: Schema.optional(
    text(200).check(Schema.isPattern(/^\P{Cc}*$/u, { message: "Expected no control characters" })),
  ),
  resetSession: Schema.optional(Schema.Boolean),
  tokenBudget: whole(1, 1_000_000),
  /** A folder in one of the repository's worktrees. */
  cwd: Schema.optional(text(4096)),
}
export const Handle = Schema.Struct(handle)
export type Handle = typeof Handle.Type

export const CompileRequest = Schema.Struct({
  ...handle,
  /** May be left out with `diff`. */
  task: Schema.optional(words(200_000)),
  /** Reviews these changes: a revision or a range as `git diff` takes it, `staged`, or a unified diff. */
  diff: Schema.optional(words(200_000)),
  /** A path. The reply says why that file would be sent or not, and no turn is stored. */
  why: Schema.optional(words(4096)),
  files: list(4096, 200),
  symbols: list(500, 200),
  tests: list(4096, 200),
  taskType: Schema.optional(TaskType),
  /** Added to those that the task's words show. */
  risks: Schema.optional(Schema.Array(Risk)),
  /** Notes and runs of another environment, or of other flags (`NAME` or `NAME=VALUE`), are left out. */
  environmentScope: Schema.optional(words(200)),
  featureFlags: list(200, 200),
})
export type CompileRequest = typeof CompileRequest.Type

export const ReadRequest = Schema.Struct({
  ...handle,
  /** Each `PATH`, `PATH:FROM-TO` or `PATH#SYMBOL`. A folder gives its map. */
  targets: list(4096, 200),
  /** Gives the targets' signatures with line numbers, in place of their text. */
  outline: Schema.optional(Schema.Boolean),
  /** Ids of items of this session. */
  restore: list(200, 200),
})
export type ReadRequest = typeof ReadRequest.Type

export const SearchRequest = Schema.Struct({
  ...handle,
  /** May be left out with `exact`. */
  query: Schema.optional(words(200_000)),
  target: Schema.optional(Schema.Literals(["code", "docs"])),
  limit: whole(1, 100),
  /** A share of the best score. */
  threshold: Schema.optional(Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 1 }))),
  /** A path prefix. */
  path: Schema.optional(text(4096)),
  /** Of Markdown front matter. */
  tags: list(200, 20),
  exact: Schema.optional(
    Schema.Struct({
      pattern: Schema.Array(text(500).check(Schema.isMinLength(1))).check(
        Schema.isMinLength(1),
        Schema.isMaxLength(20),
      ),
      regex: Schema.optional(Schema.Boolean),
      caseSensitive: Schema.optional(Schema.Boolean),
    }),
  ),
  globs: list(200, 20),
  contextLines: whole(0, 10),
  /** Pointers with their matching lines, in place of whole items. */
  compact: Schema.optional(Schema.Boolean),
  /** Adds the neighbours of each hit in the graph. */
  hops: whole(0, 2),
})
export type SearchRequest = typeof SearchRequest.Type

const issuesOf = SchemaIssue.makeFormatterStandardSchemaV1()

const faultIn = ({ issue }: Schema.SchemaError): string => {
  const [{ path = [], message } = { message: "It is not valid" }] = issuesOf(issue).issues
  const field = path.map(String).join(".").slice(0, 100)
  const cause = message.replace(/\s+/g, " ").replace(/(.{200}).{20,}(.{80})/, "$1 … $2")
  return `${field === "" ? "The request" : `The field "${field}"`} is wrong. ${cause.replace(/\.?$/, ".")}`
}

/** Checks a caller's input, and names the field that is wrong. */
export const checked = <S extends Schema.Decoder<unknown>>(
  schema: S,
  input: unknown,
): Effect.Effect<S["Type"], SoleraError> =>
  Schema.decodeUnknownEffect(schema)(input, { onExcessProperty: "error" }).pipe(
    Effect.mapError(
      (error) => new SoleraError({ code: "usage", message: faultIn(error), hint: "Correct it and ask again." }),
    ),
  )
