import type { Postings } from "@solera/core/internal"
import { definitionTerm, symbolTerm } from "../basics/terms.ts"
import { BM25, RELATED_FORM } from "./constants.ts"
import type { Corpus, File } from "./corpus.ts"
import { add, inverseFrequency, type Scores } from "./scores.ts"
import type { Task } from "./task.ts"

/** A score for each span of the corpus, and for each file that of its best span. */
export class SpanScores {
  readonly #spans: Scores
  readonly best: Scores

  constructor(corpus: Corpus) {
    this.#spans = new Float64Array(corpus.spans)
    this.best = new Float64Array(corpus.files.length)
  }

  add(file: File, span: number, amount: number): void {
    const score = (this.#spans[file.firstSpan + span] ?? 0) + amount
    this.#spans[file.firstSpan + span] = score
    if (score > this.bestIn(file)) this.best[file.at] = score
  }

  bestIn(file: File): number {
    return this.best[file.at] ?? 0
  }

  within(file: File): Scores {
    return this.#spans.subarray(file.firstSpan, file.firstSpan + file.text.lengths.length)
  }
}

/** How the words of a task match the corpus, before any scaling. */
export interface Matches {
  /** By file: BM25 of the task's first line, and of all its text. */
  readonly title: Scores
  readonly text: Scores
  /** BM25 of all its text. */
  readonly words: SpanScores
  /** The task's words in the span's symbol. */
  readonly symbol: SpanScores
  /** The span declares a name that the task uses. */
  readonly definition: SpanScores
  /** For each term that occurs in the corpus. */
  readonly rarity: ReadonlyMap<string, number>
  /** The terms that were matched: those of the task, and their related forms. */
  readonly terms: ReadonlyArray<Term>
  readonly postings: ReadonlyMap<string, Postings>
}

export interface Term {
  readonly term: string
  /** The task's word that it is, or stands for. */
  readonly word: string
  /** How much it counts in the whole task, and in the first line. */
  readonly weight: number
  readonly titleWeight: number
  readonly rarity: number
}

/** All the terms whose postings `match` needs. */
export const lookupsOf = (task: Task): Array<string> => [
  ...[...task.text.keys(), ...task.title.keys(), ...task.related.keys()].flatMap((term) => [term, symbolTerm(term)]),
  ...[...task.names.keys()].map(definitionTerm),
]

const saturate = (count: number, relativeLength: number, { k, b }: { k: number; b: number }): number =>
  (count * (k + 1)) / (count + k * (1 - b + b * relativeLength))

export const saturateInSpan = (corpus: Corpus, file: File, span: number, count: number): number =>
  saturate(count, (file.text.lengths[span] ?? 0) / corpus.spanLength, BM25.span)

/** Thousands of fixtures would make a word look common that few source files have, so they count for little. */
function spreadOf(files: ReadonlyArray<File>): number {
  let sources = 0
  for (let at = 0; at < files.length; at++) if (files[at]?.purpose === "source") sources++
  return sources + (files.length - sources) * BM25.otherFile
}

/** A common word has tens of thousands of rows, so nothing is allocated for one. */
function eachRow(
  corpus: Corpus,
  { texts, spans, counts }: Postings,
  visit: (file: File, span: number, count: number) => void,
) {
  for (let row = 0; row < texts.length; row++) {
    const files = corpus.byText.get(texts[row] ?? 0)
    for (let twin = 0, file = files?.[0]; file; file = files?.[++twin]) visit(file, spans[row] ?? 0, counts[row] ?? 0)
  }
}

/** The files that have a term, and by file how often. */
function holdersOf(corpus: Corpus, postings: Postings) {
  const files: Array<File> = []
  const counts = new Float64Array(corpus.files.length)
  eachRow(corpus, postings, (file, _, count) => {
    if (counts[file.at] === 0) files.push(file)
    add(counts, file.at, count)
  })
  return { files, counts }
}

export const NOWHERE: Postings = { texts: [], spans: [], counts: [] }

export function match(corpus: Corpus, task: Task, postings: ReadonlyMap<string, Postings>): Matches {
  const total = spreadOf(corpus.files)
  const [title, text] = [new Float64Array(corpus.files.length), new Float64Array(corpus.files.length)]
  const [words, symbol, definition] = [new SpanScores(corpus), new SpanScores(corpus), new SpanScores(corpus)]
  const rarities = new Map<string, number>()
  const terms: Array<Term> = []

  for (const term of new Set([...task.text.keys(), ...task.title.keys(), ...task.related.keys()])) {
    const found = postings.get(term)
    if (found === undefined) continue
    const { files, counts } = holdersOf(corpus, found)
    if (files.length === 0) continue
    const word = task.related.get(term) ?? term
    const likeness = word === term ? 1 : RELATED_FORM
    // A rare relative of a common word is no better a clue than the word.
    const rarity = Math.min(inverseFrequency(spreadOf(files), total), rarities.get(word) ?? Infinity)
    const [weight, titleWeight] = [likeness * (task.text.get(word) ?? 0), likeness * (task.title.get(word) ?? 0)]
    rarities.set(term, rarity)
    terms.push({ term, word, weight, titleWeight, rarity })
    // Related forms help to choose among the best files and their items. They find files only for a word that none has.
    if (word !== term && rarities.has(word)) continue
    for (const file of files) {
      const score = rarity * saturate(counts[file.at] ?? 0, file.text.length / corpus.fileLength, BM25.file)
      add(text, file.at, weight * score)
      add(title, file.at, titleWeight * score)
    }
    const worth = weight * rarity
    eachRow(corpus, found, (file, span, count) =>
      words.add(file, span, worth * saturateInSpan(corpus, file, span, count)),
    )
    eachRow(corpus, postings.get(symbolTerm(term)) ?? NOWHERE, (file, span) => symbol.add(file, span, worth))
  }

  const declared = new Map<string, number>()
  for (const [name, weight] of task.names) {
    const term = definitionTerm(name)
    declared.set(term, Math.max(declared.get(term) ?? 0, weight))
  }
  for (const [term, weight] of declared) {
    const found = postings.get(term)
    const spread = found ? spreadOf(holdersOf(corpus, found).files) : 0
    if (!found || spread === 0) continue
    rarities.set(term, inverseFrequency(spread, total))
    eachRow(corpus, found, (file, span) => definition.add(file, span, weight / Math.sqrt(Math.max(spread, 1))))
  }
  return { title, text, words, symbol, definition, rarity: rarities, terms, postings }
}
