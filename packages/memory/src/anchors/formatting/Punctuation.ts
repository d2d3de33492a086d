import type { Dialect } from "./Dialect.ts"
import type { Token } from "./Lexer.ts"

const set = (words: string): ReadonlySet<string> => new Set(words.split(" "))

const [OPENERS, CLOSERS] = [set("( [ {"), set(") ] }")]
const KEYWORDS = set(
  "and assert await case elif else for from if import in is let match not or return while with yield",
)
/** A line's end after these ends the statement, in JavaScript too. */
const RESTRICTED = set("return throw yield break continue async")
/** In JavaScript, a line that starts with one of these goes on with the line before, unless a `;` stands between. */
const CONTINUING = /^[([+\-*/`]/
/** These go on with the line before in any language. */
const LEADING = set(". ? : && || {")
/** A formatter puts what follows these in brackets when it breaks the line. */
const WRAPPING = set("= : , return")
const WRAPPING_IN_PYTHON = set("if elif while assert import")

/** A bracket and all up to its partner. */
interface Group {
  readonly outer: Group | undefined
  readonly open: number
  close: number
  commas: number
}

/** Tells which line ends and signs of a text mean something. Tokens are given by their index. */
export class Punctuation {
  readonly #tokens: ReadonlyArray<Token>
  readonly #dialect: Dialect
  /** The innermost of each token. A bracket is in its own. */
  readonly #groups: ReadonlyArray<Group | undefined>

  constructor(tokens: ReadonlyArray<Token>, dialect: Dialect) {
    this.#tokens = tokens
    this.#dialect = dialect
    const open: Array<Group> = []
    this.#groups = tokens.map(({ text }, at) => {
      if (OPENERS.has(text)) open.push({ outer: open.at(-1), open: at, close: -1, commas: 0 })
      const group = CLOSERS.has(text) ? open.pop() : open.at(-1)
      if (group && CLOSERS.has(text)) group.close = at
      if (group && text === ",") group.commas++
      return group
    })
  }

  startsLine(at: number): boolean {
    return this.#tokens[at]?.gap.includes("\n") ?? true
  }

  /** Whether a line's end before this token does the work of a `;`. */
  startsStatement(at: number): boolean {
    const { lineEnds, indents, spaces } = this.#dialect
    const text = this.#text(at)
    if (!this.startsLine(at) || lineEnds === "never" || text === ";") return false
    if (spaces || indents) return spaces ?? !this.#isInBrackets(at)
    const isRestricted = RESTRICTED.has(this.#text(at - 1))
    if (lineEnds === "restricted") return isRestricted || (["++", "--"].includes(text) && this.#endsOperand(at - 1))
    const goesOn = this.#isInBrackets(at) || CLOSERS.has(text) || LEADING.has(text)
    return !goesOn && (isRestricted || this.#endsOperand(at - 1))
  }

  /** Whether a formatter may add or drop this token. */
  isOptional(at: number): boolean {
    const isScript = this.#dialect.lineEnds === "restricted"
    switch (this.#text(at)) {
      case ",":
        return this.#isTrailingComma(at)
      case ";":
        return isScript && this.#isOptionalSemicolon(at)
      case "(":
      case ")":
        return this.#groups[at] !== undefined && this.#isWrapping(this.#groups[at])
      case "|":
        return isScript && (/^[=:<(,]$/.test(this.#text(at - 1)) || this.#operatorAt(at - 1) === "=>")
      default:
        return false
    }
  }

  #text(at: number): string {
    return this.#tokens[at]?.text ?? ""
  }

  /** With the token before it, where nothing parts them. */
  #operatorAt(at: number): string {
    return (this.#tokens[at]?.gap === "" ? this.#text(at - 1) : "") + this.#text(at)
  }

  #endsOperand(at: number): boolean {
    const token = this.#tokens[at]
    if (token === undefined) return false
    return token.kind === "sign" ? /^(?:[)\]}>!?]|\+\+|--)$/.test(token.text) : !KEYWORDS.has(token.text)
  }

  /** Whether the gap before this token lies where no line's end counts. */
  #isInBrackets(at: number): boolean {
    const group = this.#groups[at]
    const around = group?.open === at ? group.outer : group
    return around !== undefined && (this.#dialect.indents === true || this.#text(around.open) !== "{")
  }

  /** `[a,,]` has a hole, and `(a,)` and `x[a,]` may have a tuple. */
  #isTrailingComma(at: number): boolean {
    if (this.#text(at + 1) === ">") return true
    const group = this.#groups[at]
    if (group?.close !== at + 1 || group.open === at - 1 || this.#text(at - 1) === ",") return false
    if (!this.#dialect.tuples || group.commas > 1 || this.#text(group.open - 1) === "import") return true
    const isCallOrIndex = this.#endsOperand(group.open - 1) && !this.startsLine(group.open)
    return this.#text(group.open) !== (isCallOrIndex ? "[" : "(")
  }

  /** `if (a);` and `a; (b)` need theirs. */
  #isOptionalSemicolon(at: number): boolean {
    const before = this.#text(at - 1)
    const header = before === ")" ? this.#text((this.#groups[at - 1]?.open ?? 0) - 1) : before
    const isEmptyBody = ["if", "else", "for", "while"].includes(header)
    const parts = before !== "{" && CONTINUING.test(this.#text(at + 1))
    return !(this.#isInBrackets(at) || isEmptyBody || RESTRICTED.has(before) || parts)
  }

  /** Brackets around a whole value, or around the one parameter of an arrow function. */
  #isWrapping({ open, close, commas }: Group): boolean {
    const { indents, lineEnds } = this.#dialect
    const [before, after] = [this.#text(open - 1), this.#text(close + 1)]
    if (this.#text(open) !== "(" || close <= open + 1 || (commas > 0 && before !== "import")) return false
    if (lineEnds === "restricted" && close === open + 2 && after + this.#text(close + 2) === "=>") return true
    const operator = this.#operatorAt(open - 1)
    // After a comparison brackets bind, and after `=>` they tell an object from a block.
    if (/[=!<>]=$/.test(operator) || (operator === "=>" && this.#text(open + 1) === "{")) return false
    const startsValue =
      WRAPPING.has(before) || operator === "=>" || (indents && (WRAPPING_IN_PYTHON.has(before) || operator === "->"))
    const startsNext = indents
      ? after === ":" || this.startsStatement(close + 1)
      : this.startsLine(close + 1) && /^(?!(?:as|in|instanceof|satisfies)$)\w/.test(after)
    return startsValue === true && (/^[)\]},;]?$/.test(after) || startsNext)
  }
}
