import { randomUUID } from "node:crypto"
import { lstatSync, type Stats } from "node:fs"
import type { FileRecord } from "@solera/core/internal"
import type { Listing } from "./listing.ts"
import { hashOf, NO_PERMISSION, type TextRules } from "./reading.ts"
import { mostBytesOf } from "./skipping.ts"
import { fits, isAhead, look, stampOf } from "./stamp.ts"

/** What this process knows of a worktree's files. It holds for one epoch of the index and one masker. */
export interface Records {
  readonly root: string
  readonly worktree: string
  readonly epoch: string
  readonly masking: TextRules
  readonly byPath: Map<string, FileRecord>
  /** When each file whose record has no stamp was read, by `performance.now`. */
  readonly readAt: Map<string, number>
  /** Counts the changes to `byPath` that a snapshot would show. */
  writes: number
}

/** A file whose record does not fit it any more. */
export interface StaleFile {
  readonly path: string
  readonly size: number
  /** It will most likely be skipped unread. */
  readonly isCheap: boolean
  /** As it was surveyed, when its change time is ahead of the clock. */
  readonly ahead: Stats | undefined
}

/** How the listed files compare with their records, by `lstat` alone. */
export interface Survey {
  readonly listing: Listing
  readonly records: Records
  readonly stale: ReadonlyArray<StaleFile>
  /** For stale and archived files. One changes whenever its file may have. */
  readonly standIns: ReadonlyMap<string, () => string>
}

/** A file that was read after `askedAt` is current for this caller, even if it has no stamp to show for it. */
export function survey(listing: Listing, records: Records, askedAt: number): Survey {
  const now = Date.now()
  const stale: Array<StaleFile> = []
  const standIns = new Map<string, () => string>()
  for (const { path, absolute, archived } of listing.files) {
    const stats = look(absolute, lstatSync)
    const record = archived ? undefined : records.byPath.get(path)
    if (record && stats && (fits(record.stamp, stats) || (records.readAt.get(path) ?? 0) > askedAt)) continue
    standIns.set(path, () => hashOf(`${records.masking.fingerprint} ${(stats && stampOf(stats, now)) ?? randomUUID()}`))
    const isCheap = !stats || stats.size > mostBytesOf(path) || record?.skipped === NO_PERMISSION
    const ahead = stats && isAhead(stats, now) ? stats : undefined
    if (!archived) stale.push({ path, size: isCheap ? 0 : stats.size, isCheap, ahead })
  }
  return { listing, records, stale, standIns }
}

/** Every caller waits for this much: an edit, or a small commit that was pulled. */
const FEW_FILES = 60
const FEW_BYTES = 2_500_000

export const isFew = ({ stale }: Survey): boolean =>
  stale.filter((file) => !file.isCheap).length <= FEW_FILES &&
  stale.reduce((sum, file) => sum + file.size, 0) <= FEW_BYTES

export const byPath = (a: { readonly path: string }, b: { readonly path: string }): number => (a.path < b.path ? -1 : 1)
