// One person's notes for all their repositories. They stay on this machine, with PostgreSQL too.
import { existsSync, mkdirSync } from "node:fs"
import { join } from "node:path"
import { NoteStore, SoleraError } from "@solera/core"
import { UserNotes } from "@solera/memory/internal"
import { layerNotesSql, layerStateLocated, type StateDb } from "@solera/storage/internal"
import { userFolder } from "@solera/text/internal/user-folders"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

export const userNotesFolder = (): string => join(userFolder("data"), "notes")

const layerUserState = (folder: string): Layer.Layer<NoteStore | StateDb> => {
  const locate = Effect.try({
    try: () => {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      return { folder, earlier: [] }
    },
    catch: (cause) =>
      new SoleraError({
        code: "storage",
        message: `${folder} cannot be made: ${cause instanceof Error ? cause.message : cause}.`,
        hint: "Set XDG_DATA_HOME to a folder where you may write.",
      }),
  })
  return Layer.fresh(Layer.provideMerge(layerNotesSql, layerStateLocated(locate)))
}

/** Building it opens nothing. */
export const layerUserNotes: Layer.Layer<never> = Layer.effect(
  UserNotes,
  Effect.gen(function* () {
    const folder = userNotesFolder()
    const store = Context.get(yield* Layer.build(layerUserState(folder)), NoteStore)
    return { store, exists: () => existsSync(folder) }
  }),
)

/** Runs work on the repository's note store and database, or on the user's in their place. */
export const inScope =
  (scope: "repo" | "user") =>
  <A, R>(work: Effect.Effect<A, SoleraError, R>): Effect.Effect<A, SoleraError, R> =>
    scope === "user" ? Effect.provide(work, layerUserState(userNotesFolder())) : work
