// The only writes that change what is stored. They serve erasing, masking and restoring, which a person asks for.
import { type NewRecord, SoleraError, type StoredRecord } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { appendRecords, readRecords } from "../notes/Sql.ts"
import { rows } from "./Rows.ts"
import { StateDb } from "./StateDb.ts"

const BATCH = 200
const asTexts = rows({ key: Schema.String, text: Schema.String })
const asJsonTexts = rows({ key: Schema.String, text: Schema.fromJsonString(Schema.String) })

export interface Replacement {
  /** These lose their whole history. */
  readonly remove: ReadonlyArray<Pick<StoredRecord, "collection" | "id">>
  readonly add: ReadonlyArray<NewRecord>
}

/** Works out a change from all records, and makes it before any other writer can add one. */
export const rewriteRecords = <A extends Replacement>(
  plan: (records: ReadonlyArray<StoredRecord>) => A | SoleraError,
): Effect.Effect<A, SoleraError, StateDb> =>
  StateDb.use(({ repository, write }) =>
    write(
      "records",
      Effect.fnUntraced(function* (sql) {
        const change = plan(yield* readRecords(sql, repository))
        if (change instanceof SoleraError) return yield* change
        for (const [collection, group] of Map.groupBy(change.remove, (record) => record.collection)) {
          for (let at = 0; at < group.length; at += BATCH) {
            const ids = group.slice(at, at + BATCH).map(({ id }) => id)
            for (const table of ["solera_records", "solera_record_keys"])
              yield* sql`DELETE FROM ${sql(table)}
                WHERE repository = ${repository} AND collection = ${collection} AND ${sql.in("id", ids)}`
          }
        }
        if (yield* appendRecords(sql, repository, change.add)) return change
        return yield* Effect.die(new Error("A rewrite left a gap in a history."))
      }),
    ),
  )

/** Gives the new text, or undefined to delete the row. */
type Edit = (text: string, key: string) => string | undefined

/** Goes through a table in batches, so that turns go on meanwhile, and counts the rows that the edit changes. */
const rewriter = (table: string, key: string, column: string, isJson: boolean) =>
  Effect.fnUntraced(function* (edit: Edit, apply: boolean): Effect.fn.Return<number, SoleraError, StateDb> {
    const { repository, read, write } = yield* StateDb
    let changed = 0
    for (let after: string | undefined = ""; after !== undefined; ) {
      const from: string = after
      const batch = yield* read((sql) =>
        sql`SELECT ${sql(key)} AS key, ${sql(column)} AS text FROM ${sql(table)}
          WHERE repository = ${repository} AND ${sql(key)} > ${from} ORDER BY ${sql(key)} LIMIT ${BATCH}`.pipe(
          Effect.flatMap(isJson ? asJsonTexts : asTexts),
        ),
      )
      const edits = batch.map((row) => ({ ...row, now: edit(row.text, row.key) })).filter((row) => row.now !== row.text)
      changed += edits.length
      after = batch.at(-1)?.key
      if (!apply || edits.length === 0) continue
      yield* write(table, (sql) =>
        Effect.forEach(edits, ({ key: value, now }) => {
          const row = sql`repository = ${repository} AND ${sql(key)} = ${value}`
          return now === undefined
            ? sql`DELETE FROM ${sql(table)} WHERE ${row}`
            : sql`UPDATE ${sql(table)} SET ${sql(column)} = ${isJson ? JSON.stringify(now) : now} WHERE ${row}`
        }),
      )
    }
    return changed
  })

export const rewriteTurns = rewriter("solera_turns", "cursor", "body", false)
export const rewriteBlobs = rewriter("solera_blobs", "hash", "content", true)
