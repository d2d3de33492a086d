// What one folder adds to a listing.
import { type Dirent, existsSync, readdirSync } from "node:fs"
import { join, sep } from "node:path"
import type { Skipped } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { type Checkout, checkoutAt } from "../git/checkout.ts"
import { type PathStatus, type Scope, scopeInside, scopeOf, statusOf, withIgnoreFiles } from "./ignoring.ts"
import { MOST_FOLDER_DEPTH } from "./limits.ts"
import { isNotePath } from "./note-files.ts"
import { matches, type Patterns } from "./patterns.ts"
import { OWN_FOLDER } from "./place.ts"
import { isGone, whyUnreadable } from "./reading.ts"
import type { Repositories } from "./repository.ts"
import { SECRETS_FILE, skippedByName } from "./skipping.ts"
import { Sources } from "./stamp.ts"

export interface ListedFile {
  readonly path: string
  readonly absolute: string
  /** In an agent folder's archive, or admitted by the caller: read when it is named, but never searched. */
  readonly archived: boolean
}

/** What holds for all folders of one walk. */
export interface Walk {
  readonly root: string
  readonly checkout: Checkout | undefined
  readonly repositories: Repositories
  readonly include: Patterns
  readonly exclude: Patterns
  readonly admitted: ReadonlyArray<string>
  readonly notesFolder: string
}

/** A folder as its parent sees it. It stays the same object for as long as no rule above it changes. */
export interface Folder {
  /** Empty, or ending in `/`. */
  readonly path: string
  readonly depth: number
  readonly archived: boolean
  readonly status: PathStatus
  readonly scope: Scope
}

export interface FolderListing {
  readonly sources: Sources
  /** For its entries, or the reason why it is left out. */
  readonly scope: Scope | string
  /** What the scope rests on: the names that can bring rules, and the files that were read for them. */
  readonly rules: { readonly names: string; readonly sources: Sources }
  readonly folders: Array<Folder>
  readonly files: Array<ListedFile>
  readonly notes: Array<string>
  readonly skipped: Array<Skipped>
  readonly untracked: Array<string>
  readonly envFiles: Array<string>
  readonly ignored: Array<string>
}

const NEVER_ENTERED = new Set([".git", OWN_FOLDER])
const ANOTHER_WORKTREE = "another worktree of this repository"
export const AGENT_FOLDER_MARKS = ["gcontext.yaml", "solera.yaml"]

/** Sorted by name, or the reason why it cannot be read. */
export function entriesOf(folder: string, sources: Sources): ReadonlyArray<Dirent> | string {
  sources.add(folder)
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch (error) {
    return isGone(error) ? [] : whyUnreadable(error)
  }
}

/** A folder that is not entered may still be an agent folder, whose values other files can hold. */
export function secretsIn(root: string, folder: string, sources: Sources): Array<string> {
  const path = join(root, folder, SECRETS_FILE)
  return sources.add(path)?.isFile() ? [path] : []
}

function skippedFile(entry: Dirent): string | undefined {
  if (entry.isSymbolicLink()) return "a link"
  if (entry.name.includes("\uFFFD") && !existsSync(join(entry.parentPath, entry.name))) return "its name is not UTF-8"
  return entry.isFile() ? skippedByName(entry.name) : "not a regular file"
}

function skippedFolder(name: string, status: PathStatus, depth: number): string | undefined {
  if (depth >= MOST_FOLDER_DEPTH) return `nested more than ${MOST_FOLDER_DEPTH} folders deep`
  return status === "untracked" && name === "node_modules" ? "installed dependencies" : undefined
}

