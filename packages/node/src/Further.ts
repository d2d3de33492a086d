import { Masker, type SoleraError } from "@solera/core"
import { checked, type IndexStore, type Worktrees } from "@solera/core/internal"
import { layerWorkspaces, layerWorktrees, type Place, realFolders } from "@solera/indexer/internal"
import { SecretMasker } from "@solera/secrets"
import { envFilesAround } from "@solera/secrets/internal"
import { layerIndexSqlite } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"

/** Masks a repository's files with its own secrets, and tells `main` of them, which masks tasks, notes and old text. */
function layerOwnSecrets(root: string, main: Masker["Service"]): Layer.Layer<Masker> {
  const around = envFilesAround(root)
  const told = new Set<string>()
  const telling = Masker.useSync(({ current, including }) => ({
    current,
    including: Effect.fnUntraced(function* (envFiles: ReadonlyArray<string>) {
      const untold = [...around, ...envFiles].filter((file) => !told.has(file))
      if (untold.length > 0 && main.including) yield* main.including(untold)
      for (const file of untold) told.add(file)
      return yield* including?.(envFiles) ?? current
    }),
  }))
  return Layer.provide(Layer.effect(Masker, telling), SecretMasker.layer({ envFiles: around }))
}

interface Options {
  readonly with?: ReadonlyArray<string> | undefined
  readonly masker?: unknown
}

const Given = Schema.Struct({ with: Schema.optional(Schema.Array(Schema.NonEmptyString)) })

/**
 * The worktrees at a place, with the further repositories. Each of those is opened as Solera would open it there, so
 * that both use one index. A masker that a program has put in masks them all.
 */
export const layerAllWorktrees = (
  place: Place,
  options: Options,
): Layer.Layer<Worktrees, SoleraError, IndexStore | Masker> =>
  Layer.unwrap(
    Effect.map(Effect.all([checked(Given, { with: options.with }), Masker]), ([given, main]) => {
      const layerOf = (further: Place) =>
        Layer.provide(layerWorktrees(further), [
          layerIndexSqlite(further.indexFolder),
          options.masker ? Layer.succeed(Masker, main) : layerOwnSecrets(further.root, main),
        ])
      const folders = realFolders(".", given.with ?? [])
      return Layer.provide(layerWorkspaces(place, { folders, layerOf }), layerWorktrees(place))
    }),
  )
