import type { TaskType } from "@solera/core/internal"
import type { FileSignal } from "./file-signals.ts"
import type { ItemSignal } from "./item-signals.ts"
import type { Purpose } from "./paths.ts"
import type { ShortlistSignal } from "./shortlist-signals.ts"

/** A score is the weighted sum of its signals. One point more makes a file or an item e times as likely. */
export interface Weights {
  readonly file: Readonly<Record<FileSignal, number>>
  readonly shortlist: Readonly<Record<ShortlistSignal, number>>
  readonly item: Readonly<Record<ItemSignal, number>>
}

export const WEIGHTS: Weights = {
  file: {
    title: 0.8,
    words: 0.7,
    bestItem: 2.25,
    symbol: 0.2,
    definition: 0.9,
    fileName: 1,
    folder: 0.7,
    mention: 1.1,
    named: 3,
    similarCommits: 1.05,
    ownCommits: 1.3,
    recent: 0.8,
    uncommitted: 1.2,
    hint: 10,
    wanted: 1.7,
    docs: 2.5,
    notSource: -2,
  },
  shortlist: {
    phrase: 0.8,
    quote: 0.35,
    wording: 0.25,
    coverage: 0.5,
    rareWords: 0.3,
    member: 0.3,
    logic: 1.2,
    size: 0.1,
    // The signals of history favour a file that every commit changes, whatever the task.
    churn: -0.25,
    callee: 0.45,
    caller: 0.2,
    sibling: 0.15,
    test: 0.4,
    doc: 0.1,
  },
  item: {
    words: 0.15,
    distinctive: 1,
    standout: 0.33,
    coverage: 1.7,
    symbol: 0.85,
    definition: 1.1,
    opening: 0,
    member: 0,
    wording: 0.3,
    frame: 2,
    callee: 0.75,
    neighbour: 0.6,
    hint: 8,
    size: 0.43,
    methods: 0.25,
    exported: -0.3,
    imports: 0.55,
    inert: -1,
  },
}

/** A reader wants the item that says it, in a document too, and not the one that is most often edited. */
export const READING_WEIGHTS: Weights = {
  file: {
    ...WEIGHTS.file,
    title: 0.9,
    bestItem: 2.4,
    symbol: 0.3,
    definition: 1.3,
    fileName: 1.3,
    folder: 1.1,
    similarCommits: 0.6,
    recent: 0.4,
    notSource: -1,
  },
  shortlist: {
    ...WEIGHTS.shortlist,
    wording: 0.4,
    coverage: 0,
    rareWords: 0,
    member: 2,
    size: 0,
    churn: 0,
    callee: 0.6,
    sibling: 0.4,
  },
  item: {
    ...WEIGHTS.item,
    words: 0.9,
    definition: 2,
    opening: 3,
    member: 2,
    callee: 0,
    neighbour: 0,
    size: 0.1,
    methods: 0,
    exported: 0,
    imports: -2,
    inert: 0,
  },
}

const linking = (links: Partial<Weights["shortlist"]>): Weights => ({
  ...WEIGHTS,
  shortlist: { ...WEIGHTS.shortlist, ...links },
})

export const WEIGHTS_BY_TASK_TYPE: Readonly<Record<TaskType, Weights>> = {
  bug_fix: WEIGHTS,
  security_fix: linking({ caller: 1 }),
  refactor: linking({ caller: 2 }),
  migration: linking({ caller: 2, logic: 0 }),
  feature: linking({ sibling: 0.8 }),
  test_repair: { ...linking({ test: 1 }), file: { ...WEIGHTS.file, wanted: 4 } },
  analysis: READING_WEIGHTS,
}

/** These order what matches, but are no match by themselves. */
export const CONTEXT_SIGNALS: ReadonlySet<string> = new Set<FileSignal | ItemSignal>([
  "similarCommits",
  "ownCommits",
  "recent",
  "uncommitted",
  "wanted",
  "docs",
  "coverage",
  "callee",
  "neighbour",
])

/** These are the same for every task, so they explain no choice. */
export const SHAPE_SIGNALS: ReadonlySet<string> = new Set<ShortlistSignal | ItemSignal>([
  "logic",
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
  hopeless: 5.5,
  /** An item's worth is its chance over its size to this power. */
  sizePower: 0.8,
  /** The least worth that is sent, and the least from other files when the best item is certain. */
  least: 0.004,
  leastBesideSure: 0.025,
  /** What sending the one item that is needed saves, in tokens of a reply. */
  saving: 9000,
  /** The share of the budget that goes to the best items before anything else is sent. */
  early: 0.5,
}

export const COMPANIONS = {
  signatures: 4,
  /** Of the token budget. */
  signatureShare: 0.06,
  testShare: 0.06,
  /** The best item's chance below which it is a guess, whose signatures are left out and whose test is only offered. */
  leastChance: 0.15,
}

/** In points: what a second hit in one file loses, and how far behind the best a hit has half its score. */
export const SEARCH = { furtherHit: 4, halving: 4 }

/** The BM25 score from which an item clearly matches, in units of the rarest word's worth. A title's words count twice. */
export const CLEAR_MATCH = 2.7
