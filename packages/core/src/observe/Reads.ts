// Which items of a file an agent has seen, going by what a tool showed it.
import type { Item } from "../worktree/Item.ts"

/** `other`: it saw lines that the file no longer has there. */
export type Extent = "whole" | "part" | "other"

/** Clients cut longer lines, and the index leaves a notebook's images out. */
const LONGEST_LINE = 1000
/** Fewer characters may well be in an output by chance. */
const LEAST = { whole: 12, part: 40 }
/** A part counts from this many lines in a row, so that the hits of a search do not. */
const RUN = 3
const LINE_NUMBER = /^ *\d+(?:\t|[:-]|$)/

/** A tool shows secrets, and may decode a file in its own way. */
const isComparable = (line: string, shown: string): boolean =>
  Math.max(line.length, shown.length) <= LONGEST_LINE && !line.includes("[masked:") && !shown.includes("\uFFFD")

export function inNumbered(item: Item, shown: ReadonlyMap<number, string>): Extent | undefined {
  const outcomes = item.text.split("\n").map((line, at) => {
    const seen = shown.get(item.lines[0] + at)
    if (seen === undefined) return line.trim() === "" ? "blank" : "unseen"
    if (seen.replace(/^\uFEFF/, "").trimEnd() === line.trimEnd()) return line.trim() === "" ? "blank" : "same"
    return isComparable(line, seen) ? "other" : "unlike"
  })
  if (outcomes.includes("other")) return "other"
  if (!outcomes.includes("same") && !outcomes.includes("unlike")) return undefined
  return outcomes.includes("unseen") || outcomes.includes("unlike") ? "part" : "whole"
}

const linesOf = (text: string): ReadonlyArray<string> => text.split("\n").map((line) => line.trimEnd())

const runsOf = (lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.slice(RUN - 1).map((_, at) => lines.slice(at, at + RUN).join("\n"))

/** As whole lines, since `max = 10` also stands in `+max = 100`. A client may trim the start of an output. */
const hasLines = (output: string, text: string): boolean =>
  output.includes(`\n${text}\n`) || output.trimStart().startsWith(`${text.trimStart()}\n`)

/** Looks for the items' text itself, so it holds for any command, and for an output that was cut. */
export function inOutput(output: string): (item: Item) => Extent | undefined {
  const plain = linesOf(output.replaceAll("\uFEFF", ""))
  const readings = [plain, plain.map((line) => line.replace(LINE_NUMBER, ""))]
  const [texts, runs] = [readings.map((lines) => `\n${lines.join("\n")}\n`), new Set(readings.flatMap(runsOf))]
  return (item) => {
    const lines = linesOf(item.text)
    const text = lines.join("\n").replace(/^\n+/, "").trimEnd()
    if (text.trim().length >= LEAST.whole && texts.some((one) => hasLines(one, text))) return "whole"
    return runsOf(lines).some((run) => runs.has(run) && run.replace(/\s/g, "").length >= LEAST.part)
      ? "part"
      : undefined
  }
}
