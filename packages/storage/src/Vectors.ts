import { lstatSync, rmSync } from "node:fs"
import { join } from "node:path"
import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import { SoleraError } from "@solera/core"
import { type Coded, type Collection, type StoredVectors, VectorStore } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Reactivity from "effect/reactivity/Reactivity"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import { prepareFolder } from "./index-db/file.ts"
import { causeOf, patiently, troubleOf } from "./index-db/trouble.ts"

/** Another format takes another name. */
const fileOf = (folder: string, collection: Collection): string => join(folder, `vectors-2-${collection}.db`)
const EARLIER_FORMAT = "vectors-1.db"

const partsOf = (filename: string) => ["", "-wal", "-shm", "-journal"].map((suffix) => filename + suffix)
const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true

function discard(filename: string): void {
  for (const part of partsOf(filename)) rmSync(part, { force: true })
}

const failureOf = (filename: string, cause: unknown): SoleraError =>
  new SoleraError({
    code: "storage",
    message: `${filename} cannot be used: ${cause instanceof Error ? cause.message : cause}.`,
    hint: "Delete it; it is only a cache.",
  })

/** Deletes the vectors of one collection in an index folder. */
export const eraseVectors = (folder: string, collection: Collection): Effect.Effect<void, SoleraError> =>
  Effect.try({
    try: () => void (isLink(folder) || discard(fileOf(folder, collection))),
    catch: (cause) => failureOf(fileOf(folder, collection), cause),
  })

function storedIn(folder: string, collection: Collection, model: string, codec: string): StoredVectors {
  const filename = fileOf(folder, collection)
  const prepare = Effect.try({
    try() {
      prepareFolder(folder)
      if (partsOf(filename).some(isLink)) throw new Error("it is a link")
      discard(join(folder, EARLIER_FORMAT))
    },
    catch: (error) => failureOf(filename, error),
  })

  // Calls are few and large, so each opens the file anew, and none is left with a deleted one.
  const open = Effect.gen(function* () {
    const sql = yield* SqliteClient.make({ filename, busyTimeout: 0 })
    yield* sql`PRAGMA synchronous = NORMAL`
    yield* sql`CREATE TABLE IF NOT EXISTS vectors (model TEXT, hash TEXT, vector BLOB NOT NULL, PRIMARY KEY (model, hash))`
    yield* sql`CREATE TABLE IF NOT EXISTS documents (
      model TEXT, codec TEXT, key TEXT, hashes TEXT NOT NULL, codes BLOB NOT NULL, PRIMARY KEY (model, codec, key))`
    return sql
  })

  const run = <A>(work: (sql: SqlClient) => Effect.Effect<A, SqlError>): Effect.Effect<A, SoleraError> =>
    Effect.andThen(
      prepare,
      Effect.flatMap(open, work).pipe(
        Effect.scoped,
        Effect.provide(Reactivity.layer),
        patiently,
        Effect.mapError((error) => {
          if (troubleOf(error) === "damaged") discard(filename)
          return failureOf(filename, causeOf(error))
        }),
      ),
    )

  const putEach = <A>(rows: Iterable<A>, put: (sql: SqlClient, row: A) => Effect.Effect<unknown, SqlError>) =>
    run((sql) => sql.withTransaction(Effect.forEach(rows, (row) => put(sql, row), { discard: true })))

  // A row that is not as it was written counts as missing, and is embedded again.
  return {
    documents: (keys) =>
      run(
        Effect.fnUntraced(function* (sql) {
          const rows = yield* sql`SELECT key, hashes, codes FROM documents WHERE model = ${model} AND codec = ${codec}
            AND key IN (SELECT value FROM json_each(${JSON.stringify(keys)}))`.values
          const found = new Map<string, Coded>()
          for (const [key, hashes, codes] of rows)
            if (typeof hashes === "string" && codes instanceof Uint8Array) found.set(String(key), { hashes, codes })
          return found
        }),
      ),
    vectors: (hashes) =>
      run(
        Effect.fnUntraced(function* (sql) {
          const rows = yield* sql`SELECT hash, vector FROM vectors WHERE model = ${model}
            AND hash IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`.values
          const found = new Map<string, Float32Array>()
          for (const [hash, bytes] of rows)
            if (bytes instanceof Uint8Array && bytes.length % 4 === 0)
              found.set(String(hash), new Float32Array(new Uint8Array(bytes).buffer))
          return found
        }),
      ),
    putDocuments: (documents) =>
      putEach(
        documents,
        (sql, [key, { hashes, codes }]) =>
          sql`INSERT OR REPLACE INTO documents VALUES (${model}, ${codec}, ${key}, ${hashes}, ${codes})`,
      ),
    putVectors: (vectors) =>
      putEach(
        vectors,
        (sql, [hash, vector]) =>
          sql`INSERT OR REPLACE INTO vectors VALUES (${model}, ${hash}, ${new Uint8Array(vector.slice().buffer)})`,
      ),
    trim: (keys) =>
      run(
        Effect.fnUntraced(function* (sql) {
          const [[stored] = []] = yield* sql`SELECT COUNT(*) FROM documents`.values
          if (Number(stored) <= 3 * keys.length) return
          yield* sql`DELETE FROM documents WHERE model != ${model} OR codec != ${codec}
            OR key NOT IN (SELECT value FROM json_each(${JSON.stringify(keys)}))`
          yield* sql`DELETE FROM vectors WHERE model != ${model}
            OR hash NOT IN (SELECT value FROM documents, json_each('["' || replace(hashes, ' ', '","') || '"]'))`
        }),
      ),
  }
}

/** A file for each collection, beside the index. It is a cache, and a damaged one is deleted. */
export const layerVectorsSqlite = (folder: string): Layer.Layer<VectorStore> =>
  Layer.succeed(VectorStore, (collection, model, codec) => storedIn(folder, collection, model, codec))
