import { fold, termOf, tokensIn } from "@solera/text/internal/words"
import { lazy } from "./memo.ts"

/** A run of characters that may be an identifier or a word. Runs with other than ASCII are looked at more closely. */
export const RUN = /[\w\u0080-\uffff]+/g

const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g
const NOT_ASCII = /[^\w]/

/** Unicode classes take milliseconds to parse, which a literal costs as soon as its function is compiled. */
const lazily = (source: string, flags: string): (() => RegExp) => lazy(() => new RegExp(source, flags))

const unicodePart = lazily(String.raw`\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?[^\p{Lu}_]+`, "gu")
const punctuation = lazily(String.raw`[^\p{L}\p{N}]`, "gu")

/** Longer runs are hashes and encoded data. */
const LONGEST_RUN = 80

/** Folds the English endings that a task and its code most often differ in: `parses`, `parsed`, `parsing`, `parse`. */
export function stem(word: string): string {
  if (word.length < 4) return word
  const singular = word.replace(/(?<=..)ies$/, "y").replace(/(?<![su])s$/, "")
  const root = singular.replace(/(?<=..)ied$/, "y").replace(/(?<=[aeiouy].+)(?:ing|(?<!e)ed)$/, "")
  return root
    .replace(/(?<=...)is(?:ation|e)$|(?<=...)ization$/, "iz")
    .replace(/(?<=...[st])ion$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(?<=..)([b-df-hj-np-rtv-z])\1$/, "$1")
}

/** The words of one identifier, and the identifier as a whole when it has several. */
export interface Split {
  readonly words: ReadonlyArray<string>
  readonly wholes: ReadonlyArray<string>
}

function splitName(name: string, part: RegExp, termFor: (word: string) => string): Split {
  if (name.length > LONGEST_RUN) return { words: [], wholes: [] }
  const parts = (name.match(part) ?? []).map((word) => word.toLowerCase())
  return {
    words: parts
      .filter((word) => word.length > 1)
      .map(termFor)
      .filter(Boolean),
    wholes: parts.length > 1 ? [termFor(parts.join(""))] : [],
  }
}

/** Chinese, Japanese and Korean set no spaces between words, so each pair of neighbours stands for one. */
function splitIdeographs(run: string): Split {
  const characters = [...run]
  const pairs = characters.slice(1).map((character, at) => characters[at] + character)
  return pairs.length > 0 ? { words: pairs, wholes: characters } : { words: characters, wholes: [] }
}

const anyTerm = (word: string): string => termOf(word, { stem, isStopWord: (term) => STOP_WORDS.has(term) })

function splitAnew(run: string): Split {
  if (!NOT_ASCII.test(run)) return splitName(run, ASCII_PART, stem)
  const pieces = tokensIn(run).map(({ text, isCjk }) =>
    isCjk ? splitIdeographs(text) : splitName(text, unicodePart(), anyTerm),
  )
  return { words: pieces.flatMap((piece) => piece.words), wholes: pieces.flatMap((piece) => piece.wholes) }
}

const known = new Map<string, Split>()
const MOST_KNOWN = 100_000

/** Splits one `RUN` into terms: `weighBaskets` has the words `weigh` and `basket`, and the whole `weighbasket`. */
export function split(run: string): Split {
  const seen = known.get(run)
  if (seen) return seen
  const fresh = splitAnew(run)
  if (known.size >= MOST_KNOWN) known.clear()
  // A slice would keep the whole text alive that it was cut from.
  if (run.length <= LONGEST_RUN) known.set(structuredClone(run), fresh)
  return fresh
}

/** The words of any text, in order. */
export const wordsIn = (text: string): Array<string> => (text.match(RUN) ?? []).flatMap((run) => split(run).words)

/** The words of any text, and its identifiers whole. */
export const termsIn = (text: string): Array<string> =>
  (text.match(RUN) ?? []).flatMap((run) => [...split(run).words, ...split(run).wholes])

/** English words that say nothing of where code lies. Stored pairs skip them, so a change needs a new `VERSION`. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  wordsIn(`
  a about actually after again all already also always am an and another any anymore are aren as at be because been
  before being both but by can cannot could did didn do does doesn don during each either else etc even ever every for
  from further had has have having he hello her here hi his how however if in instead into is isn it its just let ll
  may maybe me might more most much must my no nor not now of on one only onto or other our own please quite rather re really
  same seem she should shouldn since so some something still such than thank that the their them then there these they
  think this those though through thus to too until up upon us ve very via was wasn we well were what whatever when where
  whether which while who whose why will with within without won would yet you your`),
)

/** The term of a span that declares this name, in whichever case style it is written. */
export const definitionTerm = (name: string): string =>
  `=${/[^ -~]/.test(name) ? fold(name).replace(punctuation(), "") : name.toLowerCase().replace(/[^a-z0-9]/g, "")}`

/** The same for a small declaration inside the span, which ranking does not count. */
export const memberTerm = (name: string): string => `=${definitionTerm(name)}`

/** The term of a span that has this term in its symbol. */
export const symbolTerm = (term: string): string => `@${term}`

/** `total` for `Cart.total` or `this.total`. */
export const ownNameOf = (symbol: string): string => symbol.slice(symbol.lastIndexOf(".") + 1)

/** `StarBar` for `star-bar` or `star_bar`. */
export const pascalCase = (name: string): string => name.replace(/(?:^|[-_])(\w)/g, (_, letter) => letter.toUpperCase())
