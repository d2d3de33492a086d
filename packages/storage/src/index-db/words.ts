import type { SoleraError } from "@solera/core"
import type { IndexedText, Postings, WordIndex, Words } from "@solera/core/internal"
import { chunksOf, isArrayNonEmpty } from "effect/Array"
import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"

/** A span's row is `text id * SPANS + position`. Spans past this many in one text cannot be found by their words. */
const SPANS = 2 ** 16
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

/** `list` has each text's id, hash and number of spans, and `bytes` the lengths of all those spans. */
function unpackTexts(list: string, bytes: Uint8Array, into: Map<string, IndexedText>): void {
  const all = new Uint16Array(new Uint8Array(bytes).buffer)
  const fields = list.split(" ")
  for (let at = 0, from = 0; at < fields.length; at += 3) {
    const to = from + Number(fields[at + 2])
    const lengths = all.subarray(from, to)
    let length = 0
    for (; from < to; from++) length += all[from] ?? 0
    into.set(fields[at + 1] ?? "", { id: Number(fields[at]), lengths, length })
  }
}

/** Each token is a count and the rows that have the term so often, with commas between. */
function unpackPostings(tokens: string): Postings {
  const texts: Array<number> = []
  const spans: Array<number> = []
  const counts: Array<number> = []
  for (const token of tokens.split(" ")) {
    const [count = 0, ...rows]: ReadonlyArray<number> = JSON.parse(`[${token}]`)
    for (const row of rows) {
      texts.push(Math.floor(row / SPANS))
      spans.push(row % SPANS)
      counts.push(count)
    }
  }
  return { texts, spans, counts }
}

/** `run` gives a query the index database that is open at that moment. */
export function makeWordIndex(
  run: <A>(query: Effect.Effect<A, SqlError, SqlClient>) => Effect.Effect<A, SoleraError>,
): WordIndex {
  // Ids only rise within one database, so what was read stays true until the database is replaced.
  let read = { database: "", newest: 0, texts: new Map<string, IndexedText>() }

  const texts = Effect.gen(function* () {
    const sql = yield* SqlClient
    const database = (yield* sql<{ id: string }>`SELECT id FROM word_database`)[0]?.id ?? ""
    if (database !== read.database) read = { database, newest: 0, texts: new Map() }
    // One row crosses from SQLite several times quicker than thousands.
    const [added] = yield* sql<{ newest: number | null; list: string; bytes: Uint8Array | null }>`
      SELECT max(id) AS newest, group_concat(id || ' ' || hash || ' ' || (length(lengths) / 2), ' ') AS list,
        unhex(group_concat(hex(lengths), '')) AS bytes
      FROM word_texts WHERE id > ${read.newest}`
    if (!added?.newest) return read.texts
    read = { database, newest: added.newest, texts: new Map(read.texts) }
    unpackTexts(added.list, added.bytes ?? new Uint8Array(), read.texts)
    return read.texts
  })

  const postings = Effect.fnUntraced(function* (terms: ReadonlyArray<string>) {
    const sql = yield* SqlClient
    // One subquery for each term, since FTS5 yields its tokens in order and a join would sort them again.
    const rows = yield* sql<{ term: string; tokens: string | null }>`
      SELECT wanted.value AS term, (
        SELECT group_concat(token, ' ') FROM (
          SELECT substr(term, length(wanted.value) + 2) || ',' || group_concat(doc) AS token FROM word_postings
          WHERE term >= wanted.value || '.' AND term <= wanted.value || '/' GROUP BY term)) AS tokens
      FROM json_each(${JSON.stringify([...new Set(terms)])}) AS wanted`
    return new Map(rows.flatMap(({ term, tokens }) => (tokens === null ? [] : [[term, unpackPostings(tokens)]])))
  })

  const pairs = Effect.fnUntraced(function* (ids: ReadonlyArray<number>) {
    const sql = yield* SqlClient
    const rows = yield* sql<{ id: number; pairs: Uint8Array }>`
      SELECT id, pairs FROM word_pairs WHERE id IN (SELECT value FROM json_each(${JSON.stringify(ids)}))`
    return new Map(rows.map((row) => [row.id, new Uint32Array(new Uint8Array(row.pairs).buffer)]))
  })

  const recall = Effect.fnUntraced(function* (key: string) {
    const sql = yield* SqlClient
    const [memo] = yield* sql<{ value: string }>`SELECT value FROM word_memos WHERE key = ${key}`
    return memo?.value
  })

  return {
    texts: run(texts),
    postings: (terms) => run(postings(terms)),
    pairs: (ids) => run(pairs(ids)),
    recall: (key) => run(recall(key)),
    keep: (key, value) =>
      run(SqlClient.use((sql) => Effect.asVoid(sql`INSERT OR REPLACE INTO word_memos VALUES (${key}, ${value})`))),
  }
}
