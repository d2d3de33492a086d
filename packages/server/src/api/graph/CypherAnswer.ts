import { Cypher } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type * as Schema from "effect/Schema"
import type { Subgraph } from "./Drawing.ts"

/** The page draws no more than a few hundred nodes. */
const MOST_ROWS = 500
const LONGEST_CELL = 2000

const KINDS: ReadonlyMap<string, Subgraph["edges"][number]["kind"]> = new Map([
  ["CONTAINS", "contains"],
  ["IMPORTS", "imports"],
  ["CALLS", "calls"],
  ["USES", "calls"],
  ["IMPLEMENTS", "implements"],
  ["TESTS", "tests"],
  ["MENTIONS", "mentions"],
  ["ABOUT", "about"],
])

function cellOf(value: Schema.Json, drawn: ReadonlySet<unknown>) {
  const text = Cypher.renderValue(value)
  const node = Predicate.isObject(value) && drawn.has(value._id) ? text : undefined
  return { text: text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL).toWellFormed()}…` : text, node }
}

/** The nodes and edges of a query's rows to draw, and the rows as text. */
export const cypherAnswer = Effect.fnUntraced(function* (cypher: string, cwd: string) {
  const { run } = yield* Cypher.Cypher
  const { columns, rows, truncated, nodes, edges, warnings } = yield* run({ cypher, limit: MOST_ROWS, cwd })
  const ids = new Set(nodes.map(({ id }) => id))
  const subgraph: Subgraph = {
    nodes,
    edges: edges.map(({ from, to, type, guessed }) => {
      const kind = KINDS.get(type)
      return kind ? { from, to, kind, guessed } : { from, to, kind: "link", name: type, guessed }
    }),
  }
  return {
    subgraph,
    warnings: truncated ? [...warnings, `Only the first ${MOST_ROWS} rows are shown.`] : warnings,
    table: { columns, rows: rows.map((row) => row.map((value) => cellOf(value, ids))) },
  }
})
