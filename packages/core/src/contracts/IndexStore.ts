import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { SoleraError } from "../SoleraError.ts"
import type { WordIndex, Words } from "../worktree/WordIndex.ts"

/** All that is derived from one masked text. Files with the same text and language share it. */
export interface Content {
  readonly hash: string
  /** Characters in the text, by which the index is bounded. */
  readonly size: number
  /** These three are JSON, which is how they leave a worker. The imports are apart, to be read for all files at once. */
  readonly outline: string
  readonly symbols: string
  readonly imports: string
  /** The start of each item's hash, joined. */
  readonly itemHashes: string
  readonly words: Words
}

export type ContentPart = "outline" | "symbols" | "imports" | "itemHashes"

/** What `lstat` said of a file when it was read: size, modification time, change time and inode. */
export type Stamp = readonly [number, number, number, number]

/** What is known of one path. It has either a `hash` or a `skipped` reason. */
export interface FileRecord {
  readonly path: string
  /** Null when the file was read too soon after a change for its stamp to prove anything. */
  readonly stamp: Stamp | null
  readonly hash: string | null
  readonly skipped: string | null
  /** What it was read as, when it is not UTF-8. */
  readonly encoding: string | null
  /** When this content was first seen at this path, in epoch milliseconds. */
  readonly changedAt: number
}

/** Whose records these are: a worktree's name, and the fingerprint of the masker that its files went through. */
export interface Reading {
  readonly worktree: string
  readonly fingerprint: string
}

export interface IndexChange {
  readonly contents: ReadonlyArray<Content>
  readonly files: ReadonlyArray<FileRecord>
  readonly removed: ReadonlyArray<string>
}

/** The index failed and has been given up. The next refresh starts another, so the same call may then succeed. */
export class IndexLost extends SoleraError {
  constructor(message: string) {
    super({ code: "storage", message, hint: "Ask again, and the index will be built anew." })
  }
}

export const isIndexLost = (error: SoleraError): boolean => error instanceof IndexLost

/** The folder beside the index in which queries keep the graph. It goes whenever the index loses what must not be seen. */
export const QUERY_CACHE = "query"

/** The index: a cache that many processes share, and that any of them may delete. */
export class IndexStore extends Context.Service<
  IndexStore,
  {
    /**
     * Starts a refresh. It replaces an index that is damaged, deleted or of another version. Records read earlier hold
     * for as long as `epoch` stays the same.
     */
    readonly check: (
      version: string,
    ) => Effect.Effect<{ readonly epoch: string; readonly warnings: ReadonlyArray<string> }, SoleraError>
    /** Makes this the one process that indexes in the background. False when another is, or nothing can be stored. */
    readonly claimBackground: Effect.Effect<boolean, never, Scope>
    /** A record made under another fingerprint comes without its stamp. */
    readonly files: (reading: Reading) => Effect.Effect<ReadonlyArray<FileRecord>, SoleraError>
    /** Those of these contents that are stored. */
    readonly stored: (hashes: ReadonlyArray<string>) => Effect.Effect<ReadonlySet<string>, SoleraError>
    /** All or nothing. */
    readonly record: (reading: Reading, change: IndexChange) => Effect.Effect<void, SoleraError>
    /**
     * Drops the records of other worktrees than these and the oldest contents that no file has; after a change of
     * fingerprint, also every trace of text that was masked another way. It costs little when there is nothing to do.
     */
    readonly prune: (reading: Reading, worktrees: ReadonlyArray<string>) => Effect.Effect<void, SoleraError>
    /** Counts the contents that no file has. With `apply` it drops them all, and shrinks the file. */
    readonly compact: (apply: boolean) => Effect.Effect<number, SoleraError>
    /** For when a file has become hidden. */
    readonly dropQueryCache: Effect.Effect<void>
    /** One part of these contents, by hash. A text on which `parse` throws counts as damage to the index. */
    readonly read: <A>(
      part: ContentPart,
      hashes: ReadonlyArray<string>,
      parse: (text: string) => A,
    ) => Effect.Effect<ReadonlyMap<string, A>, SoleraError>
    readonly words: WordIndex
  }
>()("@solera/core/IndexStore") {}
