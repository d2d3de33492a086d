import { existsSync, lstatSync, rmSync } from "node:fs"
import { basename, join, relative, sep } from "node:path"
import { NoteStore, SoleraError } from "@solera/core"
import { Worktrees } from "@solera/core/internal"
import { Git, layerGit, locate, type Place } from "@solera/indexer/internal"
import { Backup } from "@solera/memory/internal"
import { NoteStores } from "@solera/storage"
import { lockAlone } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import { bytesOf, type Database, databaseOf, filesIn } from "./Inventory.ts"
import { layerServices } from "./Wiring.ts"

export interface Purge {
  readonly applied: boolean
  /** With `postgres`, what the shared database holds stays. */
  readonly database: Database
  readonly folders: ReadonlyArray<string>
  readonly bytes: number
  /** Those in the folders. Null when they cannot be counted, as in a damaged file. */
  readonly notes: number | null
  readonly runs: number | null
  /** The roots of the worktrees that share them. */
  readonly worktrees: ReadonlyArray<string>
}

const refusal = (message: string, hint: string): SoleraError =>
  new SoleraError({ code: "unsafe", message, hint: `Nothing was removed. ${hint}` })

const look = (path: string) => lstatSync(path, { throwIfNoEntry: false })

const checkOwn = Effect.fnUntraced(function* ({ root, checkout, indexFolder }: Place, folders: ReadonlyArray<string>) {
  // The Python environments of scripts are Solera's own, and have links. Those are removed and never followed.
  const files = filesIn(folders).filter(({ path }) => !path.startsWith(join(indexFolder, "python") + sep))
  const link = files.find(({ path }) => look(path)?.isSymbolicLink())
  if (link) return yield* refusal(`${link.path} is a link.`, "Remove the link yourself, and purge again.")
  const file = folders.find((folder) => !look(folder)?.isDirectory())
  if (file) return yield* refusal(`${file} is not a folder of Solera's.`, "Move it away, and purge again.")
  // Closing a database's file would drop the locks that this process has on it.
  const backup = files.find(({ path }) => !/\.(?:db|lock)(?:-\w+)?$/.test(path) && Backup.isBackupAt(path))
  if (backup) return yield* refusal(`${backup.path} is a backup.`, "Move it away, and purge again.")
  if (checkout === undefined) return
  const { paths } = yield* Effect.provide(
    Git.use((git) => git.tracked(checkout)),
    layerGit,
  )
  // Where letter case does not count, `.Solera` is the same folder.
  const inside = folders.map((folder) => `${relative(root, folder).replaceAll(sep, "/")}/`.toLowerCase())
  const tracked = [...paths].find((path) => inside.some((folder) => `${path}/`.toLowerCase().startsWith(folder)))
  if (tracked) return yield* refusal(`Git tracks ${tracked}.`, "Move it away or untrack it, and purge again.")
})

const remove = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
  const erase = Effect.try({
    try: () => {
      for (const folder of folders) rmSync(folder, { recursive: true, force: true })
    },
    catch: (cause) =>
      new SoleraError({
        code: "storage",
        message: `Not everything could be removed: ${cause instanceof Error ? cause.message : cause}.`,
        hint: "Check the folders' permissions, and purge again.",
      }),
  })
  // Windows cannot remove an open file, so there the locks go first.
  const isWindows = process.platform === "win32"
  yield* Effect.scoped(
    Effect.gen(function* () {
      for (const { path } of filesIn(folders).filter(({ path }) => path.endsWith(".db"))) {
        if (yield* lockAlone(path)) continue
        return yield* refusal(
          `${path} is in use.`,
          "Close the clients and servers that run Solera here, and purge again.",
        )
      }
      if (!isWindows) yield* erase
    }),
  )
  if (isWindows) yield* erase
})

/** Previews, or removes, this worktree's index folder and the repository's state folder. A preview creates neither. */
export const purge = Effect.fn("purge")(function* (
  root: string | undefined,
  apply: boolean,
): Effect.fn.Return<Purge, SoleraError> {
  const place = yield* locate(root ?? ".")
  const folders = () => [...new Set([place.indexFolder, place.stateFolder])].filter(look)
  yield* checkOwn(place, folders())
  // This also moves state from before `git init`, which is then counted.
  const worktrees = yield* Effect.provide(
    Worktrees.use(({ list }) => list),
    layerServices({ root }),
  )

  const stored = Effect.provide(
    NoteStore.use((store) => store.sizes),
    NoteStores.layerSqlite(place.stateFolder),
  )
  const sizes = existsSync(join(place.stateFolder, "state.db")) ? yield* Effect.orElseSucceed(stored, () => null) : []
  const isWhole = !filesIn([place.stateFolder]).some(({ path }) => basename(path).startsWith("state.db.damaged"))
  const count = (name: string) =>
    sizes && isWhole ? (sizes.find(({ collection }) => collection === name)?.ids ?? 0) : null
  const bytes = bytesOf(filesIn(folders()))
  const present = folders()
  if (apply) yield* remove(present)
  return {
    applied: apply,
    database: databaseOf(process.env),
    folders: present,
    bytes,
    notes: count("note"),
    runs: count("run"),
    worktrees: worktrees.map((worktree) => worktree.root),
  }
})
