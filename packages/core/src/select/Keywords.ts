import type { Excerpt } from "../pack/Pack.ts"
import type { Item } from "../worktree/Item.ts"

/** The stems of a task's words in lower case, each with its share of the task. The shares sum to 1. */
export type Keywords = ReadonlyMap<string, number>

const LONGEST_EXCERPT = 80
const COMMENT = /^\s*(?:\/\/|\/\*|\*|#|@\w|"""|'''|$)/

/** Finds the keywords that start a word of a text, or a word within one of its identifiers. */
export function keywordFinder(
  keywords: Keywords,
): (text: string) => { readonly count: number; readonly share: number } {
  const starts = Array.from(keywords, ([stem, share]) => ({ start: /^\w/.test(stem) ? ` ${stem}` : stem, share }))
  return (text) => {
    const words = ` ${text.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[ -/:-@[-`{-~\s]+/g, " ")}`.toLowerCase()
    const found = starts.filter(({ start }) => words.includes(start))
    return { count: found.length, share: found.reduce((sum, { share }) => sum + share, 0) }
  }
}

/** One line of an item, without its indent and cut to fit a line of a map. */
export function excerptAt(item: Item, line: number): Excerpt {
  const text = item.text.split("\n")[line - item.lines[0]]?.trim() ?? ""
  return { line, text: text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT).toWellFormed()}…` : text }
}

/** The line that has most of the task, if it has several of its words. Otherwise the signature: the first line of code. */
export function tellingLine(item: Item, keywords: Keywords): number {
  const lines = item.text.split("\n")
  const [keywordsIn, stems] = [keywordFinder(keywords), [...keywords.keys()]]
  const shares = lines.map((line) => {
    const start = line.slice(0, 2 * LONGEST_EXCERPT)
    // Few lines have two of the stems anywhere, and that is much quicker to tell.
    const lower = start.toLowerCase()
    if (stems.filter((stem) => lower.includes(stem)).length < 2) return 0
    const { count, share } = keywordsIn(start)
    return count > 1 ? share : 0
  })
  const most = Math.max(...shares)
  const at = most > 0 ? shares.indexOf(most) : lines.findIndex((line) => !COMMENT.test(line))
  return item.lines[0] + Math.max(at, 0)
}
