import { Repository } from "@solera/core"
import { ClientProfile, Graph } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { HANDLE, READS } from "../Fields.ts"
import { requestTool, type Tool, type Toolkit } from "../Tool.ts"

/** Paths and names tokenize badly, so this errs on the short side. */
const BYTES_PER_TOKEN = 2.5

/** The text of an answer, less its farthest nodes until the client would not cut it. */
function within(answer: Graph.Result, mostBytes: number): string {
  const text = Graph.render(answer)
  if (new TextEncoder().encode(text).length <= mostBytes || answer.nodes.length === 0) return text
  const nodes = answer.nodes.slice(0, Math.floor(answer.nodes.length * 0.8))
  return within({ ...answer, nodes, more: answer.more + answer.nodes.length - nodes.length }, mostBytes)
}

const query: Tool<Repository> = requestTool({
  name: "graph",
  description: "Who calls, imports or tests something. Beats grep on common names: it follows imports and aliases.",
  input: Schema.Struct({ ...Graph.Request.fields, relation: Schema.optional(Graph.Relation) }),
  listed: { relation: "Default callers", target: "SYMBOL, PATH or PATH#SYMBOL", to: "End of a path", cwd: HANDLE.cwd },
  aliases: { symbol: "target", name: "target", path: "target", query: "target" },
  annotations: READS,
  run: Effect.fnUntraced(function* ({ relation = "callers", ...request }) {
    const { maxBytes = Number.POSITIVE_INFINITY, maxTokens = Number.POSITIVE_INFINITY } = yield* ClientProfile
    const answer = yield* Repository.use(({ graph }) => graph({ relation, ...request }))
    return { text: within(answer, Math.min(maxBytes, maxTokens * BYTES_PER_TOKEN)) }
  }),
})

export const graph: Toolkit<Repository> = { name: "graph", tools: [query] }
