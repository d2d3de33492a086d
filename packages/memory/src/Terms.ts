// Terms are stored as keys of the user's notes, so those of ASCII words must not change. For others, see `TERMS_KEY`.
import { termOf, tokensIn } from "@solera/text/internal/words"

/** Dashes, quotes, arrows and box lines part words as a space does. */
const BEYOND_ASCII = /[^\t-~\u2010-\u2027\u2190-\u21ff\u2500-\u25ff]/

/** Where the words of an identifier meet. */
const ASCII_HUMP = /_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/
/** Unicode classes take milliseconds to compile, which every turn would pay for its rule files. */
const HUMP = String.raw`_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})`

/** Notes without this key were stored before words beyond ASCII were folded, stemmed and segmented. */
export const TERMS_KEY = "!terms2"

/** Whether this text may have a term that a note without `TERMS_KEY` has under another key. */
export const hasRevisedTerms = (text: string): boolean =>
  BEYOND_ASCII.test(text) && tokensIn(text).some((token) => !token.isCjk && BEYOND_ASCII.test(token.text))

const LONGEST = 60

const FILLER = new Set(
  `a an and are as at be been by can did do does for from had has have how i if in into is it its me my of on or our s
  so t than that the their them then there these they this those to us was we were what when where which who why will
  with would you your`.split(/\s+/),
)

/** `caches`, `cached`, `caching` and `cache` all give `cach`. */
export function stem(word: string): string {
  if (word.length < 4) return word
  if (word === "used" || word === "using") return "use"
  const bare = word.replace(/(?<=..)ie[sd]$/, "y").replace(/(?<=[^su])s$/, "")
  const root = bare.replace(/(?<=[aeiouy].+)(?:ing|(?<!e)ed)$/, "").replace(/(?<=.{3}[st])ion$/, "")
  return root.replace(/(?<=.{3})e$/, "").replace(/(?<=.{2})([^aeiouls\d])\1$/, "$1")
}

const anyTerm = (word: string): string => termOf(word, { stem, isStopWord: (term) => FILLER.has(term) })

export interface Terms {
  /** In order, with repeats. Chinese, Japanese and Korean give each pair of neighbouring characters. */
  readonly words: ReadonlyArray<string>
  /** Each identifier of several words, as one. */
  readonly names: ReadonlyArray<string>
  /** Single characters of Chinese, Japanese and Korean. */
  readonly signs: ReadonlyArray<string>
}

export function termsOf(text: string): Terms {
  const [words, names, signs]: [Array<string>, Array<string>, Array<string>] = [[], [], []]
  const isAscii = !BEYOND_ASCII.test(text)
  const [hump, termFor] = isAscii ? [ASCII_HUMP, stem] : [new RegExp(HUMP, "u"), anyTerm]
  const tokens = isAscii ? (text.match(/\w+/g) ?? []).map((word) => ({ text: word, isCjk: false })) : tokensIn(text)
  for (const { text: token, isCjk } of tokens) {
    if (isCjk) {
      const characters = [...token]
      for (const [at, character] of characters.entries()) {
        signs.push(character)
        if (at > 0 || characters.length === 1) words.push((characters[at - 1] ?? "") + character)
      }
      continue
    }
    const parts = token.slice(0, LONGEST).toWellFormed().split(hump).filter(Boolean)
    const lower = parts.map((part) => part.toLowerCase())
    words.push(
      ...lower
        .filter((part) => !FILLER.has(part))
        .map(termFor)
        .filter(Boolean),
    )
    if (parts.length > 1) names.push(termFor(lower.join("")))
  }
  return { words, names, signs }
}
