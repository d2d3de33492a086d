// Undoes what a formatter does to code. In doubt a difference is kept, and the note goes stale.
import type { Dialect } from "./Dialect.ts"
import { lex } from "./Lexer.ts"
import { Punctuation } from "./Punctuation.ts"

/** The expressions of an f-string, where they have no further braces. */
const INTERPOLATION = /(?<!\{)\{[^{}]*\}/g

const inDoubleQuotes = (code: string): string =>
  code.replace(/"[^"]*"|'([^'"]*)'/g, (all, body) => `"${body ?? all.slice(1, -1)}"`)

/** A string in one spelling, whichever quotes it has. */
function unquoted(literal: string): string {
  const [, prefix = "", , body] = /^(\w*)("""|'''|"|')([\s\S]*)\2$/.exec(literal) ?? []
  if (body === undefined) return literal
  const bare = /r/i.test(prefix) ? body : body.replace(/\\([\s\S])/g, (all, one) => (`"'`.includes(one) ? one : all))
  return `${prefix.toLowerCase()}"${/f/i.test(prefix) ? bare.replace(INTERPOLATION, inDoubleQuotes) : bare}"`
}

const wordsOfDocstring = (literal: string): string =>
  unquoted(literal).slice(0, -1).replace('"', "").trim().replace(/\s+/g, " ")

export function tokensOfCode(source: string, dialect: Dialect): ReadonlyArray<string> {
  const { indents, spaces, eitherQuote } = dialect
  const tokens = lex(`\n${source}`, dialect)
  const punctuation = new Punctuation(tokens, dialect)
  const kept: Array<string> = []
  const waiting: Array<ReadonlyArray<string>> = []
  /** The widths of the blocks that are open. */
  const widths: Array<number> = []
  for (const [at, { kind, text, gap, comments }] of tokens.entries()) {
    // A `;` may stand on either side of a comment.
    waiting.push(comments)
    const words = text === ";" ? [] : waiting.splice(0).flat()
    const startsStatement = punctuation.startsStatement(at)
    if (startsStatement) kept.push(";")
    else if (spaces && gap !== "") kept.push(" ")
    for (const word of words) kept.push(`#${word}`)
    if (startsStatement && indents && text !== "") {
      const width = gap.length - gap.lastIndexOf("\n")
      while ((widths.at(-1) ?? 0) >= width) widths.pop()
      kept.push(`>${widths.push(width)}`)
    }
    const isDocstring = indents && startsStatement && /^r?(?:"""|''')/.test(text) && punctuation.startsLine(at + 1)
    if (isDocstring) kept.push(wordsOfDocstring(text))
    else if (spaces || !punctuation.isOptional(at)) kept.push(kind === "literal" && eitherQuote ? unquoted(text) : text)
  }
  return kept
}
