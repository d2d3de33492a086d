import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import type { Status } from "../worktree/Worktrees.ts"
import type * as Graph from "./Graph.ts"

/** What can be asked about a repository outside any session. No answer delivers text, so none is a turn. */
export class Repository extends Context.Service<
  Repository,
  {
    /** The root, the branch, how far the index has come, and the files that are left out. It waits for no index. */
    readonly status: Effect.Effect<Status, SoleraError>
    /** Where a symbol or a file is used, tested or documented, and what it uses. */
    readonly graph: (request: Graph.Request) => Effect.Effect<Graph.Result, SoleraError>
  }
>()("@solera/core/Repository") {}
