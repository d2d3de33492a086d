import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as SchemaIssue from "effect/SchemaIssue"
import { conditions, cwd, list, optional, text, whole, words } from "../Field.ts"
import { Risk } from "../pack/Risk.ts"
import { SoleraError } from "../SoleraError.ts"
import { TaskType } from "../select/Ranker.ts"

/** Says what the agent holds, and where. An empty cursor or session id counts as none. */
export const Handle = Schema.Struct({
  cursor: optional(text(200), "Go on from this turn"),
  sessionId: optional(
    text(200).check(Schema.isPattern(/^\P{Cc}*$/u, { message: "Expected no control characters" })),
    "Go on from this session's newest turn, or start it",
  ),
  resetSession: optional(Schema.Boolean, "Take it that the agent holds nothing"),
  tokenBudget: optional(whole(1, 1_000_000), "The most tokens that the reply may cost (else up to 6000)"),
  cwd,
})
export type Handle = typeof Handle.Type

export const CompileRequest = Schema.Struct({
  task: optional(words(200_000), "What the agent is to do. Required without a diff"),
  diff: optional(
    words(200_000),
    "Review these changes: a revision or range as for git diff, staged, or a unified diff",
  ),
  why: optional(words(4096), "Only say why this path would be sent or not, and store no turn"),
  files: optional(list(4096, 200), "Paths that the task involves"),
  symbols: optional(list(500, 200), "Names that the task involves"),
  tests: optional(list(4096, 200), "Paths or titles of tests"),
  taskType: optional(TaskType, "The kind of work"),
  risks: optional(Schema.Array(Risk), `Risks besides those in the task's words: ${Risk.literals.join(", ")}`),
  ...conditions("Only notes and runs that apply with"),
  ...Handle.fields,
})
export type CompileRequest = typeof CompileRequest.Type

export const ReadRequest = Schema.Struct({
  targets: optional(
    list(4096, 200),
    "PATH, PATH:FROM-TO, PATH#SYMBOL or a folder, from the root; or dep:PACKAGE[#SYMBOL]",
  ),
  outline: optional(Schema.Boolean, "Give signatures with line numbers, in place of the text"),
  restore: optional(list(200, 200), "Ids of items of this session"),
  ...Handle.fields,
})
export type ReadRequest = typeof ReadRequest.Type

export const ExactMatch = Schema.Struct({
  pattern: Schema.Array(text(500).check(Schema.isMinLength(1)))
    .check(Schema.isMinLength(1), Schema.isMaxLength(20))
    .annotate({ description: "Only items that hold this text, wherever they rank" }),
  regex: optional(Schema.Boolean, "Take the exact text, or else the query, as a regular expression"),
  caseSensitive: optional(Schema.Boolean, "Match the letter case of the exact text, or else of the query"),
})

export const SearchRequest = Schema.Struct({
  query: optional(words(200_000), "Any text. Required without an exact one"),
  target: optional(Schema.Literals(["code", "docs"]), "Only code, or only documents"),
  limit: optional(whole(1, 100), "How many hits, up to 100 (default: 10; all that fit if exact and compact)"),
  threshold: optional(
    Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 1 })),
    "Drop hits under this share of the best score, from 0 to 1",
  ),
  path: optional(text(4096), "Only under this path prefix"),
  tags: optional(list(200, 20), "Only Markdown with these tags in its front matter"),
  exact: Schema.optional(ExactMatch),
  globs: optional(list(200, 20), "Only files that match; with a leading !, only those that do not"),
  contextLines: optional(whole(0, 10), "Lines around each match of a compact search (default: 2, or 0 if exact)"),
  compact: optional(Schema.Boolean, "Show pointers with their matching lines, not whole items"),
  hops: optional(whole(0, 2), "Add callers and callees, up to 2 steps away"),
  ...Handle.fields,
})
export type SearchRequest = typeof SearchRequest.Type

const issuesOf = SchemaIssue.makeFormatterStandardSchemaV1()

/** Names the field that is wrong. */
export const invalidRequest = ({ issue }: Schema.SchemaError): SoleraError => {
  const [{ path = [], message } = { message: "It is not valid" }] = issuesOf(issue).issues
  const field = path.map(String).join(".").slice(0, 100)
  const cause = message
    .replace(" | undefined", "")
    .replace(/\s+/g, " ")
    .replace(/(.{200}).{20,}(.{80})/, "$1 … $2")
  return new SoleraError({
    code: "usage",
    message: `${field === "" ? "The request" : `The field "${field}"`} is wrong. ${cause.replace(/\.?$/, ".")}`,
    hint: "Correct it and ask again.",
  })
}

/** Checks a caller's input. An unknown field is an error. */
export const checked = <S extends Schema.Decoder<unknown>>(
  schema: S,
  input: unknown,
): Effect.Effect<S["Type"], SoleraError> =>
  Effect.mapError(Schema.decodeUnknownEffect(schema)(input, { onExcessProperty: "error" }), invalidRequest)
