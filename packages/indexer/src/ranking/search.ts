import type { Search, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { gatherClues, withMeaning } from "./clues.ts"
import { SEARCH } from "./constants.ts"
import type { File } from "./corpus.ts"
import { rerank, type ScoredFile } from "./rerank.ts"
import { retrieve } from "./retrieve.ts"
import { rankedOf } from "./select.ts"
import { statisticsOf } from "./statistics.ts"
import { READING_WEIGHTS } from "./weights.ts"

/** Each further hit in one file loses points, so that a page of hits shows several files. */
function hitsIn({ score, items }: ScoredFile, limit: number) {
  const [lead, ...rest] = items
  if (!lead) return []
  const further = rest.filter((item) => item.isMatch()).slice(0, limit)
  return [lead, ...further].map((item, at) => ({
    item,
    points: score + Math.log(Math.min(item.chance / lead.chance || 1, 1)) - SEARCH.furtherHit * Math.sqrt(at),
  }))
}

export const search = Effect.fnUntraced(function* (snapshot: Snapshot, request: Search) {
  const { query, limit } = request
  const accepts = (file: File) => request.accepts(file.path)
  const statistics = yield* statisticsOf(snapshot)
  const byWords = yield* gatherClues(snapshot, statistics, { task: query, files: [], symbols: [], tests: [] })
  const clues = yield* withMeaning(snapshot, byWords)
  const retrieved = yield* retrieve(snapshot, clues, READING_WEIGHTS, { least: limit, most: limit, accepts })
  const files = rerank(retrieved, READING_WEIGHTS, limit)
  const hits = files.flatMap((file) => hitsIn(file, limit)).sort((a, b) => b.points - a.points)
  const best = hits[0]?.points ?? 0
  const ranked = hits
    .slice(0, limit)
    .map(({ item, points }) => ({ ...rankedOf(item), score: 0.5 ** ((best - points) / SEARCH.halving) }))
  return { hits: ranked, warnings: clues.nearness.warnings }
})
