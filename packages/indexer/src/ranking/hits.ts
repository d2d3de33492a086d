import { symbolTerm, termsIn } from "../basics/terms.ts"
import type { Clues } from "./clues.ts"
import { BM25 } from "./constants.ts"
import type { File } from "./corpus.ts"
import { NOWHERE, saturateInSpan, type Term } from "./matches.ts"
import { add, inverseFrequency, relative, type Scores } from "./scores.ts"

/** For each term of the task that one file has, how often each span has it. */
export type Hits = ReadonlyMap<Term, ReadonlyMap<number, number>>

/** By text id. `keyOf` gives what is looked up for a term. */
function hitsBy(
  { matches }: Clues,
  files: ReadonlyArray<File>,
  terms: ReadonlyArray<Term>,
  keyOf: (term: string) => string,
) {
  const byText = new Map(files.map((file) => [file.text.id, new Map<Term, Map<number, number>>()]))
  for (const term of terms) {
    const { texts, spans, counts } = matches.postings.get(keyOf(term.term)) ?? NOWHERE
    for (let row = 0; row < texts.length; row++) {
      const hits = byText.get(texts[row] ?? 0)
      hits?.set(term, (hits.get(term) ?? new Map<number, number>()).set(spans[row] ?? 0, counts[row] ?? 0))
    }
  }
  return byText
}

/** For each span, the share of the task that its text, its symbol or its file's path has. Rare words count most. */
function coverageOf({ matches }: Clues, file: File, places: ReadonlyArray<Hits>, by: "weight" | "titleWeight"): Scores {
  const inPath = new Set(termsIn(file.path))
  const covered = new Float64Array(file.text.lengths.length)
  const words = Map.groupBy(
    matches.terms.filter((term) => term[by] > 0),
    (term) => term.word,
  )
  let [all, inAll] = [0, 0]
  for (const forms of words.values()) {
    const worthOf = (term: Term) => term[by] * term.rarity
    const everywhere = Math.max(0, ...forms.filter(({ term }) => inPath.has(term)).map(worthOf))
    const worths = new Map<number, number>()
    for (const term of forms)
      for (const hits of places)
        for (const span of hits.get(term)?.keys() ?? [])
          worths.set(span, Math.max(worths.get(span) ?? 0, worthOf(term)))
    for (const [span, worth] of worths) add(covered, span, Math.max(worth - everywhere, 0))
    all += Math.max(...forms.map(worthOf))
    inAll += everywhere
  }
  return covered.map((worth) => (worth + inAll) / (all || 1))
}

/** BM25 by how rare a word is within the file. A word of the file's path says little about which item is meant. */
export function distinctiveIn({ corpus }: Clues, file: File, hits: Hits): Scores {
  const scores = new Float64Array(file.text.lengths.length)
  const inPath = new Set(termsIn(file.path))
  for (const [{ term, weight, rarity }, counts] of hits) {
    const rarityHere = inverseFrequency(counts.size, scores.length) * (inPath.has(term) ? BM25.pathWord : 1)
    const worth = weight * Math.sqrt(rarity) * rarityHere
    for (const [span, count] of counts) add(scores, span, worth * saturateInSpan(corpus, file, span, count))
  }
  return relative(scores)
}

/** Where the task's terms lie in each of a few files. */
export function hitsIn(
  clues: Clues,
  files: ReadonlyArray<File>,
): (file: File) => { hits: Hits; coverage: Scores; textCoverage: Scores } {
  const { terms } = clues.matches
  const inTexts = hitsBy(clues, files, terms, (term) => term)
  const inSymbols = hitsBy(
    clues,
    files,
    terms.filter((term) => term.titleWeight > 0),
    symbolTerm,
  )
  return (file) => {
    const hits: Hits = inTexts.get(file.text.id) ?? new Map()
    const places = [hits, inSymbols.get(file.text.id) ?? new Map()]
    return {
      hits,
      coverage: coverageOf(clues, file, places, "titleWeight"),
      textCoverage: coverageOf(clues, file, places, "weight"),
    }
  }
}
