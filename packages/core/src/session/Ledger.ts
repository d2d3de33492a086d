import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"

export interface StoredTurn {
  readonly cursor: string
  readonly sessionId: string
  /** Counts from 1 within the session, in the order in which turns became readable. */
  readonly sequence: number
  /** Epoch milliseconds. */
  readonly createdAt: number
  /** Opaque to the ledger. */
  readonly body: string
}

export interface StoredSession {
  readonly sessionId: string
  readonly turns: number
  /** `createdAt` of its latest turn. */
  readonly updatedAt: number
}

/**
 * Keeps the turns of one repository's sessions, and the blobs that they refer to by content hash. It never looks
 * inside either. When a method fails, the turn is answered in full.
 */
export class Ledger extends Context.Service<
  Ledger,
  {
    /** Stores the turn under its session's next sequence number, with its blobs: all of it or none. */
    readonly append: (
      turn: Omit<StoredTurn, "sequence">,
      blobs: ReadonlyMap<string, string>,
    ) => Effect.Effect<void, SoleraError>
    /** Notes that the turn's reply was written. */
    readonly confirm: (cursor: string) => Effect.Effect<void, SoleraError>
    readonly turn: (cursor: string) => Effect.Effect<StoredTurn | undefined, SoleraError>
    /** The confirmed turn with the highest sequence number. */
    readonly newest: (sessionId: string) => Effect.Effect<StoredTurn | undefined, SoleraError>
    /** The turns with a sequence number above `after`, in order. */
    readonly turns: (sessionId: string, after: number) => Effect.Effect<ReadonlyArray<StoredTurn>, SoleraError>
    /** Latest first. */
    readonly sessions: Effect.Effect<ReadonlyArray<StoredSession>, SoleraError>
    /** Unknown keys are left out. */
    readonly blobs: (keys: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, string>, SoleraError>
    /**
     * Removes the turns created before `turnsBefore`, and the blobs that no later turn appended. A session's newest
     * turn stays until `sessionsBefore`, so that a reader who returns is told to drop what it holds.
     */
    readonly prune: (limits: {
      readonly turnsBefore: number
      readonly sessionsBefore: number
    }) => Effect.Effect<void, SoleraError>
    /**
     * A message for each time in the last week that stored turns were lost, such as with a damaged file. While there is
     * one, a session that the ledger does not know may be a lost one, and is told to drop what it holds.
     */
    readonly losses: Effect.Effect<ReadonlyArray<string>>
  }
>()("@solera/core/Ledger") {}
