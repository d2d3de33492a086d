import type { Item } from "../worktree/Item.ts"
import type { Span } from "../worktree/Outline.ts"

/** The head of one declaration, on one line. */
export interface Signature {
  readonly name: string
  readonly line: number
  readonly text: string
}

const LONGEST = 120
const MOST_LINES = 12
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:[\s:![]|$)|--\s)/
const DECORATOR = /^\s*(?:@[\w.]+(?:\(.*)?|\[.*\])\s*$/
/** A block of members that declares no name, and so lies in its first member's item. */
const MEMBERS_OF = /^\s*(?:(?:unsafe|public|private) )?(?:impl|extension)\b/
const WITHOUT_SIGNATURE: ReadonlySet<Span["role"]> = new Set(["imports", "comment", "window"])

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0

/** The line at `at`, joined with those that its parameters run over, and without the opening of its body. */
function headAt(lines: ReadonlyArray<string>, at: number): string {
  let head = lines[at]?.trim().slice(0, 2 * LONGEST) ?? ""
  const isOpen = (): boolean => count(head, /\(/g) > count(head, /\)/g) && !/(?:=>|\)) *\{$|=>$/.test(head)
  for (const next of lines.slice(at + 1, at + MOST_LINES)) {
    if (!isOpen() || head.length > LONGEST) break
    if (!COMMENT.test(next)) head += ` ${next.trim().slice(0, LONGEST)}`
  }
  const plain = head
    .replace(/\s+/g, " ")
    .replace(/\( /g, "(")
    .replace(/,? \)/g, ")")
    .replace(/(?: *=>)? *[{:=<]$/, "")
  return plain.length > LONGEST ? `${plain.slice(0, LONGEST).toWellFormed()}…` : plain
}

const hasWord = (line: string, name: string): boolean => {
  const isPart = (character = ""): boolean => /[\w$]/.test(character)
  for (let at = line.indexOf(name); at >= 0; at = line.indexOf(name, at + 1))
    if (!isPart(line[at - 1]) && !isPart(line[at + name.length])) return true
  return false
}

/** Of what an item declares, in line order. A heading, or a test's title, counts as a signature. */
export function signaturesOf(span: Span, item: Pick<Item, "text" | "lines">): ReadonlyArray<Signature> {
  if (span.part > 0 || WITHOUT_SIGNATURE.has(span.role)) return []
  const lines = item.text.split("\n")
  const title = span.symbol?.split(" > ").at(-1)
  const names = span.defines.length > 0 ? span.defines : title === undefined ? [] : [title]
  const isCode = (line: string): boolean => span.role === "section" || !(COMMENT.test(line) || DECORATOR.test(line))
  const found: Array<Signature> = []
  let from = 0
  for (const name of names) {
    const at = lines.findIndex((line, at) => at >= from && name !== "" && isCode(line) && hasWord(line, name))
    if (at < 0) continue
    found.push({ name, line: item.lines[0] + at, text: headAt(lines, at) })
    from = at + 1
  }
  return found.length > 0 || title === undefined
    ? found
    : [{ name: title, line: item.lines[0], text: title.slice(0, LONGEST) }]
}

/** An item's lines of an outline: each signature after its line number, indented if it is nested. */
export function outlineOf(span: Span | undefined, item: Item): ReadonlyArray<string> {
  const lines = item.text.split("\n")
  const signatures = span ? signaturesOf(span, item) : []
  const at = span?.role === "member" ? lines.findIndex((line) => MEMBERS_OF.test(line)) : -1
  const opening =
    at >= 0 && item.lines[0] + at < (signatures[0]?.line ?? 0)
      ? [{ line: item.lines[0] + at, text: headAt(lines, at) }]
      : []
  return [...opening, ...signatures].map(({ line, text }) => {
    const indent = lines[line - item.lines[0]]?.match(/^\s*/)?.[0] ?? ""
    return `${line}: ${indent.replace(/\t| {1,4}/g, " ").slice(0, 4)}${text}`
  })
}
