import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"

/** What is stored of one text so that it can be found. Each list follows the spans of its outline. */
export interface Words {
  /** Each distinct term as `term.count`, with spaces between. */
  readonly spans: ReadonlyArray<string>
  /** How many words each span has. */
  readonly lengths: ReadonlyArray<number>
  /** A hash of each pair of neighbouring words, with a 0 after those of each span. */
  readonly pairs: Uint32Array
}

/** One indexed text, which may lie at several paths or at none. */
export interface IndexedText {
  readonly id: number
  readonly lengths: ArrayLike<number>
  /** The sum of `lengths`. */
  readonly length: number
}

/** Where one term occurs, as parallel lists in no particular order. */
export interface Postings {
  readonly texts: ReadonlyArray<number>
  readonly spans: ReadonlyArray<number>
  readonly counts: ReadonlyArray<number>
}

/** The terms of every text in the index, those of other branches included. It knows no paths. */
export interface WordIndex {
  /** By content hash. The same map means that no text has been added since. */
  readonly texts: Effect.Effect<ReadonlyMap<string, IndexedText>, SoleraError>
  /** Terms that occur nowhere are left out. */
  readonly postings: (terms: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, Postings>, SoleraError>
  /** The `pairs` of these texts, by id. */
  readonly pairs: (texts: ReadonlyArray<number>) => Effect.Effect<ReadonlyMap<number, Uint32Array>, SoleraError>
  /** What ranking worked out earlier and kept, such as the words of past commits. */
  readonly recall: (key: string) => Effect.Effect<string | undefined, SoleraError>
  readonly keep: (key: string, value: string) => Effect.Effect<void, SoleraError>
}
