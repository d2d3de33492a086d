// Turns a case into the choices that each stage of ranking must make.
import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isWithin } from "../src/basics/purpose.ts"
import type { Clues } from "../src/ranking/clues.ts"
import { SELECTION } from "../src/ranking/constants.ts"
import type { File } from "../src/ranking/corpus.ts"
import { FILE_SIGNALS } from "../src/ranking/file-signals.ts"
import { ITEM_SIGNALS } from "../src/ranking/item-signals.ts"
import { retrieve } from "../src/ranking/retrieve.ts"
import { bestOf, type Columns, type Scores, scoresOf } from "../src/ranking/scores.ts"
import type { Candidate } from "../src/ranking/shortlist.ts"
import { SHORTLIST_SIGNALS } from "../src/ranking/shortlist-signals.ts"
import { READING_WEIGHTS, WEIGHTS } from "../src/ranking/weights.ts"
import type { Case } from "./cases.ts"
import type { Choice } from "./regression.ts"

export interface Example {
  readonly one: Case
  readonly retrieve: Choice
  readonly rerank: Choice
  /** Each file of the shortlist. */
  readonly files: ReadonlyArray<{ readonly path: string; readonly items: Choice }>
}

/** The shortlist is chosen among so many files, those with the best matching items, and some that are near in meaning. */
const POOL = 150

const all = <Input>(signals: Readonly<Record<string, (input: Input) => Scores>>, input: Input): Columns =>
  new Map(Object.entries(signals).map(([name, signal]) => [name, signal(input)]))

function fileChoice({ spans }: Case, cheap: Columns, files: ReadonlyArray<File>, close: Columns = new Map()): Choice {
  const narrowed = Array.from(cheap, ([name, values]) => [name, scoresOf(files, ({ at }) => values[at] ?? 0)] as const)
  const shares = scoresOf(files, (file) => spans.filter(({ path }) => path === file.path).length / spans.length)
  return { columns: new Map([...narrowed, ...close]), shares }
}

function itemChoice({ spans }: Case, candidate: Candidate): Choice {
  const here = spans.filter(({ path }) => path === candidate.file.path)
  const shares = scoresOf(
    candidate.outline.spans,
    ({ lines: [first, last] }) => here.filter(({ start }) => first <= start && start <= last).length / spans.length,
  )
  return { columns: all(ITEM_SIGNALS, candidate), shares }
}

/** The shortlist is the one that the present weights choose. */
export const exampleOf = Effect.fnUntraced(function* (one: Case, snapshot: Snapshot, clues: Clues) {
  const cheap = all(FILE_SIGNALS, clues)
  const accepts = ({ path }: File) => !one.search || isWithin(path, one.search)
  const bestBy = (scores: Scores, most: number) =>
    bestOf(clues.corpus.files, most, ({ at }) => (scores[at] ?? 0) * (clues.kept[at] ?? 0), accepts).map((it) => it.one)
  const { summary } = clues.nearness
  const pool = [...new Set([...bestBy(clues.matches.words.best, POOL), ...bestBy(summary, summary.length && POOL / 3)])]
  const wanted = { least: SELECTION.named, most: SELECTION.files, accepts }
  const { shortlist } = yield* retrieve(snapshot, clues, one.search === undefined ? WEIGHTS : READING_WEIGHTS, wanted)
  const listed = shortlist.candidates.map(({ file }) => file)
  const example: Example = {
    one,
    retrieve: fileChoice(one, cheap, pool),
    rerank: fileChoice(one, cheap, listed, all(SHORTLIST_SIGNALS, shortlist)),
    files: shortlist.candidates.map((candidate) => ({ path: candidate.file.path, items: itemChoice(one, candidate) })),
  }
  return example
})
