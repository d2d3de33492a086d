import type { Reading } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"
import { deleteWords, forgetMemos } from "./words.ts"

// Both in characters of source text.
const PRUNE_EVERY = 2_000_000
const LEAST_SPARE = 8_000_000

interface Spare {
  readonly hash: string
  readonly size: number
  readonly fingerprint: string
}

/** Contents that no file has are kept for the way back to another branch, up to the size of those in use. */
function beyond(room: number, newestFirst: ReadonlyArray<Spare>): ReadonlyArray<Spare> {
  let total = 0
  return newestFirst.filter((content) => {
    total += content.size
    return total > room
  })
}

const readSpare = SqlClient.use(
  (sql) => sql<Spare>`
    SELECT hash, size, fingerprint FROM contents
    WHERE hash NOT IN (SELECT hash FROM files WHERE hash IS NOT NULL) ORDER BY used_at DESC`,
)

const deleteContents = Effect.fnUntraced(function* (contents: ReadonlyArray<Spare>) {
  if (contents.length === 0) return 0
  const sql = yield* SqlClient
  const hashes = contents.map((content) => content.hash)
  for (const table of ["contents", "outlines", "symbols"])
    yield* sql`DELETE FROM ${sql(table)} WHERE hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`
  yield* deleteWords(hashes)
  yield* sql`UPDATE about SET epoch = hex(randomblob(8))`
  return contents.length
})

/** With `only`, nothing stays that was masked under another fingerprint than that. */
const drop = Effect.fnUntraced(function* (worktrees: ReadonlyArray<string>, only: string | null) {
  const sql = yield* SqlClient
  yield* sql`DELETE FROM files WHERE fingerprint != ${only}
    OR worktree NOT IN (SELECT value FROM json_each(${JSON.stringify(worktrees)}))`
  const [used] = yield* sql<{ size: number }>`
    SELECT total(size) AS size FROM contents WHERE hash IN (SELECT hash FROM files)`
  const { outdated = [], current = [] } = Object.groupBy(yield* readSpare, ({ fingerprint }) =>
    only === null || only === fingerprint ? "current" : "outdated",
  )
  yield* deleteContents([...outdated, ...beyond(Math.max(LEAST_SPARE, used?.size ?? 0), current)])
  yield* sql`UPDATE about SET added_since_prune = 0`
})

/** Deleted rows linger in the word index's segments, in free pages and in the log. */
const erase = Effect.gen(function* () {
  const sql = yield* SqlClient
  yield* sql`INSERT INTO words (words) VALUES ('optimize')`
  yield* sql`VACUUM`
  yield* sql`PRAGMA wal_checkpoint(TRUNCATE)`
})

export const prune = Effect.fnUntraced(function* (
  { worktree, fingerprint }: Reading,
  worktrees: ReadonlyArray<string>,
  dropDerived: Effect.Effect<void>,
) {
  const sql = yield* SqlClient
  const [about] = yield* sql<{ under: string | null; added: number }>`
    SELECT (SELECT pruned_under FROM worktrees WHERE name = ${worktree}) AS under, added_since_prune AS added FROM about`
  if ((about?.under ?? fingerprint) !== fingerprint) {
    // Text that was masked the old way may hold what is now known to be a secret.
    yield* sql.withTransaction(drop(worktrees, fingerprint))
    yield* forgetMemos
    yield* dropDerived
    yield* erase
    yield* sql`UPDATE worktrees SET pruned_under = ${fingerprint} WHERE name = ${worktree}`
  } else if ((about?.added ?? 0) >= PRUNE_EVERY) yield* sql.withTransaction(drop(worktrees, null))
})

export const compact = Effect.fnUntraced(function* (apply: boolean) {
  if (!apply) return (yield* readSpare).length
  const sql = yield* SqlClient
  const dropped = yield* sql.withTransaction(Effect.flatMap(readSpare, deleteContents))
  yield* erase
  return dropped
})
