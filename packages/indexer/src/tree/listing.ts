import { existsSync } from "node:fs"
import { basename, dirname } from "node:path"
import { SoleraError } from "@solera/core"
import { RefreshOptions, type Settings, type Skipped } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Checkout } from "../git/checkout.ts"
import { DiskCache } from "./DiskCache.ts"
import {
  AGENT_FOLDER_MARKS,
  entriesOf,
  type Folder,
  type FolderListing,
  type ListedFile,
  listFolder,
  secretsIn,
  type Walk,
} from "./folder.ts"
import { type HidingFile, scopeOf } from "./ignoring.ts"
import { MOST_FILES } from "./limits.ts"
import { listedPatterns } from "./patterns.ts"
import type { Repositories } from "./repository.ts"
import { readSettings, SETTINGS_FILE } from "./settings.ts"
import { SECRETS_FILE } from "./skipping.ts"
import type { Sources } from "./stamp.ts"

/** Which files a worktree has, by their names alone. */
export interface Listing {
  readonly settings: Settings
  readonly files: ReadonlyArray<ListedFile>
  /** The files of shared notes. */
  readonly notes: ReadonlyArray<string>
  readonly skipped: ReadonlyArray<Skipped>
  readonly conflicted: ReadonlyArray<string>
  /** What git would add to the worktree's own repository. */
  readonly untracked: ReadonlyArray<string>
  /** Each `secrets.env` that was come across, ignored or not, for the masker. */
  readonly envFiles: ReadonlyArray<string>
  /** What is ignored or hidden. A folder ends in `/`, and stands for all in it. */
  readonly ignored: ReadonlyArray<string>
  readonly hidingFiles: ReadonlyArray<HidingFile>
}

/** The settings and git's rules, and all that was listed under them. */
interface Start {
  readonly settings: Settings
  readonly walk: Walk
  readonly top: Folder
  readonly listed: WeakMap<Folder, FolderListing>
}

const setup = (message: string, hint: string) => new SoleraError({ code: "setup", message, hint })

const walkFrom = Effect.fnUntraced(function* (
  { settings, walk, top, listed }: Start,
  sources: Sources,
): Effect.fn.Return<Listing, SoleraError> {
  const [folders, parts] = [[top], [] as FolderListing[]]
  let count = 0
  for (const folder of folders) {
    const earlier = listed.get(folder)
    const part = earlier?.sources.unchanged ? earlier : yield* listFolder(walk, folder, earlier)
    listed.set(folder, part)
    sources.include(part.sources)
    if (folder === top && typeof part.scope === "string")
      return yield* setup(`${walk.root} is not read, since ${part.scope}.`, "Mend that file, or delete it.")
    parts.push(part)
    for (const inner of part.folders) folders.push(inner)
    count += part.files.length
    if (count + folders.length > MOST_FILES)
      return yield* setup(
        `${walk.root} has more than ${MOST_FILES} files.`,
        `Leave some out with "exclude" in ${SETTINGS_FILE}, or with a .soleraignore file.`,
      )
  }

  const scopes = parts.flatMap(({ scope }) => (typeof scope === "string" ? [] : scope))
  const repositories = new Map(scopes.map(({ base, tracking }) => [base, tracking]))
  const ignored = parts.flatMap((part) => part.ignored)
  const envFiles = parts.flatMap((part) => part.envFiles)
  const { tracking } = top.scope
  // Git knows of agent folders however deep they lie in a hidden one.
  if (ignored.some((path) => tracking?.folders.has(path)))
    for (const path of tracking?.paths ?? [])
      if ([...AGENT_FOLDER_MARKS, SECRETS_FILE].includes(basename(path)))
        envFiles.push(...secretsIn(walk.root, dirname(path), sources))
  return {
    settings,
    files: parts.flatMap((part) => part.files).sort((a, b) => (a.path < b.path ? -1 : 1)),
    notes: parts.flatMap((part) => part.notes),
    skipped: parts.flatMap((part) => part.skipped),
    conflicted: [...repositories].flatMap(([base, it]) => Array.from(it?.conflicted ?? [], (path) => base + path)),
    untracked: parts.flatMap((part) => part.untracked),
    envFiles,
    ignored,
    hidingFiles: scopes.flatMap((scope) => scope.hidingFiles),
  }
})

/**
 * Lists what git tracks or would add, less what is hidden from agents. It walks the folders itself, so that it knows
 * every folder in which a new file could appear. A listing costs one `stat` for each, and reads those that changed.
 */
export function makeLister(root: string, checkout: Checkout | undefined, repositories: Repositories) {
  const [listings, starts] = [new DiskCache<Listing>(), new DiskCache<Start>()]

  const startOf = Effect.fnUntraced(function* (
    settingsName: string,
    admitted: ReadonlyArray<string>,
    sources: Sources,
  ) {
    const settings = yield* readSettings(root, settingsName, sources)
    const [include, exclude] = [listedPatterns(settings.include), listedPatterns(settings.exclude)]
    const scope = yield* scopeOf(checkout, "", undefined, repositories, sources)
    const start: Start = {
      settings,
      walk: { root, checkout, repositories, include, exclude, admitted, notesFolder: settings.notesFolder },
      top: { path: "", depth: 0, archived: false, status: "tracked", scope },
      listed: new WeakMap(),
    }
    return start
  })

  const list = Effect.fnUntraced(function* (admitted: ReadonlyArray<string>, sources: Sources) {
    if (!existsSync(root))
      return yield* setup(`${root} no longer exists.`, "Start Solera again where the project is now.")
    const top = entriesOf(root, sources)
    if (typeof top === "string") return yield* setup(`${root} cannot be listed: ${top}.`, "Check its permissions.")
    const settingsName = top.findLast((entry) => entry.name.toLowerCase() === SETTINGS_FILE)?.name ?? SETTINGS_FILE
    const key = [settingsName, ...admitted].join("\0")
    return yield* walkFrom(yield* starts.get(key, sources, (own) => startOf(settingsName, admitted, own)), sources)
  })

  return RefreshOptions.use(({ admit }) => listings.get(admit.join("\0"), undefined, (sources) => list(admit, sources)))
}
