import { hash } from "node:crypto"
import type { NewRecord } from "@solera/core"
import { LOST_REVISION } from "@solera/core/internal"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import { nameOf } from "../notes/Sequence.ts"
import { appendRecords, readRecords } from "../notes/Sql.ts"
import type { Salvage } from "./Salvage.ts"

const BATCH = 500

const agree = (a: string, b: string | undefined): boolean =>
  b === undefined || a === b || a === LOST_REVISION || b === LOST_REVISION

/** Adds what another state file has and this database lacks. Doing so twice adds nothing more. */
export const carryOver = Effect.fnUntraced(function* (sql: SqlClient, { histories, turns, blobs }: Salvage) {
  const stored = Map.groupBy(yield* readRecords(sql, ""), nameOf)
  const missing = histories.flatMap((theirs): ReadonlyArray<NewRecord> => {
    const [first] = theirs
    if (first === undefined) return []
    const ours = stored.get(nameOf(first)) ?? []
    if (ours.every(({ body }, at) => agree(body, theirs[at]?.body))) return theirs.slice(ours.length)
    // Both files have this id, with different histories. Both stay.
    const digest = hash("sha256", theirs.map(({ body }) => body).join("\n"), "hex").slice(0, 8)
    const id = `${[...first.id].slice(0, 80).join("")}-${digest}`
    return stored.has(nameOf({ ...first, id })) ? [] : theirs.map((record) => ({ ...record, id }))
  })
  yield* appendRecords(sql, "", missing)

  const known = new Set((yield* sql`SELECT DISTINCT session_id FROM solera_turns`.values).flat())
  const tables = { solera_turns: turns.filter(([, session]) => !known.has(session)), solera_blobs: blobs }
  for (const [table, rows] of Object.entries<ReadonlyArray<ReadonlyArray<string | number>>>(tables)) {
    for (const batch of Arr.chunksOf(rows, BATCH)) {
      const values = batch.map((row) => `(${row.map(() => "?").join()})`).join()
      yield* sql.unsafe(`INSERT OR IGNORE INTO ${table} VALUES ${values}`, batch.flat())
    }
  }
})
