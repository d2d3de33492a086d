import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { RUN, termsIn, wordsIn } from "../../basics/terms.ts"
import { STOP_WORDS } from "../vocabulary.ts"

/** The words of a task, as written, that a file's text or path has too, in any inflection or inside a name. */
export const sharedWords = Effect.fnUntraced(function* (snapshot: Snapshot, task: string, path: string) {
  const terms = new Set(termsIn(`${path}\n${(yield* snapshot.text(path)) ?? ""}`))
  const isShared = (word: string): boolean => terms.has(word) && !STOP_WORDS.has(word)
  const found = (task.match(RUN) ?? []).flatMap((run) => {
    const words = wordsIn(run)
    if (words.length > 0 && words.every(isShared)) return [run]
    return run.split(/_|(?<=[a-z\d])(?=[A-Z])/).filter((piece) => wordsIn(piece).some(isShared))
  })
  return [...new Set(found)]
})
