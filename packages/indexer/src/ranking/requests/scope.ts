import type { Comparison } from "@solera/core/internal"

/** Which changes are to be reviewed. `work` is whatever was done last, and `branch` all since the main branch. */
export type Scope = "work" | "branch" | Comparison

const NUMBERS = ["one", "two", "three", "four", "five"]
const REVISION = String.raw`[\w@][\w@/~^.{}-]*(?<![.])`

/** As `git diff` reads its revisions, and `staged` for its index. */
export function comparisonOf(revisions: string): Comparison {
  const text = revisions.trim()
  if (/^(?:--)?(?:staged|cached)$/.test(text)) return { from: "HEAD", to: "" }
  if (text.endsWith("^!")) return { from: text.slice(0, -1), to: text.slice(0, -2) }
  const [, from, joint, to] = text.match(/^(\S*?)(\.{2,3}| +)(\S*)$/) ?? []
  return joint ? { from: from || "HEAD", to: to || "HEAD", fromMergeBase: joint === "..." } : { from: text }
}

/** The changes that a request for a review names. */
export function scopeOf(text: string): Scope {
  const found = (pattern: string) => text.match(new RegExp(pattern, "i"))?.[1]
  const range = found(String.raw`(${REVISION}\.{2,3}${REVISION})`)
  if (range) return comparisonOf(range)
  const since = found(
    String.raw`\b(?:since|against|vs\.?|versus|compared (?:to|with)|relative to) (?:the )?(${REVISION})`,
  )
  if (since) return { from: since, fromMergeBase: true }
  const back = found(String.raw`\b(HEAD~\d+)`)
  if (back) return { from: back.toUpperCase() }
  const count = found(
    String.raw`\b(?:last|latest|previous|recent) (\d+|${NUMBERS.join("|")}|few) commits`,
  )?.toLowerCase()
  if (count) return { from: `HEAD~${Number(count) || NUMBERS.indexOf(count) + 1 || 3}`, to: "HEAD" }
  const commit = found(String.raw`\b((?=[a-f]*\d)[0-9a-f]{7,40})\b`)
  if (commit || /\b(?:last|latest|previous|recent) commit\b|\bHEAD\b/i.test(text))
    return comparisonOf(`${commit ?? "HEAD"}^!`)
  if (/\bstaged\b/i.test(text)) return comparisonOf("staged")
  if (/\b(?:uncommitted|unstaged|working (?:tree|copy))\b/i.test(text)) return { from: "HEAD" }
  const branch = found(String.raw`\breview branch (${REVISION})`)
  if (branch) return { from: "HEAD", to: branch, fromMergeBase: true }
  return /\b(?:branch|pr|mr|(?:pull|merge) request)\b/i.test(text) ? "branch" : "work"
}
