import type { Postings, Query } from "@solera/core/internal"
import { isWithin } from "../basics/purpose.ts"
import { definitionTerm, symbolTerm, termsIn, wordsIn } from "../basics/terms.ts"
import type { Corpus, File } from "./corpus.ts"

type Given = Pick<Query, "files" | "symbols" | "tests">

/** What the caller pointed to. */
export interface Hints {
  /** 1 for a file that is named, or declares a named symbol. Less for one that only lies in a named folder. */
  readonly files: ReadonlyMap<File, number>
  readonly symbols: ReadonlyArray<string>
  /** The tests that were named by their titles, as places in the corpus's list of spans. */
  readonly spans: ReadonlySet<number>
  /** The hints that point to nothing. */
  readonly unknown: ReadonlyArray<string>
}

const IN_FOLDER = 0.3

/** `Cart.total` is declared by a span that defines `total` and has `Cart` in its symbol. */
function termsOf(symbol: string): { readonly name: string; readonly owner: ReadonlyArray<string> } {
  const parts = symbol.split(/[.#:]+/)
  return { name: definitionTerm(parts.at(-1) ?? ""), owner: termsIn(parts.at(-2) ?? "").map(symbolTerm) }
}

const titleTerms = (title: string): Array<string> => wordsIn(title).map(symbolTerm)

export const lookupsOfHints = ({ symbols, tests }: Given): Array<string> => [
  ...symbols.map(termsOf).flatMap(({ name, owner }) => [name, ...owner]),
  ...tests.flatMap(titleTerms),
]

/** The spans whose symbols have every word of a title. Some languages keep tests in source files. */
function titled(corpus: Corpus, title: string, postings: ReadonlyMap<string, Postings>): ReadonlyMap<number, File> {
  const [first = [], ...others] = titleTerms(title).map((term) => {
    const { texts = [], spans = [] } = postings.get(term) ?? {}
    return texts.flatMap((id, row) =>
      (corpus.byText.get(id) ?? []).map((file) => [file.firstSpan + (spans[row] ?? 0), file] as const),
    )
  })
  const rest = others.map((found) => new Map(found))
  const whole = first.filter(([span]) => rest.every((found) => found.has(span)))
  const tests = whole.filter(([, file]) => file.purpose === "test")
  return new Map(tests.length > 0 ? tests : whole)
}

function declaring(corpus: Corpus, symbol: string, postings: ReadonlyMap<string, Postings>): Array<File> {
  const { name, owner } = termsOf(symbol)
  const owners = owner.map((term) => new Set(postings.get(term)?.texts))
  const files = [...new Set(postings.get(name)?.texts)].flatMap((id) => corpus.byText.get(id) ?? [])
  const owned = files.filter((file) => owners.every((texts) => texts.has(file.text.id)))
  const likely = owned.length > 0 ? owned : files
  const source = likely.filter((file) => file.purpose === "source")
  return source.length > 0 ? source : likely
}

export function hintsOf(corpus: Corpus, given: Given, postings: ReadonlyMap<string, Postings>): Hints {
  const files = new Map<File, number>()
  const unknown: Array<string> = []
  function hint(wording: string, found: ReadonlyArray<File>, strength: number) {
    if (found.length === 0) unknown.push(wording)
    for (const file of found) files.set(file, Math.max(files.get(file) ?? 0, strength))
  }
  const spans = new Set<number>()
  for (const path of [...given.files, ...given.tests]) {
    const file = corpus.byPath.get(path)
    const within = file ? [file] : corpus.files.filter((it) => isWithin(it.path, path))
    if (within.length === 0 && given.tests.includes(path)) {
      const tests = titled(corpus, path, postings)
      for (const span of tests.keys()) spans.add(span)
      hint(path, [...tests.values()], 1)
    } else if (path !== "") hint(path, within, file ? 1 : IN_FOLDER)
  }
  for (const symbol of given.symbols) hint(symbol, declaring(corpus, symbol, postings), 1)
  return { files, symbols: given.symbols, spans, unknown }
}
