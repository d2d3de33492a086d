import type { Dirent } from "node:fs"
import { join } from "node:path"
import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { lazy } from "../basics/memo.ts"
import type { Checkout } from "../git/checkout.ts"
import { faultIn, inside, matches, type Patterns, withGitPatterns, withHidingPatterns } from "./patterns.ts"
import type { Repositories, Tracking } from "./repository.ts"
import { readSettingsText } from "./settings.ts"
import type { Sources } from "./stamp.ts"

/** These hide tracked files too. Each stands alone: an exception in one does not undo another. */
const HIDING = new Set([".ignore", ".cursorignore", ".aiignore", ".grapeignore", ".soleraignore"])

/** A plain folder often has no .gitignore. One that has can take these back with `!`. */
const PLAIN_FOLDER = [
  ".env",
  ".env.*",
  "!.env.example",
  ".hg/",
  ".svn/",
  ".venv/",
  "venv/",
  "__pycache__/",
  ".DS_Store",
]

type GitIgnores = Patterns | "all"

export interface HidingFile {
  readonly folder: string
  readonly name: string
  readonly text: string
}

/** What decides whether the entries of one folder are ignored. */
export interface Scope {
  /** The folder of the innermost repository: empty, or ending in `/`. */
  readonly base: string
  readonly tracking: Tracking | undefined
  readonly ignoreCase: boolean
  /**
   * `all` inside a folder that git ignores, which is entered only for the tracked files in it. It is worked out when
   * first asked, since most folders hold nothing untracked.
   */
  readonly gitIgnores: () => GitIgnores
  readonly hiding: ReadonlyMap<string, Patterns>
  /** Those of this folder itself. */
  readonly hidingFiles: ReadonlyArray<HidingFile>
}

/** The scope at the top of a repository or a plain folder. Only the hiding files reach into a nested repository. */
export function scopeOf(
  checkout: Checkout | undefined,
  base: string,
  outer: Scope | undefined,
  repositories: Repositories,
  sources: Sources,
): Effect.Effect<Scope, SoleraError> {
  const scope = (tracking: Tracking | undefined, text: string, ignoreCase: boolean): Scope => ({
    base,
    tracking,
    ignoreCase,
    gitIgnores: lazy(() => withGitPatterns([], base, text, ignoreCase)),
    hiding: outer?.hiding ?? new Map(),
    hidingFiles: [],
  })
  if (!checkout) return Effect.succeed(scope(undefined, PLAIN_FOLDER.join("\n"), process.platform !== "linux"))
  return Effect.map(
    Effect.all([repositories.tracking(checkout, sources), repositories.excludes(checkout, sources)], {
      concurrency: 2,
    }),
    ([tracking, { text, ignoreCase }]) => scope(tracking, text, ignoreCase),
  )
}

/** Adds a folder's own ignore files. One that cannot be read might hide anything, so it gives a reason to stay out. */
export function withIgnoreFiles(
  outer: Scope,
  root: string,
  folder: string,
  entries: ReadonlyArray<Dirent>,
  sources: Sources,
): Scope | string {
  let scope = outer
  for (const entry of entries) {
    const name = entry.name[0] === "." ? entry.name.toLowerCase() : ""
    if ((name !== ".gitignore" && !HIDING.has(name)) || entry.isDirectory()) continue
    const read = readSettingsText(root, join(root, folder, entry.name), sources)
    // Git passes over a .gitignore that is a link.
    if (!read || ("skipped" in read && name === ".gitignore" && entry.isSymbolicLink())) continue
    if ("skipped" in read) return `its ${entry.name} cannot be read: ${read.skipped}`
    const fault = faultIn(read.text.split("\n"))
    if (fault) return `its ${entry.name} has ${fault}`
    const { gitIgnores, hiding, ignoreCase } = scope
    if (name !== ".gitignore")
      scope = {
        ...scope,
        hiding: new Map(hiding).set(name, withHidingPatterns(hiding.get(name) ?? [], folder, read.text)),
        hidingFiles: [...scope.hidingFiles, { folder, name: entry.name, text: read.text }],
      }
    else
      scope = {
        ...scope,
        gitIgnores: lazy(() => {
          const above = gitIgnores()
          return above === "all" ? above : withGitPatterns(above, folder, read.text, ignoreCase)
        }),
      }
  }
  return scope
}

function isTracked({ base, tracking }: Scope, path: string): boolean {
  if (!tracking) return false
  const has = (inner: string) =>
    inner.endsWith("/")
      ? tracking.folders.has(inner) || tracking.paths.has(inner.slice(0, -1))
      : tracking.paths.has(inner)
  const inner = path.slice(base.length)
  // On macOS git composes the accents that the file system keeps apart.
  return has(inner) || has(inner.normalize())
}

const isIgnored = (ignores: GitIgnores, path: string): boolean => ignores === "all" || matches(ignores, path)

export type PathStatus = "tracked" | "untracked" | "admitted" | "ignored"

/** A folder's path ends in `/`, and it is tracked or admitted when something in it is. */
export function statusOf(scope: Scope, path: string, admitted: ReadonlyArray<string>): PathStatus {
  for (const patterns of scope.hiding.values()) if (matches(patterns, path)) return "ignored"
  if (isTracked(scope, path)) return "tracked"
  if (!isIgnored(scope.gitIgnores(), path)) return "untracked"
  return admitted.some((one) => (path.endsWith("/") ? one.startsWith(path) : one === path)) ? "admitted" : "ignored"
}

export const scopeInside = (scope: Scope, folder: string): Scope => ({
  ...scope,
  gitIgnores: lazy(() => {
    const above = scope.gitIgnores()
    return above === "all" || matches(above, folder) ? "all" : inside(above, folder)
  }),
  hiding: new Map(Array.from(scope.hiding, ([name, patterns]) => [name, inside(patterns, folder)])),
  hidingFiles: [],
})
