import type { ComponentChildren } from "preact"

const LETTER = /[a-z]/i
const LOWER = /[a-z\d]/

/** Whether a word can start or end here: not between two letters, unless at the hump of a name. */
const isEdge = (before = "", after = ""): boolean =>
  !LETTER.test(before) ||
  !LETTER.test(after) ||
  (/[A-Z]/.test(after) && (LOWER.test(before) || before === before.toUpperCase()))

/** Finds these words as they are spelt, the longest first. */
export const patternOf = (spellings: ReadonlyArray<string> = []): RegExp | undefined => {
  const words = spellings
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
  return words.length > 0 ? new RegExp(words.join("|"), "g") : undefined
}

export function Marked({ text, pattern }: { text: string; pattern: RegExp | undefined }): ComponentChildren {
  const parts: Array<ComponentChildren> = []
  let from = 0
  for (const { 0: word, index } of pattern ? text.matchAll(pattern) : []) {
    const end = index + word.length
    if (!isEdge(text[index - 1], text[index]) || !isEdge(text[end - 1], text[end])) continue
    parts.push(text.slice(from, index), <mark>{word}</mark>)
    from = end
  }
  return [...parts, text.slice(from)]
}
