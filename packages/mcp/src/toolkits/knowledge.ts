// Cypher, and tables of the user's own. The names and arguments are grag's.
import { ClientProfile, Cypher } from "@solera/core/internal"
import { Knowledge } from "@solera/memory/internal"
import { DefineRequest, renderFound, SearchRequest, UpsertRequest } from "@solera/memory/internal/knowledge"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { READS } from "../Fields.ts"
import { type Tool, type Toolkit, tool } from "../Tool.ts"
import { agent } from "./memory.ts"

/** About as much as a pack. */
const MOST_BYTES = 24_000

const WRITES = { destructiveHint: false, idempotentHint: true, openWorldHint: false }

/** grag's reads may be stale unless they ask otherwise. These never are. */
const freshness = {
  freshness: Schema.optional(Schema.Literals(["allow_stale", "wait", "require"])),
  freshness_timeout_ms: Schema.optional(Schema.Finite),
}
const FRESHNESS = Object.keys(freshness)

const asJson = (value: unknown) => ({ text: JSON.stringify(value) })

/** An answer's rows, less the last until the client would not cut it. */
function within({ columns, rows, truncated, warnings }: Cypher.Result, mostBytes: number) {
  const sizeOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length + 1
  const cut = "The rows did not all fit. Return fewer properties, or page with ORDER BY and SKIP."
  let room = mostBytes - sizeOf({ columns, rows: [], row_count: rows.length, truncated, warnings: [...warnings, cut] })
  const kept = rows.filter((row) => {
    room -= sizeOf(row)
    return room >= 0
  })
  const said = kept.length < rows.length ? [...warnings, cut] : warnings
  return {
    ...{ columns, rows: kept, row_count: kept.length, truncated: truncated || kept.length < rows.length },
    ...(said.length > 0 && { warnings: said }),
  }
}

const describeSchema: Tool<Cypher.Cypher> = tool({
  name: "describe_schema",
  description: "List the graph's tables and their properties. Read it before you write Cypher.",
  input: Schema.Struct({
    cwd: Cypher.Request.fields.cwd,
    detail: Schema.optional(Schema.Literals(["compact", "full"])),
    if_revision: Schema.optional(Schema.String),
    ...freshness,
  }),
  unlisted: ["cwd", "detail", "if_revision", ...FRESHNESS],
  annotations: READS,
  run: ({ cwd }) =>
    Cypher.Cypher.use(({ tables }) => Effect.map(tables(cwd), (all) => ({ text: Cypher.renderTables(all) }))),
})

const cypherQuery: Tool<Cypher.Cypher> = tool({
  name: "cypher_query",
  description: "Run read-only Cypher over the code, the notes and your own tables, as they are now.",
  input: Schema.Struct({ ...Cypher.Request.fields, ...freshness }),
  unlisted: ["timeout", ...FRESHNESS],
  aliases: { query: "cypher", params: "parameters" },
  annotations: READS,
  run: Effect.fnUntraced(function* ({ freshness: _freshness, freshness_timeout_ms: _wait, ...request }) {
    const { maxBytes = MOST_BYTES } = yield* ClientProfile
    return asJson(within(yield* (yield* Cypher.Cypher).run(request), Math.min(maxBytes, MOST_BYTES)))
  }),
})

const defineSchema: Tool<Knowledge> = tool({
  name: "define_schema",
  description: "Define node and relation tables of your own. A relation may lead to a Note, File, Symbol or Section.",
  input: DefineRequest,
  unlisted: ["cwd", "allow_similar"],
  annotations: WRITES,
  run: (request) => Knowledge.use(({ define }) => Effect.map(define(request), asJson)),
})

const upsert = Effect.fnUntraced(function* (request: UpsertRequest) {
  return asJson(yield* (yield* Knowledge).upsert(request, yield* agent))
})

const upsertNodes: Tool<Knowledge> = tool({
  name: "upsert_nodes",
  description:
    "Add or change nodes of your own tables, by key. With edges, as upsert_edges takes them, it writes all or nothing.",
  input: UpsertRequest,
  unlisted: ["edges"],
  annotations: WRITES,
  run: upsert,
})

const upsertEdges: Tool<Knowledge> = tool({
  name: "upsert_edges",
  description: "Add, change or remove edges of your own tables, all or none. Both ends must exist.",
  input: UpsertRequest,
  unlisted: ["nodes"],
  annotations: WRITES,
  run: upsert,
})

const searchKnowledge: Tool<Knowledge> = tool({
  name: "search_knowledge",
  description: "Find your nodes, notes and code by their words, with their neighbours in the graph.",
  input: Schema.Struct({ ...SearchRequest.fields, ...freshness }),
  unlisted: ["evidence", ...FRESHNESS],
  annotations: READS,
  run: ({ freshness: _freshness, freshness_timeout_ms: _wait, ...request }) =>
    Knowledge.use(({ search }) => Effect.map(search(request), (found) => ({ text: renderFound(found) }))),
})

export const knowledge: Toolkit<Cypher.Cypher | Knowledge> = {
  name: "knowledge",
  tools: [describeSchema, defineSchema, upsertNodes, upsertEdges, cypherQuery, searchKnowledge],
}
