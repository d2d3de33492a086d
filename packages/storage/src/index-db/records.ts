import type { Content, FileRecord, Import, IndexChange, Outline, Reading } from "@solera/core/internal"
import { ITEM_HASH_LENGTH } from "@solera/core/internal"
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

export const readOutlines = Effect.fnUntraced(function* (hashes: ReadonlyArray<string>) {
  const sql = yield* SqlClient
  const rows = yield* sql<{ hash: string; outline: string }>`
    SELECT hash, outline FROM outlines WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`
  return yield* parsing(() => new Map<string, Outline>(rows.map((row) => [row.hash, JSON.parse(row.outline)])))
})

export const readImports = Effect.fnUntraced(function* (hashes: ReadonlyArray<string>) {
  const sql = yield* SqlClient
  const rows = yield* sql<{ hash: string; imports: string }>`
    SELECT hash, imports FROM imports WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`
  return yield* parsing(
    () => new Map<string, ReadonlyArray<Import>>(rows.map((row) => [row.hash, JSON.parse(row.imports)])),
  )
})

export const readItemHashes = Effect.fnUntraced(function* (hashes: ReadonlyArray<string>) {
  const sql = yield* SqlClient
  const rows = yield* sql<{ hash: string; items: string }>`
    SELECT hash, item_hashes AS items FROM outlines WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`
  return new Map(rows.map((row) => [row.hash, row.items]))
})

const writeContents = Effect.fnUntraced(function* (offered: ReadonlyArray<Content>, fingerprint: string, now: number) {
  const sql = yield* SqlClient
  const stored = yield* readStored(offered.map((content) => content.hash))
  const contents = offered.filter((content) => !stored.has(content.hash))
  if (contents.length === 0) return
  for (const { hash, size, itemHashes, outline, imports } of contents) {
    const items = itemHashes.map((item) => item.slice(0, ITEM_HASH_LENGTH)).join("")
    yield* sql`INSERT OR IGNORE INTO contents VALUES (${hash}, ${size}, ${fingerprint}, ${now})`
    yield* sql`INSERT OR IGNORE INTO outlines VALUES (${hash}, ${items}, ${outline})`
    yield* sql`INSERT OR IGNORE INTO imports VALUES (${hash}, ${imports})`
  }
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
