// Each case is put to psql too, so that what is expected here is what libpq does.
import { spawnSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { afterEach, describe, expect, test, vi } from "vitest"
import { folder, write } from "../../cli/test/harness.ts"
import { layerStatePostgres, StateDb } from "../src/internal.ts"
import { POOLER, SERVER } from "./postgres.ts"

const { SOLERA_TEST_CERTIFICATES: CERTIFICATES = "", SOLERA_TEST_PSQL: PSQL = "" } = process.env
const [OURS, OTHER] = [join(CERTIFICATES, "server.crt"), join(CERTIFICATES, "stranger.crt")]
const CLIENT = `sslcert=${join(CERTIFICATES, "client.crt")}&sslkey=${join(CERTIFICATES, "client.key")}`
const QUERY = "SELECT CASE WHEN ssl THEN 'encrypted' ELSE 'plain' END FROM pg_stat_ssl WHERE pid = pg_backend_pid()"

afterEach(() => vi.unstubAllEnvs())

const urlOf = (username, search, hostname = "127.0.0.1") =>
  Object.assign(new URL(SERVER), { username, search, hostname }).href

function atHome(files = {}) {
  const home = folder()
  write(home, files)
  vi.stubEnv("HOME", home)
}

const solera = (url) =>
  StateDb.use(({ read }) => read((sql) => sql.unsafe(QUERY).values)).pipe(
    Effect.provide(layerStatePostgres({ url, repository: "r" })),
    Effect.match({ onSuccess: ([[answer]]) => answer, onFailure: ({ message }) => message }),
    Effect.runPromise,
  )

async function expectBoth(url, expected) {
  const psql = spawnSync(PSQL, ["-XAtwc", QUERY, url], { encoding: "utf8" })
  expect(psql.stdout.trim(), psql.stderr).toBe(expected instanceof RegExp ? "" : expected)
  expect(await solera(url)).toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected)
}

describe.skipIf(!CERTIFICATES)("against a self-signed certificate", () => {
  test.each([
    ["tls_only", "", "encrypted"],
    ["tls_only", "sslmode=allow", "encrypted"],
    ["tls_only", "sslmode=prefer", "encrypted"],
    ["tls_only", "sslmode=require", "encrypted"],
    ["tls_only", "ssl=true", "encrypted"],
    ["tls_only", `sslmode=verify-ca&sslrootcert=${OURS}`, "encrypted"],
    ["tls_only", `sslmode=verify-full&sslrootcert=${OURS}`, "encrypted"],
    ["tls_only", "sslmode=disable", /no encryption/],
    ["tls_only", "sslmode=verify-full", /self-signed/],
    ["tls_only", `sslmode=verify-full&sslrootcert=${OTHER}`, /certificate/],
    ["tls_only", `sslmode=require&sslrootcert=${OTHER}`, /certificate/],
    ["tls_only", "sslmode=verify-full&sslrootcert=/no/such.crt", /no\/such\.crt does not exist/],
    ["tls_only", "sslmode=require&sslrootcert=/no/such.crt", "encrypted"],
    ["tls_only", "sslmode=required", /sslmode is none of/],
    ["solera", "", "encrypted"],
    ["solera", "sslmode=allow", "plain"],
    ["solera", `sslrootcert=${OTHER}`, "plain"],
    ["plain_only", "", "plain"],
    ["plain_only", "sslmode=require", /SSL encryption/],
    ["by_certificate", `sslmode=require&${CLIENT}`, "encrypted"],
    ["by_certificate", "sslmode=require", /client certificate/],
  ])("%s with %s", async (role, query, expected) => {
    atHome()
    await expectBoth(urlOf(role, query), expected)
  })

  test("only verify-full checks the host's name", async () => {
    atHome()
    await expectBoth(urlOf("solera", `sslmode=verify-ca&sslrootcert=${OURS}`, "localhost"), "encrypted")
    await expectBoth(urlOf("solera", `sslmode=verify-full&sslrootcert=${OURS}`, "localhost"), /not for localhost/)
  })

  test("libpq's variables and its root file count, and the URL goes first", async () => {
    atHome({ ".postgresql/root.crt": readFileSync(OURS) })
    vi.stubEnv("PGSSLMODE", "verify-full")
    await expectBoth(urlOf("solera", ""), "encrypted")
    vi.stubEnv("PGSSLROOTCERT", OTHER)
    await expectBoth(urlOf("solera", ""), /certificate/)
    await expectBoth(urlOf("solera", "sslmode=disable"), "plain")
  })

  test.skipIf(!POOLER)("a server without TLS is refused where TLS is required", async () => {
    atHome()
    await expectBoth(`${POOLER}?sslmode=require`, /does not support TLS/)
  })
})
