import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import { MIGRATIONS } from "./migrations/index.ts"

/** How a kind of database keeps its version. */
export interface Versioning {
  readonly version: Effect.Effect<number, SqlError>
  readonly setVersion: (version: number) => Effect.Effect<unknown, SqlError>
  /** Keeps out other migrations until the transaction ends. */
  readonly lock: Effect.Effect<unknown, SqlError>
}

export const refuseLater = (name: string, version: number): SoleraError | undefined =>
  version <= MIGRATIONS.length
    ? undefined
    : new SoleraError({
        code: "setup",
        message: `${name} was written by a later release of Solera (version ${version}; this one reads up to ${MIGRATIONS.length}).`,
        hint: "Upgrade Solera. The data has not been touched.",
      })

/** Brings a database up to date in one transaction. One that is up to date is only read. */
export const migrate = Effect.fnUntraced(function* (
  sql: SqlClient,
  versioning: Versioning,
  name: string,
): Effect.fn.Return<void, SqlError | SoleraError> {
  const pending = Effect.flatMap(
    versioning.version,
    (version) => refuseLater(name, version) ?? Effect.succeed(MIGRATIONS.slice(version).flat()),
  )
  if ((yield* pending).length === 0) return
  yield* sql.withTransaction(
    Effect.gen(function* () {
      yield* versioning.lock
      for (const statement of yield* pending) yield* sql.unsafe(statement)
      yield* versioning.setVersion(MIGRATIONS.length)
    }),
  )
})
