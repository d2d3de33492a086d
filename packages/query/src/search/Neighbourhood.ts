// Some nodes, and what lies within a few edges of them.
import { Cypher } from "@solera/core/internal"
import type { SearchRequest } from "@solera/memory/internal/knowledge"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type * as Schema from "effect/Schema"
import type { Seed } from "./Seeds.ts"

/** A node or an edge, as a row has it. */
export type Element = Schema.JsonObject

/** An edge of `node`, and its other end. */
type Step = Readonly<Record<"node" | "edge" | "other", Element>>

const MOST_NODES_A_HOP = 100
const MOST_EDGES_A_HOP = 2000

const seedOf = ({ _label, _note, id }: Element): Seed => ({
  label: String(_label),
  property: _note === undefined ? "id" : "_note",
  value: String(_note ?? id),
})

/** Runs a pattern that starts at `n`, for each of these nodes. A label is that of a table, never a caller's text. */
const from = Effect.fnUntraced(function* (seeds: ReadonlyArray<Seed>, rest: string, cwd?: string) {
  const { run } = yield* Cypher.Cypher
  const results = yield* Effect.forEach(Object.values(Arr.groupBy(seeds, ({ label }) => `:${label}`)), (group) => {
    const cypher = `MATCH (n:\`${group[0].label}\`) WHERE n.${group[0].property} IN $values ${rest}`
    return run({ cypher, parameters: { values: group.map(({ value }) => value) }, limit: MOST_EDGES_A_HOP, cwd })
  })
  const isElement = (value: Schema.Json): value is Element => Predicate.isObject(value)
  return {
    rows: results.flatMap(({ rows }) => rows).map((row) => row.filter(isElement)),
    truncated: results.some(({ truncated }) => truncated),
  }
})

const isNote = ({ _id }: Element): boolean => String(_id).startsWith("note:")

/** Notes first and guesses last, and by turns, so that one much used symbol does not take all the room. */
function byWorth(nodes: ReadonlyArray<Element>, steps: ReadonlyArray<Step>): Array<Step> {
  const rankOf = ({ edge, other }: Step) => (isNote(other) ? 0 : edge.guessed ? 3 : other.test ? 2 : 1)
  const byNode = Map.groupBy(
    steps.toSorted((a, b) => rankOf(a) - rankOf(b)),
    ({ node }) => node._id,
  )
  const turns = nodes.flatMap(({ _id }) => byNode.get(_id)?.map((step, turn) => ({ step, turn })) ?? [])
  return turns.sort((a, b) => a.turn - b.turn).map(({ step }) => step)
}

/** `nodes` begins with the `seeds`, and goes on with the nearest. An edge may come twice. */
export const neighbourhoodOf = Effect.fnUntraced(function* (
  best: ReadonlyArray<Seed>,
  { hops = 1, evidence, cwd }: SearchRequest,
) {
  const found = (yield* from(best, "RETURN n", cwd)).rows.flat()
  const seeds = best.flatMap((seed) =>
    found.filter((it) => it._label === seed.label && it[seed.property] === seed.value),
  )
  const nodes = new Map(seeds.map((node) => [node._id, node]))
  const edges: Array<Element> = []
  const isOffered = ({ other }: Step) =>
    evidence === "all" || !isNote(other) || (other._status ?? other.status) === "current"
  let isCut = false
  for (let [hop, frontier] = [0, seeds]; hop < hops; hop++) {
    const { rows, truncated } = yield* from(
      frontier.slice(0, MOST_NODES_A_HOP).map(seedOf),
      "MATCH (n)-[e]-(m) RETURN n, e, m",
      cwd,
    )
    isCut ||= truncated || frontier.length > MOST_NODES_A_HOP
    const steps = byWorth(
      frontier,
      rows.map(([node = {}, edge = {}, other = {}]) => ({ node, edge, other })).filter(isOffered),
    )
    frontier = []
    for (const { edge, other } of steps) {
      edges.push(edge)
      if (!nodes.has(other._id)) frontier.push(other)
      nodes.set(other._id, other)
    }
  }
  return { seeds, nodes: [...nodes.values()], edges, isCut }
})
