import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { identity } from "effect/Function"
import * as Reactivity from "effect/reactivity/Reactivity"
import * as Scope from "effect/Scope"
import type { SqlClient } from "effect/sql/SqlClient"
import { migrate } from "./Migration.ts"

// SQLite's own wait for a lock stops the event loop, so it is kept short and the waiting is done between tries.
const BUSY_MILLISECONDS = 5

export interface Connection {
  readonly sql: SqlClient
  readonly close: Effect.Effect<void>
}

export const onDisk = <A>(action: () => A): Effect.Effect<A, unknown> => Effect.try({ try: action, catch: identity })

/** Few runs need these, so they load when one does. */
export const loadRepair = Effect.promise(async () => ({
  ...(await import("./Salvage.ts")),
  ...(await import("./CarryOver.ts")),
}))

/** Opens a state database and brings it up to date. If that or `prepare` fails, it is closed again. */
export const open = Effect.fnUntraced(function* (
  options: { readonly filename: string; readonly readonly?: boolean },
  prepare: (sql: SqlClient) => Effect.Effect<void, unknown> = () => Effect.void,
): Effect.fn.Return<Connection, unknown> {
  const scope = yield* Scope.make()
  const close = Scope.close(scope, Exit.void)
  return yield* Effect.gen(function* () {
    const sql = yield* SqliteClient.make({ ...options, busyTimeout: BUSY_MILLISECONDS })
    const version = Effect.map(sql`PRAGMA user_version`.values, (rows) => Number(rows[0]?.[0]))
    const setVersion = (to: number) => sql.unsafe(`PRAGMA user_version = ${to}`)
    yield* migrate(sql, { version, setVersion, lock: Effect.void }, options.filename)
    yield* prepare(sql)
    return { sql, close }
  }).pipe(
    Scope.provide(scope),
    Effect.provide(Reactivity.layer),
    Effect.onError(() => close),
  )
})
