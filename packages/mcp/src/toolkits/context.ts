import { Packs, Repository } from "@solera/core"
import { CompileRequest, ReadRequest, Report } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { HANDLE, READS } from "../Fields.ts"
import { requestTool, type Tool, type Toolkit, tool } from "../Tool.ts"
import { codeSearch } from "./search.ts"

const { task, ...hints } = CompileRequest.fields

export const getContext: Tool<Packs> = requestTool({
  name: "get_context",
  description:
    "The code for a task, with its callers and tests. Beats grep when you know the symptom but not the name. Also maps the repository, and reviews a diff.",
  input: Schema.Struct({ query: task, ...hints }),
  listed: {
    query: "The task, with any error text",
    diff: "To review: HEAD, a revision or range",
    files: "Paths involved",
    ...HANDLE,
  },
  aliases: { task: "query", prompt: "query", question: "query", paths: "files", path: "files" },
  annotations: READS,
  run: ({ query, ...rest }) => Packs.use((packs) => packs.compile({ task: query, ...rest })),
})

/** The fields with which other tools name a part of a file. */
const Part = Schema.Struct({
  symbol: Schema.optional(Schema.String),
  offset: Schema.optional(Schema.Int),
  limit: Schema.optional(Schema.Int),
  endLine: Schema.optional(Schema.Int),
  lines: Schema.optional(Schema.Union([Schema.String, Schema.Tuple([Schema.Int, Schema.Int])])),
})

/** As the end of a target. */
function partOf({ symbol, offset, limit, endLine, lines }: typeof Part.Type): string {
  if (symbol) return `#${symbol}`
  if (lines) return `:${typeof lines === "string" ? lines : lines.join("-")}`
  const first = offset || 1
  return offset || limit || endLine ? `:${first}-${endLine || (limit ? first + limit - 1 : "")}` : ""
}

export const read: Tool<Packs> = requestTool({
  name: "read",
  description: "Beats cat for one symbol, several places at once, an outline, or a folder's map.",
  input: Schema.Struct({ ...ReadRequest.fields, ...Part.fields }),
  listed: {
    targets: "PATH, PATH:FROM-TO, PATH#SYMBOL, FOLDER or dep:PACKAGE[#SYMBOL]",
    outline: "Signatures only",
    restore: "Item ids",
    ...HANDLE,
  },
  aliases: {
    ...{ path: "targets", paths: "targets", target: "targets", file: "targets", files: "targets" },
    ...{ file_path: "targets", filePath: "targets", startLine: "offset", start_line: "offset", end_line: "endLine" },
  },
  annotations: READS,
  run: ({ targets, symbol, offset, limit, endLine, lines, ...rest }) => {
    const part = partOf({ symbol, offset, limit, endLine, lines })
    return Packs.use((packs) => packs.read({ ...rest, targets: targets?.map((target) => target + part) }))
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
