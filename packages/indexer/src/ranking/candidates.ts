import type { Snapshot, Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Clues } from "./clues.ts"
import type { File } from "./corpus.ts"
import { FILE_SIGNALS } from "./file-signals.ts"
import { ITEM_SIGNALS } from "./item-signals.ts"
import {
  bestOf,
  type Columns,
  chancesOf,
  measure,
  type Parts,
  partsOf,
  type Scores,
  scoresOf,
  sharesOf,
  weightedSum,
} from "./scores.ts"
import { type Candidate, shortlistOf } from "./shortlist.ts"
import { SHORTLIST_SIGNALS } from "./shortlist-signals.ts"
import { isTelling } from "./vocabulary.ts"
import { MATCH_SIGNALS, SELECTION, SHAPE_SIGNALS, type Weights } from "./weights.ts"

export interface ScoredItem {
  readonly file: File
  readonly span: Span
  readonly words: number
  /** That a given part of the change lies in this item, from 0 to 1. */
  readonly chance: number
  /** Whether the task points to the item itself, and not only to its file or its surroundings. */
  readonly isMatch: () => boolean
  readonly shares: () => Record<string, number>
}

export interface ScoredFile {
  readonly file: File
  readonly score: number
  readonly isHinted: boolean
  /** Likeliest first, except that imports never lead. */
  readonly items: ReadonlyArray<ScoredItem>
}

interface Wanted {
  /** Files past the first `least` are dropped when they lie far behind. */
  readonly least: number
  readonly most: number
  readonly accepts?: (file: File) => boolean
}

const isMatch = (columns: Columns, at: number): boolean =>
  [...columns].some(([name, values]) => MATCH_SIGNALS.has(name) && (values[at] ?? 0) > 0)

function scoreItems(candidate: Candidate, weights: Weights, chance: number, fileParts: Parts): Array<ScoredItem> {
  const { file, outline } = candidate
  const columns = measure(ITEM_SIGNALS, weights.item, candidate)
  const within = chancesOf(weightedSum(columns, weights.item, outline.spans.length))
  const items = outline.spans.map((span, at) => ({
    file,
    span,
    words: file.text.lengths[at] ?? 0,
    chance: chance * (within[at] ?? 0),
    isMatch: () => isMatch(columns, at),
    shares: () =>
      sharesOf([...fileParts, ...partsOf(columns, weights.item, at)].filter(([name]) => !SHAPE_SIGNALS.has(name))),
  }))
  items.sort((a, b) => b.chance - a.chance)
  const lead = items.findIndex((item) => item.span.role !== "imports")
  if (lead > 0) items.unshift(...items.splice(lead, 1))
  return items
}

/** Hinted files come first, but must not starve what the task's own words point to. */
const bonusOf = ({ hints }: Clues, weights: Weights, file: File): number =>
  hints.files.get(file) === 1 ? (weights.retrieve.hint ?? 0) : 0

/** Gives all files the cheap signals, and reads the best of them closely. The columns are those of the shortlist. */
export const retrieve = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  clues: Clues,
  weights: Weights,
  { least, most, accepts = () => true }: Wanted,
) {
  const cheap = measure(FILE_SIGNALS, weights.retrieve, clues)
  const scores = weightedSum(cheap, weights.retrieve, clues.corpus.files.length)
  const scoreOf = (file: File) => scores[file.at] ?? 0
  const isWanted = (file: File) => accepts(file) && isMatch(cheap, file.at)
  const best = bestOf(clues.corpus.files, Math.max(most, SELECTION.shortlist), scoreOf, isWanted)
  const unaided = best.reduce((most, { one, score }) => Math.max(most, score - bonusOf(clues, weights, one)), -Infinity)
  const hopeless = unaided - SELECTION.hopeless
  const ranked = best.filter(({ score }, rank) => rank < least || score > hopeless).map(({ one }) => one)

  const shortlist = yield* shortlistOf(snapshot, clues, ranked, scoreOf)
  const narrowed = (values: Scores) => scoresOf(shortlist.candidates, ({ file }) => values[file.at] ?? 0)
  const columns: Columns = new Map(Array.from(cheap, ([name, values]) => [name, narrowed(values)]))
  return { shortlist, columns }
})

/** The best files that match at all, best first. */
export const bestFiles = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  clues: Clues,
  weights: Weights,
  wanted: Wanted,
) {
  const { shortlist, columns: cheap } = yield* retrieve(snapshot, clues, weights, wanted)
  const { candidates } = shortlist
  const columns = new Map([...cheap, ...measure(SHORTLIST_SIGNALS, weights.rerank, shortlist)])
  const scores = weightedSum(columns, weights.rerank, candidates.length)
  const hasWords = [...clues.task.title.keys()].some(isTelling)
  const ceiling = 1 + Math.max(...candidates.map(({ file }, at) => (scores[at] ?? 0) - bonusOf(clues, weights, file)))
  const chances = chancesOf(hasWords ? scores.map((score) => Math.min(score, ceiling)) : scores)
  return candidates
    .map((candidate, at) => ({ candidate, at, score: scores[at] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, wanted.most)
    .map(
      ({ candidate, at, score }): ScoredFile => ({
        file: candidate.file,
        score,
        isHinted: bonusOf(clues, weights, candidate.file) > 0,
        items: scoreItems(
          candidate,
          weights,
          weights.recall * (chances[at] ?? 0),
          partsOf(columns, weights.rerank, at),
        ),
      }),
    )
})
