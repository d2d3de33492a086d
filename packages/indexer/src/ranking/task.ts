import { RUN, split, stem } from "../basics/terms.ts"
import { pairsIn } from "../basics/words.ts"
import { CHORE_WORDS, isTelling, STOP_WORDS } from "./vocabulary.ts"
import { relatedForms } from "./word-forms.ts"

/** Terms or names, each with how much it counts. */
export type Weighted = ReadonlyMap<string, number>

/** Something written like a path, such as a stack frame. It may be absolute, partial, or no path at all. */
export interface Place {
  readonly path: string
  readonly line?: number | undefined
  /** The function of a stack frame. */
  readonly symbol?: string | undefined
  readonly inTitle: boolean
}

/** What can be read from a task's wording alone. */
export interface Task {
  /** Without template comments, addresses and lists of versions. */
  readonly cleaned: string
  /** The first line, and its terms. */
  readonly heading: string
  readonly title: Weighted
  /** The terms of the whole text. */
  readonly text: Weighted
  /** For each term that may stand for a word of the first line, that word. */
  readonly related: ReadonlyMap<string, string>
  /** Members named with their owner, such as `Cart.total`. */
  readonly members: Weighted
  /** Whether it plainly asks about documentation, and does not merely have the word. */
  readonly isAboutDocs: boolean
  /** What may be the name of a declaration, as written. */
  readonly names: Weighted
  readonly places: ReadonlyArray<Place>
  /** Pairs of neighbouring words: of the first line, of quoted strings and error messages, and of the whole text. */
  readonly phrases: Readonly<Record<"title" | "quoted" | "text", ReadonlySet<number>>>
}

const MOST_CHARACTERS = 40_000
const MOST_TITLE_CHARACTERS = 300
const MOST_TERMS = 80
const MOST_NAMES = 60
const MOST_PLACES = 100
const CHORE_WEIGHT = 0.35

/** Template comments, addresses and lists of versions fill issue reports, and point nowhere. */
const NOISE =
  /<!--[^<]*?-->|\bhttps?:\/\/\S+|(?<=\n)[\w .*-]{1,40}(?::|==| ) {0,30}(?:v?\d+\.\d[\w.+-]{0,40}|None) ?$/gm
