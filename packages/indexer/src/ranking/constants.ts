// The settings of ranking that are no weights of signals.
import type { Purpose } from "../basics/purpose.ts"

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
export const RELATED_FORM = 0.5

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

export const SUPPORTING = {
  helpers: 4,
  callers: 3,
  /** How many of the files that have the name are looked through for calls. */
  callerFiles: 6,
  /** The tokens that the helpers, and likewise the test, of an item may take when it is certain to change. */
  allowance: 600,
  /** Below this chance an item is a guess. It gets no helpers or calls, and its test is only offered. */
  leastChance: 0.15,
}

export const MEANING = {
  /** A slow embedder is given each item too, where a repository has at most so many. */
  mostItems: 2500,
  /** How many words it is given of a path, of a file's names and of an item. */
  words: { path: 8, summary: 20, item: 44 },
  /** The nearness from which a file or an item matches with no word in common. */
  match: 0.25,
}

/** In points: what a second hit in one file loses, and how far behind the best a hit has half its score. */
export const SEARCH = { furtherHit: 4, halving: 4 }

/** The BM25 score from which an item clearly matches, in units of the rarest word's worth. A title's words count twice. */
export const CLEAR_MATCH = 2.7
