import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { RUN, termsIn, wordsIn } from "../../basics/terms.ts"
import { STOP_WORDS } from "../vocabulary.ts"

/** The words of a text, as written, that another has too, in any inflection or inside a name. */
export function wordsInCommon(text: string, other: string): ReadonlyArray<string> {
  const terms = new Set(termsIn(other))
  const isShared = (word: string): boolean => terms.has(word) && !STOP_WORDS.has(word)
  const found = (text.match(RUN) ?? []).flatMap((run) => {
    const words = wordsIn(run)
    if (words.length > 0 && words.every(isShared)) return [run]
    return run.split(/_|(?<=[a-z\d])(?=[A-Z])/).filter((piece) => wordsIn(piece).some(isShared))
  })
  return [...new Set(found)]
}

/** Those of a task that a file's text or path has. */
export const sharedWords = (snapshot: Snapshot, task: string, path: string) =>
  Effect.map(snapshot.text(path), (text = "") => wordsInCommon(task, `${path}\n${text}`))
