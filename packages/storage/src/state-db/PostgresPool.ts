import * as PgClient from "@effect/sql-pg/PgClient"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Result from "effect/Result"
import * as Reactivity from "effect/reactivity/Reactivity"
import * as Semaphore from "effect/Semaphore"
import type { SqlClient } from "effect/sql/SqlClient"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import { migrate, type Versioning } from "./Migration.ts"
import { tlsOf } from "./PostgresTls.ts"
import { type SqlWork, StateDb } from "./StateDb.ts"

const CONNECT_WAIT = "3 seconds"
const ANSWER_WAIT = "20 seconds"
/** After a server was out of reach, calls fail at once for this long, so that one turn waits for it only once. */
const REST_MILLISECONDS = 2000

const lock = (sql: SqlClient, name: string) => sql`SELECT 1 FROM pg_advisory_xact_lock(hashtextextended(${name}, 0))`

const versioning = (sql: SqlClient): Versioning => ({
  version: Effect.gen(function* () {
    // Not to_regclass, whose cache may not show what another session committed while this one waited for the lock.
    const tables =
      yield* sql`SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'solera_version'`
    return tables.length === 0 ? 0 : Number((yield* sql`SELECT MAX(version) FROM solera_version`.values)[0]?.[0])
  }),
  setVersion: (version) =>
    Effect.andThen(
      sql`CREATE TABLE IF NOT EXISTS solera_version (version INTEGER NOT NULL)`,
      sql`INSERT INTO solera_version VALUES (${version})`,
    ),
  lock: lock(sql, "solera migration"),
})

const isUnreachable = ({ reason }: SqlError): boolean =>
  /timed out/i.test(reason.message ?? "") ||
  reason.cause instanceof AggregateError ||
  (Predicate.hasProperty(reason.cause, "syscall") && /^(?:connect|getaddrinfo)$/.test(String(reason.cause.syscall)))

export interface Postgres {
  /** `postgres://user:password@host:port/database`, with TLS settings as libpq takes them, such as `?sslmode=verify-full`. */
  readonly url: string
  /** Keeps this repository's rows apart from those of others. Every checkout of it must give the same. */
  readonly repository: string
}

const make = Effect.fnUntraced(function* ({ url, repository }: Postgres) {
  const address = URL.parse(url)
  const malformed = new SoleraError({
    code: "setup",
    message: "The database URL is not a PostgreSQL address.",
    hint: "Set SOLERA_DATABASE_URL to postgres://USER:PASSWORD@HOST/DATABASE, with special characters percent-encoded.",
  })
  if (address === null || !/^postgres(?:ql)?:$/.test(address.protocol)) return yield* malformed
  const name = `PostgreSQL at ${address.host || "its socket"}`
  const decoded = yield* Effect.try({ try: () => decodeURIComponent(address.password), catch: () => malformed })
  const passwords = [address.password, decoded, address.searchParams.get("password") ?? ""].filter(Boolean)

  const causeOf = (error: unknown): string => {
    const reason = isSqlError(error) ? (error.reason.cause instanceof Error ? error.reason.cause : error) : error
    return reason instanceof Error && reason.message !== "" ? reason.message : "it does not answer"
  }
  const failure = (...errors: ReadonlyArray<unknown>): SoleraError => {
    if (errors[0] instanceof SoleraError) return errors[0]
    const cause = [...new Set(errors.map(causeOf))].join("; ")
    return new SoleraError({
      code: "storage",
      message: `${name} cannot be used: ${passwords.reduce((text, password) => text.replaceAll(password, "***"), cause)}.`,
      hint: /certificate/i.test(cause)
        ? "Name the file of the server's certificate authority with sslrootcert, and use the host that its certificate has."
        : "Check that the server is up and that SOLERA_DATABASE_URL is right, then try again.",
    })
  }

  const tls = yield* tlsOf(address, process.env)
  // A pool connects when it is first used.
  const pools = yield* Effect.forEach(tls.attempts, (ssl) =>
    PgClient.make({
      url: Redacted.make(url),
      ssl,
      // A pooler in transaction mode gives each transaction another connection, which lacks the named statements.
      prepare: false,
      applicationName: "solera",
      connectTimeout: CONNECT_WAIT,
      minConnections: 0,
      maxConnections: 10,
    }),
  ).pipe(Effect.mapError(() => malformed))
  const connecting = yield* Semaphore.make(1)
  let chosen: SqlClient | undefined
  let outage: { readonly error: SoleraError; readonly until: number } | undefined

  /** The first pool that the server lets in. One that is out of reach is not waited for twice. */
  const choose = Effect.gen(function* () {
    const refusals: Array<SqlError> = []
    for (const sql of pools) {
      const tried = yield* Effect.result(sql`SELECT 1`)
      if (Result.isSuccess(tried)) return sql
      if (refusals.length === 0 && isUnreachable(tried.failure)) return yield* tried.failure
      refusals.push(tried.failure)
    }
    const telling = refusals.filter((error) => !/does not support TLS/.test(causeOf(error)))
    return yield* failure(...(telling.length > 0 ? telling : refusals))
  })

  const connect = Effect.gen(function* () {
    if (outage !== undefined && performance.now() < outage.until) return yield* outage.error
    if (chosen !== undefined) return chosen
    const sql = yield* choose
    yield* migrate(sql, versioning(sql), name)
    chosen = sql
    return sql
  })

  const run = <A>(work: SqlWork<A>): Effect.Effect<A, SoleraError> =>
    Effect.suspend(() => (chosen ? connect : connecting.withPermit(connect))).pipe(
      Effect.flatMap(work),
      Effect.timeout(ANSWER_WAIT),
      Effect.catch(
        Effect.fnUntraced(function* (cause) {
          const error = failure(cause)
          if (cause._tag === "TimeoutError" || (isSqlError(cause) && cause.reason._tag === "ConnectionError")) {
            outage = { error, until: performance.now() + REST_MILLISECONDS }
          }
          // The server may come back with TLS turned on or off.
          if (isSqlError(cause) && /^(?:Connection|Authentication)Error$/.test(cause.reason._tag)) chosen = undefined
          return yield* error
        }),
      ),
      Effect.withTracerEnabled(false),
    )

  return StateDb.of({
    repository,
    read: run,
    write: (key, work) =>
      run((sql) => sql.withTransaction(Effect.andThen(lock(sql, JSON.stringify([repository, key])), work(sql)))),
    tls: tls.protection,
    damage: Effect.succeed([]),
  })
})

export const layerPool = (options: Postgres): Layer.Layer<StateDb, SoleraError> =>
  Layer.provide(Layer.effect(StateDb, make(options)), Reactivity.layer)