/** The scope for a folder's entries, or the reason why it is left out. */
const enter = Effect.fnUntraced(function* (
  { root, checkout, repositories }: Walk,
  { path, scope, status }: Folder,
  entries: ReadonlyArray<Dirent>,
  sources: Sources,
) {
  // An ignored clone would bring rules of its own, by which all of it is read.
  const hasGit = path !== "" && status !== "admitted" && entries.some((entry) => entry.name === ".git")
  // A clone that is under way becomes a repository without a change to its folder.
  if (hasGit) for (const name of [".git", ".git/HEAD"]) sources.add(join(root, path, name))
  const nested = hasGit ? checkoutAt(join(root, path.slice(0, -1))) : undefined
  if (!nested) return withIgnoreFiles(scope, root, path, entries, sources)
  if (nested.commonFolder === checkout?.commonFolder) return ANOTHER_WORKTREE
  const inner = yield* Effect.result(scopeOf(nested, path, scope, repositories, sources))
  if (inner._tag === "Failure") return "a repository that git cannot read"
  return withIgnoreFiles(inner.success, root, path, entries, sources)
})

function takeEntries(
  { root, checkout, include, exclude, admitted, notesFolder }: Walk,
  folder: Folder,
  scope: Scope,
  entries: ReadonlyArray<Dirent>,
  into: FolderListing,
) {
  for (const entry of entries) {
    const name = entry.name.toLowerCase()
    if (NEVER_ENTERED.has(name)) continue
    const [path, absolute] = [folder.path + entry.name, entry.parentPath + sep + entry.name]
    const isFolder = entry.isDirectory()
    if (name === SECRETS_FILE && !isFolder) into.envFiles.push(absolute)
    const pattern = isFolder ? `${path}/` : path
    const status = matches(exclude, pattern) ? "ignored" : statusOf(scope, pattern, admitted)
    if (status === "ignored") into.ignored.push(pattern)
    if (entry.isSymbolicLink() || (isFolder && status === "ignored"))
      into.envFiles.push(...secretsIn(root, path, into.sources))
    const isNote = !isFolder && isNotePath({ notesFolder }, path)
    if (status === "ignored" || (!isFolder && !isNote && include.length > 0 && !matches(include, path))) continue
    const reason = !isFolder ? skippedFile(entry) : skippedFolder(entry.name, status, folder.depth)
    if (status === "untracked" && !isFolder && checkout && scope.base === "") into.untracked.push(path)
    if (isNote) into.notes.push(path)
    else if (reason) into.skipped.push({ path, reason })
    else if (!isFolder) into.files.push({ path, absolute, archived: folder.archived || status === "admitted" })
    else {
      const isArchive = entry.name === "archive" && entries.some((other) => AGENT_FOLDER_MARKS.includes(other.name))
      const archived = folder.archived || isArchive
      into.folders.push({
        path: pattern,
        depth: folder.depth + 1,
        archived,
        status,
        scope: scopeInside(scope, pattern),
      })
    }
  }
}

/** `earlier` is of the same `Folder`. While its rules hold, so do its subfolders, and what is known of them. */
export const listFolder = Effect.fnUntraced(function* (walk: Walk, folder: Folder, earlier: FolderListing | undefined) {
  const sources = new Sources()
  const found = entriesOf(join(walk.root, folder.path.slice(0, -1)), sources)
  const entries = typeof found === "string" ? [] : found
  const marks = entries.filter(({ name }) => name[0] === "." || AGENT_FOLDER_MARKS.includes(name))
  const names = marks.map((entry) => `${entry.name} ${entry.isDirectory()}`).join("/")
  const kept = typeof earlier?.scope === "object" && earlier.rules.names === names && earlier.rules.sources.unchanged
  const rules = kept ? earlier.rules : { names, sources: new Sources() }
  const scope =
    typeof found === "string" ? found : kept ? earlier.scope : yield* enter(walk, folder, entries, rules.sources)
  sources.include(rules.sources)

  const lists = { folders: [], files: [], notes: [], skipped: [], untracked: [], envFiles: [], ignored: [] }
  const listing: FolderListing = { sources, scope, rules, ...lists }
  if (typeof scope === "string") {
    listing.skipped.push({ path: folder.path.slice(0, -1), reason: scope })
    if (scope !== ANOTHER_WORKTREE) listing.envFiles.push(...secretsIn(walk.root, folder.path, sources))
  } else takeEntries(walk, folder, scope, entries, listing)
  const known = new Map(kept ? earlier.folders.map((inner) => [inner.path, inner]) : [])
  return { ...listing, folders: listing.folders.map((inner) => known.get(inner.path) ?? inner) } satisfies FolderListing
})
