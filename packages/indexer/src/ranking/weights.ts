import type { TaskType } from "@solera/core/internal"
import type { FileSignal } from "./file-signals.ts"
import { FITTED } from "./fitted.ts"
import { FITTED_MEANING } from "./fitted-meaning.ts"
import type { ItemSignal } from "./item-signals.ts"
import type { ShortlistSignal } from "./shortlist-signals.ts"

type Weighting<Signal extends string> = Readonly<Partial<Record<Signal, number>>>

/** A score is the weighted sum of its signals. One point more makes a file or an item e times as likely. */
export interface Weights {
  /** Chooses the shortlist among all files. */
  readonly retrieve: Weighting<FileSignal>
  /** Orders the shortlist. */
  readonly rerank: Weighting<FileSignal | ShortlistSignal>
  /** Orders the items of one file. */
  readonly item: Weighting<ItemSignal>
  /** The share of a change that lies in the shortlist, by which all chances are scaled. */
  readonly recall: number
}

/** Past fixes have no hints, dirty trees or changes to tests and documents alone, so no fit can weigh these. */
export const BY_JUDGEMENT = {
  file: { named: 3, uncommitted: 1.2, hint: 10, wanted: 1.7, docs: 2.5, notSource: -2 },
  shortlist: { doc: 0.1, caller: 0.2 },
  item: { hint: 8, opening: 0 },
} satisfies { file: Weighting<FileSignal>; shortlist: Weighting<ShortlistSignal>; item: Weighting<ItemSignal> }

export const WEIGHTS: Weights = {
  retrieve: { ...FITTED.retrieve, ...FITTED_MEANING.retrieve, ...BY_JUDGEMENT.file },
  rerank: { ...FITTED.rerank, ...FITTED_MEANING.rerank, ...BY_JUDGEMENT.file, ...BY_JUDGEMENT.shortlist },
  item: { ...FITTED.item, ...FITTED_MEANING.item, ...BY_JUDGEMENT.item },
  recall: FITTED.recall,
}

const READING_FILES: Weighting<FileSignal> = {
  ...BY_JUDGEMENT.file,
  title: 0.9,
  words: 0.7,
  bestItem: 2.4,
  symbol: 0.3,
  definition: 1.3,
  fileName: 1.3,
  folder: 1.1,
  mention: 1.1,
  similarCommits: 0.6,
  ownCommits: 1.3,
  recent: 0.4,
  notSource: -1,
}

/** A reader wants the item that says it, in a document too, and not the one that is most often edited. */
export const READING_WEIGHTS: Weights = {
  retrieve: { ...READING_FILES, ...FITTED_MEANING.retrieve },
  rerank: {
    ...READING_FILES,
    ...FITTED_MEANING.rerank,
    ...BY_JUDGEMENT.shortlist,
    phrase: 0.8,
    quote: 0.35,
    wording: 0.4,
    member: 2,
    logic: 1.2,
    callee: 0.6,
    sibling: 0.4,
    test: 0.4,
  },
  item: {
    ...BY_JUDGEMENT.item,
    ...FITTED_MEANING.item,
    words: 0.9,
    distinctive: 1,
    standout: 0.33,
    coverage: 1.7,
    symbol: 0.85,
    definition: 2,
    opening: 3,
    member: 2,
    wording: 0.3,
    frame: 2,
    size: 0.1,
    imports: -2,
  },
  recall: FITTED.recall,
}

const reranking = (weights: Weights["rerank"]): Weights => ({ ...WEIGHTS, rerank: { ...WEIGHTS.rerank, ...weights } })

export const WEIGHTS_BY_TASK_TYPE: Readonly<Record<TaskType, Weights>> = {
  bug_fix: WEIGHTS,
  security_fix: reranking({ caller: 1 }),
  refactor: reranking({ caller: 2 }),
  migration: reranking({ caller: 2, logic: 0 }),
  feature: reranking({ sibling: 0.8 }),
  test_repair: { ...reranking({ test: 1, wanted: 4 }), retrieve: { ...WEIGHTS.retrieve, wanted: 4 } },
  analysis: READING_WEIGHTS,
}

/** A file or an item matches when it has one of these. The others only order what matches. */
export const MATCH_SIGNALS: ReadonlySet<string> = new Set<FileSignal | ItemSignal>([
  "title",
  "words",
  "bestItem",
  "symbol",
  "definition",
  "fileName",
  "folder",
  "mention",
  "hint",
  "distinctive",
  "opening",
  "member",
  "wording",
  "frame",
])

/** These are the same for every task, so they explain no choice. */
export const SHAPE_SIGNALS: ReadonlySet<string> = new Set<ShortlistSignal | ItemSignal>([
  "logic",
  "calls",
  "size",
  "methods",
  "imports",
])
