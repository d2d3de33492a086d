import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"
import { expect, test } from "vitest"
import { PostingsCache } from "../src/index-db/PostingsCache.ts"
import { makeWordIndex } from "../src/index-db/word-index.ts"
import { createWordTables, deleteWords, writeWords } from "../src/index-db/words.ts"

const inDatabase = (body) =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    yield* createWordTables
    const cache = new PostingsCache()
    yield* Effect.gen(() => body(makeWordIndex(Effect.provideService(SqlClient, sql), cache), cache))
  }).pipe(Effect.provide(SqliteClient.layer({ filename: ":memory:" })), Effect.runPromise)

const basket = {
  hash: "a",
  words: {
    spans: ["basket.2 baskets.1", "", "basket.11 部署.1"],
    lengths: [3, 0, 12],
    pairs: Uint32Array.of(7, 0, 0, 9, 0),
  },
}
const parcel = { hash: "b", words: { spans: ["basket.2 =parcel.1"], lengths: [2], pairs: new Uint32Array() } }

test("a term is found with its count in each span", () =>
  inDatabase(function* (index) {
    yield* writeWords([basket, parcel, basket])
    yield* writeWords([parcel])
    const found = yield* index.postings(["basket", "部署", "=parcel", "absent", 'bad"*'])
    expect(Object.fromEntries(found)).toEqual({
      basket: { texts: [1, 1, 2], spans: [2, 0, 0], counts: [11, 2, 2] },
      部署: { texts: [1], spans: [2], counts: [1] },
      "=parcel": { texts: [2], spans: [0], counts: [1] },
    })
    expect((yield* index.texts).get("a")).toEqual({ id: 1, lengths: Uint16Array.of(3, 0, 12), length: 15 })
    expect(yield* index.pairs([1, 5])).toEqual(new Map([[1, basket.words.pairs]]))
  }))

test("a text that is deleted and stored again is found once, under a new id", () =>
  inDatabase(function* (index) {
    yield* writeWords([parcel, basket])
    yield* index.texts
    yield* deleteWords(["a"])
    expect((yield* index.postings(["basket"])).get("basket").texts).toEqual([1])
    yield* writeWords([basket])
    expect((yield* index.postings(["部署"])).get("部署").texts).toEqual([(yield* index.texts).get("a").id])
  }))

test.each(["this process", "another process"])("a term that was looked up is found in a text that %s adds", (writer) =>
  inDatabase(function* (index, cache) {
    yield* writeWords([basket])
    const before = yield* index.postings(["basket", "=parcel"])
    if (writer === "this process") cache.expect([parcel])
    yield* writeWords([parcel])
    yield* index.texts
    expect(cache.get("basket") !== undefined).toBe(writer === "this process")
    for (let again = 0; again < 2; again++)
      expect(Object.fromEntries(yield* index.postings(["basket", "=parcel"]))).toEqual({
        basket: { texts: [1, 1, 2], spans: [2, 0, 0], counts: [11, 2, 2] },
        "=parcel": { texts: [2], spans: [0], counts: [1] },
      })
    expect(Object.fromEntries(before)).toEqual({ basket: { texts: [1, 1], spans: [2, 0], counts: [11, 2] } })
  }),
)
