import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Summary } from "../pack/Summary.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Item, ItemRef } from "../worktree/Item.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import type { Keywords } from "./Keywords.ts"
import type { FailedRun } from "./Memories.ts"

export const TaskType = Schema.Literals([
  "bug_fix",
  "security_fix",
  "refactor",
  "migration",
  "feature",
  "test_repair",
  "analysis",
])
export type TaskType = typeof TaskType.Type

export interface Query {
  readonly task: string
  /** Hints. Paths are relative to the root, and may name folders. */
  readonly files: ReadonlyArray<string>
  readonly symbols: ReadonlyArray<string>
  readonly tests: ReadonlyArray<string>
  readonly taskType?: TaskType | undefined
  /** The revisions whose changes are to be reviewed. */
  readonly diff?: string | undefined
  /** Looked up only for a task that speaks of a failure. */
  readonly lastFailure?: Effect.Effect<FailedRun | undefined> | undefined
  readonly tokenBudget: number
  /** The budget is only a ceiling: an item is `weak` unless the chance that it saves a call outweighs its tokens. */
  readonly byWorth?: boolean | undefined
  /** Only a `clear` ranking will be used, so no model need be asked to improve another. */
  readonly onlyIfClear?: boolean | undefined
}

export interface Ranked extends ItemRef {
  readonly score: number
  /** Each signal's share of the score, for `--explain`. */
  readonly signals: Readonly<Record<string, number>>
  /** Worth naming, but not worth its tokens unless the agent asks. */
  readonly weak?: boolean | undefined
  /** Why it is here, when that is not that it matches. */
  readonly reason?: string | undefined
  /** The line to show, should it only be offered. */
  readonly line?: number | undefined
}

export interface Ranking {
  /** What the task was taken for, if not for one whose words are to be matched. */
  readonly answers?: "review" | "map" | "failure" | "resume" | "talk" | undefined
  readonly summaries?: ReadonlyArray<Summary> | undefined
  /** Best first. The budget is filled in this order, and the first twenty that it leaves out are offered. */
  readonly items: ReadonlyArray<Ranked>
  /** For the reader of the pack, such as that nothing matched. */
  readonly warnings: ReadonlyArray<string>
  /** Whether the task plainly names or matches code, as "thanks" or general talk does not. */
  readonly clear?: boolean | undefined
  /** The task's words that the repository has. */
  readonly keywords?: Keywords | undefined
}

export interface Search {
  readonly query: string
  readonly accepts: (path: string) => boolean
  readonly limit: number
}

export interface RemainingUse {
  readonly path: string
  readonly line: number
  /** Matched by name, where no import or scope proves it. */
  readonly guessed: boolean
}

/** Finds the code for a task. It knows nothing of sessions. */
export class Ranker extends Context.Service<
  Ranker,
  {
    readonly rank: (snapshot: Snapshot, query: Query) => Effect.Effect<Ranking, SoleraError>
    /** At most `limit` items, best first, with falling scores of which the first is 1. Empty when nothing matches. */
    readonly search: (
      snapshot: Snapshot,
      search: Search,
    ) => Effect.Effect<{ readonly hits: ReadonlyArray<Ranked>; readonly warnings: ReadonlyArray<string> }, SoleraError>
    /** The folders and files under a folder, or under the root, in about this many characters. */
    readonly map: (snapshot: Snapshot, folder: string, characters: number) => Effect.Effect<Summary, SoleraError>
    /** The words of a task that a file has too. */
    readonly sharedWords: (
      snapshot: Snapshot,
      task: string,
      path: string,
    ) => Effect.Effect<ReadonlyArray<string>, SoleraError>
    /** The lines that still use a declaration which its file no longer has. */
    readonly usesOfRemoved: (
      snapshot: Snapshot,
      removed: Readonly<Record<"path" | "symbol" | "name", string>>,
    ) => Effect.Effect<ReadonlyArray<RemainingUse>, SoleraError>
    /** The manifest entries of the packages that these items use. */
    readonly dependencies: (
      snapshot: Snapshot,
      items: ReadonlyArray<Item>,
    ) => Effect.Effect<ReadonlyArray<ItemRef>, SoleraError>
  }
>()("@solera/core/Ranker") {}
