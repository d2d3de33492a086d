import type { SoleraError } from "@solera/core"
import { type Hit, Item, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { purposeOf } from "../basics/purpose.ts"
import { ownNameOf } from "../basics/terms.ts"
import { graphOf } from "../graph/index.ts"
import { linesWith } from "./words.ts"

const MOST_EACH = 3

/** Sure edges before guesses, and source before tests and examples. */
const orderOf = ({ path, guessed }: { readonly path: string; readonly guessed: boolean }): number =>
  2 * Number(guessed) + Number(purposeOf(path) !== "source")

const symbolOf = (name: string): string => name.replace(/#\w+$/, "")

/** What the hits call and what calls them, hop by hop, at most `most` in all. */
export const neighboursOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  paths: ReadonlySet<string>,
  hits: ReadonlyArray<Hit>,
  hops: number,
  most: number,
): Effect.fn.Return<{ hits: ReadonlyArray<Hit>; warnings: ReadonlyArray<string> }, SoleraError> {
  const graph = graphOf(snapshot)
  const seen = new Set(hits.map(Item.keyOf))
  const found: Array<Hit> = []
  const guesses = new Set<string>()
  let edge = hits
  for (let hop = 1; hop <= hops; hop++) {
    const start = found.length
    // A share of the room is kept for each hop still to come.
    const room = Math.ceil((most * hop) / hops)
    for (const hit of edge) {
      if (found.length >= room) break
      const sides = [
        ["called by", yield* graph.items.callees(hit)],
        ["calls", yield* graph.items.callers(hit)],
      ] as const
      for (const [relation, edges] of sides) {
        const fresh = edges.filter((other) => paths.has(other.path) && !seen.has(Item.keyOf(other)))
        fresh.sort((a, b) => orderOf(a) - orderOf(b))
        for (const { path, name, guessed } of fresh.slice(0, Math.min(MOST_EACH, room - found.length))) {
          seen.add(Item.keyOf({ path, name }))
          const reason = `${relation} ${hit.name}${guessed ? " (guessed by name)" : ""}`
          const matches =
            relation === "calls" ? yield* linesWith(snapshot, { path, name }, ownNameOf(symbolOf(hit.name))) : []
          if (guessed) guesses.add(symbolOf(name))
          found.push({ path, name, score: hit.score / 2, signals: { graph: 1 }, reason, matches })
        }
      }
    }
    edge = found.slice(start)
  }
  const warnings = guesses.size > 0 ? [`These neighbours are guessed by name: ${[...guesses].join(", ")}.`] : []
  return { hits: found, warnings }
})
