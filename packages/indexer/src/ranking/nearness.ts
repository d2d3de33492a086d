// How near a task is in meaning to each file and item.
import { byWordsAlone, Meaning, type Snapshot, type Vectors } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { MEANING } from "./constants.ts"
import type { Corpus, File } from "./corpus.ts"
import { fileDocuments } from "./documents.ts"
import { NO_SCORES, type Scores } from "./scores.ts"
import { statisticsOf } from "./statistics.ts"

/** Scores by file are counted from their mean, so that a file with no vector yet is neither ahead nor behind. */
export interface Nearness {
  readonly summary: Scores
  readonly bestItem: Scores
  /** For each span of a file, if its items have vectors. */
  readonly within: (file: File) => Scores
  /** The files that are near enough to be found though they share no word with the task. */
  readonly matching: ReadonlySet<File>
  readonly warnings: ReadonlyArray<string>
}

export const NO_NEARNESS: Nearness = {
  summary: NO_SCORES,
  bestItem: NO_SCORES,
  within: () => NO_SCORES,
  matching: new Set(),
  warnings: [],
}

function fromMean(count: number, known: ReadonlyMap<File, number>): Scores {
  const scores = new Float64Array(count)
  let sum = 0
  for (const value of known.values()) sum += value
  for (const [{ at }, value] of known) scores[at] = value - sum / known.size
  return scores
}

const compare = Effect.fnUntraced(function* (vectors: Vectors, snapshot: Snapshot, corpus: Corpus, text: string) {
  const documents = fileDocuments(snapshot, corpus, vectors.slow)
  const files = yield* vectors.compare(text, documents)
  const [summaries, bestItems] = [new Map<File, number>(), new Map<File, number>()]
  const [items, matching] = [new Map<File, Float32Array>(), new Set<File>()]
  for (const [key, file] of documents.files) {
    const all = files.nearness.get(key)
    if (all === undefined) continue
    const [summary, own] = [all[0] ?? 0, all.subarray(1)]
    const best = own.reduce((most, value) => Math.max(most, value), -1)
    summaries.set(file, summary)
    if (own.length > 0) bestItems.set(file, best)
    items.set(file, own)
    if (Math.max(summary, best) >= MEANING.match) matching.add(file)
  }
  const nearness: Nearness = {
    summary: fromMean(corpus.files.length, summaries),
    bestItem: fromMean(corpus.files.length, bestItems),
    within: (file) => Float64Array.from(items.get(file) ?? []),
    matching,
    warnings: files.warnings,
  }
  return nearness
})

/** It never fails: trouble comes as a warning. */
export const nearnessTo = (snapshot: Snapshot, corpus: Corpus, text: string): Effect.Effect<Nearness> =>
  Effect.flatten(Meaning).pipe(
    Effect.flatMap((vectors) => (vectors ? compare(vectors, snapshot, corpus, text) : Effect.succeed(NO_NEARNESS))),
    Effect.catch((error) => Effect.succeed({ ...NO_NEARNESS, warnings: [byWordsAlone(error)] })),
  )

/** For a turn that needs no vectors, so that they are there for one that does. */
export const prepareVectors = (snapshot: Snapshot, corpus: Corpus): Effect.Effect<void> =>
  Effect.flatten(Meaning).pipe(
    Effect.flatMap((vectors) => vectors?.prepare(fileDocuments(snapshot, corpus, vectors.slow)) ?? Effect.void),
    Effect.ignore,
  )

/** Makes all the vectors that ranking can use, and gives warnings. */
export const embedCode = Effect.fnUntraced(function* (vectors: Vectors, snapshot: Snapshot) {
  const { corpus } = yield* statisticsOf(snapshot)
  return yield* vectors.fill(fileDocuments(snapshot, corpus, vectors.slow))
})

/** How many files ranking wants vectors of, and how many have them. */
export const embeddedFiles = Effect.fnUntraced(function* (vectors: Vectors, snapshot: Snapshot) {
  const documents = fileDocuments(snapshot, (yield* statisticsOf(snapshot)).corpus, vectors.slow)
  return { files: documents.keys.length, embedded: yield* vectors.covered(documents) }
})
