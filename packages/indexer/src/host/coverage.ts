import type { IndexStore } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { readMasked } from "../tree/reading.ts"
import { byPath, isFew, type Survey } from "../tree/survey.ts"

/** How much of a worktree is indexed, and what is left out. It parses nothing, and reads files only when few are stale. */
export const coverageOf = Effect.fnUntraced(function* (store: IndexStore["Service"], seen: Survey) {
  const readsAll = isFew(seen)
  const skipped = [...seen.listing.skipped]
  const unread = new Set(seen.stale.map((file) => file.path))
  const hashes: Array<string> = []
  for (const { path, isCheap } of seen.stale) {
    const read = isCheap || readsAll ? readMasked(seen.records.root, path, seen.records.masking) : undefined
    if (read && "skipped" in read) skipped.push({ path, reason: read.skipped })
    else hashes.push(read?.hash ?? "")
  }
  let current = 0
  for (const { path } of seen.listing.files) {
    const reason = unread.has(path) ? undefined : seen.records.byPath.get(path)?.skipped
    if (reason) skipped.push({ path, reason })
    else if (!unread.has(path)) current++
  }
  const stored = yield* store.stored(hashes)
  const index = { files: current + hashes.length, indexed: current + hashes.filter((it) => stored.has(it)).length }
  return { listing: seen.listing, skipped: skipped.sort(byPath), index, masking: seen.records.masking }
})
