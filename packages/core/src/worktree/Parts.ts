import type { Part, Snapshot } from "./Worktrees.ts"

/** Each repository of a snapshot, the main one first. */
export const partsOf = (snapshot: Snapshot): ReadonlyArray<Part> => snapshot.parts ?? [{ prefix: "", snapshot }]

/** The main repository alone. */
export const mainOf = (snapshot: Snapshot): Snapshot => snapshot.parts?.[0]?.snapshot ?? snapshot
