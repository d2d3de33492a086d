import { randomUUID } from "node:crypto"
import { Ledger } from "@solera/core"
import * as Effect from "effect/Effect"
import { describe, expect, test } from "vitest"
import { folder } from "../../cli/test/harness.ts"
import { Ledgers } from "../src/index.ts"
import { ledgerSuite } from "../src/testing.ts"
import { database, POOLER, SERVER } from "./postgres.ts"

const passes = (fresh) => {
  for (const { name, run } of ledgerSuite(fresh)) test(name, run)
}

describe("in memory", () => passes(() => Ledgers.layerMemory))
describe("on SQLite", () => passes(() => Ledgers.layerSqlite(folder())))
describe.skipIf(!POOLER)("behind PgBouncer", () =>
  passes(() => Ledgers.layerPostgres({ url: POOLER, repository: randomUUID() })),
)

describe.skipIf(!SERVER)("on PostgreSQL", () => {
  passes(() => Ledgers.layerPostgres({ url: SERVER, repository: randomUUID() }))

  test("eight machines that start at once migrate it once, and repositories stay apart", async () => {
    const url = await database()
    const using = (repository, work) =>
      Effect.runPromise(Effect.provide(Ledger.use(work), Ledgers.layerPostgres({ url, repository })))
    const turn = (n) => ({ cursor: `c${n}`, sessionId: "s", createdAt: n, body: "" })
    await Promise.all(
      Array.from({ length: 8 }, (_, n) => using("a", (ledger) => ledger.append(turn(n), new Map([["k", "text"]])))),
    )
    const contents = (ledger) => Effect.all([ledger.sessions, ledger.blobs(["k"])])
    expect(await using("a", contents)).toEqual([[{ sessionId: "s", turns: 8, updatedAt: 7 }], new Map([["k", "text"]])])
    expect(await using("b", contents)).toEqual([[], new Map()])
  })
})
