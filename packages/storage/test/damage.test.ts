import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { Ledger, NoteStore } from "@solera/core"
import { LOST_REVISION } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { beforeAll, expect, onTestFinished, test } from "vitest"
import { folder } from "../../cli/test/harness.ts"
import { layerLedgerSql, layerNotesSql, StateDb } from "../src/internal.ts"
import { salvage } from "../src/state-db/Salvage.ts"
import { layerStateSqlite } from "../src/state-db/Sqlite.ts"

const PAGE = 4096
const layer = (at) => Layer.provideMerge(Layer.merge(layerLedgerSql, layerNotesSql), layerStateSqlite(at))
const using = (at, work) => Effect.runPromise(Effect.provide(work, layer(at)))
const nameOf = ({ id, revision }) => `${id} ${revision}`
const note = (id, revision, size = 300) => ({
  collection: "note",
  id,
  revision,
  createdAt: 1_800_000_000_000 + revision,
  body: JSON.stringify({ text: `é ${id} ${revision} `.padEnd(size, "x") }),
  keys: [`about-${id}`],
})
// Some are longer than a page.
const NOTES = [1, 2, 3].flatMap((revision) =>
  Array.from({ length: 24 }, (_, n) => note(`n${n}`, revision, n % 12 === 0 ? 9000 : 300)),
)
const stored = NOTES.map(({ keys: _keys, ...record }) => record)
const add = (...records) => NoteStore.use((store) => store.append(records))

const contents = Effect.gen(function* () {
  const [store, ledger] = [yield* NoteStore, yield* Ledger]
  const records = yield* store.everything
  const found = yield* store.find("note", [...new Set(NOTES.flatMap(({ keys }) => keys))])
  const turns = yield* ledger.turns("s", 0)
  yield* (yield* StateDb).files.verify
  return { records, found, turns, told: (yield* store.losses).join(), toldSessions: (yield* ledger.losses).join() }
})

let whole: Buffer
let ownerOf: Map<number, string>
beforeAll(async () => {
  const at = folder()
  const turn = (n) => ({ cursor: `c${n}`, sessionId: "s", createdAt: n, body: "t".repeat(900) })
  const addTurn = (n) => Ledger.use((ledger) => ledger.append(turn(n), new Map([[`k${n}`, "b".repeat(1500)]])))
  await using(at, Effect.all([add(...NOTES), ...Array.from({ length: 10 }, (_, n) => addTurn(n))]))
  const database = new DatabaseSync(join(at, "state.db"))
  ownerOf = new Map(
    database
      .prepare("SELECT pageno, name FROM dbstat")
      .all()
      .map((row) => [row.pageno, row.name]),
  )
  database.close()
  whole = readFileSync(join(at, "state.db"))
})

function withBytes(bytes, name = "state.db") {
  const at = folder()
  writeFileSync(join(at, name), bytes)
  return at
}
const damaged = (page, fill: number | string = 0) => Buffer.from(whole).fill(fill, (page - 1) * PAGE, page * PAGE)

test.each([
  ["zeroes", 0],
  ["garbage", "\r\u0005garbage\u00ff\n\u0002"],
])("with each page in turn full of %s, only what lay on it is lost, and that is named", async (_, fill) => {
  let mostLost = 0
  for (let page = 1; page <= whole.length / PAGE; page++) {
    const owner = ownerOf.get(page)
    const { records, found, turns, told, toldSessions } = await using(withBytes(damaged(page, fill)), contents)
    const kept = records.filter(({ body }) => body !== LOST_REVISION)
    expect(stored, `page ${page}`).toEqual(expect.arrayContaining(kept))
    const lost = stored.filter((one) => !kept.some((other) => nameOf(other) === nameOf(one)))
    if (owner !== "solera_records") expect(lost, `page ${page} of ${owner}`).toEqual([])
    for (const { id, revision } of lost) expect(told).toMatch(new RegExp(`note ${id} \\(revision [\\d, ]*${revision}`))
    if (lost.length === 0 && page > 1) expect(told).toBe("")
    for (const { id } of kept) expect(found.get(`about-${id}`)).toEqual([id])
    if (turns.length < 10) expect([turns, toldSessions]).toEqual([[], expect.stringContaining("Sessions start anew")])
    if (owner !== "solera_turns" && page > 1) expect(turns).toHaveLength(10)
    mostLost = Math.max(mostLost, lost.length)
  }
  expect(mostLost).toBeGreaterThan(0)
  expect(mostLost).toBeLessThanOrEqual(PAGE / 300)
})

test("a file that is cut short keeps the notes before the cut, and says that more may be lost", async () => {
  const { records, told } = await using(withBytes(whole.subarray(0, whole.length / 2 + 77)), contents)
  expect(records.length).toBeGreaterThan(10)
  expect(told).toMatch(/Lost: note/)
  expect((await using(withBytes(""), contents)).told).toContain("Some notes may be lost")
})

test("what only the log holds is carried over, up to its last whole transaction", async () => {
  const at = withBytes(whole)
  const copy = folder()
  const copyOpen = Effect.sync(() => {
    for (const name of ["state.db", "state.db-wal"]) copyFileSync(join(at, name), join(copy, name))
  })
  await using(at, Effect.all([add(note("logged", 1)), add(note("torn", 1)), copyOpen]))
  const ids = () => salvage(join(copy, "state.db")).histories.map(([{ id }]) => id)
  expect(ids()).toEqual(expect.arrayContaining(["logged", "torn"]))
  const log = readFileSync(join(copy, "state.db-wal"))
  writeFileSync(join(copy, "state.db-wal"), log.fill(7, log.length - 9))
  expect([ids().includes("logged"), ids().includes("torn")]).toEqual([true, false])
})

test("a repair that was cut short at any step is finished, and adds nothing twice", async () => {
  const aside = `state.db.damaged-${Date.now()}`
  const at = withBytes(whole, aside)
  for (let time = 0; time < 2; time++) {
    expect((await using(at, contents)).records).toHaveLength(stored.length)
    rmSync(join(at, `${aside}.json`))
  }
})

test("a file that release 0.1.0 set aside gives its notes back, beside those written since", async () => {
  const at = folder()
  await using(at, add({ ...note("n1", 1), body: '{"text":"written since"}' }))
  writeFileSync(join(at, "state.db.damaged-1"), damaged(2))
  const { records } = await using(at, contents)
  expect(records).toHaveLength(stored.length + 1)
  expect(records.filter(({ id }) => /^n1(-|$)/.test(id)).map(({ revision }) => revision)).toEqual([1, 1, 2, 3])
})

test("a process that has the old file open writes to the new one", async () => {
  const at = withBytes(damaged(2))
  const running = ManagedRuntime.make(layer(at))
  onTestFinished(() => running.dispose())
  await running.runPromise(add(note("before", 1)))
  await using(at, contents)
  expect(readdirSync(at).filter((name) => /damaged-\d+$/.test(name))).toHaveLength(1)
  await running.runPromise(add(note("after", 1)))
  expect((await using(at, contents)).records).toHaveLength(stored.length + 2)
})

test("the log of a database that was deleted does not get into the next", async () => {
  const at = withBytes(whole)
  const keepLog = Effect.sync(() => copyFileSync(join(at, "state.db-wal"), join(at, "kept")))
  await using(at, Effect.all([add(note("gone", 1)), keepLog]))
  rmSync(join(at, "state.db"))
  renameSync(join(at, "kept"), join(at, "state.db-wal"))
  expect(await using(at, contents)).toMatchObject({ records: [], toldSessions: "" })
  expect(existsSync(join(at, "state.db"))).toBe(true)
})
