import { changesBetween, type Snapshot } from "@solera/core/internal"
import { byPath, type Survey } from "../tree/survey.ts"

export type Revision = Pick<Snapshot, "revision" | "changes" | "files" | "skipped">

/** Numbers the states of a worktree's files. While none changes, the number and the `files` object stay the same. */
export function makeRevisions(): (survey: Survey, isIndexed: boolean) => Revision {
  let last: Revision = { revision: 0, changes: { added: [], modified: [], removed: [] }, files: new Map(), skipped: [] }
  let basis: ReadonlyArray<unknown> | undefined
  return ({ listing, records, stale, standIns }, isIndexed) => {
    const isAllRecorded = standIns.size === (isIndexed ? stale.length : 0)
    const now = isAllRecorded ? [listing, records, records.writes] : undefined
    if (now?.every((part, at) => part === basis?.[at])) return last
    basis = now
    const files = new Map<string, string>()
    const skipped = [...listing.skipped]
    for (const { path, archived } of listing.files) {
      const record = records.byPath.get(path)
      const hash = (archived || !isIndexed ? standIns.get(path)?.() : undefined) ?? record?.hash
      if (hash) files.set(path, hash)
      else if (record?.skipped) skipped.push({ path, reason: record.skipped })
    }
    skipped.sort(byPath)
    const changes = changesBetween(last.files, files)
    const isSame = Object.values(changes).every((paths) => paths.length === 0)
    last = isSame ? { ...last, skipped } : { revision: last.revision + 1, changes, files, skipped }
    return last
  }
}
