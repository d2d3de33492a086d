import type { Words } from "@solera/core/internal"
import { chunksOf, isArrayNonEmpty } from "effect/Array"
import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"

/** A span's row is `text id * SPANS + position`. Spans past this many in one text cannot be found by their words. */
export const SPANS = 2 ** 16
const ROWS_PER_STATEMENT = 1000

// FTS5's own ranking would count the texts of other branches, so it serves as an inverted index only. With the count
// written into each token it needs no positions, and reading a term costs one row for each span that has it.
export const createWordTables = Effect.gen(function* () {
  const sql = yield* SqlClient
  yield* sql`CREATE TABLE word_texts (id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE, lengths BLOB NOT NULL)`
  yield* sql`CREATE VIRTUAL TABLE words USING fts5(
    terms, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '.=@+'")`
  yield* sql`INSERT INTO words (words, rank) VALUES ('hashsize', 16777216)`
  yield* sql`CREATE VIRTUAL TABLE word_postings USING fts5vocab(words, instance)`
  yield* sql`CREATE TABLE word_pairs (id INTEGER PRIMARY KEY, pairs BLOB NOT NULL)`
  yield* sql`CREATE TABLE word_database AS SELECT hex(randomblob(8)) AS id`
  yield* sql`CREATE TABLE word_memos (key TEXT PRIMARY KEY, value TEXT NOT NULL)`
})

/** Memos hold words of masked text, so they must go when the masking changes. */
export const forgetMemos = SqlClient.use((sql) => Effect.asVoid(sql`DELETE FROM word_memos`))

const bytesOf = (numbers: ArrayBufferView): Uint8Array =>
  new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength)

const packLengths = (lengths: ReadonlyArray<number>): Uint8Array =>
  bytesOf(Uint16Array.from(lengths, (length) => Math.min(length, 0xffff)))

/** Call it inside a transaction, with many texts at once. A hash that is already stored is skipped. */
export const writeWords = Effect.fnUntraced(function* (
  texts: ReadonlyArray<{ readonly hash: string; readonly words: Words }>,
) {
  const sql = yield* SqlClient
  const byHash = new Map(texts.map((text) => [text.hash, text.words]))
  const fresh = [...byHash].map(([hash, words]) => ({ hash, lengths: packLengths(words.lengths) }))
  const rows: Array<{ rowid: number; terms: string }> = []
  for (const batch of chunksOf(fresh, ROWS_PER_STATEMENT)) {
    const added = yield* sql<{ id: number; hash: string }>`
      INSERT OR IGNORE INTO word_texts ${sql.insert(batch)} RETURNING id, hash`
    const pairs = added.map(({ id, hash }) => ({ id, pairs: bytesOf(byHash.get(hash)?.pairs ?? new Uint32Array()) }))
    if (isArrayNonEmpty(pairs)) yield* sql`INSERT INTO word_pairs ${sql.insert(pairs)}`
    for (const { id, hash } of added)
      for (const [span, terms] of (byHash.get(hash)?.spans.slice(0, SPANS) ?? []).entries())
        if (terms !== "") rows.push({ rowid: id * SPANS + span, terms })
  }
  // FTS5 writes a new segment for each statement and whenever a row id falls, so one ordered statement is quickest.
  rows.sort((a, b) => a.rowid - b.rowid)
  const json = `{${rows.map((row) => `"r${row.rowid}":${JSON.stringify(row.terms)}`).join()}}`
  yield* sql`INSERT INTO words (rowid, terms) SELECT CAST(substr(key, 2) AS INTEGER), value FROM json_each(${json})`
})

/** Call it inside a transaction. */
export const deleteWords = Effect.fnUntraced(function* (hashes: ReadonlyArray<string>) {
  const sql = yield* SqlClient
  const gone = yield* sql<{ id: number }>`
    DELETE FROM word_texts WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)})) RETURNING id`
  const ids = JSON.stringify(gone.map((text) => text.id))
  yield* sql`DELETE FROM word_pairs WHERE id IN (SELECT value FROM json_each(${ids}))`
  // A number is bound as a float, and FTS5 scans past any bound that is not an integer. JSON keeps integers.
  const ranges = JSON.stringify(gone.map(({ id }) => [id * SPANS, (id + 1) * SPANS - 1]))
  yield* sql`DELETE FROM words WHERE rowid IN (
    SELECT words.rowid FROM json_each(${ranges}) AS range
    CROSS JOIN words ON words.rowid BETWEEN range.value ->> 0 AND range.value ->> 1)`
})