/** A path is looked up as a path. As words, its extension or a name such as `index.ts` would match anywhere. */
const FILE_ENDING =
  /(?:\b(?:index|__init__|mod|main)|(?<=\w))\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|[ch]pp)\b(?!\()/g
const PYTHON_FRAME = /File "([^"\n]+)", line (\d+)(?:, in (\w+))?/g
const PATH = /(?:\bat (?:[\w$<>]+\.)*([\w$]+) [^(\n]{0,40}\()?(?<![\w@.\\/-])([\w@.\\/-]{3,300})(?:(?::|#L)(\d+))?/g
const LIKE_A_PATH = /[a-zA-Z_][./]\w|\/\w|^(?:README|CHANGELOG|CONTRIBUTING|[A-Z]\w+file)$/
const MESSAGE = /"[^"\n]{8,200}"|(?<!\w)'[^'\n]{8,200}'|(?<=(?:error|exception|warning|panic):) .{8,200}/gi
const MEMBER = /\b([A-Z]\w{0,80})(?:\.|::|#)(\w{1,80})/g
const DOCS = "(?:docs|documentation|readme|guide|tutorial|changelog)"
/** It looks at the first clause only, so "fix the cap, and update the docs" is still about code. */
const ABOUT_DOCS = new RegExp(
  String.raw`^(?:${DOCS}\b|document (?:the|how|what|that|why|when|an?)\b)|\b(?:the|our) (?:\w+ )?${DOCS}\b|\b${DOCS} (?:for|on|about)\b`,
  "i",
)
const WORDS_FOR_DOCS = ["docs", "document", "documentation"].map(stem)
const QUOTED = /`([^`\n]{1,80})`/g

function termsOf(text: string, keepStopWords = false): Map<string, number> {
  const counts = new Map<string, number>()
  for (const run of text.match(RUN) ?? []) {
    const { words, wholes } = split(run)
    for (const term of [...words, ...wholes])
      if (keepStopWords || !STOP_WORDS.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1)
  }
  for (const [term, count] of counts)
    counts.set(term, (1 + Math.log(count)) * (CHORE_WORDS.has(term) ? CHORE_WEIGHT : 1))
  return counts
}

/** `source map` may be written `sourcemap` or `sourceMap` in code. */
function joinedNeighbours(text: string): Array<string> {
  const words = text.toLowerCase().split(/[ -]/)
  const isWord = (word = "") => /^[a-z]{2,}$/.test(word) && !STOP_WORDS.has(stem(word))
  return words.flatMap((word, at) => (isWord(word) && isWord(words[at + 1]) ? [word + words[at + 1]] : []))
}

const heaviest = (weights: Weighted, most: number): Weighted =>
  new Map([...weights].sort((a, b) => b[1] - a[1]).slice(0, most))

function namesOf(title: string, text: string): Weighted {
  const names = new Map<string, number>()
  const add = (name: string, weight: number) => names.set(name, Math.max(names.get(name) ?? 0, weight))
  const addCode = (part: string, weight: number) => {
    for (const { 0: run, index } of part.matchAll(RUN))
      if (split(run).wholes.length > 0 || part[index + run.length] === "(" || part[index - 1] === ".") add(run, weight)
    for (const [, quoted = ""] of part.matchAll(QUOTED)) for (const run of quoted.match(RUN) ?? []) add(run, weight)
  }
  addCode(title, 1)
  addCode(text, 0.3)
  const runs = title.match(RUN) ?? []
  for (const run of runs) {
    const word = stem(run.toLowerCase())
    if (runs.length === 1) add(run, 1)
    else if (!STOP_WORDS.has(word) && !CHORE_WORDS.has(word)) add(run, /^.+[A-Z]|^[A-Z]/.test(run) ? 0.4 : 0.2)
  }
  for (const joined of joinedNeighbours(title)) add(joined, 0.4)
  return heaviest(names, MOST_NAMES)
}

function relatedIn(title: Weighted, terms: Weighted): Map<string, string> {
  const words = [...title].flatMap(([word, weight]) => (weight >= 1 && isTelling(word) ? [word] : []))
  const pairs = words.flatMap((word) => relatedForms(word).map((form) => [form, word] as const))
  return new Map(pairs.filter(([form]) => !terms.has(form) && !STOP_WORDS.has(form)))
}

const membersIn = (text: string, weight: number) =>
  Array.from(text.matchAll(MEMBER), ([, owner, name]) => [`${owner}.${name}`, weight] as const)

function placesOf(heading: string, text: string): Array<Place> {
  const place = (path = "", line?: string, symbol?: string): Place => ({
    path: path.replaceAll("\\", "/").replace(/^(?:\.*\/)+|[./]+$/g, ""),
    line: line === undefined ? undefined : Number(line),
    symbol,
    inTitle: heading.includes(path),
  })
  // Python prints the innermost frame last.
  const frames = [...text.matchAll(PYTHON_FRAME)].map(([, path, line, symbol]) => place(path, line, symbol)).reverse()
  const others = [...text.replace(PYTHON_FRAME, "").matchAll(PATH)].map(([, symbol, path, line]) =>
    place(path, line, symbol),
  )
  return [...frames, ...others.filter(({ path }) => LIKE_A_PATH.test(path))].slice(0, MOST_PLACES)
}

export function readTask(wording: string): Task {
  const whole = wording.trim().slice(0, MOST_CHARACTERS)
  const cleaned = whole.replace(NOISE, " ").trim()
  const text = cleaned === "" ? whole : cleaned
  const heading = (text.split("\n", 1)[0] ?? "").slice(0, MOST_TITLE_CHARACTERS)
  const terms = termsOf(text.replace(FILE_ENDING, " "))
  const onlyStopWords = terms.size === 0
  const title = termsOf(heading.replace(FILE_ENDING, " "), onlyStopWords)
  const names = namesOf(heading.replace(FILE_ENDING, " "), text)
  for (const joined of joinedNeighbours(heading)) if (!title.has(stem(joined))) title.set(stem(joined), 0.5)
  const isAboutDocs = ABOUT_DOCS.test(heading.split(/[,;]| and /, 1)[0] ?? "")
  // These say where to look, and not what for.
  for (const word of isAboutDocs ? WORDS_FOR_DOCS : [])
    for (const weights of [title, terms]) if (weights.has(word)) weights.set(word, CHORE_WEIGHT / 2)
  for (const [term, weight] of title) terms.set(term, (terms.get(term) ?? 0) + weight)
  const phrases = {
    title: pairsIn(heading),
    quoted: pairsIn(text.match(MESSAGE)?.join("\n") ?? ""),
    text: pairsIn(text),
  }
  return {
    cleaned: text,
    heading,
    title,
    text: heaviest(terms, MOST_TERMS),
    related: relatedIn(title, terms),
    members: new Map([...membersIn(text, 0.3), ...membersIn(heading, 1)]),
    isAboutDocs,
    names,
    phrases,
    places: placesOf(heading, whole),
  }
}
