import { randomUUID } from "node:crypto"
import * as PgClient from "@effect/sql-pg/PgClient"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { onTestFinished } from "vitest"

/** A server on which tests may create databases. Without one, they are skipped. */
export const SERVER = process.env.SOLERA_TEST_DATABASE_URL
/** PgBouncer in transaction mode in front of it, without TLS. */
export const POOLER = process.env.SOLERA_TEST_POOLER_URL

const run = (statement) =>
  Effect.runPromise(
    Effect.provide(
      PgClient.PgClient.use((sql) => sql.unsafe(statement)),
      PgClient.layer({ url: Redacted.make(SERVER) }),
    ),
  )

/** The URL of an empty database, which is dropped when the test ends. */
export async function database() {
  const name = `solera_${randomUUID().replaceAll("-", "")}`
  await run(`CREATE DATABASE ${name}`)
  onTestFinished(() => run(`DROP DATABASE ${name} WITH (FORCE)`))
  return Object.assign(new URL(SERVER), { pathname: name }).href
}
