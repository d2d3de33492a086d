// Undoes what a formatter does to code. In doubt a difference is kept, and the note goes stale.
import type { Dialect } from "./Dialect.ts"
import { lex, type Token } from "./Lexer.ts"

const set = (words: string): ReadonlySet<string | undefined> => new Set(words.split(" "))

const [OPENERS, CLOSERS] = [set("( [ {"), set(") ] }")]
const KEYWORDS = set("and assert await case elif else for from if in is let match not or return while with yield")
/** A line's end after these ends the statement, in JavaScript too. */
const RESTRICTED = set("return throw yield break continue async")
/** At the start of a line these go on with the line before, unless a `;` stands between. */
const CONTINUING = set("( [ + - * / < ++ --")
const LEADING = set(". ? : && || {")
/** A formatter wraps what follows these in brackets when it breaks the line. */
const WRAPPING = set("= return if elif while assert import")

/** A bracket and all up to its partner. */
interface Group {
  readonly outer: Group | undefined
  readonly open: number
  close: number
  commas: number
}

/** The innermost group of each token. A bracket is in its own. */
function groupsOf(tokens: ReadonlyArray<Token>): ReadonlyArray<Group | undefined> {
  const open: Array<Group> = []
  return tokens.map(({ text }, at) => {
    if (OPENERS.has(text)) open.push({ outer: open.at(-1), open: at, close: -1, commas: 0 })
    const group = CLOSERS.has(text) ? open.pop() : open.at(-1)
    if (group && CLOSERS.has(text)) group.close = at
    if (group && text === ",") group.commas++
    return group
  })
}

function unquoted(literal: string): string {
  const [, prefix = "", , body] = /^(\w*)("""|'''|"|')([\s\S]*)\2$/.exec(literal) ?? []
  if (body === undefined) return literal
  const bare = /r/i.test(prefix) ? body : body.replace(/\\([\s\S])/g, (all, one) => (`"'`.includes(one) ? one : all))
  return `${prefix.toLowerCase()}"${bare}"`
}

export function tokensOfCode(source: string, dialect: Dialect): ReadonlyArray<string> {
  const { lineEnds, indents, spaces, tuples, eitherQuote } = dialect
  const tokens = lex(`\n${source}`, dialect)
  const groups = groupsOf(tokens)
  const textAt = (at: number): string => tokens[at]?.text ?? ""
  const startsLine = (at: number): boolean => tokens[at]?.gap.includes("\n") ?? true
  const endsOperand = (at: number): boolean =>
    tokens[at]?.kind !== "sign" ? !KEYWORDS.has(textAt(at)) && at >= 0 : /^(?:[)\]}>!?]|\+\+|--)$/.test(textAt(at))
  /** Whether the gap before this token lies in brackets, where no line's end counts. */
  const isInBrackets = (at: number): boolean => {
    const around = groups[at]?.open === at ? groups[at].outer : groups[at]
    return around !== undefined && (indents === true || textAt(around.open) !== "{")
  }

  const isTrailingComma = (at: number): boolean => {
    const group = groups[at]
    if (group?.close !== at + 1 || textAt(at - 1) === "," || group.open === at - 1) return false
    const isCallOrIndex = endsOperand(group.open - 1) && !startsLine(group.open)
    return (
      !tuples ||
      group.commas > 1 ||
      textAt(group.open) !== (isCallOrIndex ? "[" : "(") ||
      textAt(group.open - 1) === "import"
    )
  }

  const isIdleBracket = ({ open, close, commas }: Group): boolean => {
    const [before, after] = [textAt(open - 1), textAt(close + 1)]
    if (textAt(open) !== "(" || close <= open + 1) return false
    if (lineEnds === "restricted" && close === open + 2 && after + textAt(close + 2) === "=>") return true
    const isArrowBody = textAt(open - 2) + before === "=>" && textAt(open + 1) !== "{"
    // After `==` or `<=`, brackets bind.
    const isCompared = before === "=" && /^[=!<>]$/.test(textAt(open - 2)) && tokens[open - 1]?.gap === ""
    const wraps = isArrowBody || (WRAPPING.has(before) && !isCompared && (indents || /^(?:=|return)$/.test(before)))
    const isLast =
      /^[)\]},;]?$/.test(after) ||
      (indents
        ? after === ":" || (startsLine(close + 1) && !isInBrackets(close + 1))
        : startsLine(close + 1) && /^(?!as$|in$|instanceof$|satisfies$)\w/.test(after))
    return wraps && isLast && (commas === 0 || before === "import")
  }

  /** `if (a);` and `a; (b)` need theirs. */
  const isIdleSemicolon = (at: number): boolean => {
    if (lineEnds !== "restricted" || isInBrackets(at)) return false
    const header = textAt(at - 1) === ")" ? textAt((groups[at - 1]?.open ?? 0) - 1) : textAt(at - 1)
    return !/^(?:if|else|for|while)$/.test(header) && !RESTRICTED.has(textAt(at - 1)) && !continues(at + 1)
  }
  const continues = (at: number): boolean =>
    CONTINUING.has(textAt(at)) || textAt(at).startsWith("`") || textAt(at).startsWith("/")

  const endsStatement = (at: number): boolean => {
    if (!startsLine(at) || lineEnds === "never" || textAt(at) === ";") return false
    if (lineEnds === "restricted")
      return RESTRICTED.has(textAt(at - 1)) || (/^(?:\+\+|--)$/.test(textAt(at)) && endsOperand(at - 1))
    if (indents) return !isInBrackets(at)
    if (spaces) return true
    return (
      (endsOperand(at - 1) || RESTRICTED.has(textAt(at - 1))) &&
      !isInBrackets(at) &&
      !CLOSERS.has(textAt(at)) &&
      !LEADING.has(textAt(at))
    )
  }

  const kept: Array<string> = []
  const depths: Array<number> = []
  for (const [at, { kind, text, gap, comments }] of tokens.entries()) {
    const [group, isNewStatement] = [groups[at], endsStatement(at)]
    if (isNewStatement) kept.push(";")
    else if (spaces && gap !== "") kept.push(" ")
    for (const word of comments) kept.push(`#${word}`)
    if (isNewStatement && indents && text !== "") {
      const width = gap.length - gap.lastIndexOf("\n")
      while ((depths.at(-1) ?? 0) >= width) depths.pop()
      kept.push(`>${depths.push(width)}`)
    }
    const isDocstring = indents && isNewStatement && /^r?(?:"""|''')/.test(text) && startsLine(at + 1)
    const isIdle =
      !spaces &&
      (text === ","
        ? isTrailingComma(at)
        : text === ";"
          ? isIdleSemicolon(at)
          : /^[()]$/.test(text)
            ? group !== undefined && isIdleBracket(group)
            : text === "|" && lineEnds === "restricted" && /^[=:]$/.test(textAt(at - 1)))
    if (isDocstring) kept.push(unquoted(text).slice(0, -1).replace('"', "").trim().replace(/\s+/g, " "))
    else if (!isIdle) kept.push(kind === "literal" && eitherQuote ? unquoted(text) : text)
  }
  return kept
}
