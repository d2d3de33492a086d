import type { SoleraError } from "@solera/core"
import type { IndexedText, Postings, WordIndex } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import type { PostingsCache } from "./PostingsCache.ts"
import { SPANS } from "./words.ts"

/** `list` has each text's id, hash and number of spans, and `bytes` the lengths of all those spans. */
function unpackTexts(list: string, bytes: Uint8Array): Array<[hash: string, IndexedText]> {
  const texts: Array<[string, IndexedText]> = []
  const all = new Uint16Array(new Uint8Array(bytes).buffer)
  const fields = list.split(" ")
  for (let at = 0, from = 0; at < fields.length; at += 3) {
    const to = from + Number(fields[at + 2])
    const lengths = all.subarray(from, to)
    let length = 0
    for (; from < to; from++) length += all[from] ?? 0
    texts.push([fields[at + 1] ?? "", { id: Number(fields[at]), lengths, length }])
  }
  return texts
}

/** Each token is a count and the rows that have the term so often, with commas between. Texts after `newest` are left out. */
function unpackPostings(tokens: string | null, newest: number): Postings {
  const texts: Array<number> = []
  const spans: Array<number> = []
  const counts: Array<number> = []
  for (const token of tokens?.split(" ") ?? []) {
    const [count = 0, ...rows]: ReadonlyArray<number> = JSON.parse(`[${token}]`)
    for (const row of rows) {
      if (row >= (newest + 1) * SPANS) continue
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
  cache: PostingsCache,
): WordIndex {
  // Ids only rise within one database, so what was read stays true until the database is replaced.
  let read = { database: "", newest: 0, texts: new Map<string, IndexedText>() }

  const latest = Effect.gen(function* () {
    const sql = yield* SqlClient
    const database = (yield* sql<{ id: string }>`SELECT id FROM word_database`)[0]?.id ?? ""
    if (database !== read.database) {
      read = { database, newest: 0, texts: new Map() }
      cache.clear()
    }
    const before = read
    // One row crosses from SQLite several times quicker than thousands.
    const [added] = yield* sql<{ newest: number | null; list: string; bytes: Uint8Array | null }>`
      SELECT max(id) AS newest, group_concat(id || ' ' || hash || ' ' || (length(lengths) / 2), ' ') AS list,
        unhex(group_concat(hex(lengths), '')) AS bytes
      FROM word_texts WHERE id > ${before.newest}`
    if (!added?.newest) return before
    const fresh = unpackTexts(added.list, added.bytes ?? new Uint8Array())
    const after = { database, newest: added.newest, texts: new Map(before.texts) }
    for (const [hash, text] of fresh) after.texts.set(hash, text)
    // Another request may have read them meanwhile.
    if (read === before) {
      read = after
      cache.add(fresh)
    }
    return after
  })

  const postings = Effect.fnUntraced(function* (terms: ReadonlyArray<string>) {
    const sql = yield* SqlClient
    const seen = yield* latest
    const found = new Map(terms.map((term) => [term, read === seen ? cache.get(term) : undefined]))
    const missing = [...found.keys()].filter((term) => found.get(term) === undefined)
    // One subquery for each term, since FTS5 yields its tokens in order and a join would sort them again.
    const rows = yield* sql<{ term: string; tokens: string | null }>`
      SELECT wanted.value AS term, (
        SELECT group_concat(token, ' ') FROM (
          SELECT substr(term, length(wanted.value) + 2) || ',' || group_concat(doc) AS token FROM word_postings
          WHERE term >= wanted.value || '.' AND term <= wanted.value || '/' GROUP BY term)) AS tokens
      FROM json_each(${JSON.stringify(missing)}) AS wanted`
    for (const { term, tokens } of rows) {
      const postings = unpackPostings(tokens, seen.newest)
      found.set(term, postings)
      if (read === seen) cache.set(term, postings)
    }
    return new Map([...found].flatMap(([term, postings]) => (postings?.texts.length ? [[term, postings]] : [])))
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
    texts: Effect.map(run(latest), ({ texts }) => texts),
    postings: (terms) => run(postings(terms)),
    pairs: (ids) => run(pairs(ids)),
    recall: (key) => run(recall(key)),
    keep: (key, value) =>
      run(SqlClient.use((sql) => Effect.asVoid(sql`INSERT OR REPLACE INTO word_memos VALUES (${key}, ${value})`))),
  }
}
