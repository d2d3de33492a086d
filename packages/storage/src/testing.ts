import assert from "node:assert/strict"
import { Ledger } from "@solera/core"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type { Check } from "./Check.ts"

export type { Check } from "./Check.ts"
export { noteStoreSuite } from "./notes/Suite.ts"

type Service = Ledger["Service"]

const DAY = 86_400_000
const NOW = Date.UTC(2030, 0, 1) + 123

const add = (ledger: Service, cursor: string, sessionId = "s", createdAt = NOW, blobs: Record<string, string> = {}) =>
  ledger.append({ cursor, sessionId, createdAt, body: `body of ${cursor}` }, new Map(Object.entries(blobs)))
const cursors = (ledger: Service, sessionId: string, after = 0) =>
  Effect.map(ledger.turns(sessionId, after), (turns) => turns.map(({ cursor }) => cursor))

const CHECKS: Record<string, (ledger: Service) => Effect.Effect<void, unknown>> = {
  "an empty ledger has nothing": Effect.fnUntraced(function* (ledger) {
    yield* ledger.confirm("unknown")
    assert.equal(yield* ledger.turn("unknown"), undefined)
    assert.equal(yield* ledger.newest("s"), undefined)
    assert.deepEqual([yield* ledger.turns("s", 0), yield* ledger.sessions, yield* ledger.losses], [[], [], []])
    assert.equal((yield* ledger.blobs([])).size + (yield* ledger.blobs(["unknown"])).size, 0)
  }),

  "a turn comes back as it was stored": Effect.fnUntraced(function* (ledger) {
    const turn = { cursor: "a", sessionId: `it's "é" 会话 %_`, createdAt: NOW, body: '{"text":"😀\\u0000"}' }
    yield* ledger.append(turn, new Map())
    assert.deepEqual({ ...(yield* ledger.turn("a")) }, { ...turn, sequence: 1 })
  }),

  "each session counts its own turns from 1": Effect.fnUntraced(function* (ledger) {
    yield* Effect.all([add(ledger, "a"), add(ledger, "x", "S"), add(ledger, "b"), add(ledger, "c")])
    assert.deepEqual(yield* cursors(ledger, "s"), ["a", "b", "c"])
    assert.deepEqual(yield* cursors(ledger, "s", 2), ["c"])
    assert.equal((yield* ledger.turn("x"))?.sequence, 1)
  }),

  "turns appended at once take every number once": Effect.fnUntraced(function* (ledger) {
    const numbers = Array.from({ length: 24 }, (_, at) => at + 1)
    yield* Effect.forEach(numbers, (n) => add(ledger, `c${n}`, "s", NOW, { shared: "text" }), { concurrency: 12 })
    assert.deepEqual(
      (yield* ledger.turns("s", 0)).map(({ sequence }) => sequence),
      numbers,
    )
  }),

  "the newest turn is the last of those confirmed": Effect.fnUntraced(function* (ledger) {
    yield* Effect.all([add(ledger, "a"), add(ledger, "b"), add(ledger, "c")])
    assert.equal(yield* ledger.newest("s"), undefined)
    yield* Effect.all([ledger.confirm("b"), ledger.confirm("a")])
    assert.equal((yield* ledger.newest("s"))?.cursor, "b")
  }),

  "sessions are listed latest first": Effect.fnUntraced(function* (ledger) {
    yield* Effect.all([
      add(ledger, "a", "early", NOW),
      add(ledger, "b", "late", NOW + 1),
      add(ledger, "c", "late", NOW + 2),
    ])
    assert.deepEqual(
      (yield* ledger.sessions).map((session) => ({ ...session })),
      [
        { sessionId: "late", turns: 2, updatedAt: NOW + 2 },
        { sessionId: "early", turns: 1, updatedAt: NOW },
      ],
    )
  }),

  "blobs keep any text, in any number": Effect.fnUntraced(function* (ledger) {
    const many = Object.fromEntries(Array.from({ length: 1200 }, (_, at) => [`k${at}`, `text ${at}`]))
    const blobs = { ...many, empty: "", odd: "nul \0, CRLF \r\n, 😀", large: "x".repeat(1_000_000) }
    yield* Effect.all([add(ledger, "a", "s", NOW, blobs), add(ledger, "b", "s", NOW, { odd: blobs.odd })])
    assert.deepEqual(Object.fromEntries(yield* ledger.blobs([...Object.keys(blobs), "unknown"])), blobs)
  }),

  "pruning spares what is recent or in use, and a session's newest turn": Effect.fnUntraced(function* (ledger) {
    yield* add(ledger, "gone", "dead", NOW - 100 * DAY)
    yield* add(ledger, "old", "idle", NOW - 20 * DAY, { unused: "1", reused: "2" })
    yield* add(ledger, "last", "idle", NOW - 20 * DAY)
    yield* add(ledger, "recent", "live", NOW, { reused: "2" })
    yield* Effect.forEach(["gone", "old", "last"], ledger.confirm)
    yield* ledger.prune({ turnsBefore: NOW - 8 * DAY, sessionsBefore: NOW - 90 * DAY })
    const left = yield* Effect.forEach(["dead", "idle", "live"], (id) => cursors(ledger, id))
    assert.deepEqual(left, [[], ["last"], ["recent"]])
    assert.deepEqual([...(yield* ledger.blobs(["unused", "reused"])).keys()], ["reused"])
    yield* add(ledger, "next", "idle")
    assert.equal((yield* ledger.turn("next"))?.sequence, 3)
  }),
}

/** What every ledger must pass, for any test runner. `fresh` gives an empty ledger for each check. */
export const ledgerSuite = (fresh: () => Layer.Layer<Ledger, unknown>): ReadonlyArray<Check> =>
  Object.entries(CHECKS).map(([name, check]) => ({
    name,
    run: () => Effect.runPromise(Effect.provide(Ledger.use(check), fresh())),
  }))
