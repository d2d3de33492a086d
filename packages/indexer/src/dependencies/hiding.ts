import { join } from "node:path"
import { partsOf, type Snapshot } from "@solera/core/internal"
import { memo } from "../basics/memo.ts"
import { folderOf } from "../basics/paths.ts"
import { entriesOf } from "../tree/folder.ts"
import { type Scope, scopeInside, withIgnoreFiles } from "../tree/ignoring.ts"
import { listedPatterns, matches } from "../tree/patterns.ts"
import { within } from "../tree/place.ts"
import { SETTINGS_FILE } from "../tree/settings.ts"
import { Sources } from "../tree/stamp.ts"

const TOP: Scope = {
  base: "",
  tracking: undefined,
  ignoreCase: true,
  gitIgnores: () => [],
  hiding: new Map(),
  hidingFiles: [],
}

function hiderIn({ root, settings }: Snapshot): (absolute: string) => string | undefined {
  const [include, exclude] = [listedPatterns(settings.include), listedPatterns(settings.exclude)]
  const scopes = new Map<string, Scope | string>()

  const hiderOf = (scope: Scope, path: string): string | undefined =>
    matches(exclude, path)
      ? `"exclude" of ${SETTINGS_FILE}`
      : [...scope.hiding].find(([, patterns]) => matches(patterns, path))?.[0]

  /** For the entries of a folder, or what hides all of it. */
  const scopeAt = (folder: string): Scope | string =>
    memo(scopes, folder, () => {
      const [path, sources] = [folder && `${folder}/`, new Sources()]
      const outer = folder === "" ? TOP : scopeAt(folderOf(folder))
      if (typeof outer === "string") return outer
      const hider = path && hiderOf(outer, path)
      if (hider) return hider
      const entries = entriesOf(join(root, folder), sources)
      const rules = typeof entries === "string" ? [] : entries.filter(({ name }) => name !== ".gitignore")
      const inner = withIgnoreFiles(path ? scopeInside(outer, path) : outer, root, path, rules, sources)
      return typeof inner === "string" ? "an ignore file that cannot be read" : inner
    })

  return (absolute) => {
    const path = within(root, absolute)
    if (path === undefined) return undefined
    const scope = scopeAt(folderOf(path))
    const isLeftOut = include.length > 0 && !matches(include, path)
    return typeof scope === "string"
      ? scope
      : (hiderOf(scope, path) ?? (isLeftOut ? `"include" of ${SETTINGS_FILE}` : undefined))
  }
}

/** Names what hides an installed file from agents. That git ignores it does not count, since git ignores them all. */
export function makeHiding(snapshot: Snapshot): (absolute: string) => string | undefined {
  const hiders = partsOf(snapshot).map((part) => hiderIn(part.snapshot))
  return (absolute) => hiders.map((hider) => hider(absolute)).find((name) => name !== undefined)
}
