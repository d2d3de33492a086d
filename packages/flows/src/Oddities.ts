import { type Dirent, readdirSync } from "node:fs"
import { join, posix } from "node:path"
import type { StepEntry } from "./FlowFile.ts"
import { isSlip } from "./Misspelling.ts"

const entriesOf = (folder: string): ReadonlyArray<Dirent> => {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

/** Why a step's status may surprise whoever wrote it. `missing` are its files that do not exist. */
export const oddities = (
  root: string,
  { produces }: Pick<StepEntry, "produces">,
  missing: ReadonlyArray<string>,
): ReadonlyArray<string> => [
  ...(produces.length === 0 ? ['It lists nothing under "produces", so it is done as soon as its needs exist.'] : []),
  ...missing.flatMap((path) => {
    const { dir, base } = posix.parse(path)
    const beside = entriesOf(join(root, dir))
    if (beside.some((entry) => entry.name === base && entry.isDirectory()))
      return `${path} is a folder, and only a file counts. Name a file in it.`
    // Numbered files differ by one character on purpose.
    const isAlike = (name: string) =>
      isSlip(name, base.toLowerCase()) && name.replace(/\d/g, "") !== base.replace(/\d/g, "")
    const alike = beside.find((entry) => entry.isFile() && isAlike(entry.name))
    return alike ? `${path} does not exist, but ${posix.join(dir, alike.name)} does. Is one misspelt?` : []
  }),
]
