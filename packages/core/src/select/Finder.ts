import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import type { SearchRequest } from "../turn/Request.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import type { Ranked } from "./Ranker.ts"

/** Where a pattern or the query's words stand, by line of the file and offset in that line. */
export interface Match {
  readonly line: number
  readonly column: number
}

export interface Hit extends Ranked {
  readonly reason: string
  readonly matches: ReadonlyArray<Match>
  /** `matches` are all the lines of the item that hold an exact pattern. */
  readonly isExact?: boolean | undefined
}

/** Answers a search with hits, best first. It knows nothing of sessions or budgets. */
export class Finder extends Context.Service<
  Finder,
  {
    readonly find: (
      snapshot: Snapshot,
      request: SearchRequest & { readonly query: string },
    ) => Effect.Effect<{ readonly hits: ReadonlyArray<Hit>; readonly warnings: ReadonlyArray<string> }, SoleraError>
    /** Embeds all that is not embedded yet, and gives warnings. Without an embedder it does nothing. */
    readonly prepare: (snapshot: Snapshot) => Effect.Effect<ReadonlyArray<string>, SoleraError>
  }
>()("@solera/core/Finder") {}

export interface ItemVector {
  /** Of the item's text. */
  readonly hash: string
  readonly vector: Int8Array
}

/** A cache of embeddings, by model and content hash. */
export class VectorStore extends Context.Service<
  VectorStore,
  {
    /** For each of these files that is wholly embedded, one vector for each of its items. */
    readonly files: (
      model: string,
      fileHashes: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyMap<string, ReadonlyArray<Int8Array>>, SoleraError>
    readonly items: (
      model: string,
      hashes: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyMap<string, Int8Array>, SoleraError>
    readonly put: (
      model: string,
      files: ReadonlyMap<string, ReadonlyArray<ItemVector>>,
    ) => Effect.Effect<void, SoleraError>
    /** Drops all but this model's vectors for these files, once the cache has grown to several times their number. */
    readonly trim: (model: string, fileHashes: ReadonlySet<string>) => Effect.Effect<void, SoleraError>
  }
>()("@solera/core/VectorStore") {}
