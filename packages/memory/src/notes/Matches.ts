import type { NoteStore, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { hasRevisedTerms, TERMS_KEY } from "../Terms.ts"
import { entries } from "./NoteRecord.ts"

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

/**
 * The notes among `ids` that have one of these keys, best first. Each key counts by its weight and by how rare it is;
 * equal scores keep the order of `ids`. `text` is what the keys are the terms of, if they are terms.
 */
export const matches = Effect.fnUntraced(function* (
  ids: ReadonlyArray<string>,
  weights: ReadonlyMap<string, number>,
  text = "",
): Effect.fn.Return<ReadonlyArray<string>, SoleraError, NoteStore> {
  const scores = new Map<string, number>()
  const keys = new Set(weights.keys())
  for (const [key, having] of yield* hasRevisedTerms(text) ? findAfresh(ids, keys) : entries.find(keys)) {
    const worth = (weights.get(key) ?? 0) * Math.log(1 + (ids.length + 1) / having.length)
    for (const id of having) scores.set(id, (scores.get(id) ?? 0) + worth)
  }
  // Few scores are distinct, so grouping by them is much quicker than sorting the notes.
  const groups = Map.groupBy(
    ids.filter((id) => scores.has(id)),
    (id) => scores.get(id) ?? 0,
  )
  return [...groups].sort(([a], [b]) => b - a).flatMap(([, group]) => group)
})

/** The notes that have any of these keys. */
export const having = (keys: ReadonlyArray<string>): Effect.Effect<ReadonlySet<string>, SoleraError, NoteStore> =>
  Effect.map(entries.find(keys), (found) => new Set([...found.values()].flat()))
