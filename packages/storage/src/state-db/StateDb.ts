import type { SoleraError } from "@solera/core"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SchemaError } from "effect/Schema"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import type { Damage } from "./Losses.ts"

export interface StateFiles {
  /** Reads every page, and repairs the database if one is damaged. */
  readonly verify: Effect.Effect<void, SoleraError>
  /** Rewrites the database and empties its log, so that no byte of a deleted row is left in either. */
  readonly shrink: Effect.Effect<void, SoleraError>
  /** The damaged databases that were set aside. */
  readonly asides: Effect.Effect<ReadonlyArray<string>, SoleraError>
  /** Deletes them, once all that can be read of them is carried over. */
  readonly removeAsides: Effect.Effect<void, SoleraError>
}

export type SqlWork<A> = (sql: SqlClient) => Effect.Effect<A, SqlError | SchemaError | SoleraError>

/**
 * The database that holds the user's data. Its SQL must run on both SQLite and PostgreSQL: TEXT, INTEGER and DOUBLE
 * PRECISION columns, and counts cast to INTEGER. Work may be run again, so it must do nothing but SQL.
 */
export class StateDb extends Context.Service<
  StateDb,
  {
    /** Every table has this column, since one PostgreSQL database serves many repositories. */
    readonly repository: string
    readonly read: <A>(work: SqlWork<A>) => Effect.Effect<A, SoleraError>
    /** One transaction. No two with the same `lock` overlap, in any process. */
    readonly write: <A>(lock: string, work: SqlWork<A>) => Effect.Effect<A, SoleraError>
    /** The files that any process found damaged in the last week. */
    readonly damage: Effect.Effect<ReadonlyArray<Damage>>
    /** How the connection to a server is protected, as `sslmode` names it. Missing on this machine's socket or disk. */
    readonly tls?: { readonly mode: string; readonly checks: "nothing" | "issuer" | "issuer and host" } | undefined
    /** Missing where a server looks after the files. */
    readonly files?: StateFiles
  }
>()("@solera/storage/StateDb") {}
