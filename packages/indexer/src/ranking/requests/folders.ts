import { purposeOf } from "../../basics/purpose.ts"

/** As many entries as fit, and a count of the rest. */
export function listOf(entries: ReadonlyArray<string>, characters: number): string {
  let used = 0
  const shown = entries.filter((entry) => {
    used += entry.length + 2
    return used <= characters
  })
  const rest = entries.length - shown.length
  return [...shown, ...(rest > 0 ? [`${rest} more`] : [])].join(", ")
}

interface Folder {
  readonly path: string
  readonly files: ReadonlyArray<string>
  /** How many of them are source. */
  readonly source: number
}

const folderAt = (path: string, files: ReadonlyArray<string>): Folder => ({
  path,
  files,
  source: files.filter((file) => purposeOf(file) === "source").length,
})

const bySource = (a: Folder, b: Folder): number => b.source - a.source || b.files.length - a.files.length

function foldersIn({ path, files }: Folder): Array<Folder> {
  // A further repository is one folder, however many steps up lead to it.
  const startOf = (file: string): number => Math.max(path.length, file.search(/(?<=^(?:\.\.\/)*)(?!\.\.\/)/))
  const groups = Map.groupBy(files, (file) => file.slice(0, file.indexOf("/", startOf(file)) + 1))
  return [...groups].flatMap(([path, files]) => (path === "" ? [] : folderAt(path, files)))
}

/** The folders under a prefix, each with its count of files. One that holds much of the source is followed by its own. */
export function foldersOf(files: ReadonlyArray<string>, prefix: string): Array<string> {
  const top = folderAt(prefix, files)
  const opened = (folder: Folder): Array<Folder> => {
    const inner = folder.source > top.source / 3 ? foldersIn(folder) : []
    // A folder such as `src/` around one package says nothing.
    const isShell = inner.some(({ files }) => files.length === folder.files.length)
    return [...(isShell ? [] : [folder]), ...inner.flatMap(opened)]
  }
  return foldersIn(top)
    .flatMap(opened)
    .sort(bySource)
    .map(({ path, files }) => `${path} (${files.length})`)
}
