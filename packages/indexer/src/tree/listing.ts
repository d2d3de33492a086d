import { type Dirent, existsSync, readdirSync } from "node:fs"
import { basename, dirname, join, sep } from "node:path"
import { SoleraError } from "@solera/core"
import { RefreshOptions, type Settings, type Skipped } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { type Checkout, checkoutAt } from "../git/checkout.ts"
import { DiskCache } from "./DiskCache.ts"
import {
  type HidingFile,
  type PathStatus,
  type Scope,
  scopeInside,
  scopeOf,
  statusOf,
  withIgnoreFiles,
} from "./ignoring.ts"
import { MOST_FILES, MOST_FOLDER_DEPTH } from "./limits.ts"
import { listedPatterns, matches } from "./patterns.ts"
import { OWN_FOLDER } from "./place.ts"
import { isGone, whyUnreadable } from "./reading.ts"
import type { Repositories } from "./repository.ts"
import { readSettings, SETTINGS_FILE } from "./settings.ts"
import { SECRETS_FILE, skippedByName } from "./skipping.ts"
import type { Sources } from "./stamp.ts"

export interface ListedFile {
  readonly path: string
  readonly absolute: string
  /** In an agent folder's archive, or admitted by the caller: read when it is named, but never searched. */
  readonly archived: boolean
}

