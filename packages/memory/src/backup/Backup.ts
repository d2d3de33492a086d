import { existsSync } from "node:fs"
import { NoteStore, SoleraError, type StoredRecord } from "@solera/core"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type Mask, safeName } from "../Alias.ts"
import { resolutions } from "../conflicts/Resolutions.ts"
import { type MemoryServices, maskOfAll } from "../MemoryContext.ts"
import { entries } from "../notes/NoteRecord.ts"
import { type Rewrite, withKeys } from "../Records.ts"
import { runs } from "../runs/Run.ts"
import { onDisk, read, replace } from "./Disk.ts"
import { decode, encode, isBackup, refusal } from "./Format.ts"
import { historiesOf, type Merge, merge } from "./Merge.ts"
import { redacted } from "./Redaction.ts"

export { isBackupAt } from "./Disk.ts"

export interface Counts {
  readonly notes: number
  /** Of notes. */
  readonly revisions: number
  readonly runs: number
  readonly resolutions: number
}

function countsOf(records: ReadonlyArray<StoredRecord>): Counts {
  const of = (name: string) => records.filter(({ collection }) => collection === name)
  const ids = (name: string): number => of(name).filter(({ revision }) => revision === 1).length
  const revisions = of(entries.name).length
  return { notes: ids(entries.name), revisions, runs: ids(runs.name), resolutions: ids(resolutions.name) }
}

export interface Saved extends Counts {
  /** How many records had a secret that was not known when they were stored. */
  readonly masked: number
}

/** Writes all that the note store holds. Without `force`, it replaces only an earlier backup of it. */
export const write = Effect.fn("Backup.write")(function* (
  file: string,
  force: boolean,
): Effect.fn.Return<Saved, SoleraError, MemoryServices> {
  const store = yield* NoteStore
  const records = yield* store.everything
  const counts = countsOf(records)
  const before = yield* onDisk(file, "usage", () => (existsSync(file) ? read(file) : ""))
  if (before !== "" && !force) {
    const hint = "Name another file, or give --force to replace it."
    if (!isBackup(before)) return yield* refusal(file, "exists, and is not a backup", hint)
    const unreadable = () => refusal(file, "is a backup that is damaged, or of a later release", hint)
    const older = yield* Effect.mapError(decode(file, before), unreadable)
    // It is a backup of another repository, or from before a loss or an erasure.
    const { missing, refilled } = merge(records, older)
    if (missing.length + refilled.length > 0)
      return yield* refusal(file, "is a backup with notes, revisions or runs that are not here", hint)
  }
  const mask = yield* maskOfAll
  const safe = records.map((record) => redacted(record, mask))
  const text = encode(safe, yield* Clock.currentTimeMillis)
  yield* onDisk(file, "storage", () => replace(file, text))
  const masked = safe.filter(({ id, body }, at) => id !== records[at]?.id || body !== records[at].body).length
  const losses = yield* store.losses
  if (losses.length === 0) return { ...counts, masked }
  // A script that rotates its backups must not take this one for whole.
  return yield* new SoleraError({
    code: "storage",
    message: `${file} was written with ${counts.notes} notes, but lacks what was lost. ${mask(losses.join(" "))}`,
    hint: "Keep your earlier backups. To accept the loss, move the damaged file out of that folder.",
  })
})

export interface Restored extends Omit<Merge, "missing" | "refilled"> {
  /** What was stored. */
  readonly restored: Counts
}

export const load = (file: string): Effect.Effect<ReadonlyArray<StoredRecord>, SoleraError> =>
  Effect.flatMap(
    onDisk(file, "usage", () => read(file)),
    (text) => decode(file, text),
  )

/** A repository's notes must not come to apply everywhere, nor the user's to one repository alone. */
export function checkScope(
  file: string,
  records: ReadonlyArray<StoredRecord>,
  scope: "repo" | "user",
): Effect.Effect<void, SoleraError> {
  const notes = records.flatMap((record) => (record.collection === entries.name ? (entries.read(record) ?? []) : []))
  const hasRuns = records.some(({ collection }) => collection === runs.name)
  if (notes.every((note) => (note.scope ?? "repo") === scope) && !(hasRuns && scope === "user")) return Effect.void
  return scope === "user"
    ? refusal(file, "is a backup of a repository", "Leave out --scope user.")
    : refusal(file, "has notes of the scope user", "Give --scope user.")
}

/** What adds the records that a backup has and the store lacks, or why they cannot be added. */
export function restoring(
  stored: ReadonlyArray<StoredRecord>,
  backup: { readonly file: string; readonly records: ReadonlyArray<StoredRecord> },
  keepBoth: boolean,
  mask: Mask,
): (Rewrite & { readonly outcome: Restored }) | SoleraError {
  const { file } = backup
  for (const [name, history] of historiesOf(backup.records))
    if (history.some(({ revision }, at) => revision !== at + 1))
      return refusal(file, `is damaged: the history of ${mask(name)} has a gap`)

  const safe = (id: string): string => safeName(id, mask)
  const { missing, refilled, added, unchanged, advanced, newerHere, diverged } = merge(stored, backup.records)
  if (diverged.length > 0 && !keepBoth) {
    const ids = diverged.map(({ id }) => safe(id))
    const some = `${ids.slice(0, 10).join(", ")}${ids.length > 10 ? ` and ${ids.length - 10} more` : ""}`
    const hint = "Give --keep-both to add the backup's versions under new ids."
    return refusal(file, `has another version of notes that are here: ${some}`, hint)
  }
  const unreadable = [...refilled, ...missing].find((record) => withKeys(record) === undefined)
  if (unreadable !== undefined) {
    const which = `${unreadable.collection} ${safe(unreadable.id)}`
    return refusal(file, `has a record that cannot be read (${which})`, "Upgrade Solera.")
  }
  // A history with a revision to fill in is stored anew.
  const fills = historiesOf(refilled)
  const rewritten = [...historiesOf(stored)].flatMap(([name, history]) => {
    const found = fills.get(name)
    return found ? history.map((ours) => found.find(({ revision }) => revision === ours.revision) ?? ours) : []
  })
  return {
    remove: rewritten,
    add: [...rewritten, ...missing].map((record) => withKeys(record) ?? { ...record, keys: [] }),
    outcome: {
      restored: countsOf([...missing, ...refilled]),
      added,
      unchanged,
      advanced: advanced.map(safe),
      newerHere: newerHere.map(safe),
      diverged: diverged.map(({ id, as }) => ({ id: safe(id), as: safe(as) })),
    },
  }
}
