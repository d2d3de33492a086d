import { existsSync } from "node:fs"
import { type NewRecord, NoteStore } from "@solera/core"
import { LOST_REVISION } from "@solera/core/internal"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { SqlClient } from "effect/sql/SqlClient"
import { type Damage, describe, hasLostRecords } from "../state-db/Losses.ts"
import { rows } from "../state-db/Rows.ts"
import { StateDb } from "../state-db/StateDb.ts"
import { headsOf, nameOf } from "./Sequence.ts"

const Text = Schema.String
const Count = Schema.Number
const asRecords = rows({ collection: Text, id: Text, revision: Count, createdAt: Count, body: Text })
const asHeads = rows({ collection: Text, id: Text, revision: Count, keys: Text })
const asIds = rows({ ids: Schema.NullOr(Text) })
const asPostings = rows({ key: Text, ids: Text })
const asSizes = rows({ collection: Text, ids: Count, revisions: Count, bytes: Count })

const BATCH = 500

// Lists travel as one text with spaces between, since a row for each of 10,000 ids costs ten times as much.
const split = (list: string | null | undefined): ReadonlyArray<string> => (list ? list.split(" ") : [])
const batches = <A>(list: Iterable<A>) => Arr.chunksOf(new Set(list), BATCH)

// SQLite reads a zeroed end of a long row without complaint. Such a body comes as null, which counts as damage.
const columns = (sql: SqlClient) =>
  sql.literal(
    `collection, id, revision, created_at AS "createdAt", ${sql.onDialectOrElse({
      sqlite: () => "iif(json_valid(body), body, NULL) AS body",
      orElse: () => "body",
    })}`,
  )

export const readRecords = (sql: SqlClient, repository: string) =>
  sql`SELECT ${columns(sql)} FROM solera_records WHERE repository = ${repository}
    ORDER BY collection, id, revision`.pipe(Effect.flatMap(asRecords))

export const appendRecords = Effect.fnUntraced(function* (
  sql: SqlClient,
  repository: string,
  records: ReadonlyArray<NewRecord>,
) {
  const stored = []
  for (const [collection, group] of Map.groupBy(records, (record) => record.collection)) {
    for (const ids of batches(group.map(({ id }) => id))) {
      const found = yield* sql`SELECT collection, id, revision, keys FROM solera_records
        WHERE repository = ${repository} AND collection = ${collection} AND ${sql.in("id", ids)} AND keys IS NOT NULL`
      stored.push(...(yield* asHeads(found)))
    }
  }
  const revisions = new Map(stored.map((head) => [nameOf(head), head.revision]))
  const heads = headsOf(records, (record) => revisions.get(nameOf(record)))
  if (heads === undefined) return false

  for (const { collection, id, revision, keys } of stored) {
    yield* sql`UPDATE solera_records SET keys = NULL
      WHERE repository = ${repository} AND collection = ${collection} AND id = ${id} AND revision = ${revision}`
    for (const batch of batches(split(keys))) {
      yield* sql`DELETE FROM solera_record_keys
        WHERE repository = ${repository} AND collection = ${collection} AND ${sql.in("key", batch)} AND id = ${id}`
    }
  }
  const revisionRows = records.map((record) => {
    const { collection, id, revision, createdAt, body } = record
    const keys = heads.has(record) ? record.keys.join(" ") : null
    return { repository, collection, id, revision, created_at: createdAt, keys, body }
  })
  for (const batch of batches(revisionRows)) yield* sql`INSERT INTO solera_records ${sql.insert(batch)}`
  const keyRows = [...heads].flatMap(({ collection, id, keys }) =>
    keys.map((key) => ({ repository, collection, key, id })),
  )
  for (const batch of batches(keyRows)) yield* sql`INSERT INTO solera_record_keys ${sql.insert(batch)}`
  return true
})

/** Leaves out the records that a restore has brought back. */
const stillLost = Effect.fnUntraced(function* (sql: SqlClient, damage: Damage) {
  const records = yield* Effect.filter(damage.records, ({ collection, id, revision }) =>
    Effect.map(
      sql`SELECT 1 FROM solera_records WHERE repository = '' AND collection = ${collection} AND id = ${id}
        AND revision = ${revision} AND body != ${LOST_REVISION}`,
      (found) => found.length === 0,
    ),
  )
  return { ...damage, records }
})

/** The note store in the state database, SQLite or PostgreSQL. */
export const layerNotesSql: Layer.Layer<NoteStore, never, StateDb> = Layer.effect(
  NoteStore,
  Effect.map(StateDb, ({ repository, read, write, damage }) =>
    NoteStore.of({
      append: (records) => write("records", (sql) => appendRecords(sql, repository, records)),
      latest: (collection, ids) =>
        Effect.forEach(batches(ids), (batch) =>
          read((sql) =>
            sql`SELECT ${columns(sql)} FROM solera_records
              WHERE repository = ${repository} AND collection = ${collection} AND ${sql.in("id", batch)}
                AND keys IS NOT NULL`.pipe(Effect.flatMap(asRecords)),
          ),
        ).pipe(Effect.map((found) => found.flat())),
      history: (collection, id) =>
        read((sql) =>
          sql`SELECT ${columns(sql)} FROM solera_records
            WHERE repository = ${repository} AND collection = ${collection} AND id = ${id}
            ORDER BY revision`.pipe(Effect.flatMap(asRecords)),
        ),
      ids: (collection, limit = 2 ** 31 - 1) =>
        read((sql) =>
          // Both databases aggregate a limited subquery in its order. An ORDER BY in the aggregate would sort again.
          sql`SELECT string_agg(id, ' ') AS ids FROM (
              SELECT id FROM solera_records
              WHERE repository = ${repository} AND collection = ${collection} AND keys IS NOT NULL
              ORDER BY created_at DESC LIMIT ${limit}) latest`.pipe(
            Effect.flatMap(asIds),
            Effect.map(([row]) => split(row?.ids)),
          ),
        ),
      find: (collection, keys) =>
        Effect.forEach(batches(keys), (batch) =>
          read((sql) =>
            sql`SELECT key, string_agg(id, ' ') AS ids FROM solera_record_keys
              WHERE repository = ${repository} AND collection = ${collection} AND ${sql.in("key", batch)}
              GROUP BY key`.pipe(Effect.flatMap(asPostings)),
          ),
        ).pipe(Effect.map((found) => new Map(found.flat().map(({ key, ids }) => [key, split(ids)])))),
      everything: read((sql) => readRecords(sql, repository)),
      sizes: read((sql) =>
        sql`SELECT collection, CAST(COUNT(keys) AS INTEGER) AS ids, CAST(COUNT(*) AS INTEGER) AS revisions,
            CAST(SUM(octet_length(body)) AS DOUBLE PRECISION) AS bytes
          FROM solera_records WHERE repository = ${repository} GROUP BY collection`.pipe(Effect.flatMap(asSizes)),
      ),
      losses: Effect.flatMap(damage, (all) =>
        Effect.forEach(all.filter(hasLostRecords), (one) =>
          Effect.orElseSucceed(
            read((sql) => stillLost(sql, one)),
            () => one,
          ),
        ),
      ).pipe(Effect.map((all) => all.filter((one) => hasLostRecords(one) && existsSync(one.file)).map(describe))),
    }),
  ),
)
