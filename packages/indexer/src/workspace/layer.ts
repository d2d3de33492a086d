import type { Masker, SoleraError } from "@solera/core"
import { type OpenWorktree, type Snapshot, type Worktree, Worktrees } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import type { Place } from "../tree/place.ts"
import { makeInstalled } from "./installed.ts"
import { keptFolders } from "./settings.ts"

export interface WorkspaceOptions {
  /** Of further repositories, by their real paths, besides those in the user's settings. */
  readonly folders: ReadonlyArray<string>
  /** A further repository, with the index and the masker that it would have alone. */
  readonly layerOf: (place: Place) => Layer.Layer<Worktrees, SoleraError>
}

const make = Effect.fnUntraced(function* (place: Place, { folders: given, layerOf }: WorkspaceOptions) {
  const [worktrees, scope] = [yield* Worktrees, yield* Effect.scope]
  const withInstalled = yield* makeInstalled
  // Most projects have no further repository, and load nothing for one.
  const further = yield* Effect.promise(() => import("./further.ts")).pipe(
    Effect.flatMap(({ makeFurther }) => makeFurther(layerOf)),
    Scope.provide(scope),
    Effect.cached,
    Effect.map(Effect.uninterruptible),
  )

  // One file serves all of a user's projects, so a mistake in it must not stop them.
  const named = Effect.match(keptFolders(place), {
    onSuccess: (kept) => ({ folders: [...new Set([...kept, ...given])].sort(), warnings: [] }),
    onFailure: ({ message }) => ({
      folders: given,
      warnings: [`${message} The repositories that it names are left out.`],
    }),
  })

  const widened = ({ refresh, status }: Worktree): OpenWorktree => ({
    refresh,
    workspace: Effect.gen(function* (): Effect.fn.Return<Snapshot, SoleraError> {
      const askedAt = performance.now()
      const [main, { folders, warnings }] = [yield* refresh, yield* named]
      const joined = folders.length > 0 ? yield* (yield* further).join(main, folders, askedAt) : main
      return yield* withInstalled({ ...joined, warnings: [...warnings, ...joined.warnings] })
    }),
    status: Effect.gen(function* () {
      const [main, { folders, warnings }] = [yield* status, yield* named]
      return {
        ...main,
        warnings: [...(main.warnings ?? []), ...warnings],
        ...(folders.length > 0 && { repositories: yield* (yield* further).status(main.root, folders) }),
      }
    }),
  })

  return Worktrees.of({
    ...worktrees,
    home: widened(worktrees.home),
    at: (folder) => Effect.map(worktrees.at(folder), widened),
    named: (name) => Effect.map(worktrees.named(name), (worktree) => worktree && widened(worktree)),
  })
})

/** Gives each worktree its `workspace`: its own files, with those of further repositories and installed packages. */
export const layerWorkspaces = (
  place: Place,
  options: WorkspaceOptions,
): Layer.Layer<Worktrees, never, Masker | Worktrees> => Layer.effect(Worktrees, make(place, options))
