import type { Excerpt } from "../pack/Pack.ts"
import type { Item } from "../worktree/Item.ts"

/** The stems of a task's words in lower case, each with its share of the task. The shares sum to 1. */
export type Keywords = ReadonlyMap<string, number>

const LONGEST_EXCERPT = 80
const COMMENT = /^\s*(?:\/\/|\/\*|\*|#|@\w|"""|'''|$)/

/** The keywords that start a word of this text, or a word within one of its identifiers. */
export function keywordsIn(keywords: Keywords, text: string): { readonly count: number; readonly share: number } {
  const words = ` ${text.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[ -/:-@[-`{-~\s]+/g, " ")}`.toLowerCase()
  const found = [...keywords].filter(([stem]) => words.includes(/^\w/.test(stem) ? ` ${stem}` : stem))
  return { count: found.length, share: found.reduce((sum, [, share]) => sum + share, 0) }
}

/** One line of an item, without its indent and cut to fit a line of a map. */
export function excerptAt(item: Item, line: number): Excerpt {
  const text = item.text.split("\n")[line - item.lines[0]]?.trim() ?? ""
  return { line, text: text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT).toWellFormed()}…` : text }
}

/** The line that has most of the task, if it has several of its words. Otherwise the signature: the first line of code. */
export function tellingLine(item: Item, keywords: Keywords): number {
  const lines = item.text.split("\n")
  const shares = lines.map((line) => {
    const { count, share } = keywordsIn(keywords, line.slice(0, 2 * LONGEST_EXCERPT))
    return count > 1 ? share : 0
  })
  const most = Math.max(...shares)
  const at = most > 0 ? shares.indexOf(most) : lines.findIndex((line) => !COMMENT.test(line))
  return item.lines[0] + Math.max(at, 0)
}
