import type { ChangeSet, Snapshot } from "@solera/core/internal"
import { memo } from "../basics/memo.ts"
import { fileOf, folderOf } from "../basics/paths.ts"

type KeyOf = (path: string) => string
type Groups = ReadonlyMap<string, ReadonlyArray<string>>

/** Past this many, it is quicker to group all paths again. */
const MOST_PATCHED = 500

// What a lookup rests on, in a spelling that no path has. A module is tried with many extensions, so none is kept.
const ANY_PATH = "\0*"
const fileKey = (path: string): string => `\0?${fileOf(path).split(".", 1)[0]}`
const folderKey = (folder: string): string => `\0/${fileOf(folder)}`
const folderNameOf = (path: string): string => fileOf(folderOf(path))

/** The keys of the lookups that may have another answer once this path has come or gone. */
export const lookupsOf = (path: string): Array<string> => [ANY_PATH, fileKey(path), folderKey(folderOf(path))]

const endsIn = (tail: string) => (path: string) => path === tail || path.endsWith(`/${tail}`)

/** The paths of a snapshot, with indexes that are built when first asked. */
export class Paths {
  readonly #files: Snapshot["files"]
  readonly #groups: Map<KeyOf, Groups>
  readonly #lookups: Set<string> | undefined

  constructor(files: Snapshot["files"], groups = new Map<KeyOf, Groups>(), lookups?: Set<string>) {
    this.#files = files
    this.#groups = groups
    this.#lookups = lookups
  }

  /** The same paths, which add the key of each lookup to this set. */
  recording(lookups: Set<string>): Paths {
    return new Paths(this.#files, this.#groups, lookups)
  }

  after(files: Snapshot["files"], { added, removed }: ChangeSet): Paths {
    const patched = new Map<KeyOf, Groups>()
    for (const [keyOf, before] of added.length + removed.length > MOST_PATCHED ? [] : this.#groups) {
      const groups = new Map(before)
      const patch = (path: string, change: (group: ReadonlyArray<string>) => Array<string>) =>
        groups.set(keyOf(path), change(groups.get(keyOf(path)) ?? []))
      for (const path of removed) patch(path, (group) => group.filter((other) => other !== path))
      for (const path of added) patch(path, (group) => [...group, path].sort())
      patched.set(keyOf, groups)
    }
    return new Paths(files, patched)
  }

  all(): Array<string> {
    this.#lookups?.add(ANY_PATH)
    return [...this.#files.keys()]
  }

  has(path: string): boolean {
    this.#lookups?.add(fileKey(path))
    return this.#files.has(path)
  }

  first(candidates: ReadonlyArray<string>): string | undefined {
    return candidates.find((path) => this.has(path))
  }

  /** The paths for which `keyOf` gives this key. The index is kept for each function, so it must not be a new one. */
  having(keyOf: KeyOf, key: string, lookup = ANY_PATH): ReadonlyArray<string> {
    this.#lookups?.add(lookup)
    return memo(this.#groups, keyOf, () => Map.groupBy(this.#files.keys(), keyOf)).get(key) ?? []
  }

  inFolder(folder: string): ReadonlyArray<string> {
    return this.having(folderOf, folder, folderKey(folder))
  }

  /** The files whose last segments are these. */
  endingIn(tail: string): ReadonlyArray<string> {
    return this.having(fileOf, fileOf(tail), fileKey(tail)).filter(endsIn(tail))
  }

  /** The folders with files whose last segments are these. */
  foldersEndingIn(tail: string): ReadonlyArray<string> {
    return [...new Set(this.having(folderNameOf, fileOf(tail), folderKey(tail)).map(folderOf))].filter(endsIn(tail))
  }
}
