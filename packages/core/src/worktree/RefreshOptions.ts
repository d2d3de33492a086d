import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Status } from "./Worktrees.ts"

/** How one caller wants every refresh done that its request leads to. */
export interface RefreshOptions {
  /**
   * How many milliseconds to wait when there is much to index. Past that comes a partial snapshot, with a warning, and
   * indexing goes on. At 0 that work is not even started. A few changed files are always waited for.
   */
  readonly wait: number
  /** Called when there is much to index and it may not start, so that the caller can have it done elsewhere. */
  readonly onDeferred: () => void
  /** Told how far a long run of indexing has come. The last call has `indexed` equal to `files`. */
  readonly onProgress: (progress: Status["index"]) => void
  /**
   * Paths to serve though git ignores them, to be read by name and never indexed. What hides files from agents, such
   * as `.soleraignore`, still does.
   */
  readonly admit: ReadonlyArray<string>
  /** The environment that says where packages are installed, if the caller's is not this process's. */
  readonly variables?: Readonly<Record<string, string | undefined>>
}

/** A reference, since it differs by call and must pass through `Packs`, `Notes` and `Repository`, which are public. */
export const RefreshOptions: Context.Reference<RefreshOptions> = Context.Reference<RefreshOptions>(
  "@solera/core/RefreshOptions",
  { defaultValue: () => ({ wait: Infinity, onDeferred: () => {}, onProgress: () => {}, admit: [] }) },
)

/** Sets these options for an effect, and keeps the caller's others. */
export const withRefreshOptions =
  (options: Partial<RefreshOptions>) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.updateService(effect, RefreshOptions, (outer) => ({ ...outer, ...options }))
