import * as Context from "effect/Context"
import type { Part, Snapshot } from "./Worktrees.ts"

/** Each repository of a snapshot, the main one first. */
export const partsOf = (snapshot: Snapshot): ReadonlyArray<Part> => snapshot.parts ?? [{ prefix: "", snapshot }]

/** The main repository alone. */
export const mainOf = (snapshot: Snapshot): Snapshot => snapshot.parts?.[0]?.snapshot ?? snapshot

/** How much of their usual size a repository's caches get as it is opened. Further ones share what one would have. */
export const CacheShare: Context.Reference<number> = Context.Reference<number>("@solera/core/CacheShare", {
  defaultValue: () => 1,
})