/** Which files a worktree has, by their names alone. */
export interface Listing {
  readonly settings: Settings
  readonly files: ReadonlyArray<ListedFile>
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

interface Folder {
  /** Empty, or ending in `/`. */
  readonly path: string
  readonly depth: number
  readonly archived: boolean
  readonly status: PathStatus
  readonly scope: Scope
}

const NEVER_ENTERED = new Set([".git", OWN_FOLDER])
const ANOTHER_WORKTREE = "another worktree of this repository"
const AGENT_FOLDER_MARKS = ["gcontext.yaml", "solera.yaml"]

/** Sorted by name, or the reason why it cannot be read. */
function entriesOf(folder: string, sources: Sources): ReadonlyArray<Dirent> | string {
  sources.add(folder)
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch (error) {
    return isGone(error) ? [] : whyUnreadable(error)
  }
}

function skippedFile(entry: Dirent): string | undefined {
  if (entry.isSymbolicLink()) return "a link"
  if (entry.name.includes("\uFFFD") && !existsSync(join(entry.parentPath, entry.name))) return "its name is not UTF-8"
  return entry.isFile() ? skippedByName(entry.name) : "not a regular file"
}

const setup = (message: string, hint: string) => new SoleraError({ code: "setup", message, hint })

/**
 * Lists what git tracks or would add, less what is hidden from agents. It walks the folders itself, so that it knows
 * every folder in which a new file could appear: while none of them changes, a listing costs one `stat` for each.
 */
export function makeLister(root: string, checkout: Checkout | undefined, repositories: Repositories) {
  const listings = new DiskCache<Listing>()

  const walk = Effect.fnUntraced(function* (
    sources: Sources,
    admitted: ReadonlyArray<string>,
  ): Effect.fn.Return<Listing, SoleraError> {
    if (!existsSync(root))
      return yield* setup(`${root} no longer exists.`, "Start Solera again where the project is now.")
    const top = entriesOf(root, sources)
    if (typeof top === "string") return yield* setup(`${root} cannot be listed: ${top}.`, "Check its permissions.")
    const settingsName = top.findLast((entry) => entry.name.toLowerCase() === SETTINGS_FILE)?.name ?? SETTINGS_FILE
    const settings = yield* readSettings(root, settingsName, sources)
    const [include, exclude] = [listedPatterns(settings.include), listedPatterns(settings.exclude)]
    const outermost = yield* scopeOf(checkout, "", undefined, repositories, sources)
    const files: Array<ListedFile> = []
    const skipped: Array<Skipped> = []
    const untracked: Array<string> = []
    const envFiles: Array<string> = []
    const ignored: Array<string> = []
    const hidingFiles = new Set<HidingFile>()
    /** A folder that is not entered may still be an agent folder, whose values other files can hold. */
    const lookForSecretsIn = (folder: string) => {
      const path = join(root, folder, SECRETS_FILE)
      if (sources.add(path)?.isFile()) envFiles.push(path)
    }
    const conflicted = [...(outermost.tracking?.conflicted ?? [])]

    /** The scope for a folder's entries, or the reason why it is left out. */
    const enter = Effect.fnUntraced(function* (
      { path, scope, status }: Folder,
      absolute: string,
      entries: ReadonlyArray<Dirent>,
    ) {
      // An ignored clone would bring rules of its own, by which all of it is read.
      const hasGit = path !== "" && status !== "admitted" && entries.some((entry) => entry.name === ".git")
      // A clone that is under way becomes a repository without a change to its folder.
      if (hasGit) sources.add(join(absolute, ".git", "HEAD"))
      const nested = hasGit ? checkoutAt(absolute) : undefined
      if (!nested) return withIgnoreFiles(scope, root, path, entries, sources)
      if (nested.commonFolder === checkout?.commonFolder) return ANOTHER_WORKTREE
      const inner = yield* Effect.result(scopeOf(nested, path, scope, repositories, sources))
      if (inner._tag === "Failure") return "a repository that git cannot read"
      for (const file of inner.success.tracking?.conflicted ?? []) conflicted.push(path + file)
      return withIgnoreFiles(inner.success, root, path, entries, sources)
    })

    const folders: Array<Folder> = [{ path: "", depth: 0, archived: false, status: "tracked", scope: outermost }]
    const take = (folder: Folder, absolute: string, entries: ReadonlyArray<Dirent>, scope: Scope) => {
      for (const file of scope.hidingFiles) hidingFiles.add(file)
      for (const entry of entries) {
        const name = entry.name.toLowerCase()
        if (NEVER_ENTERED.has(name)) continue
        if (name === SECRETS_FILE && !entry.isDirectory()) envFiles.push(absolute + sep + entry.name)
        const isFolder = entry.isDirectory()
        const path = folder.path + entry.name
        const pattern = isFolder ? `${path}/` : path
        const status = matches(exclude, pattern) ? "ignored" : statusOf(scope, pattern, admitted)
        if (status === "ignored") ignored.push(pattern)
        if (entry.isSymbolicLink() || (isFolder && status === "ignored")) lookForSecretsIn(path)
        if (status === "ignored" || (!isFolder && include.length > 0 && !matches(include, path))) continue
        const reason = !isFolder ? skippedFile(entry) : skippedFolder(entry.name, status, folder.depth)
        if (status === "untracked" && !isFolder && checkout && scope.base === "") untracked.push(path)
        const byNameOnly = folder.archived || status === "admitted"
        if (reason) skipped.push({ path, reason })
        else if (!isFolder) files.push({ path, absolute: absolute + sep + entry.name, archived: byNameOnly })
        else {
          const archive = entry.name === "archive" && entries.some((other) => AGENT_FOLDER_MARKS.includes(other.name))
          const archived = folder.archived || archive
          folders.push({
            path: pattern,
            depth: folder.depth + 1,
            archived,
            status,
            scope: scopeInside(scope, pattern),
          })
        }
      }
    }

    for (const folder of folders) {
      const absolute = join(root, folder.path.slice(0, -1))
      const entries = folder.path === "" ? top : entriesOf(absolute, sources)
      const scope = typeof entries === "string" ? entries : yield* enter(folder, absolute, entries)
      if (typeof scope !== "string" && typeof entries !== "string") take(folder, absolute, entries, scope)
      else if (folder.path !== "") {
        skipped.push({ path: folder.path.slice(0, -1), reason: String(scope) })
        if (scope !== ANOTHER_WORKTREE) lookForSecretsIn(folder.path)
      } else return yield* setup(`${root} is not read, since ${scope}.`, "Mend that file, or delete it.")
      if (files.length + folders.length > MOST_FILES)
        return yield* setup(
          `${root} has more than ${MOST_FILES} files.`,
          `Leave some out with "exclude" in ${SETTINGS_FILE}, or with a .soleraignore file.`,
        )
    }
    // Git knows of agent folders however deep they lie in a hidden one.
    if (ignored.some((path) => outermost.tracking?.folders.has(path)))
      for (const path of outermost.tracking?.paths ?? [])
        if ([...AGENT_FOLDER_MARKS, SECRETS_FILE].includes(basename(path))) lookForSecretsIn(dirname(path))
    return {
      settings,
      files: files.sort((a, b) => (a.path < b.path ? -1 : 1)),
      skipped,
      conflicted,
      untracked,
      envFiles,
      ignored,
      hidingFiles: [...hidingFiles],
    }
  })

  return RefreshOptions.use(({ admit: paths }) =>
    listings.get(paths.join("\0"), undefined, (sources) => walk(sources, paths)),
  )
}

function skippedFolder(name: string, status: PathStatus, depth: number): string | undefined {
  if (depth >= MOST_FOLDER_DEPTH) return `nested more than ${MOST_FOLDER_DEPTH} folders deep`
  return status === "untracked" && name === "node_modules" ? "installed dependencies" : undefined
}
