import { randomUUID } from "node:crypto"
import { NoteStore } from "@solera/core"
import * as Effect from "effect/Effect"
import { describe, expect, test } from "vitest"
import { folder } from "../../cli/test/harness.ts"
import { NoteStores } from "../src/index.ts"
import { noteStoreSuite } from "../src/notes/Suite.ts"
import { POOLER, SERVER } from "./postgres.ts"

const passes = (fresh) => {
  for (const { name, run } of noteStoreSuite(fresh)) test(name, run)
}

describe("in memory", () => passes(() => NoteStores.layerMemory))
describe("on SQLite", () => passes(() => NoteStores.layerSqlite(folder())))
describe.skipIf(!POOLER)("behind PgBouncer", () =>
  passes(() => NoteStores.layerPostgres({ url: POOLER, repository: randomUUID() })),
)

describe.skipIf(!SERVER)("on PostgreSQL", () => {
  const fresh = () => NoteStores.layerPostgres({ url: SERVER, repository: randomUUID() })
  passes(fresh)

  test("repositories stay apart", async () => {
    const record = { collection: "note", id: "a", revision: 1, createdAt: 1, body: "{}", keys: ["k"] }
    const work = (store) => Effect.all([store.ids("note"), store.find("note", ["k"]), store.append([record])])
    for (const layer of [fresh(), fresh()])
      expect(await Effect.runPromise(Effect.provide(NoteStore.use(work), layer))).toEqual([[], new Map(), true])
  })
})
