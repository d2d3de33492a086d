import type { SoleraError } from "@solera/core"
import { type Cypher, checked, type Finder, oneLine, Tokenizer } from "@solera/core/internal"
import type { Notes } from "@solera/memory"
import { type MemoryServices, NoteText } from "@solera/memory/internal"
import { type Found, renderFound, SearchRequest } from "@solera/memory/internal/knowledge"
import * as Effect from "effect/Effect"
import { type Element, neighbourhoodOf } from "./Neighbourhood.ts"
import { seedsOf } from "./Seeds.ts"

const LONGEST_VALUE = 1000

/** A line says these in another way. */
const SAID = ["_label", "_id", "_note", "_from", "_to", "guessed"]
const SAID_OF_CODE = [...SAID, "id", "name", "qualified_name", "path"]

function propertiesOf(element: Element): string {
  const said = "_note" in element || "_from" in element ? SAID : SAID_OF_CODE
  const values = Object.entries(element)
    .filter(([name, value]) => !said.includes(name) && (value !== false || said === SAID))
    .map(([name, value]) => [name, typeof value === "string" ? NoteText.shortened(value, LONGEST_VALUE) : value])
  return values.length === 0 ? "" : ` ${JSON.stringify(Object.fromEntries(values))}`
}

const nodeLine = (node: Element): string => `${node._label} ${node._id}${propertiesOf(node)}`
const edgeLine = (edge: Element): string =>
  `(${edge._from})-[:${edge._label}${propertiesOf(edge)}]->(${edge._to})${edge.guessed === true ? " (guess)" : ""}`

/** The notes and the code that match some words, with as many of their neighbours as the budget holds. */
export const search = Effect.fn("Knowledge.search")(function* (
  given: SearchRequest,
): Effect.fn.Return<Found, SoleraError, Cypher.Cypher | Finder | MemoryServices | Notes | Tokenizer> {
  const request = yield* checked(SearchRequest, given)
  const { token_budget = 2000 } = request
  const { seeds, nodes, edges, isCut } = yield* neighbourhoodOf(yield* seedsOf(request), request)
  const byLine = new Map(edges.map((edge) => [edgeLine(edge), edge]))

  const foundWith = (count: number): Found => {
    const kept = nodes.slice(0, count)
    const ids = new Set(kept.map(({ _id }) => _id))
    const lines = [...byLine].flatMap(([line, { _from, _to }]) => (ids.has(_from) && ids.has(_to) ? line : []))
    return {
      context: [...kept.map(nodeLine), ...lines].map((line) => `${oneLine(line)}\n`).join(""),
      seeds: seeds.slice(0, count).map(({ _id }) => String(_id)),
      truncated: isCut || count < nodes.length,
      omitted_nodes: nodes.length - count,
      omitted_edges: byLine.size - lines.length,
    }
  }
  const tokensIn = yield* (yield* Tokenizer).load
  let [fitting, tooMany] = [0, Math.min(nodes.length, token_budget) + 1]
  while (tooMany - fitting > 1) {
    const middle = (fitting + tooMany) >> 1
    if (tokensIn(renderFound(foundWith(middle))) <= token_budget) fitting = middle
    else tooMany = middle
  }
  return foundWith(fitting)
})
