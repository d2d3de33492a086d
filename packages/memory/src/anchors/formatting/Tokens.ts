import { hashOf } from "../../Hash.ts"
import { tokensOfCode } from "./Code.ts"
import { DIALECTS } from "./Dialect.ts"

const LONGEST = 100_000
/** No formatter leaves such a line. */
const LONG_LINE = /^.{1000}/m

/** Where nothing is known of the syntax, indentation and a line's end may mean something. */
const linesOf = (text: string): ReadonlyArray<string> =>
  text.split("\n").flatMap((line) => (line.trim() === "" ? [] : line.trimEnd()))

/** The words of each paragraph, list item and heading, however they are wrapped. Code keeps its lines. */
function wordsOfProse(text: string): ReadonlyArray<string> {
  let isFenced = false
  return linesOf(text).flatMap((line) => {
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced
    if (isFenced || /^(?: {4}|\t)/.test(line)) return line
    const even = line.replace(/^\s*[*+] /, "- ").replace(/-{3,}/g, "---")
    return even.match(/\||[^\s|]+/g) ?? []
  })
}

function tokensOf(text: string, language: string): ReadonlyArray<string> {
  if (language === "markdown") return wordsOfProse(text)
  const dialect = DIALECTS[language]
  const isSmall = text.length <= LONGEST && !LONG_LINE.test(text)
  return dialect && isSmall && !dialect.unsure?.test(text) ? tokensOfCode(text, dialect) : linesOf(text)
}

/** The same for texts that differ in formatting alone. It is stored, so a change to it can make notes stale. */
export const tokenHashOf = (text: string, language: string): string => hashOf(JSON.stringify(tokensOf(text, language)))
