import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"

export type Collection = "files" | "notes"

/** What is kept in memory of one document. */
export interface Coded {
  /** Of each text, with spaces between. */
  readonly hashes: string
  /** Those of all its texts, one after the other. */
  readonly codes: Uint8Array
}

/** The stored vectors of one model, for one collection. */
export interface StoredVectors {
  /** Those of these documents that are wholly embedded. */
  readonly documents: (keys: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, Coded>, SoleraError>
  /** By the hash of a text. */
  readonly vectors: (hashes: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, Float32Array>, SoleraError>
  readonly putDocuments: (documents: ReadonlyMap<string, Coded>) => Effect.Effect<void, SoleraError>
  readonly putVectors: (vectors: ReadonlyMap<string, Float32Array>) => Effect.Effect<void, SoleraError>
  /** Drops all but these documents of this model, once the cache has grown to several times their number. */
  readonly trim: (keys: ReadonlyArray<string>) => Effect.Effect<void, SoleraError>
}

/** A cache of embeddings. It holds no text. */
export class VectorStore extends Context.Service<
  VectorStore,
  (collection: Collection, model: string, codec: string) => StoredVectors
>()("@solera/core/VectorStore") {}
