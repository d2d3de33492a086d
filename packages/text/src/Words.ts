// What code search and notes share for words beyond ASCII. Terms are stored, so a change here needs a new version of
// the index's words and of the notes' terms.
import { stemmer as arabic } from "@orama/stemmers/arabic"
import { stemmer as greek } from "@orama/stemmers/greek"
import { stemmer as hindi } from "@orama/stemmers/indian"
import { stemmer as russian } from "@orama/stemmers/russian"
import { stemmer as tamil } from "@orama/stemmers/tamil"

const CJK = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}`
/** Thai, Lao, Myanmar and Khmer. */
const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff`
/** The segmenter's time grows faster than its input. */
const LONGEST_SEGMENTED = 1000

// Unicode classes take milliseconds to compile, and so does the segmenter to start. Most turns need neither.
let scriptRun: RegExp | undefined
let segmenter: Intl.Segmenter | undefined

export interface Token {
  /** In normal form NFKC. */
  readonly text: string
  /** A run of Chinese, Japanese or Korean, which is indexed by pairs of characters. Any other is a word or a name. */
  readonly isCjk: boolean
}

function segments(run: string): Array<Token> {
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" })
  // NFKC takes the vowel AM apart, and the dictionaries have it whole.
  const whole = run.replaceAll("\u0e4d\u0e32", "\u0e33").replaceAll("\u0ecd\u0eb2", "\u0eb3")
  return Array.from(segmenter.segment(whole), ({ segment }) => ({ text: segment.normalize("NFKC"), isCjk: false }))
}

/** Cuts a text at all but letters, digits and `_`, and between the words of scripts that set no spaces. */
export function tokensIn(text: string): Array<Token> {
  scriptRun ??= new RegExp(
    String.raw`(?<cjk>[[${CJK}]&&\p{L}]+)|(?<unspaced>[[${UNSPACED}]&&[\p{L}\p{M}]]{1,${LONGEST_SEGMENTED}})|` +
      String.raw`[[\p{L}\p{M}\p{N}_]--[${CJK}]--[[${UNSPACED}]--\p{N}]]+`,
    "gv",
  )
  return [...text.normalize("NFKC").matchAll(scriptRun)].flatMap(({ 0: run, groups }) =>
    groups?.unspaced ? segments(run) : [{ text: run, isCjk: groups?.cjk !== undefined }],
  )
}

/** Letters that Unicode does not take apart, as people type them on a keyboard that lacks them. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ł: "l",
  ø: "o",
  æ: "ae",
  œ: "oe",
  ß: "ss",
  þ: "th",
  ς: "σ",
}
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g")
/** Accents, but for the breve that makes й a letter of its own. */
const ACCENTS = /(?<!и(?=\u0306))[\u0300-\u036f]/g
/** Hebrew and Arabic vowel signs and hamzas, and the stroke that stretches an Arabic word. */
const VOWEL_SIGNS = /[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640/g

/** A word in lower case, without the marks that writers may leave out. */
export const fold = (word: string): string =>
  word
    .toLowerCase()
    .normalize("NFD")
    .replace(ACCENTS, "")
    .replace(VOWEL_SIGNS, "")
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC")

/** The stemmer takes other letters from a word with the article than from the same word without it. */
const ARABIC_ARTICLE = /^[وف]?(?:[بك]?ال|لل)(?=..)/

/** A script stands for its most written language. Latin tells none, and gets the caller's English stemmer. */
const STEMMERS: ReadonlyArray<readonly [script: RegExp, stem: (word: string) => string]> = [
  [/[\u0370-\u03ff]$/, greek],
  [/[\u0400-\u04ff]$/, russian],
  [/[\u0600-\u06ff]$/, (word) => arabic(word.replace(ARABIC_ARTICLE, ""))],
  [/[\u0900-\u097f]$/, hindi],
  [/[\u0b80-\u0bff]$/, tamil],
]

export interface English {
  readonly stem: (word: string) => string
  /** Whether searches pass over this stem. */
  readonly isStopWord: (stem: string) => boolean
}

/** The search term of one word. One that would fold to an English stop word, such as `thé`, keeps its accents. */
export function termOf(word: string, english: English): string {
  const folded = fold(word)
  const stemmer = STEMMERS.find(([script]) => script.test(folded))?.[1]
  if (stemmer) return stemmer(folded) || folded
  const term = english.stem(folded)
  return english.isStopWord(term) ? english.stem(word.toLowerCase()) : term
}
