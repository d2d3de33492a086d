import type { SoleraError } from "@solera/core"
import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Checkout } from "../git/checkout.ts"
import type { Git } from "../git/Git.ts"
import type { Repositories, Tracking } from "./repository.ts"

/** What git last said, and of which files. */
interface LastStatus {
  readonly commit: string | null
  readonly tracking: Tracking
  readonly files: Snapshot["files"]
  readonly changed: ReadonlySet<string>
  /** The hashes that files had when git found them equal to the commit. */
  readonly committed: ReadonlyMap<string, string>
}

/** Undefined when only git can tell: an edited file that is not known to differ from the commit. */
function inferred({ files: before, changed, committed, tracking }: LastStatus, files: Snapshot["files"]) {
  const paths = new Set(changed)
  const edited = [...files.keys()].filter((path) => files.get(path) !== before.get(path))
  for (const path of before.keys()) if (!files.has(path) && tracking.paths.has(path)) return undefined
  for (const path of edited.filter((path) => tracking.paths.has(path))) {
    if ((committed.get(path) ?? files.get(path)) === files.get(path)) return undefined
    paths.add(path)
  }
  return paths
}

/** The tracked files that differ from the commit. The usual turn after an edit does not have to run git for it. */
export function makeChanges(git: Git["Service"], checkout: Checkout, repositories: Repositories) {
  let last: LastStatus | undefined
  return Effect.fnUntraced(function* (
    commit: string | null,
    files: Snapshot["files"],
  ): Effect.fn.Return<ReadonlySet<string>, SoleraError> {
    const tracking = yield* repositories.tracking(checkout)
    const earlier = last?.commit === commit ? last : undefined
    const known = earlier?.tracking === tracking ? inferred(earlier, files) : undefined
    if (known) return known
    const changed = new Set(yield* git.changed(checkout))
    const committed = new Map(earlier?.committed)
    for (const [path, hash] of files) if (!changed.has(path)) committed.set(path, hash)
    last = { commit, tracking, files, changed, committed }
    return changed
  })
}
