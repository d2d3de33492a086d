import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Reactivity from "effect/reactivity/Reactivity"
import * as Schema from "effect/Schema"
import type { Scope } from "effect/Scope"
import { isSqlError } from "effect/sql/SqlError"
import { rows } from "./Rows.ts"
import { StateDb } from "./StateDb.ts"

const asBytes = rows({ bytes: Schema.Number })

/** The bytes of this repository's turns, and of the artifacts and texts that they refer to. */
export const ledgerBytes: Effect.Effect<number, SoleraError, StateDb> = StateDb.use(({ repository, read }) =>
  read((sql) =>
    sql`SELECT CAST(
        (SELECT COALESCE(SUM(octet_length(body)), 0) FROM solera_turns WHERE repository = ${repository}) +
        (SELECT COALESCE(SUM(octet_length(content)), 0) FROM solera_blobs WHERE repository = ${repository})
      AS DOUBLE PRECISION) AS bytes`.pipe(
      Effect.flatMap(asBytes),
      Effect.map(([row]) => row?.bytes ?? 0),
    ),
  ),
)

/**
 * Locks a SQLite file for the scope, or answers false when another process has it open. In WAL mode every connection
 * holds a shared lock, an idle one too. A file that is no database is in nobody's use.
 */
export const lockAlone = (filename: string): Effect.Effect<boolean, never, Scope> =>
  Effect.gen(function* () {
    const sql = yield* SqliteClient.make({ filename, disableWAL: true, busyTimeout: 200 })
    yield* sql`PRAGMA locking_mode = EXCLUSIVE`
    yield* sql`BEGIN EXCLUSIVE`
    return true
  }).pipe(
    Effect.provide(Reactivity.layer),
    Effect.catch((error) => Effect.succeed(!isSqlError(error) || error.reason._tag !== "LockTimeoutError")),
  )
