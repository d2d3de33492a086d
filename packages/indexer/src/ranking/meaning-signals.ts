// The signals that a model adds. All are empty with none, and their weights are fitted apart from the others.
import type { Clues } from "./clues.ts"
import { MEANING } from "./constants.ts"
import { inverseFrequency, largest, NO_SCORES, type Scores, times } from "./scores.ts"
import type { Candidate } from "./shortlist.ts"
import { isTelling } from "./vocabulary.ts"

/** The share of the task's weight that its best matching item lacks. */
function unmatched({ task, matches, corpus, kept }: Clues): number {
  const rarest = inverseFrequency(1, corpus.files.length)
  const telling = [...task.text].filter(([term]) => isTelling(term))
  const whole = telling.reduce((sum, [term, weight]) => sum + weight * (matches.rarity.get(term) ?? rarest), 0)
  return Math.max(0, 1 - largest(times(matches.words.best, kept)) / (whole || 1))
}

/** Words rank better where they match, so meaning counts as far as they do not. A match has about 1, as in other signals. */
function scaled(clues: Clues, scores: Scores): Scores {
  if (scores.length === 0) return NO_SCORES
  const factor = (2 * unmatched(clues)) / MEANING.match
  return times(scores, clues.kept).map((score) => score * factor)
}

export const MEANING_FILE_SIGNALS = {
  meaning: (clues) => scaled(clues, clues.nearness.summary),
  itemMeaning: (clues) => scaled(clues, clues.nearness.bestItem),
} satisfies Record<string, (clues: Clues) => Scores>

export const MEANING_ITEM_SIGNALS = {
  /** Counted from the file's mean. Imports have no vector of their own. */
  itemMeaning({ clues, file, outline }) {
    const scores = clues.nearness.within(file)
    const mean = scores.reduce((a, b) => a + b, 0) / scores.length
    return scores.map((score, at) => (outline.spans[at]?.role === "imports" ? 0 : (score - mean) / MEANING.match))
  },
} satisfies Record<string, (candidate: Candidate) => Scores>
