import { wordsIn } from "../../basics/terms.ts"
import { isTelling } from "../vocabulary.ts"

/** Matches any of these as whole words, in either case. */
export const any = (...patterns: ReadonlyArray<string>): RegExp =>
  new RegExp(String.raw`\b(?:${patterns.join("|")})(?!\w)`, "i")

const FILLER = `actually anyone anything back bit couple everything forget get got guy helpful kind little lot mind much
  never people saw see seen someone somewhere sort stuff talk tomorrow yesterday`

/** Gives the words and paths of a text that may name code, apart from these. */
export function subjectsBesides(words: string): (text: string) => ReadonlyArray<string> {
  const known = new Set(wordsIn(`${FILLER} ${words}`))
  const isSubject = (run: string) =>
    /[/_]|[a-z][A-Z]/.test(run) || wordsIn(run).some((word) => isTelling(word) && !known.has(word))
  return (text) =>
    (text.match(/[\w@\u0080-\u1fff\u3040-\ud7ff][\w@./\u0080-\u1fff\u3040-\ud7ff-]*(?<!\.)/g) ?? []).filter(isSubject)
}

/** With one of these the task is a piece of work, and any wish to look around only an aside. */
export const CHANGE = any(
  "fix|add|implement|remove|delete|rename|refactor|update|migrate|rewrite|move|crash\\w*",
  "^change",
)
