import type { StoredRecord } from "@solera/core"
import { LOST_REVISION } from "@solera/core/internal"
import { aliasOf, isAlias } from "../Alias.ts"
import { hashOf } from "../Hash.ts"
import { entries } from "../notes/NoteRecord.ts"
import { isSameRevision } from "./Redaction.ts"

type History = ReadonlyArray<StoredRecord>

export interface Merge {
  /** What the store lacks. Nothing that it has is ever replaced. */
  readonly missing: ReadonlyArray<StoredRecord>
  /** Revisions that the store has lost from the middle of a history. */
  readonly refilled: ReadonlyArray<StoredRecord>
  /** Notes, by how the backup's history stands to the store's. */
  readonly added: number
  readonly unchanged: number
  readonly advanced: ReadonlyArray<string>
  readonly newerHere: ReadonlyArray<string>
  /** Changed in different ways on both sides. The backup's version is among `missing` under the id `as`. */
  readonly diverged: ReadonlyArray<{ readonly id: string; readonly as: string }>
}

const nameOf = ({ collection, id }: Pick<StoredRecord, "collection" | "id">): string => `${collection} ${id}`

export const historiesOf = (records: ReadonlyArray<StoredRecord>): ReadonlyMap<string, History> =>
  Map.groupBy(records, nameOf)

/** How many revisions both histories begin with. */
const inCommon = (a: History, b: History): number => {
  const parting = a.findIndex((record, at) => b[at] === undefined || !isSameRevision(record, b[at]))
  return parting < 0 ? a.length : parting
}

/** One side may know a note by an alias, and the other by the id that it stands for. */
function underStoredIds(stored: History, backup: History): History {
  const isNote = ({ collection }: StoredRecord): boolean => collection === entries.name
  const ids = new Set(stored.filter(isNote).map(({ id }) => id))
  const byAlias = new Map([...ids].map((id) => [aliasOf(id), id]))
  return backup.map((record) => {
    const id = isNote(record) && !ids.has(record.id) ? byAlias.get(aliasOf(record.id)) : undefined
    return id !== undefined && (isAlias(id) || isAlias(record.id)) ? { ...record, id } : record
  })
}

export function merge(stored: ReadonlyArray<StoredRecord>, backup: ReadonlyArray<StoredRecord>): Merge {
  const here = historiesOf(stored)
  const missing: Array<History> = []
  const refilled: Array<StoredRecord> = []
  const [advanced, newerHere, diverged]: [Array<string>, Array<string>, Array<Merge["diverged"][number]>] = [[], [], []]
  let [added, unchanged] = [0, 0]

  for (const [name, theirs] of historiesOf(underStoredIds(stored, backup))) {
    const ours = here.get(name) ?? []
    const common = inCommon(ours, theirs)
    if (common === ours.length) missing.push(theirs.slice(common))
    if (common === Math.min(ours.length, theirs.length))
      refilled.push(...theirs.filter(({ body }, at) => body !== LOST_REVISION && ours[at]?.body === LOST_REVISION))
    const [first] = theirs
    if (first?.collection !== entries.name) continue
    if (ours.length === 0) added++
    else if (common === ours.length && common === theirs.length) unchanged++
    else if (common === ours.length) advanced.push(first.id)
    else if (common === theirs.length) newerHere.push(first.id)
    else {
      // The id follows from the content, so restoring twice makes one copy.
      const digest = hashOf(theirs.map(({ body }) => body).join("\n")).slice(0, 8)
      const as = `${[...first.id].slice(0, 80).join("")}-${digest}`
      diverged.push({ id: first.id, as })
      if (!here.has(nameOf({ ...first, id: as }))) missing.push(theirs.map((record) => ({ ...record, id: as })))
    }
  }
  return { missing: missing.flat(), refilled, added, unchanged, advanced, newerHere, diverged }
}
