// Finds notes and code by their words, and then their neighbours in the graph.
import { SoleraError } from "@solera/core"
import { Cypher, checked, Finder, oneLine, Tokenizer } from "@solera/core/internal"
import { anchorsOf, graphOf, type NodeRef, refOf } from "@solera/indexer/internal/facts"
import { Notes } from "@solera/memory"
import { NoteText } from "@solera/memory/internal"
import { type Found, renderFound, SearchRequest } from "@solera/memory/internal/knowledge"
import { contextAt, type MemoryContext, type Tables, tableOf, tablesOf } from "@solera/memory/internal/tables"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type * as Schema from "effect/Schema"
import { allTables, CODE_LABELS } from "./Tables.ts"

type Element = Schema.JsonObject

interface Seed {
  readonly label: string
  /** The property that it is found by, and its value. */
  readonly by: readonly [name: string, value: string]
}

/** Hits of other labels are passed over, so more are asked for than are wanted. */
const MOST_HITS = 100
const MOST_EDGES_A_HOP = 2000
const LONGEST_VALUE = 1000
/** The id says these. */
const UNSAID = new Set(["_label", "_id", "_note", "_from", "_to", "id", "name", "qualified_name", "path", "guessed"])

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
      return [{ label: table?.name ?? "Note", by: [table ? "_note" : "id", note.id] }]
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
  return Array.from(refs.values(), ({ label, id }): Seed => ({ label, by: ["id", id] }))
})

