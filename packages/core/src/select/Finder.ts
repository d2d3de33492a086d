import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import type { SearchRequest } from "../turn/Request.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import type { Ranked } from "./Ranker.ts"

/** Where a pattern or the query's words stand, by line of the file and offset in that line. */
export interface Match {
  readonly line: number
  readonly column: number
}

export interface Hit extends Ranked {
  readonly reason: string
  readonly matches: ReadonlyArray<Match>
  /** `matches` are all the lines of the item that hold an exact pattern. */
  readonly isExact?: boolean | undefined
}

/** Answers a search with hits, best first. It knows nothing of sessions or budgets. */
export class Finder extends Context.Service<
  Finder,
  {
    readonly find: (
      snapshot: Snapshot,
      request: SearchRequest & { readonly query: string },
    ) => Effect.Effect<{ readonly hits: ReadonlyArray<Hit>; readonly warnings: ReadonlyArray<string> }, SoleraError>
  }
>()("@solera/core/Finder") {}
