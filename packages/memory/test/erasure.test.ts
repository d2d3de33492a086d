import { copyFileSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { afterEach, describe, expect, test, vi } from "vitest"
import { declaration, edit, env, json, repo, run, write } from "../../cli/test/harness.ts"
import { Erasing, Inventory } from "../../node/src/internal.ts"
import { StateDb } from "../../storage/src/internal.ts"
import { database, SERVER } from "../../storage/test/postgres.ts"
import { open } from "./project.ts"

const FILES = {
  "src/basket.ts": declaration("weighBasket"),
  "src/old.ts": "export const oldRate = 'quokka'\n",
  ".gitignore": "secrets.env\n",
}
const LONG = Array.from({ length: 30 }, (_, n) => `Line ${n} on how weighBasket works.`).join("\n")
const TABLES = ["solera_records", "solera_record_keys", "solera_turns", "solera_blobs"]

afterEach(() => vi.unstubAllEnvs())

/** Every row, and every byte of the state's files. */
async function allOf({ root, run }) {
  const rows = await run(
    StateDb.use(({ read }) => read((sql) => Effect.all(TABLES.map((name) => sql`SELECT * FROM ${sql(name)}`)))),
  )
  const folder = join(root, ".git/solera")
  const files = process.env.SOLERA_DATABASE_URL ? [] : readdirSync(folder)
  return JSON.stringify(rows) + files.map((name) => readFileSync(join(folder, name), "latin1")).join()
}

describe.each(["SQLite", ...(SERVER ? ["PostgreSQL"] : [])])("on %s", (kind) => {
  async function project(files = FILES) {
    if (kind === "PostgreSQL") vi.stubEnv("SOLERA_DATABASE_URL", await database())
    return open(repo(files))
  }

  test("an erased note leaves no byte, other notes stay whole, and its holder is told to drop it", async () => {
    const it = await project()
    const anchors = ["src/basket.ts#weighBasket"]
    await it.remember({ id: "n", text: "oldRate is wrong", anchors: ["src/old.ts"], operationId: "once" })
    await it.remember({
      id: "n",
      text: `${LONG}\nzebrafinch`,
      anchors,
      properties: { who: "pangolin" },
      expectedRevision: 1,
    })
    await it.remember({ id: "other", text: "Baskets are in grams", anchors })
    await it.change("other", "link", { target: "n" })
    await it.compile("weighBasket", { sessionId: "s" })
    await it.remember({ id: "n", text: `${LONG}\nwallaby`, expectedRevision: 2 })
    const { items } = (await it.compile("weighBasket", { sessionId: "s" })).pack
    const held = items.find(({ symbol }) => symbol === "n")
    expect(held).toMatchObject({ state: "CHANGED", text: expect.stringContaining("wallaby") })
    const words = /zebrafinch|wallaby|pangolin|quokka|Line 7 on/

    const outcome = { id: "n", revisions: 3, excerpts: 1, linkedFrom: ["other"] }
    const preview = await it.run(Erasing.erase("n", false))
    expect(preview).toMatchObject({ ...outcome, applied: false })
    expect((await it.show("n")).text).toContain("wallaby")
    expect(await it.run(Erasing.erase("n", true))).toEqual({ ...preview, applied: true })
    expect((await allOf(it)).match(words)).toBeNull()

    const after = (await it.compile("weighBasket", { sessionId: "s" })).pack.items
    expect(after.find(({ id }) => id === held.id)).toMatchObject({ state: "INVALIDATE_PREVIOUS" })
    expect(after.find(({ kind }) => kind === "source").state).toBe("OMIT_UNCHANGED")
    await expect(it.run(Erasing.erase("n", true))).rejects.toThrow("There is no note n")
    edit(it.root, "src/basket.ts", "row 3", "row three")
    expect((await it.show("other")).anchors[0].change).toContain("row three")
    expect(await it.remember({ id: "n", text: "Anew", operationId: "once" })).toMatchObject({ revision: 1 })
  })

  test("compact masks a secret that became known later, wherever it was stored", async () => {
    const secret = "plum-walrus-tango"
    const it = await project({ ...FILES, "src/basket.ts": FILES["src/basket.ts"].replace("row 3", secret) })
    await it.remember({ id: "n", text: `Baskets log in with ${secret}`, anchors: ["src/basket.ts#weighBasket"] })
    await it.remember({ id: secret, text: "weighBasket is slow" })
    await it.change("n", "link", { target: secret })
    await it.compile(`weighBasket and ${secret}`, { sessionId: "s" })
    write(it.root, { "secrets.env": `PASSWORD=${secret}\n` })
    const before = await it.recall({ query: "baskets" })

    const { masked } = await it.run(Inventory.compact(false))
    expect(masked).toMatchObject({ records: 4, notes: ["n", expect.stringMatching(/^masked-/)] })
    expect(await allOf(it)).toContain(secret)
    expect((await it.run(Inventory.compact(true))).masked).toEqual(masked)
    expect((await allOf(it)).match(/.{0,80}(walrus|tango)/)?.[0]).toBeUndefined()
    expect(await it.recall({ query: "baskets" })).toEqual(before)
    expect((await it.run(Inventory.compact(false))).masked).toEqual({ records: 0, notes: [], turnParts: 0, files: [] })
    expect((await it.compile("weighBasket", { sessionId: "s" })).text).toContain("[masked:")
  })
})

test("the command previews without --confirm, and with it also deletes a damaged copy", () => {
  const root = repo(FILES)
  const state = join(root, ".git/solera")
  json(root, ["remember", "zebrafinch", "--id", "n"])
  copyFileSync(join(state, "state.db"), join(state, "state.db.damaged-1"))
  expect(run(root, ["note", "erase", "n"], { env }).stdout).toMatch(
    /Would erase note n[\s\S]*damaged-1[\s\S]*--confirm/,
  )
  expect(json(root, ["note", "erase", "n", "--confirm"])).toMatchObject({ applied: true, revisions: 1 })
  for (const name of readdirSync(state)) expect(readFileSync(join(state, name), "latin1")).not.toContain("zebrafinch")
})
