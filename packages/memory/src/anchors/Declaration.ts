import { type Item, type SourceFile, spansNamed } from "@solera/core/internal"
import { hashOf, keyOf } from "../Hash.ts"
import { type CodeRange, excerptAt, excerptOf } from "./Excerpt.ts"

export const ownName = (symbol: string): string => symbol.split(/\.| > /).at(-1) ?? symbol

const IN_NAME = /[\p{L}\p{N}_$]/u
const CLOSER = /^\s*(?:[\s)\]};,]*|end)$/
const LEADS_IN = /^\s*(?:\/[/*]|\*|#|@)/

const indentOf = (row: string): number => row.length - row.trimStart().length

const standsAt = (text: string, name: string, at: number): boolean =>
  !IN_NAME.test(text.charAt(at - 1) + text.charAt(at + name.length))

function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) if (standsAt(text, name, at)) return true
  return false
}

/** The row that names each of an item's declarations. Undefined when that is not plain. */
function headsOf(rows: ReadonlyArray<string>, names: ReadonlyArray<string>): ReadonlyArray<number> | undefined {
  const heads: Array<number> = []
  let indent: number | undefined
  for (const [at, row] of rows.entries()) {
    const [name, head] = [names[heads.length], row.match(/^[^=:{("'`]+(?=[=:{])/)?.[0] ?? ""]
    if (LEADS_IN.test(row) || (indent ?? indentOf(row)) !== indentOf(row)) continue
    if (name !== undefined && mentions(head, name)) {
      heads.push(at)
      indent = indentOf(row)
    } else if (names.slice(1, heads.length).some((earlier) => mentions(head, earlier))) {
      // The first row with this name may have been inside a string of the declaration before.
      return undefined
    }
  }
  return heads.length === names.length ? heads : undefined
}

/**
 * Constants and fields share an item. One of them reaches as far as its name is used there. Rows that may be of either
 * of two, as those of a long decorator may, count for both.
 */
function ownRows(rows: ReadonlyArray<string>, names: ReadonlyArray<string>, name: string): readonly [number, number] {
  const heads = names.length > 1 && names.includes(name) ? headsOf(rows, names) : undefined
  if (heads === undefined) return [0, rows.length]
  /** Where comments or decorators begin between these two rows. */
  const leadOf = (after: number, head = 0): number =>
    rows.findIndex(
      (row, at) => at === head || (at > after && LEADS_IN.test(row) && indentOf(row) === indentOf(rows[head] ?? "")),
    )
  const sureLeadOf = (head: number): number =>
    leadOf(
      rows.findLastIndex((row, at) => at < head && !LEADS_IN.test(row)),
      head,
    )
  const [own, lastUse] = [names.indexOf(name), rows.findLastIndex((row) => mentions(row, name))]
  return [leadOf(heads[own - 1] ?? -1, heads[own]), heads.map(sureLeadOf).find((at) => at > lastUse) ?? rows.length]
}

/** A declaration's own lines: less the neighbours that share its item, and the brackets that close what it stands in. */
export function declared(file: SourceFile, symbol: string): CodeRange | undefined {
  const spans = spansNamed(file.outline, symbol)
  const names = new Set(spans.map(({ name }) => name))
  const items = file.items.filter(({ name }) => names.has(name))
  if (items.length === 0) return undefined
  const whole = excerptOf(file, items, symbol)
  const rows = whole.text.split("\n")
  // Other code lies between its parts.
  if (rows.length !== whole.lines[1] - whole.lines[0] + 1) return whole
  const [span, other] = spans
  const isShared = span !== undefined && other === undefined && span.role !== "function"
  // The first fields of a class share its heading.
  const fellows = isShared
    ? span.defines.filter((name) => span.role !== "class" || name !== ownName(span.symbol ?? ""))
    : []
  let [from, end] = ownRows(rows, fellows, ownName(symbol))
  const closesOuter = (row = ""): boolean => CLOSER.test(row) && indentOf(row) < indentOf(rows[from] ?? "")
  while (end > from + 1 && closesOuter(rows[end - 1])) end--
  return end - from === rows.length ? whole : excerptAt(file, [whole.lines[0] + from, whole.lines[0] + end - 1], symbol)
}

/** The names that are declared just before and just after it. One is empty at the edge of the file. */
export function besideOf({ file, symbol = "", lines }: CodeRange): readonly [string, string] {
  const all = file.outline.spans.flatMap((span) =>
    (span.defines.length > 0 ? span.defines : span.symbol ? [ownName(span.symbol)] : []).map((name) => ({
      name,
      isOwn: name === ownName(symbol) && span.lines[0] <= lines[1] && lines[0] <= span.lines[1],
    })),
  )
  const [first, last] = [all.findIndex(({ isOwn }) => isOwn), all.findLastIndex(({ isOwn }) => isOwn)]
  return [all[first - 1]?.name ?? "", all[last + 1]?.name ?? ""]
}

/** As in `hash("sha1")` or `Math.min`, where the same word names something else. */
function isForeign(text: string, name: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 6), at), text.charAt(at + name.length)]
  const isString = /^["']$/.test(after) && before.endsWith(after) && !name.includes(" ")
  return isString || /(?<!\b(?:this|self|cls)|\.)\.$/.test(before)
}

/** A hash that is the same after the declaration is given another name, and after no other change. */
export function shapeOf(text: string, symbol: string | undefined): string {
  const name = ownName(symbol ?? "")
  if (name === "") return hashOf(text)
  const places = text.split(name).length - 1
  const isItself = (at: number): boolean => standsAt(text, name, at) && (places === 1 || !isForeign(text, name, at))
  return hashOf(text.replaceAll(name, (found, at: number) => (isItself(at) ? "\0" : found)))
}

/** Finds the notes on an item, wherever it has moved and whatever it is called. */
export const itemKey = ({ text, symbol }: Item.Item): string => keyOf("#", shapeOf(text.trimEnd(), symbol))

export const fileKey = (path: string): string => keyOf("@", path)
