import { existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import { QUERY_CACHE } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Reactivity from "effect/reactivity/Reactivity"
import * as Scope from "effect/Scope"
import { SqlClient } from "effect/sql/SqlClient"
import { prepareTables } from "./tables.ts"
import { patiently, troubleOf } from "./trouble.ts"

export interface Database {
  readonly sql: SqlClient
  readonly close: Effect.Effect<void>
}

const NAME = "index.db"
const LOCK = "index.lock"
const BACKGROUND_LOCK = "sync.lock"
const LOCKS = [LOCK, BACKGROUND_LOCK]
const PARTS = [NAME, `${NAME}-wal`, `${NAME}-shm`, `${NAME}-journal`]

const look = (path: string) => lstatSync(path, { throwIfNoEntry: false })
const remove = (path: string) => rmSync(path, { force: true, recursive: true })

/** Tells one index file from the next of the same name. An open file keeps its inode from being used again. */
export function identityOf(folder: string): bigint | undefined {
  try {
    return lstatSync(join(folder, NAME), { bigint: true }).ino
  } catch {
    return undefined
  }
}

const connect = Effect.fnUntraced(function* (filename: string, disableWAL: boolean) {
  const scope = yield* Scope.make()
  const close = Scope.close(scope, Exit.void)
  const sql = yield* SqliteClient.make({ filename, disableWAL, busyTimeout: 0 }).pipe(
    Effect.provide(Reactivity.layer),
    Scope.provide(scope),
    Effect.onError(() => close),
  )
  return { sql, close }
})

/** Undefined when the database is of another version. */
const connectPrepared = Effect.fnUntraced(function* (filename: string, version: string) {
  const database: Database = yield* connect(filename, false)
  const fits = yield* prepareTables(version).pipe(
    Effect.provideService(SqlClient, database.sql),
    Effect.onError(() => database.close),
  )
  if (!fits) yield* database.close
  return fits ? database : undefined
}, patiently)

export const openInMemory = (version: string): Effect.Effect<Database> =>
  connectPrepared(":memory:", version).pipe(Effect.flatMap(Effect.fromNullishOr), Effect.orDie)

/** A clone may bring its own `.solera`, with links that lead elsewhere. */
export function prepareFolder(folder: string): void {
  if (look(folder)?.isDirectory() === false) throw new Error("it is a link or a file, not a folder")
  if (!look(folder)) mkdirSync(folder, { recursive: existsSync(dirname(folder)) })
  for (const name of [...PARTS, ...LOCKS, ".gitignore"])
    if (look(join(folder, name))?.isFile() === false) remove(join(folder, name))
  if (!look(join(folder, ".gitignore"))?.size) writeFileSync(join(folder, ".gitignore"), "*\n")
  for (const name of LOCKS) if (look(join(folder, name))?.size) remove(join(folder, name))
}

/** One attempt at SQLite's lock on an empty file, which the system releases when its holder dies. */
const lockOn = Effect.fnUntraced(function* (path: string) {
  const { sql } = yield* Effect.acquireRelease(connect(path, true), (held) => held.close)
  return Effect.andThen(sql`PRAGMA journal_mode = MEMORY`, sql`BEGIN IMMEDIATE`)
})

/** A database and its log are found by name, so none may be opened while another process replaces them. */
const lock = (folder: string) => Effect.flatMap(lockOn(join(folder, LOCK)), patiently)

const onDisk = (change: () => void) =>
  Effect.try({ try: change, catch: (cause) => (cause instanceof Error ? cause.message : String(cause)) })

export const claimBackground = (folder: string): Effect.Effect<boolean, never, Scope.Scope> =>
  Effect.isSuccess(
    Effect.andThen(
      onDisk(() => prepareFolder(folder)),
      Effect.flatten(lockOn(join(folder, BACKGROUND_LOCK))),
    ),
  )

export const dropQueryCache = (folder: string): Effect.Effect<void> =>
  Effect.ignore(onDisk(() => look(folder)?.isDirectory() && remove(join(folder, QUERY_CACHE))))

/** Deletes the index file, unless another process has replaced it already. */
export const discard = Effect.fnUntraced(function* (folder: string, identity: bigint | undefined) {
  yield* lock(folder)
  if (identityOf(folder) === identity) yield* onDisk(() => remove(join(folder, NAME)))
}, Effect.scoped)

/** Opens the index in this folder, and starts it anew if need be. It fails with a reason when it cannot be written. */
export const openOnDisk = Effect.fnUntraced(function* (
  folder: string,
  version: string,
  otherVersion: "replace" | "leave",
) {
  yield* onDisk(() => prepareFolder(folder))
  yield* lock(folder)
  const open = connectPrepared(join(folder, NAME), version)
  const anew = Effect.andThen(
    onDisk(() => {
      for (const name of [...PARTS, QUERY_CACHE]) remove(join(folder, name))
    }),
    open,
  )
  const found = yield* identityOf(folder) === undefined
    ? anew
    : Effect.catch(open, (error) => (troubleOf(error) === "damaged" ? anew : Effect.fail(error)))
  const database = found ?? (otherVersion === "replace" ? yield* anew : undefined)
  if (!database) return yield* Effect.fail("another version of Solera is using it")
  return { ...database, identity: identityOf(folder) }
}, Effect.scoped)
