// The second stage: costly signals order the shortlist and the items of each file, and give each item its chance.
import type { Span } from "@solera/core/internal"
import { MEANING } from "./constants.ts"
import type { File } from "./corpus.ts"
import { ITEM_SIGNALS } from "./item-signals.ts"
import { bonusOf, isMatch, type Retrieved } from "./retrieve.ts"
import { chancesOf, measure, type Parts, partsOf, sharesOf, weightedSum } from "./scores.ts"
import type { Candidate } from "./shortlist.ts"
import { SHORTLIST_SIGNALS } from "./shortlist-signals.ts"
import { isTelling } from "./vocabulary.ts"
import { SHAPE_SIGNALS, type Weights } from "./weights.ts"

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

function scoreItems(candidate: Candidate, weights: Weights, chance: number, fileParts: Parts): Array<ScoredItem> {
  const { file, outline } = candidate
  const columns = measure(ITEM_SIGNALS, weights.item, candidate)
  const within = chancesOf(weightedSum(columns, weights.item, outline.spans.length))
  const near = candidate.clues.nearness.within(file)
  const items = outline.spans.map((span, at) => ({
    file,
    span,
    words: file.text.lengths[at] ?? 0,
    chance: chance * (within[at] ?? 0),
    isMatch: () => isMatch(columns, at) || (span.role !== "imports" && (near[at] ?? 0) >= MEANING.match),
    shares: () =>
      sharesOf([...fileParts, ...partsOf(columns, weights.item, at)].filter(([name]) => !SHAPE_SIGNALS.has(name))),
  }))
  items.sort((a, b) => b.chance - a.chance)
  const lead = items.findIndex((item) => item.span.role !== "imports")
  if (lead > 0) items.unshift(...items.splice(lead, 1))
  return items
}

/** The `most` best files, best first. */
export function rerank({ shortlist, columns: cheap }: Retrieved, weights: Weights, most: number): Array<ScoredFile> {
  const { candidates, clues } = shortlist
  const columns = new Map([...cheap, ...measure(SHORTLIST_SIGNALS, weights.rerank, shortlist)])
  const scores = weightedSum(columns, weights.rerank, candidates.length)
  const hasWords = [...clues.task.title.keys()].some(isTelling)
  const ceiling = 1 + Math.max(...candidates.map(({ file }, at) => (scores[at] ?? 0) - bonusOf(clues, weights, file)))
  const chances = chancesOf(hasWords ? scores.map((score) => Math.min(score, ceiling)) : scores)
  return candidates
    .map((candidate, at) => ({ candidate, at, score: scores[at] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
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
}