/** The best of each list, then the second best, and so on. */
const interleaved = <A>(lists: ReadonlyArray<ReadonlyArray<A>>): Array<A> =>
  Array.from({ length: MOST_HITS }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat()

const seedOf = ({ _label, _note, id }: Element): Seed => ({
  label: String(_label),
  by: _note === undefined ? ["id", String(id)] : ["_note", String(_note)],
})

/** The rows of a pattern that starts at `n`, for each of these nodes. A label is that of a table, never a caller's text. */
const around = Effect.fnUntraced(function* (seeds: ReadonlyArray<Seed>, rest: string, cwd?: string) {
  const { run } = yield* Cypher.Cypher
  const groups = [...Map.groupBy(seeds, ({ label }) => label).values()]
  const rows: Array<ReadonlyArray<Element>> = []
  let truncated = false
  for (const group of groups) {
    const [
      {
        label,
        by: [name],
      } = { label: "", by: [""] },
    ] = group
    const cypher = `MATCH (n:\`${label}\`) WHERE n.${name} IN $keys ${rest}`
    const result = yield* run({
      cypher,
      parameters: { keys: group.map(({ by }) => by[1]) },
      limit: MOST_EDGES_A_HOP,
      cwd,
    })
    rows.push(...result.rows.map((row) => row.filter((it): it is Element => Predicate.isObject(it))))
    truncated ||= result.truncated
  }
  return { rows, truncated }
})

function propertiesOf(element: Element): string {
  const isOwn = "_note" in element || "_from" in element
  const said = Object.entries(element).filter(([name]) => (isOwn && /^(?:name|path)$/.test(name)) || !UNSAID.has(name))
  const values = said.map(([name, it]) => [name, typeof it === "string" ? NoteText.shortened(it, LONGEST_VALUE) : it])
  return values.length === 0 ? "" : ` ${JSON.stringify(Object.fromEntries(values))}`
}

const nodeLine = (node: Element): string => `${node._label} ${node._id}${propertiesOf(node)}`
const edgeLine = (edge: Element): string =>
  `(${edge._from})-[:${edge._label}${propertiesOf(edge)}]->(${edge._to})${edge.guessed === true ? " (guess)" : ""}`

export const search = Effect.fn("Knowledge.search")(function* (given: SearchRequest) {
  const request = yield* checked(SearchRequest, given)
  const { query, top_k = 8, hops = 1, token_budget = 2000, evidence, cwd } = request
  const context = yield* contextAt({ cwd })
  const tables = yield* tablesOf(context.mask)
  const known = allTables(tables).node_tables.map(({ name }) => name)
  const labels = request.labels?.length
    ? yield* Effect.forEach(request.labels, (label) => {
        const name = known.find((it) => it.toLowerCase() === label.toLowerCase())
        const [message, hint] = [`There is no table ${context.mask(label)}.`, `The tables are ${known.join(", ")}.`]
        return name ? Effect.succeed(name) : new SoleraError({ code: "usage", message, hint })
      })
    : undefined
  const isWanted = ({ label }: Pick<Seed, "label">) => labels?.includes(label) ?? true
  const lists = [
    ...(yield* noteSeeds(request, tables, labels)),
    CODE_LABELS.some((label) => isWanted({ label })) ? yield* codeSeeds(context, query) : [],
  ]
  const best = interleaved(lists.map((list) => list.filter(isWanted))).slice(0, top_k)

  const rankOf = (node: Element) =>
    best.findIndex(({ label, by: [name, value] }) => node._label === label && node[name] === value)
  const seeds = (yield* around(best, "RETURN n", cwd)).rows.flat().sort((a, b) => rankOf(a) - rankOf(b))
  const nodes = new Map(seeds.map((node) => [node._id, node]))
  const edges = new Map<string, Element>()
  const isOffered = ({ _id, _status, status }: Element) =>
    evidence === "all" || !String(_id).startsWith("note:") || (_status ?? status) === "current"
  let isCut = false
  for (let [hop, frontier] = [0, seeds]; hop < hops && frontier.length > 0; hop++) {
    const { rows, truncated } = yield* around(
      frontier.slice(0, MOST_HITS).map(seedOf),
      "MATCH (n)-[e]-(m) RETURN n, e, m",
      cwd,
    )
    isCut ||= truncated || frontier.length > MOST_HITS
    const byNode = Map.groupBy(
      rows.filter(([, , other = {}]) => isOffered(other)),
      ([node]) => node?._id,
    )
    // Notes first and guesses last, and by turns, so that one much used symbol does not take all the room.
    const orderOf = ([, edge, other]: ReadonlyArray<Element>) =>
      String(other?._id).startsWith("note:") ? 0 : edge?.guessed ? 3 : other?.test ? 2 : 1
    const byTurns = frontier.flatMap(({ _id }) =>
      (byNode.get(_id) ?? []).toSorted((a, b) => orderOf(a) - orderOf(b)).map((row, turn) => ({ row, turn })),
    )
    frontier = []
    for (const {
      row: [, edge = {}, other = {}],
    } of byTurns.sort((a, b) => a.turn - b.turn)) {
      edges.set(edgeLine(edge), edge)
      if (!nodes.has(other._id)) frontier.push(other)
      nodes.set(other._id, other)
    }
  }

  const foundWith = (count: number): Found => {
    const kept = new Map([...nodes].slice(0, count))
    const lines = [...edges].flatMap(([line, { _from, _to }]) => (kept.has(_from) && kept.has(_to) ? line : []))
    return {
      context: [...[...kept.values()].map(nodeLine), ...lines].map((line) => `${oneLine(line)}\n`).join(""),
      seeds: seeds.slice(0, count).map(({ _id }) => String(_id)),
      truncated: isCut || count < nodes.size,
      omitted_nodes: nodes.size - kept.size,
      omitted_edges: edges.size - lines.length,
    }
  }
  const tokensIn = yield* (yield* Tokenizer).load
  let [fitting, tooMany] = [0, Math.min(nodes.size, token_budget) + 1]
  while (tooMany - fitting > 1) {
    const middle = (fitting + tooMany) >> 1
    if (tokensIn(renderFound(foundWith(middle))) <= token_budget) fitting = middle
    else tooMany = middle
  }
  return foundWith(fitting)
})
