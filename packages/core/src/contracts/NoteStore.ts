import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"

/** One revision of a note, or of something kept with notes, such as a run. */
export interface StoredRecord {
  /** The sort of record, such as `note` or `run`. A later release may add others. */
  readonly collection: string
  /** Unique within the collection. At most 200 characters, none of them a space or a control code. */
  readonly id: string
  /** Counts from 1, without gaps. */
  readonly revision: number
  /** Epoch milliseconds. */
  readonly createdAt: number
  /** JSON, and opaque to the store. */
  readonly body: string
}

export interface NewRecord extends StoredRecord {
  /** What `find` knows it by, in place of the keys of the revision before. Distinct, and of the same form as an id. */
  readonly keys: ReadonlyArray<string>
}

export interface CollectionSize {
  readonly collection: string
  readonly ids: number
  readonly revisions: number
  /** Of the bodies, in UTF-8. */
  readonly bytes: number
}

/**
 * Keeps one repository's notes with their history, and its runs, resolutions and operation ids. Records are only ever
 * added, so no write can lose another.
 */
export class NoteStore extends Context.Service<
  NoteStore,
  {
    /**
     * Stores all of the records, durably, or none. It answers false and stores none unless each one's revision follows
     * the last of its id, whether that is stored or earlier in the list.
     */
    readonly append: (records: ReadonlyArray<NewRecord>) => Effect.Effect<boolean, SoleraError>
    /** The last revision of each, in any order. Unknown ids are left out. */
    readonly latest: (
      collection: string,
      ids: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyArray<StoredRecord>, SoleraError>
    /** Every revision, oldest first. */
    readonly history: (collection: string, id: string) => Effect.Effect<ReadonlyArray<StoredRecord>, SoleraError>
    /** By the `createdAt` of their last revisions, latest first; all of them unless there is a limit. */
    readonly ids: (collection: string, limit?: number) => Effect.Effect<ReadonlyArray<string>, SoleraError>
    /** For each key, the ids whose last revision has it, in any order. Keys that none has are left out. */
    readonly find: (
      collection: string,
      keys: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyMap<string, ReadonlyArray<string>>, SoleraError>
    /** Every revision of every record as of one moment, those of one id oldest first. */
    readonly everything: Effect.Effect<ReadonlyArray<StoredRecord>, SoleraError>
    /** Of the collections that hold something. */
    readonly sizes: Effect.Effect<ReadonlyArray<CollectionSize>, SoleraError>
    /** What the user should know about records that were lately lost, such as with a damaged file. */
    readonly losses: Effect.Effect<ReadonlyArray<string>>
  }
>()("@solera/core/NoteStore") {}
