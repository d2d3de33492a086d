import type { TaskType } from "@solera/core/internal"
import type { FileSignal } from "./file-signals.ts"
import { FITTED } from "./fitted.ts"
import type { ItemSignal } from "./item-signals.ts"
import type { Purpose } from "./paths.ts"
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
  retrieve: { ...FITTED.retrieve, ...BY_JUDGEMENT.file },
  rerank: { ...FITTED.rerank, ...BY_JUDGEMENT.file, ...BY_JUDGEMENT.shortlist },
  item: { ...FITTED.item, ...BY_JUDGEMENT.item },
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
  retrieve: READING_FILES,
  rerank: {
    ...READING_FILES,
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

/** How much of its match a file keeps, unless the task asks for its kind. */
export const DEMOTION: Readonly<Record<Purpose, number>> = {
  source: 1,
  test: 0.5,
  doc: 0.5,
  example: 0.5,
  config: 0.5,
  generated: 0.25,
}

export const BM25 = {
  file: { k: 1.5, b: 0.6 },
  span: { k: 1.2, b: 0.4 },
  /** How much a file that is not source counts towards making a word common. */
  otherFile: 0.1,
  /** Within a file, how much a word counts that its path has. */
  pathWord: 0.4,
}

/** How much a relative of a word counts, as `scan` is of `scanner`. */
export const KIN = 0.5

/** An item pulls at its neighbours by its words and its name, and keeps `fading` of that pull with each step. */
export const NEIGHBOURS = { words: 2.25, name: 1.5, fading: 0.72 }

export const HISTORY = {
  commits: 1500,
  /** A commit that changed more is passed over. */
  mostFiles: 30,
  /** In commits. */
  halfLife: 15,
  /** How many of the most similar commits vote. */
  voters: 20,
  /** A word is worth half as much as it can be once `k + b * changes` of a file's commits have it. */
  k: 0.5,
  b: 0.04,
}

export const LINKS = {
  /** Links are followed from this many of the best files, and from this many spans of each. */
  leads: 3,
  spans: 2,
  leastLead: 0.1,
  /** The same for tests and for documents. */
  pointers: 3,
  leastPointer: 0.4,
  /** How many of the best matching tests speak for the files that were changed with them. */
  voters: 10,
  /** The strength of a test that the caller named. A perfect match has 1. */
  hintedTest: 16,
}

export const SELECTION = {
  /** Files that are read closely, files whose items are scored, and files that are always at least named. */
  shortlist: 20,
  files: 12,
  named: 5,
  items: 150,
  /** Points behind the best file at which another is not worth reading closely. */
  hopeless: 6,
  /** An item's worth is its chance over its size to this power. */
  sizePower: 0.8,
  /** The least worth that is sent, and the least from other files when the best item is certain. */
  least: 0.002,
  leastBesideSure: 0.025,
  /** What sending the one item that is needed saves, in tokens of a reply. */
  saving: 11500,
  /** A pack says that it is a guess when all its text has less chance than this. */
  guess: 0.3,
  /** The share of the budget that goes to the best items before anything else is sent. */
  early: 0.5,
}

export const COMPANIONS = {
  helpers: 4,
  callers: 3,
  /** How many of the files that have the name are looked through for calls. */
  callerFiles: 6,
  /** The tokens that the helpers, and likewise the test, of an item may take when it is certain to change. */
  allowance: 600,
  /** Below this chance an item is a guess. It gets no helpers or calls, and its test is only offered. */
  leastChance: 0.15,
}

/** In points: what a second hit in one file loses, and how far behind the best a hit has half its score. */
export const SEARCH = { furtherHit: 4, halving: 4 }

/** The BM25 score from which an item clearly matches, in units of the rarest word's worth. A title's words count twice. */
export const CLEAR_MATCH = 2.7
