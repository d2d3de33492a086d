// The nodes whose words match a search.
import { SoleraError } from "@solera/core"
import { Finder } from "@solera/core/internal"
import { anchorsOf, graphOf, type NodeRef, refOf } from "@solera/indexer/internal/facts"
import { Notes } from "@solera/memory"
import type { SearchRequest } from "@solera/memory/internal/knowledge"
import {
  contextAt,
  isSameName,
  type MemoryContext,
  type Tables,
  tableOf,
  tablesOf,
} from "@solera/memory/internal/tables"
import * as Effect from "effect/Effect"
import { allTables, CODE_LABELS } from "../Tables.ts"

/** A node, by its table and a property that only it has there. */
export interface Seed {
  readonly label: string
  readonly property: "id" | "_note"
  readonly value: string
}

/** Hits of other labels are passed over, so more are asked for than are wanted. */
const MOST_HITS = 100

const noteSeeds = Effect.fnUntraced(function* (
  { query, evidence, cwd }: SearchRequest,
  tables: Tables,
  labels?: ReadonlyArray<string>,
) {
  const { recall } = yield* Notes
  // A table's nodes are of its kind, so a small table is not crowded out by a large one.
  const kinds =
    labels === undefined || labels.includes("Note") ? [undefined] : labels.filter((it) => !CODE_LABELS.includes(it))
  const found = yield* Effect.forEach(kinds, (kind) =>
    recall({ query, kind, all: evidence === "all", limit: MOST_HITS, cwd }),
  )
  return found.map(({ notes }) =>
    notes.flatMap((note): Array<Seed> => {
      const table = tableOf(note, tables)
      if (table?.searchable === false || note.status === "retired") return []
      return [{ label: table?.name ?? "Note", property: table ? "_note" : "id", value: note.id }]
    }),
  )
})

const codeSeeds = Effect.fnUntraced(function* ({ snapshot }: MemoryContext, query: string) {
  const { hits } = yield* (yield* Finder).find(snapshot, { query, limit: MOST_HITS })
  const items = yield* Effect.forEach(hits, ({ path, name }) =>
    Effect.map(snapshot.index.outline(path), (outline) =>
      (outline?.spans ?? []).flatMap((span) =>
        span.name === name ? { path, symbol: span.symbol, lines: span.lines } : [],
      ),
    ),
  )
  const vertices = yield* anchorsOf(graphOf(snapshot), { anchors: items.flat() })
  const refs = new Map<string, NodeRef>(vertices.map(refOf).map((ref) => [ref.id, ref]))
  return Array.from(refs.values(), ({ label, id }): Seed => ({ label, property: "id", value: id }))
})

/** The best of each list, then the second best, and so on. */
const interleaved = <A>(lists: ReadonlyArray<ReadonlyArray<A>>): Array<A> =>
  Array.from({ length: MOST_HITS }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat()

/** Best first, notes and code by turns. */
export const seedsOf = Effect.fnUntraced(function* (request: SearchRequest) {
  const { query, top_k = 8, cwd } = request
  const context = yield* contextAt({ cwd })
  const tables = yield* tablesOf(context.mask)
  const known = allTables(tables).node_tables.map(({ name }) => name)
  const labels = request.labels?.length
    ? yield* Effect.forEach(request.labels, (label) => {
        const name = known.find((it) => isSameName(it, label))
        const [message, hint] = [`There is no table ${context.mask(label)}.`, `The tables are ${known.join(", ")}.`]
        return name ? Effect.succeed(name) : new SoleraError({ code: "usage", message, hint })
      })
    : undefined
  const isWanted = ({ label }: Pick<Seed, "label">) => labels?.includes(label) ?? true
  const lists = [
    ...(yield* noteSeeds(request, tables, labels)),
    CODE_LABELS.some((label) => isWanted({ label })) ? yield* codeSeeds(context, query) : [],
  ]
  return interleaved(lists.map((list) => list.filter(isWanted))).slice(0, top_k)
})
