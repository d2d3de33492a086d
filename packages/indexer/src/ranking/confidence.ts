import { definitionTerm, RUN, split, wordsIn } from "../basics/terms.ts"
import type { Clues } from "./clues.ts"
import { CLEAR_MATCH } from "./constants.ts"
import type { ScoredFile } from "./rerank.ts"
import { isTelling, TALK_WORDS } from "./vocabulary.ts"

/**
 * How well the repository answers a task.
 *
 * - `none`: no word of the task that could name code occurs in it.
 * - `poor`: most such words do not, or none does and the best file is near in meaning.
 * - `fair`: they do, but scattered, as the words of any sentence would be.
 * - `clear`: the task names something, or its words come together in one item.
 */
export interface Confidence {
  readonly level: "none" | "poor" | "fair" | "clear"
  /** The words of the first line that no file has, as written. */
  readonly missing: ReadonlyArray<string>
}

/** Whether it names a file, or a declaration in a way that no plain sentence would. */
function namesSomething({ hints, mentions, matches, task }: Clues): boolean {
  const isCode = (name: string, weight: number) =>
    split(name).wholes.length > 0 || (weight === 1 && (name !== task.heading || wordsIn(name).every(isTelling)))
  const isDeclared = (name: string) => matches.rarity.has(definitionTerm(name))
  return (
    hints.files.size > 0 ||
    mentions.length > 0 ||
    [...task.names].some(([name, weight]) => isCode(name, weight) && isDeclared(name))
  )
}

export function confidenceOf(clues: Clues, files: ReadonlyArray<ScoredFile>): Confidence {
  const { task, matches, corpus } = clues
  const best = files[0]?.file
  if (!best) return { level: "none", missing: [] }
  if (namesSomething(clues)) return { level: "clear", missing: [] }

  const inPaths = files.flatMap(({ file }) => wordsIn(file.path))
  const occurs = (word: string) => matches.rarity.has(word) || inPaths.some((it) => it.startsWith(word))
  const said = [...task.text.keys()].filter(occurs)
  // A task may be worded in another language than the code, so only Latin words can count as missing.
  const latin = [...new Set(task.heading.match(RUN))].filter((run) => /^\w+$/.test(run) && wordsIn(run).some(isTelling))
  const missing = latin.filter((run) => !wordsIn(run).filter(isTelling).some(occurs))
  if (!said.some(isTelling)) {
    // "open" and "retry on error" may be about code after all, where it declares such a name.
    const isDeclared = said.some((word) => TALK_WORDS.has(word)) && matches.definition.bestIn(best) > 0
    if (isDeclared) return { level: "fair", missing: [] }
    return missing.length > 0 && clues.nearness.matching.has(best)
      ? { level: "poor", missing }
      : { level: "none", missing: [] }
  }

  const name = wordsIn(best.name)
  const isNamed = name.some(isTelling) && name.every((word) => task.title.has(word))
  const isStrong = matches.words.bestIn(best) >= CLEAR_MATCH * Math.log(corpus.files.length + 2)
  return { level: isNamed || isStrong ? "clear" : missing.length * 2 > latin.length ? "poor" : "fair", missing }
}
