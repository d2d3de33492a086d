import type { NewRecord, StoredRecord } from "@solera/core"
import { LOST_REVISION } from "@solera/core/internal"
import { excerpts } from "./anchors/Excerpt.ts"
import type { Collection } from "./Collection.ts"
import { resolutions } from "./conflicts/Resolutions.ts"
import { entries } from "./notes/NoteRecord.ts"
import { operations } from "./notes/Transaction.ts"
import { runs } from "./runs/Run.ts"
import { batches } from "./tables/Batch.ts"
import { definitions } from "./tables/Table.ts"

/** A change to what is stored: whole histories to remove, and then records to add. */
export interface Rewrite {
  readonly remove: ReadonlyArray<StoredRecord>
  readonly add: ReadonlyArray<NewRecord>
}

const keyer =
  <A>({ read, keys }: Collection<A>) =>
  (record: StoredRecord): NewRecord | undefined => {
    const body = read(record)
    return body && { ...record, keys: keys(body) }
  }

const KEYERS = new Map<string, (record: StoredRecord) => NewRecord | undefined>([
  [entries.name, keyer(entries)],
  [excerpts.name, keyer(excerpts)],
  [operations.name, keyer(operations)],
  [resolutions.name, keyer(resolutions)],
  [runs.name, keyer(runs)],
  [batches.name, keyer(batches)],
  // One with a mask in a name cannot be read, and must not hold up a restore.
  [definitions.name, (record) => ({ ...record, keys: [] })],
])

/** A record with the keys that it is found by. Undefined when this release cannot read it. */
export const withKeys = (record: StoredRecord): NewRecord | undefined =>
  record.body === LOST_REVISION ? { ...record, keys: [] } : KEYERS.get(record.collection)?.(record)
