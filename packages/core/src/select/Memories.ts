import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import type { Item, ItemRef, Lines } from "../worktree/Item.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"

export interface MemoryQuery {
  readonly snapshot: Snapshot
  readonly task: string
  /** The task asks where the work stands. */
  readonly resumes?: boolean | undefined
  readonly sessionId?: string | undefined
  readonly environmentScope?: string | undefined
  readonly featureFlags?: ReadonlyArray<string> | undefined
}

/** A note as a node of the graph, with its edges. */
export interface NoteNode {
  readonly id: string
  /** `decision`, `task`, `insight`, `question`, or one of the user's own. */
  readonly kind: string
  readonly status: string
  /** The start of its text, on one line. */
  readonly title: string
  /** Where its code is now. Code that is gone is left out. */
  readonly anchors: ReadonlyArray<{
    readonly path: string
    readonly symbol?: string | undefined
    readonly lines: Lines
  }>
  /** To other notes, by id. */
  readonly links: ReadonlyArray<{ readonly name: string; readonly to: string }>
}

/** What the output of a failed command pointed to. */
export interface FailedRun {
  /** The most telling first. */
  readonly places: ReadonlyArray<ItemRef & { readonly line: number }>
  /** The titles of the tests that failed. */
  readonly tests: ReadonlyArray<string>
}

export interface Remembered {
  /** `line` is the one to show, should the item only be offered. */
  readonly items: ReadonlyArray<{ readonly item: Item; readonly line?: number }>
  readonly warnings: ReadonlyArray<string>
}

/** Notes and runs, as a turn sees them: items with an empty `path`, known by `name`. */
export class Memories extends Context.Service<
  Memories,
  {
    /** The latest run that failed, while it may still be what the agent is working on. */
    readonly lastFailure: (memoryQuery: MemoryQuery) => Effect.Effect<FailedRun | undefined, SoleraError>
    /** What bears on the task or on the code chosen for it, best first. */
    readonly relevant: (memoryQuery: MemoryQuery, code: ReadonlyArray<Item>) => Effect.Effect<Remembered, SoleraError>
    /** The rules for work on these paths that seem to oppose each other. All of them should be sent. */
    readonly conflicting: (
      snapshot: Snapshot,
      paths: ReadonlyArray<string>,
    ) => Effect.Effect<
      { readonly rules: ReadonlyArray<ItemRef>; readonly warnings: ReadonlyArray<string> },
      SoleraError
    >
    /** By name, each one's item as it reads now, or the reason why it is no longer true. */
    readonly current: (
      snapshot: Snapshot,
      names: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyMap<string, Item | string>, SoleraError>
    /** Every note that is not retired, the last changed first. */
    readonly nodes: (snapshot: Snapshot) => Effect.Effect<ReadonlyArray<NoteNode>, SoleraError>
  }
>()("@solera/core/Memories") {}
