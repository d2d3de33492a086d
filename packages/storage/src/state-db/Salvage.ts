import { existsSync, readFileSync } from "node:fs"
import type { NewRecord } from "@solera/core"
import { LOST_REVISION } from "@solera/core/internal"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { nameOf } from "../notes/Sequence.ts"
import type { Loss } from "./Losses.ts"
import { refuseLater } from "./Migration.ts"
import { type Pages, pagesOf } from "./Pages.ts"

// The rows of the tables in `migrations/`. No two have the same shape, so a row on a stray page tells its table.
const Text = Schema.String
const Int = Schema.Int
const Time = Schema.Finite
const Tuple = Schema.Tuple
const Own = Schema.Literal("")
const Revision = Int.check(Schema.isBetween({ minimum: 1, maximum: 1e6 }))
const Json = Text.check(Schema.makeFilter((text) => Option.isSome(Option.liftThrowable(JSON.parse)(text))))
const isRecord = Schema.is(Tuple([Own, Text, Text, Revision, Time, Schema.NullOr(Text), Json]))
const isRecordName = Schema.is(Tuple([Own, Text, Text, Revision, Int]))
const isKey = Schema.is(Tuple([Own, Text, Text, Text]))
const TurnRow = Tuple([Own, Text, Int, Text, Time, Int, Text])
const BlobRow = Tuple([Own, Text, Time, Json])

/** All that can be read of one state file. */
export interface Salvage {
  /** Whether it is a state file at all. */
  readonly isState: boolean
  /** Each history in order and without gaps. */
  readonly histories: ReadonlyArray<ReadonlyArray<NewRecord>>
  readonly turns: ReadonlyArray<typeof TurnRow.Type>
  readonly blobs: ReadonlyArray<typeof BlobRow.Type>
  readonly loss: Loss
}

function recordsIn(pages: Pages): Pick<Salvage, "histories"> & Omit<Loss, "sessions"> {
  const [table, index] = [pages.tree("solera_records"), pages.tree("sqlite_autoindex_solera_records_1")]
  const isWhole = table.isWhole && table.rows.every(isRecord)
  const strays = isWhole ? [] : pages.scan("table")
  // The index names every revision, and so those that are missing.
  const named = (isWhole ? [] : index.isWhole ? index.rows : pages.scan("index")).filter(isRecordName)
  const rowName = ([, collection, id, revision]: ReadonlyArray<unknown>): string => `${collection} ${id} ${revision}`
  const listed = new Set(named.map(rowName))
  const rows = [...strays.filter((row) => !index.isWhole || listed.has(rowName(row))), ...table.rows].filter(isRecord)
  const found = new Map(rows.map((row) => [rowName(row), row]))
  const lost = new Map(named.filter((row) => !found.has(rowName(row))).map((row) => [rowName(row), row]))
  const keysOf = Map.groupBy(strays.filter(isKey), ([, collection, , id]) => nameOf({ collection, id }))

  const heads = new Map(
    [...found.values()].sort((a, b) => a[3] - b[3]).map((row) => [nameOf({ collection: row[1], id: row[2] }), row]),
  )
  const histories = Array.from(heads, ([name, [, collection, id, last, lastAt, ownKeys]]) => {
    // Only the last revision has keys. If that one is lost, its keys are still the best that there are.
    const keys = [...new Set(ownKeys?.split(" ") ?? keysOf.get(name)?.map(([, , key]) => key))].filter(Boolean)
    return Array.from({ length: last }, (_, at): NewRecord => {
      const key = ["", collection, id, at + 1, 0] as const
      const row = found.get(rowName(key))
      if (row === undefined) lost.set(rowName(key), key)
      return { collection, id, revision: at + 1, createdAt: row?.[4] ?? lastAt, body: row?.[6] ?? LOST_REVISION, keys }
    })
  })
  const records = Array.from(lost.values(), ([, collection, id, revision]) => ({ collection, id, revision }))
  return { histories, records, maybeMore: !isWhole && !index.isWhole }
}

/**
 * Reads a state file and its log, damaged or not, without changing either. Closing the file drops this process's locks
 * on it, so no connection that is still to be used may have it open.
 */
export function salvage(file: string): Salvage {
  // The log comes first: a checkpoint in between then changes only pages that the log has.
  const log = existsSync(`${file}-wal`) ? readFileSync(`${file}-wal`) : Buffer.alloc(0)
  const pages = pagesOf(readFileSync(file), log)
  const refusal = refuseLater(file, pages.version ?? 0)
  if (refusal) throw refusal
  const { histories, ...lost } = recordsIn(pages)
  const turns = pages.tree("solera_turns")
  const readable = turns.rows.filter(Schema.is(TurnRow))
  // With one turn missing, nobody can say what any agent holds.
  const sessions = !turns.isWhole || readable.length < turns.rows.length
  // A process that was killed before its first migration leaves a database without tables.
  const isNew = pages.version === 0 && histories.length === 0 && readable.length === 0
  return {
    isState: histories.length > 0 || !lost.maybeMore,
    histories,
    turns: sessions ? [] : readable,
    blobs: sessions ? [] : pages.tree("solera_blobs").rows.filter(Schema.is(BlobRow)),
    loss: isNew ? { records: [], maybeMore: false, sessions: false } : { ...lost, sessions },
  }
}
