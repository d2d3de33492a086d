import type { NoteStore, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type { Mask } from "../Alias.ts"
import { hasRevisedTerms, TERMS_KEY, termsOf } from "../Terms.ts"
import { nearnessTo } from "./Nearness.ts"
import { entries } from "./NoteRecord.ts"

const NEAR = {
  /** How near in meaning a note must be to answer a query by itself, and to be listed beside one that does. */
  alone: 0.2,
  beside: 0.12,
  most: 5,
  /** A note that is less near than this shares its words with the query by chance, unless they are much of it. */
  chance: 0.05,
  much: 0.4,
  /** What a note gains when it has every word of the query, and no other note has any. */
  words: 0.25,
}

type Weights = ReadonlyMap<string, number>

const rarity = (having: number, all: ReadonlyArray<string>): number => Math.log(1 + (all.length + 1) / having)

/** As `entries.find`, with the keys of notes that an earlier release stored worked out afresh. */
const findAfresh = Effect.fnUntraced(function* (ids: ReadonlyArray<string>, keys: ReadonlySet<string>) {
  const revised = yield* having([TERMS_KEY])
  const found = new Map<string, Array<string>>()
  for (const [key, those] of yield* entries.find(keys))
    found.set(
      key,
      those.filter((id) => revised.has(id)),
    )
  for (const entry of yield* entries.latest(ids.filter((id) => !revised.has(id))))
    for (const key of entries.keys(entry).filter((one) => keys.has(one))) {
      const those = found.get(key) ?? []
      those.push(entry.id)
      found.set(key, those)
    }
  return found
})

/** The notes that have one of these keys, each with a score. A key counts by its weight and by how rare it is. */
const scoresOf = Effect.fnUntraced(function* (ids: ReadonlyArray<string>, weights: Weights, text: string) {
  const scores = new Map<string, number>()
  const keys = new Set(weights.keys())
  for (const [key, having] of yield* hasRevisedTerms(text) ? findAfresh(ids, keys) : entries.find(keys)) {
    const worth = (weights.get(key) ?? 0) * rarity(having.length, ids)
    for (const id of having) scores.set(id, (scores.get(id) ?? 0) + worth)
  }
  return scores
})

/** Equal scores keep the order of `ids`. Few are distinct, so grouping by them is much quicker than sorting the notes. */
function bestFirst(ids: ReadonlyArray<string>, scores: ReadonlyMap<string, number>): ReadonlyArray<string> {
  const groups = Map.groupBy(
    ids.filter((id) => scores.has(id)),
    (id) => scores.get(id) ?? 0,
  )
  return [...groups].sort(([a], [b]) => b - a).flatMap(([, group]) => group)
}

/** The notes among `ids` that have one of these keys, best first. `text` is what the keys are the terms of, if they are. */
export const matches = (
  ids: ReadonlyArray<string>,
  weights: Weights,
  text = "",
): Effect.Effect<ReadonlyArray<string>, SoleraError, NoteStore> =>
  Effect.map(scoresOf(ids, weights, text), (scores) => bestFirst(ids, scores))

/** The notes among `ids` that share words with a query, and a few that are near it in meaning, best first; or none. */
export const answersTo = Effect.fnUntraced(function* (ids: ReadonlyArray<string>, query: string, mask: Mask) {
  const { words, names } = termsOf(query)
  const terms = new Map([...words, ...names].map((term) => [term, 1]))
  const byWords = yield* scoresOf(ids, terms, query)
  // A note that was just written may be the one that is asked for.
  const { byId, warnings } = yield* nearnessTo(query, mask, true)
  if (byId.size === 0) return { ids: bestFirst(ids, byWords), warnings }

  const nearness = (id: string): number => byId.get(id) ?? 0
  const whole = terms.size * rarity(1, ids) || 1
  const share = (id: string): number => (byWords.get(id) ?? 0) / whole
  const answers = (id: string): boolean =>
    byWords.has(id) ? (byId.get(id) ?? 1) >= NEAR.chance || share(id) >= NEAR.much : nearness(id) >= NEAR.alone
  if (!ids.some(answers)) return { ids: [], warnings }

  const nearest = ids.filter((id) => nearness(id) >= NEAR.beside).sort((a, b) => nearness(b) - nearness(a))
  const found = [...byWords.keys(), ...nearest.slice(0, NEAR.most)]
  const scoreOf = (id: string) => nearness(id) + NEAR.words * share(id)
  return { ids: bestFirst(ids, new Map(found.map((id) => [id, scoreOf(id)]))), warnings }
})

/** The notes that have any of these keys. */
export const having = (keys: ReadonlyArray<string>): Effect.Effect<ReadonlySet<string>, SoleraError, NoteStore> =>
  Effect.map(entries.find(keys), (found) => new Set([...found.values()].flat()))
