import { SoleraError } from "@solera/core"
import { type OpenWorktree, type Snapshot, Worktrees } from "@solera/core/internal"
import * as Effect from "effect/Effect"

/** A request's worktree as the `cwd` that services take. */
export const rootOf = Effect.fnUntraced(function* (
  worktree: string | undefined,
): Effect.fn.Return<string | undefined, SoleraError, Worktrees> {
  if (worktree === undefined) return undefined
  const found = (yield* (yield* Worktrees).list).find(({ name }) => name === worktree)
  if (found !== undefined) return found.root
  return yield* new SoleraError({
    code: "usage",
    message: worktree === "" ? "This repository has no main worktree." : `There is no worktree named ${worktree}.`,
    hint: "Choose another worktree. `git worktree list` shows those that there are.",
  })
})

export const worktreeNamed = Effect.fnUntraced(function* (
  worktree: string | undefined,
): Effect.fn.Return<OpenWorktree, SoleraError, Worktrees> {
  const [worktrees, root] = [yield* Worktrees, yield* rootOf(worktree)]
  return root === undefined ? worktrees.home : yield* worktrees.at(root)
})

/** With the further repositories. */
export const snapshotOf = (worktree: string | undefined): Effect.Effect<Snapshot, SoleraError, Worktrees> =>
  Effect.flatMap(worktreeNamed(worktree), ({ workspace }) => workspace)
