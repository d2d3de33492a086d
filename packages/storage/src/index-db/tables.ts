import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"
import { createWordTables } from "./words.ts"

/** Raise it when a table changes. The index is a cache, so it is built again and never migrated. */
const LAYOUT = 4

const createTables = Effect.fnUntraced(function* (version: string) {
  const sql = yield* SqlClient
  yield* sql`CREATE TABLE about (
    version TEXT NOT NULL, epoch TEXT NOT NULL, added_since_prune INTEGER NOT NULL DEFAULT 0)`
  yield* sql`INSERT INTO about (version, epoch) VALUES (${version}, hex(randomblob(8)))`
  yield* sql`CREATE TABLE worktrees (name TEXT PRIMARY KEY, pruned_under TEXT NOT NULL) WITHOUT ROWID`
  yield* sql`CREATE TABLE contents (
    hash TEXT PRIMARY KEY, size INTEGER NOT NULL, fingerprint TEXT NOT NULL, used_at INTEGER NOT NULL) WITHOUT ROWID`
  yield* sql`CREATE TABLE outlines (hash TEXT PRIMARY KEY, item_hashes TEXT NOT NULL, outline TEXT NOT NULL)`
  yield* sql`CREATE TABLE symbols (hash TEXT PRIMARY KEY, imports TEXT NOT NULL, symbols TEXT NOT NULL)`
  yield* sql`CREATE TABLE files (
    worktree TEXT NOT NULL, path TEXT NOT NULL, fingerprint TEXT NOT NULL, hash TEXT, skipped TEXT,
    encoding TEXT, changed_at INTEGER NOT NULL, stamp TEXT, PRIMARY KEY (worktree, path)) WITHOUT ROWID`
  yield* createWordTables
})

/** Gives an empty database its tables. False when it has those of another version. */
export const prepareTables = Effect.fnUntraced(function* (indexerVersion: string) {
  const sql = yield* SqlClient
  const version = `${LAYOUT}/${indexerVersion}`
  // A power cut may cost the cache its last writes, but not its consistency.
  yield* sql`PRAGMA synchronous = NORMAL`
  yield* sql`PRAGMA journal_size_limit = 4194304`
  const tables = yield* sql`SELECT 1 FROM sqlite_schema LIMIT 1`
  if (tables.length === 0) yield* sql.withTransaction(createTables(version))
  const [about] = yield* sql<{ version: string }>`SELECT version FROM about`
  return about?.version === version
})
