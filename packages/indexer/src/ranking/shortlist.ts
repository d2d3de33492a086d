import type { Outline, Snapshot, Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { lazy } from "../basics/memo.ts"
import type { Purpose } from "../basics/purpose.ts"
import { graphOf } from "../graph/index.ts"
import type { Clues } from "./clues.ts"
import { LINKS } from "./constants.ts"
import type { File } from "./corpus.ts"
import { distinctiveIn, type Hits, hitsIn } from "./hits.ts"
import { findPairs, type PairHits } from "./phrases.ts"
import { bestOf, largest, type Scores } from "./scores.ts"

/** A file among the best, read closely. */
export interface Candidate {
  readonly clues: Clues
  readonly file: File
  readonly outline: Outline
  readonly pairs: PairHits
  readonly hits: Hits
  /** For each span, the share of the first line that it has. */
  readonly coverage: Scores
  /** The same for the whole task. */
  readonly textCoverage: Scores
  readonly distinctive: () => Scores
  /** How many of its spans use each name. */
  readonly users: () => ReadonlyMap<string, number>
  /** The leading files other than itself. */
  readonly leads: ReadonlyArray<Lead>
}

/** A file that matches so well that what it is linked to may matter too. */
export interface Lead {
  readonly file: File
  /** From 0 to 1. */
  readonly strength: number
  /** Its best matching spans. */
  readonly spans: ReadonlyArray<Span>
  /** The other files that those spans call, or that a test is about. */
  readonly targets: ReadonlyArray<string>
}

export interface Shortlist {
  readonly clues: Clues
  readonly candidates: ReadonlyArray<Candidate>
  readonly leads: ReadonlyArray<Lead>
  readonly tests: ReadonlyArray<Lead>
  readonly docs: ReadonlyArray<Lead>
}

/** A file's best matching spans, and none that does not match at all. */
function bestSpans(clues: Clues, file: File, outline: Outline | undefined): Array<Span> {
  const scores = clues.matches.words.within(file)
  const matching = [...(outline?.spans ?? []).entries()].filter(([at]) => (scores[at] ?? 0) > 0)
  matching.sort(([a], [b]) => (scores[b] ?? 0) - (scores[a] ?? 0))
  return matching.slice(0, LINKS.spans).map(([, span]) => span)
}

function usersIn({ spans }: Outline): Map<string, number> {
  const users = new Map<string, number>()
  for (const { uses } of spans) for (const use of uses) users.set(use, (users.get(use) ?? 0) + 1)
  return users
}

/** The tests or documents that match best. One that the caller named leads at full strength. */
function pointers(clues: Clues, purpose: Purpose): Array<Pick<Lead, "file" | "strength">> {
  const { words } = clues.matches
  const best = largest(words.best) || 1
  const strengthOf = (file: File) => (clues.hints.files.get(file) === 1 ? LINKS.hintedTest : words.bestIn(file) / best)
  return bestOf(
    clues.corpus.files.filter((file) => file.purpose === purpose),
    LINKS.pointers,
    strengthOf,
  )
    .map(({ one, score }) => ({ file: one, strength: score }))
    .filter(({ strength }) => strength > LINKS.leastPointer)
}

/** `ranked` is best first. */
export const shortlistOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  clues: Clues,
  ranked: ReadonlyArray<File>,
  scoreOf: (file: File) => number,
) {
  const graph = graphOf(snapshot)
  const tests = yield* Effect.forEach(pointers(clues, "test"), (test) =>
    Effect.map(graph.subjects(test.file.path), (edges) => ({
      ...test,
      spans: [],
      targets: edges.map((it) => it.path),
    })),
  )
  // The subject of a test that the caller named may share no word with the task.
  const subjects = tests.flatMap((test) => (test.strength > 1 ? test.targets.slice(0, LINKS.pointers) : []))
  const files = [...new Set([...ranked, ...subjects.flatMap((path) => clues.corpus.byPath.get(path) ?? [])])]
  const docs = pointers(clues, "doc")
  const outlines = yield* snapshot.index.outlines([...files, ...docs.map((doc) => doc.file)].map((file) => file.path))
  const stored = yield* snapshot.index.words.pairs(
    clues.task.phrases.text.size > 0 ? files.map((file) => file.text.id) : [],
  )
  const spansIn = (file: File) => bestSpans(clues, file, outlines.get(file.path))

  const leads: Array<Lead> = []
  for (const file of ranked.slice(0, LINKS.leads)) {
    const strength = Math.exp(scoreOf(file) - scoreOf(ranked[0] ?? file))
    if (strength < LINKS.leastLead) break
    const spans = spansIn(file)
    const callees = yield* Effect.forEach(spans, ({ name }) => graph.items.callees({ path: file.path, name }))
    leads.push({ file, strength, spans, targets: callees.flat().map((edge) => edge.path) })
  }
  const hitsOf = hitsIn(clues, files)
  const candidates = files.flatMap((file): Array<Candidate> => {
    const outline = outlines.get(file.path)
    if (!outline) return []
    const found = hitsOf(file)
    const candidate: Candidate = {
      clues,
      file,
      outline,
      ...found,
      pairs: findPairs(stored.get(file.text.id) ?? [], clues.task.phrases.text),
      distinctive: lazy(() => distinctiveIn(clues, file, found.hits)),
      users: lazy(() => usersIn(outline)),
      leads: leads.filter((lead) => lead.file !== file),
    }
    return [candidate]
  })
  const shortlist: Shortlist = {
    clues,
    candidates,
    leads,
    tests,
    docs: docs.map((doc) => ({ ...doc, spans: spansIn(doc.file), targets: [] })),
  }
  return shortlist
})
