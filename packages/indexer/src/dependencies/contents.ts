// Which files of a package may be read at all.
import { type Dirent, lstatSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { skippedByName } from "../tree/skipping.ts"
import { look } from "../tree/stamp.ts"
import type { Package } from "./Ecosystem.ts"

/** Where a listing stops. */
const MOST_LISTED = 10_000

/** That rules out `..`, a `.env` that was published by mistake, and the packages inside this one. */
const isOwnName = (name: string): boolean => /^[^.\\\0][^\\\0]*$/.test(name) && name.toLowerCase() !== "node_modules"

export const isOwnFile = ({ folder, onlyFile }: Package, file: string): boolean =>
  (onlyFile ?? file) === file &&
  file.split("/").every(isOwnName) &&
  skippedByName(file.slice(file.lastIndexOf("/") + 1)) === undefined &&
  look(join(folder, file), lstatSync)?.isFile() === true

export const firstFile = (installed: Package, files: ReadonlyArray<string>): ReadonlyArray<string> => {
  const found = files.find((file) => isOwnFile(installed, file))
  return found === undefined ? [] : [found]
}

function entriesOf(folder: string): ReadonlyArray<Dirent> {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch {
    return []
  }
}

/** The shallowest first. */
export function filesOf({ folder, onlyFile }: Package): ReadonlyArray<string> {
  if (onlyFile !== undefined) return [onlyFile]
  const [files, folders] = [[] as string[], [""]]
  for (const inner of folders)
    for (const entry of files.length < MOST_LISTED ? entriesOf(join(folder, inner)) : []) {
      if (!isOwnName(entry.name)) continue
      if (entry.isDirectory()) folders.push(`${inner}${entry.name}/`)
      else if (entry.isFile()) files.push(inner + entry.name)
    }
  return files
}
