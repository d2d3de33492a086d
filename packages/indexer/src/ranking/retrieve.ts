// The first stage: cheap signals for every file choose a shortlist.
import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Clues } from "./clues.ts"
import { SELECTION } from "./constants.ts"
import type { File } from "./corpus.ts"
import { FILE_SIGNALS } from "./file-signals.ts"
import { bestOf, type Columns, measure, type Scores, scoresOf, weightedSum } from "./scores.ts"
import { type Shortlist, shortlistOf } from "./shortlist.ts"
import { MATCH_SIGNALS, type Weights } from "./weights.ts"

export interface Retrieved {
  readonly shortlist: Shortlist
  /** The cheap signals of the shortlist's files. */
  readonly columns: Columns
}

interface Wanted {
  /** Files past the first `least` are dropped when they lie far behind. */
  readonly least: number
  readonly most: number
  readonly accepts?: (file: File) => boolean
}

export const isMatch = (columns: Columns, at: number): boolean =>
  [...columns].some(([name, values]) => MATCH_SIGNALS.has(name) && (values[at] ?? 0) > 0)

/** Hinted files come first, but must not starve what the task's own words point to. */
export const bonusOf = ({ hints }: Clues, weights: Weights, file: File): number =>
  hints.files.get(file) === 1 ? (weights.retrieve.hint ?? 0) : 0

export const retrieve = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  clues: Clues,
  weights: Weights,
  { least, most, accepts = () => true }: Wanted,
) {
  const cheap = measure(FILE_SIGNALS, weights.retrieve, clues)
  const scores = weightedSum(cheap, weights.retrieve, clues.corpus.files.length)
  const scoreOf = (file: File) => scores[file.at] ?? 0
  const isWanted = (file: File) => accepts(file) && (isMatch(cheap, file.at) || clues.nearness.matching.has(file))
  const best = bestOf(clues.corpus.files, Math.max(most, SELECTION.shortlist), scoreOf, isWanted)
  const unaided = best.reduce((most, { one, score }) => Math.max(most, score - bonusOf(clues, weights, one)), -Infinity)
  const hopeless = unaided - SELECTION.hopeless
  const ranked = best.filter(({ score }, rank) => rank < least || score > hopeless).map(({ one }) => one)

  const shortlist = yield* shortlistOf(snapshot, clues, ranked, scoreOf)
  const narrowed = (values: Scores) => scoresOf(shortlist.candidates, ({ file }) => values[file.at] ?? 0)
  const columns: Columns = new Map(Array.from(cheap, ([name, values]) => [name, narrowed(values)]))
  return { shortlist, columns } satisfies Retrieved
})
