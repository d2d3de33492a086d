import type { Dialect } from "./dialects.ts"

const OPERATORS = String.raw`\.\.\.?|=>|->|:=|[=!]==?|<=|>=(?=\s)|&&|\|\||\?\?|\?:|\S`
const WORD = String.raw`[A-Za-z_$#@\u00c0-\ud7ff][\w$\u00c0-\ud7ff]*`
const CLOSERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" }

const KEYWORDS: ReadonlySet<string> = new Set(
  `if elif else for foreach while switch catch except return yield await throw raise assert in of is as not and or with
  case do then new typeof instanceof range defer go lambda extends implements throws`.split(/\s+/),
)

export const wordsOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

/**
 * A text as words and punctuation, with its brackets paired. Comments are gone, a string is `"`, a number is `0`, and
 * every way to reach a member is `.`. Asking about a place outside the text gives the empty token.
 */
export class Tokens {
  readonly dialect: Dialect
  readonly #source: string
  readonly #texts: Array<string> = []
  readonly #offsets: Array<number> = []
  readonly #lines: Int32Array
  readonly #partners: Int32Array
  readonly #parents: Int32Array

  constructor(source: string, dialect: Dialect) {
    this.dialect = dialect
    this.#source = source
    const { comments, strings, joints } = dialect
    const parts = [comments.source, strings.source, joints.source, String.raw`\d[\w]*`]
    this.#scan(source, 0, new RegExp(`${parts.map((it) => `(${it})`).join("|")}|${WORD}|${OPERATORS}`, "g"))
    this.#lines = new Int32Array(this.length)
    this.#partners = new Int32Array(this.length).fill(-1)
    this.#parents = new Int32Array(this.length)
    const open: Array<number> = []
    let [line, lineEnd] = [1, source.indexOf("\n")]
    for (let at = 0; at < this.length; at++) {
      for (; lineEnd >= 0 && lineEnd < (this.#offsets[at] ?? 0); line++) lineEnd = source.indexOf("\n", lineEnd + 1)
      this.#lines[at] = line
      const text = this.text(at)
      const opener = text.length === 1 ? CLOSERS[text] : undefined
      // A stray bracket costs only the few around it.
      const depth = opener ? open.slice(-4).findLastIndex((it) => this.text(it) === opener) : -1
      if (depth >= 0) {
        const [partner = 0] = open.splice(Math.max(open.length - 4, 0) + depth)
        this.#partners[at] = partner
        this.#partners[partner] = at
      }
      this.#parents[at] = open.at(-1) ?? -1
      if (text === "(" || text === "[" || text === "{") open.push(at)
    }
  }

  #scan(text: string, offset: number, pattern: RegExp): void {
    const push = (token: string, at: number): void => {
      this.#texts.push(token)
      this.#offsets.push(offset + at)
    }
    const { interpolation } = this.dialect
    for (const match of text.matchAll(pattern)) {
      if (match[1] !== undefined) continue
      if (match[2] === undefined) push(match[3] ? "." : match[4] ? "0" : match[0], match.index)
      else {
        for (const inner of interpolation ? match[2].matchAll(interpolation) : []) {
          const at = match.index + inner.index
          push("(", at)
          this.#scan(inner[1] ?? "", offset + at + inner[0].length - (inner[1]?.length ?? 0) - 1, pattern)
          push(")", at + inner[0].length - 1)
          push("+", at + inner[0].length - 1)
        }
        push('"', match.index + match[0].length - 1)
      }
    }
  }

  get length(): number {
    return this.#texts.length
  }

  text(at: number): string {
    return this.#texts[at] ?? ""
  }

  line(at: number): number {
    return this.#lines[at] ?? 0
  }

  /** The other bracket of a pair, or -1. */
  partner(at: number): number {
    return this.#partners[at] ?? -1
  }

  /** The opening bracket around a token, or -1. */
  parent(at: number): number {
    return this.#parents[at] ?? -1
  }

  /** The next token that is not inside this one's brackets. */
  after(at: number): number {
    return Math.max(at, this.partner(at)) + 1
  }

  isName(at: number): boolean {
    const text = this.text(at)
    return (
      /^[A-Za-z_$#@\u00c0-\ud7ff]/.test(text) &&
      (!KEYWORDS.has(text) || this.text(at - 1) === "." || (this.text(at + 1) === "." && this.touches(at + 1)))
    )
  }

  opensLine(at: number): boolean {
    return this.line(at) !== this.line(at - 1)
  }

  /** It names a method: it is called, or taken with `::`. */
  isCalled(at: number): boolean {
    return this.text(at + 1) === "(" || this.#source.startsWith("::", this.#offsets[at - 1])
  }

  /** No space stands before it. */
  touches(at: number): boolean {
    return /\S/.test(this.#source[(this.#offsets[at] ?? 0) - 1] ?? "")
  }

  /** The dotted name that a string opens with, as in Python's `"Cart"`. */
  quoted(at: number): string | undefined {
    const end = this.#offsets[at] ?? 0
    return /["']([\w.]+)(?:\[[^"']*\]| \| None)?$/.exec(this.#source.slice(Math.max(0, end - 200), end))?.[1]
  }

  /** The first token on this line or a later one. */
  from(line: number): number {
    let [low, high] = [0, this.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.line(middle) < line) low = middle + 1
      else high = middle
    }
    return low
  }

  /** Where a word stands on these lines. */
  places(word: string, [first, last]: readonly [number, number]): Array<number> {
    const found: Array<number> = []
    for (let at = this.from(first), end = this.from(last + 1); at < end; at++)
      if (this.#texts[at] === word) found.push(at)
    return found
  }

  /** The other end of a list of type arguments, from its `<` or its `>`, or -1 where that is an operator. */
  angle(at: number): number {
    const [own, step] = [this.text(at), this.text(at) === "<" ? 1 : -1]
    for (let next = at, depth = 0; Math.abs(next - at) < 300; next += step) {
      const text = this.text(next)
      if (text === "<" || text === ">") depth += text === own ? 1 : -1
      else if (Math.sign(this.partner(next) - next) === step && this.partner(next) >= 0) next = this.partner(next)
      else if (/^(?:[;()[\]{}]|&&|\|\||[=!]==?|)$/.test(text)) return -1
      if (depth === 0) return next
    }
    return -1
  }

  /** Where each entry of a bracketed list begins. */
  entries(open: number): Array<number> {
    const close = this.text(open) === "<" ? this.angle(open) : this.partner(open)
    const starts = open + 1 < close ? [open + 1] : []
    for (let at = open + 1; at < close; at = this.text(at) === "<" ? Math.max(at, this.angle(at)) + 1 : this.after(at))
      if (this.text(at) === "," && at + 1 < close) starts.push(at + 1)
    return starts
  }
}
