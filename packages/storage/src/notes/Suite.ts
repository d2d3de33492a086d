import assert from "node:assert/strict"
import { type NewRecord, NoteStore, type StoredRecord } from "@solera/core"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type { Check } from "../Check.ts"

type Service = NoteStore["Service"]

const NOW = Date.UTC(2030, 0, 1) + 123

const note = (id: string, revision = 1, more: Partial<NewRecord> = {}): NewRecord => ({
  collection: "note",
  id,
  revision,
  createdAt: NOW + revision,
  body: `{"of":"${id} ${revision}"}`,
  keys: [],
  ...more,
})
const names = (records: ReadonlyArray<StoredRecord>) => records.map(({ id, revision }) => `${id} ${revision}`)
const found = (store: Service, ...keys: ReadonlyArray<string>) =>
  Effect.map(store.find("note", keys), (all) =>
    Object.fromEntries(Array.from(all, ([key, ids]) => [key, ids.toSorted()])),
  )

const CHECKS: Record<string, (store: Service) => Effect.Effect<void, unknown>> = {
  "an empty store has nothing": Effect.fnUntraced(function* (store) {
    assert.equal(yield* store.append([]), true)
    const lists = [store.latest("note", ["a"]), store.latest("note", []), store.history("note", "a"), store.ids("note")]
    for (const list of [...lists, store.everything, store.sizes, store.losses]) assert.deepEqual(yield* list, [])
    assert.deepEqual([yield* found(store), yield* found(store, "key")], [{}, {}])
  }),

  "a record comes back as it was stored": Effect.fnUntraced(function* (store) {
    const body = JSON.stringify({ text: `nul \0, it's "é" 😀 ${"x".repeat(200_000)}` })
    const { keys, ...record } = note("笔记/é_%'", 1, { body, keys: ["'%_", "部署"] })
    yield* store.append([{ ...record, keys }])
    for (const list of [store.latest("note", [record.id]), store.history("note", record.id), store.everything])
      assert.deepEqual(
        (yield* list).map((one) => ({ ...one })),
        [record],
      )
    assert.deepEqual(yield* found(store, "部署", "'%_", "'"), { 部署: [record.id], "'%_": [record.id] })
    const sizes = (yield* store.sizes).map((size) => ({ ...size }))
    assert.deepEqual(sizes, [
      { collection: "note", ids: 1, revisions: 1, bytes: new TextEncoder().encode(body).length },
    ])
  }),

  "revisions follow each other, and none is replaced": Effect.fnUntraced(function* (store) {
    assert.equal(yield* store.append([note("a"), note("a", 2)]), true)
    for (const refused of [[note("a")], [note("a", 2)], [note("a", 4)], [note("b", 2)], [note("a", 3), note("a", 3)]])
      assert.equal(yield* store.append(refused), false)
    assert.equal(yield* store.append([note("a", 3)]), true)
    assert.deepEqual(names(yield* store.history("note", "a")), ["a 1", "a 2", "a 3"])
    assert.deepEqual(names(yield* store.everything), ["a 1", "a 2", "a 3"])
    assert.deepEqual(names(yield* store.latest("note", ["a", "A", "a"])), ["a 3"])
  }),

  "a list with one refused record stores nothing": Effect.fnUntraced(function* (store) {
    yield* store.append([note("a", 1, { keys: ["old"] })])
    assert.equal(yield* store.append([note("b"), note("a", 2, { keys: ["new"] }), note("c", 2)]), false)
    assert.deepEqual(names(yield* store.everything), ["a 1"])
    assert.deepEqual(yield* found(store, "old", "new"), { old: ["a"] })
  }),

  "of writers at once, one gets each revision": Effect.fnUntraced(function* (store) {
    const writers = Array.from({ length: 12 }, (_, n) => store.append([note(`own${n}`), note("shared")]))
    const outcomes = yield* Effect.all(writers, { concurrency: "unbounded" })
    assert.equal(outcomes.filter(Boolean).length, 1)
    assert.deepEqual((yield* store.ids("note")).toSorted(), [`own${outcomes.indexOf(true)}`, "shared"])
  }),

  "only the last revision's keys find a record": Effect.fnUntraced(function* (store) {
    yield* store.append([note("a", 1, { keys: ["x", "y"] }), note("b", 1, { keys: ["y"] })])
    yield* store.append([note("a", 2, { keys: ["w"] }), note("a", 3, { keys: ["y", "z"] })])
    assert.deepEqual(yield* found(store, "w", "x", "y", "z", "Z"), { y: ["a", "b"], z: ["a"] })
  }),

  "collections are apart, and ids come latest first": Effect.fnUntraced(function* (store) {
    const run = note("a", 1, { collection: "run", keys: ["x"] })
    yield* store.append([note("a"), note("c", 1, { createdAt: NOW + 5 }), note("b", 1, { createdAt: NOW + 3 }), run])
    yield* store.append([note("a", 2, { createdAt: NOW + 4 })])
    assert.deepEqual([yield* store.ids("note"), yield* store.ids("run")], [["c", "a", "b"], ["a"]])
    assert.deepEqual(yield* store.ids("note", 2), ["c", "a"])
    assert.deepEqual([names(yield* store.latest("run", ["a"])), yield* found(store, "x")], [["a 1"], {}])
  }),

  "records and keys come in any number": Effect.fnUntraced(function* (store) {
    const ids = Array.from({ length: 1200 }, (_, at) => `n${at}`)
    yield* store.append([...ids.map((id) => note(id, 1, { keys: ["all"] })), note("wide", 1, { keys: ids })])
    assert.equal((yield* store.latest("note", ids)).length, 1200)
    assert.equal((yield* found(store, "all")).all?.length, 1200)
    assert.equal((yield* store.find("note", ids)).size, 1200)
    yield* store.append([note("wide", 2)])
    assert.equal((yield* store.find("note", ids)).size, 0)
  }),
}

/** What every note store must pass, for any test runner. `fresh` gives an empty store for each check. */
export const noteStoreSuite = (fresh: () => Layer.Layer<NoteStore, unknown>): ReadonlyArray<Check> =>
  Object.entries(CHECKS).map(([name, check]) => ({
    name,
    run: () => Effect.runPromise(Effect.provide(NoteStore.use(check), fresh())),
  }))
