import type { Purpose } from "../basics/purpose.ts"
import { STOP_WORDS, wordsIn } from "../basics/terms.ts"

export { STOP_WORDS }

const setOf = (words: string): ReadonlySet<string> => new Set(wordsIn(words))

/** Words about the work itself. They count for little, and a task made of nothing else names no code. */
export const CHORE_WORDS = setOf(`
  actual add additional allow avoid bad behavior behaviour better broken bug change code codebase correct correctly
  current currently describe description edit ensure example expect explain feature file find finish fix follow give handle happen
  help implement implementation improve incorrect incorrectly investigate issue know like look make need overview possible prevent
  problem project proper properly relevant repo repository reproduce reproduction review see show start step summarize
  support sure task tell thing try understand update use used using want way work wrong`)

/** Words of small talk. Some are names in code too, so they count in full, but alone they name nothing. */
export const TALK_WORDS = setOf(`
  ahead answer approve bye cancel close commit continue cool done error fail far fine first go good great last later list
  lgtm merge new next nice ok okay open option pr previous proceed push redo retry revert right run second send sorry sound
  stop sure thank today undo wait write yeah yep yes`)

/** Whether a word may say what a task is about. */
export const isTelling = (word: string): boolean =>
  !STOP_WORDS.has(word) && !CHORE_WORDS.has(word) && !TALK_WORDS.has(word)

const asking = (purpose: Purpose, words: string) => wordsIn(words).map((word) => [word, purpose] as const)

/** Words by which a task asks for something other than source. */
export const PURPOSE_WORDS: ReadonlyMap<string, Purpose> = new Map([
  ...asking("test", "test spec flaky coverage"),
  ...asking("doc", "doc documentation readme guide changelog tutorial typo"),
  ...asking("config", "ci dockerfile makefile"),
  ...asking("example", "demo playground benchmark"),
])
