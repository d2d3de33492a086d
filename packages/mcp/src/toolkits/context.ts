import { Packs, Repository } from "@solera/core"
import { Report, TaskType } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { handle, optional, READS, Texts } from "../Fields.ts"
import { type Tool, type Toolkit, tool } from "../Tool.ts"
import { codeSearch } from "./search.ts"

export const getContext: Tool<Packs> = tool({
  name: "get_context",
  description:
    "The code for a task, with its callers and tests. Beats grep when you know the symptom but not the name. Also maps the repository, and reviews a diff.",
  input: Schema.Struct({
    query: optional(Schema.String, "The task, with any error text"),
    diff: optional(Schema.String, "To review: HEAD, a revision or range"),
    why: optional(Schema.String, "A path to account for"),
    files: optional(Texts, "Paths involved"),
    symbols: optional(Texts, "Names involved"),
    tests: optional(Texts, "Test paths or titles"),
    taskType: optional(TaskType, "Kind of work"),
    resetSession: optional(Schema.Boolean, "Send everything again"),
    ...handle,
  }),
  unlisted: ["why", "symbols", "tests", "taskType", "resetSession", "sessionId", "tokenBudget"],
  aliases: { task: "query", prompt: "query", question: "query", paths: "files", path: "files" },
  annotations: READS,
  run: ({ query, diff, why, ...rest }) =>
    // Some models fill in every field, these with an empty text.
    Packs.use((packs) =>
      packs.compile({ task: query || undefined, diff: diff || undefined, why: why || undefined, ...rest }),
    ),
})

const ReadInput = Schema.Struct({
  targets: optional(Texts, "PATH, PATH:FROM-TO, PATH#SYMBOL or FOLDER"),
  outline: optional(Schema.Boolean, "Signatures only"),
  restore: optional(Texts, "Item ids"),
  symbol: optional(Schema.String, "In each target"),
  offset: optional(Schema.Int, "First line"),
  limit: optional(Schema.Int, "How many lines"),
  endLine: optional(Schema.Int, "Last line"),
  lines: Schema.optionalKey(Schema.Union([Schema.String, Schema.Tuple([Schema.Int, Schema.Int])])),
  ...handle,
})

/** The fields with which other tools name a part of a file, as the end of a target. */
function partOf({ symbol, offset, limit, endLine, lines }: typeof ReadInput.Type): string {
  if (symbol) return `#${symbol}`
  if (lines) return `:${typeof lines === "string" ? lines : lines.join("-")}`
  const first = offset || 1
  return offset || limit || endLine ? `:${first}-${endLine || (limit ? first + limit - 1 : "")}` : ""
}

export const read: Tool<Packs> = tool({
  name: "read",
  description: "Beats cat for one symbol, several places at once, an outline, or a folder's map.",
  input: ReadInput,
  unlisted: ["symbol", "offset", "limit", "endLine", "lines", "sessionId", "tokenBudget"],
  aliases: {
    ...{ path: "targets", paths: "targets", target: "targets", file: "targets", files: "targets" },
    ...{ file_path: "targets", filePath: "targets", startLine: "offset", start_line: "offset", end_line: "endLine" },
  },
  annotations: READS,
  run: (input) => {
    const {
      targets,
      symbol: _symbol,
      offset: _offset,
      limit: _limit,
      endLine: _endLine,
      lines: _lines,
      ...rest
    } = input
    return Packs.use((packs) => packs.read({ ...rest, targets: targets?.map((target) => target + partOf(input)) }))
  },
})

export const status: Tool<Repository> = tool({
  name: "status",
  description: "Index progress and skipped files.",
  input: Schema.Struct({}),
  annotations: READS,
  run: () => Repository.use(({ status }) => Effect.map(status, (found) => ({ text: Report.ofStatus(found, 20) }))),
})

export const context: Toolkit<Packs | Repository> = { name: "context", tools: [getContext, codeSearch, read, status] }
