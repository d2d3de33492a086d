import { type Dirent, readdirSync } from "node:fs"
import { join } from "node:path"
import type { SoleraError } from "@solera/core"
import type { Absence, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { type Checkout, checkoutAt } from "../git/checkout.ts"
import { type Scope, scopeInside, scopeOf, statusOf, withIgnoreFiles } from "./ignoring.ts"
import { A_SHARED_NOTE, isNotePath } from "./note-files.ts"
import { listedPatterns, matches, type Patterns } from "./patterns.ts"
import { OWN_FOLDER } from "./place.ts"
import type { Repositories } from "./repository.ts"
import { SETTINGS_FILE } from "./settings.ts"
import { Sources } from "./stamp.ts"

const MISSING: Absence = { is: "missing", reason: "does not exist" }
const ignored = (reason: string): Absence => ({ is: "ignored", reason })

function entriesOf(folder: string): ReadonlyArray<Dirent> {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

/** The pattern that has the last word on a path, and the ignore file that it is in. */
function ruleIn(levels: Patterns, path: string, fileOf: (base: string, at: number) => string): string {
  const at = levels.findLastIndex(({ base, patterns }) => patterns.ignores(path.slice(base.length)))
  const { base = "", patterns } = levels[at] ?? {}
  const pattern = patterns?.test(path.slice(base.length)).rule?.pattern
  return `${pattern ? `"${pattern}" in ` : ""}${fileOf(base, at)}`
}

function gitRuleIn({ gitIgnores, tracking }: Scope, path: string): string {
  const outermost = tracking
    ? ".git/info/exclude or your global git ignore file"
    : "the defaults for a folder without git"
  const levels = gitIgnores()
  if (levels === "all") return "git, as its folder is"
  return ruleIn(levels, path, (base, at) => (at === 0 ? outermost : `${base}.gitignore`))
}

/** Walks down to one path as the listing would, and names the first rule that stops it. */
export const whyAbsent = Effect.fnUntraced(function* (
  { root, settings, skipped }: Pick<Snapshot, "root" | "settings" | "skipped">,
  checkout: Checkout | undefined,
  repositories: Repositories,
  path: string,
): Effect.fn.Return<Absence, SoleraError> {
  const left = skipped.find((file) => path === file.path || path.startsWith(`${file.path}/`))
  if (left)
    return {
      is: "skipped",
      reason: `${left.path === path ? "is" : `lies in ${left.path}, which is`} left out: ${left.reason}`,
    }

  const [sources, names, exclude] = [new Sources(), path.split("/"), listedPatterns(settings.exclude)]
  let scope = yield* scopeOf(checkout, "", undefined, repositories, sources)
  let [folder, byGit, entry]: [string, string?, Dirent?] = [""]
  for (const [at, name] of names.entries()) {
    if (name === ".git" || name === OWN_FOLDER) return ignored(`is never read, like all in ${name}`)
    // Nothing is listed through a link.
    const entries: ReadonlyArray<Dirent> = at === 0 || entry?.isDirectory() ? entriesOf(join(root, folder)) : []
    const nested = at > 0 && entries.some((it) => it.name === ".git") ? checkoutAt(join(root, folder)) : undefined
    if (nested && byGit === undefined) scope = yield* scopeOf(nested, folder, scope, repositories, sources)
    const inner = withIgnoreFiles(scope, root, folder, entries, sources)
    if (typeof inner === "string") return ignored(`lies in a folder that is left out, since ${inner}`)
    entry = entries.find((it) => it.name === name)
    const pattern = `${folder}${name}${at < names.length - 1 || entry?.isDirectory() ? "/" : ""}`
    // What is hidden from agents is said to be, whether it exists or not.
    if (matches(exclude, pattern))
      return ignored(`is hidden by ${ruleIn(exclude, pattern, () => `"exclude" of ${SETTINGS_FILE}`)}`)
    for (const [file, levels] of inner.hiding)
      if (matches(levels, pattern)) return ignored(`is hidden by ${ruleIn(levels, pattern, (base) => base + file)}`)
    if (statusOf(inner, pattern, []) === "ignored") byGit ??= gitRuleIn(inner, pattern)
    folder = `${folder}${name}/`
    scope = scopeInside(inner, folder)
  }
  // A writer asks before the file exists.
  if (isNotePath(settings, path) && byGit !== undefined) return ignored(`is ignored by ${byGit}`)
  if (isNotePath(settings, path)) return entry ? { is: "skipped", reason: `is ${A_SHARED_NOTE}` } : MISSING
  if (settings.include.length > 0 && !entry?.isDirectory() && !matches(listedPatterns(settings.include), path))
    return ignored(`is hidden, since no pattern in "include" of ${SETTINGS_FILE} takes it`)
  if (entry === undefined) return MISSING
  if (byGit !== undefined) return ignored(`is ignored by ${byGit}`)
  return ignored(entry.isDirectory() ? "holds no file that is served" : "could not be read")
})
