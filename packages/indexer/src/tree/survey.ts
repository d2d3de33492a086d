import { randomUUID } from "node:crypto"
import { lstatSync } from "node:fs"
import type { Skipped } from "@solera/core/internal"
import type { Known, Stale } from "./indexing.ts"
import type { Listing } from "./listing.ts"
import { hashOf, NO_PERMISSION } from "./reading.ts"
import { mostBytesOf } from "./skipping.ts"
import { fits, isAhead, look, stampOf } from "./stamp.ts"

/** How the listed files compare with their records, by `lstat` alone. */
export interface Survey {
  readonly listing: Listing
  readonly known: Known
  readonly stale: ReadonlyArray<Stale>
  /** For stale and archived files. One changes whenever its file may have. */
  readonly standIns: ReadonlyMap<string, () => string>
}

/** A file that was read after `askedAt` is current for this caller, even if it has no stamp to show for it. */
export function survey(listing: Listing, known: Known, askedAt: number): Survey {
  const now = Date.now()
  const stale: Array<Stale> = []
  const standIns = new Map<string, () => string>()
  for (const { path, absolute, archived } of listing.files) {
    const stats = look(absolute, lstatSync)
    const record = archived ? undefined : known.records.get(path)
    if (record && stats && (fits(record.stamp, stats) || (known.readAt.get(path) ?? 0) > askedAt)) continue
    standIns.set(path, () => hashOf(`${known.masking.fingerprint} ${(stats && stampOf(stats, now)) ?? randomUUID()}`))
    const isCheap = !stats || stats.size > mostBytesOf(path) || record?.skipped === NO_PERMISSION
    const ahead = stats && isAhead(stats, now) ? stats : undefined
    if (!archived) stale.push({ path, size: isCheap ? 0 : stats.size, isCheap, ahead })
  }
  return { listing, known, stale, standIns }
}

/** Every caller waits for this much: an edit, or a small commit that was pulled. */
const FEW_FILES = 60
const FEW_BYTES = 2_500_000

export const isFew = ({ stale }: Survey): boolean =>
  stale.filter((file) => !file.isCheap).length <= FEW_FILES &&
  stale.reduce((sum, file) => sum + file.size, 0) <= FEW_BYTES

export const byPath = (a: { readonly path: string }, b: { readonly path: string }): number => (a.path < b.path ? -1 : 1)

/** The files of a snapshot. */
export interface Inventory {
  readonly files: ReadonlyMap<string, string>
  readonly skipped: ReadonlyArray<Skipped>
}

const isEqual = (one: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): boolean =>
  one.size === other.size && [...one].every(([path, hash]) => other.get(path) === hash)

/** Gives the same `files` object for as long as no file changes, so that others can cache by it. */
export function makeInventories(): (survey: Survey, isIndexed: boolean) => Inventory {
  let last: (Inventory & { listing: Listing; known: Known; revision: number | undefined }) | undefined
  return ({ listing, known, stale, standIns }, isIndexed) => {
    const isAllRecorded = standIns.size === (isIndexed ? stale.length : 0)
    const revision = isAllRecorded ? known.revision : undefined
    if (last?.listing === listing && last.known === known && isAllRecorded && last.revision === revision) return last
    const files = new Map<string, string>()
    const skipped = [...listing.skipped]
    for (const { path, archived } of listing.files) {
      const record = known.records.get(path)
      const hash = (archived || !isIndexed ? standIns.get(path)?.() : undefined) ?? record?.hash
      if (hash) files.set(path, hash)
      else if (record?.skipped) skipped.push({ path, reason: record.skipped })
    }
    skipped.sort(byPath)
    last = { files: last && isEqual(last.files, files) ? last.files : files, skipped, listing, known, revision }
    return last
  }
}
