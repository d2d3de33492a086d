import type { Content, ContentPart, FileRecord, IndexChange, Reading } from "@solera/core/internal"
import { isArrayNonEmpty, map } from "effect/Array"
import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"
import { SqlError, UnknownError } from "effect/sql/SqlError"
import { writeWords } from "./words.ts"

/** What was stored is trusted to have its shape; a damaged page shows as text that does not parse. */
const parsing = <A>(parse: () => A) =>
  Effect.try({
    try: parse,
    catch: () => new SqlError({ reason: new UnknownError({ cause: new Error("a row cannot be read") }) }),
  })

export const readFiles = Effect.fnUntraced(function* ({ worktree, fingerprint }: Reading) {
  const sql = yield* SqlClient
  // One text crosses from SQLite several times quicker than as many rows.
  const [row] = yield* sql<{ files: string }>`
    SELECT json_group_array(json_object('path', path, 'hash', hash, 'skipped', skipped, 'encoding', encoding,
      'changedAt', changed_at, 'stamp', json(iif(fingerprint = ${fingerprint}, stamp, NULL)))) AS files
    FROM files WHERE worktree = ${worktree} AND (hash IS NULL OR hash IN (SELECT hash FROM contents))`
  return yield* parsing<ReadonlyArray<FileRecord>>(() => JSON.parse(row?.files ?? "[]"))
})

export const readStored = Effect.fnUntraced(function* (hashes: ReadonlyArray<string>) {
  const sql = yield* SqlClient
  const rows = yield* sql<{ hash: string }>`
    SELECT hash FROM contents WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`
  return new Set(rows.map((row) => row.hash))
})

/** A table's short column comes first, so that it is read without the long one. */
const COLUMNS = {
  itemHashes: ["outlines", "item_hashes"],
  outline: ["outlines", "outline"],
  imports: ["symbols", "imports"],
  symbols: ["symbols", "symbols"],
} as const

export const readPart = Effect.fnUntraced(function* <A>(
  part: ContentPart,
  hashes: ReadonlyArray<string>,
  parse: (text: string) => A,
) {
  const [sql, [table, column]] = [yield* SqlClient, COLUMNS[part]]
  const rows = yield* sql<{ hash: string; text: string }>`
    SELECT hash, ${sql(column)} AS text FROM ${sql(table)}
    WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`
  return yield* parsing(() => new Map(rows.map(({ hash, text }) => [hash, parse(text)])))
})

const writeContents = Effect.fnUntraced(function* (offered: ReadonlyArray<Content>, fingerprint: string, now: number) {
  const sql = yield* SqlClient
  const stored = yield* readStored(offered.map((content) => content.hash))
  const contents = offered.filter((content) => !stored.has(content.hash))
  if (!isArrayNonEmpty(contents)) return
  const insert = (table: string, rowOf: (content: Content) => Record<string, string | number>) =>
    sql`INSERT OR IGNORE INTO ${sql(table)} ${sql.insert(map(contents, rowOf))}`
  yield* insert("contents", ({ hash, size }) => ({ hash, size, fingerprint, used_at: now }))
  yield* insert("outlines", ({ hash, itemHashes, outline }) => ({ hash, item_hashes: itemHashes, outline }))
  yield* insert("symbols", ({ hash, imports, symbols }) => ({ hash, imports, symbols }))
  yield* writeWords(contents)
  const added = contents.reduce((sum, content) => sum + content.size, 0)
  yield* sql`UPDATE about SET added_since_prune = added_since_prune + ${added}`
})

const writeChange = Effect.fnUntraced(function* ({ worktree, fingerprint }: Reading, change: IndexChange) {
  const sql = yield* SqlClient
  const now = Date.now()
  yield* sql`INSERT OR IGNORE INTO worktrees VALUES (${worktree}, ${fingerprint})`
  const paths = JSON.stringify([...change.removed, ...change.files.map((file) => file.path)])
  const left = yield* sql<{ hash: string | null }>`
    DELETE FROM files WHERE worktree = ${worktree} AND path IN (SELECT value FROM json_each(${paths})) RETURNING hash`
  yield* sql`UPDATE contents SET used_at = ${now}
    WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(left.map((row) => row.hash))}))`
  yield* sql`UPDATE contents SET fingerprint = ${fingerprint}
    WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(change.files.map((file) => file.hash))}))`
  yield* writeContents(change.contents, fingerprint, now)
  yield* sql`INSERT INTO files (worktree, fingerprint, path, hash, skipped, encoding, changed_at, stamp)
    SELECT ${worktree}, ${fingerprint}, value ->> 'path', value ->> 'hash', value ->> 'skipped', value ->> 'encoding',
      value ->> 'changedAt', value ->> 'stamp' FROM json_each(${JSON.stringify(change.files)})`
})

export const record = (reading: Reading, change: IndexChange) =>
  SqlClient.use((sql) => sql.withTransaction(writeChange(reading, change)))
