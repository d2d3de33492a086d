import { lstatSync, type Stats } from "node:fs"
import { join } from "node:path"
import type { SoleraError } from "@solera/core"
import { derivation, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { hashOf, keyOf } from "../Hash.ts"

// A tree's hash is half from the texts, which are at hand, and half from the disk, which is asked only if those agree.
const HALF = 16

/** Empty for what is not there. */
function stampOf(root: string, path: string, pick: (stats: Stats) => ReadonlyArray<number>): string {
  try {
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false })
    return stats ? pick(stats).join(" ") : ""
  } catch {
    return "unreadable"
  }
}

const byTime = ({ size, mtimeMs }: Stats): ReadonlyArray<number> => [size, mtimeMs]
/** What a text does not show: its line ends, and whether it can be run. These are the same in another checkout. */
const byForm = ({ size, mode }: Stats): ReadonlyArray<number> => [size, mode & 0o100]

const halfOf = (rows: ReadonlyArray<string>): string => hashOf(JSON.stringify(rows.toSorted())).slice(0, HALF)

const textsHash = derivation("hash of all texts", ({ files }) => halfOf(Array.from(files, (file) => file.join("\0"))))

const textsOf = (snapshot: Snapshot): string => snapshot.derive(textsHash)

/** Tracked files that agents may not read. One that is deleted counts the same before and after that is committed. */
const hiddenOf = ({ root, git }: Snapshot): Effect.Effect<string, SoleraError> =>
  Effect.map(git.hidden, (paths) =>
    halfOf(
      paths.flatMap((path) => {
        const stamp = stampOf(root, path, (stats) => (stats.isDirectory() ? [] : byTime(stats)))
        return stamp === "" ? [] : `${path}\0${stamp}`
      }),
    ),
  )

const trees = new WeakMap<Snapshot, string>()

/** A lockfile or a binary fixture can turn a result too, so files that are left out count by size and time. */
export const treeOf = Effect.fnUntraced(function* (snapshot: Snapshot): Effect.fn.Return<string, SoleraError> {
  const { root, files, skipped } = snapshot
  const tree =
    trees.get(snapshot) ??
    textsOf(snapshot) +
      halfOf([
        ...Array.from(files.keys(), (path) => `${path}\0${stampOf(root, path, byForm)}`),
        ...skipped.map(({ path }) => `${path}\0${stampOf(root, path, byTime)}`),
        yield* hiddenOf(snapshot),
      ])
  trees.set(snapshot, tree)
  return tree
})

/** Those of these runs that ended on this tree. */
export const onTree = Effect.fnUntraced(function* <Run extends { readonly tree: string }>(
  snapshot: Snapshot,
  runs: ReadonlyArray<Run>,
): Effect.fn.Return<ReadonlyArray<Run>, SoleraError> {
  if (!runs.some(({ tree }) => tree.startsWith(textsOf(snapshot)))) return []
  const now = yield* treeOf(snapshot)
  return runs.filter(({ tree }) => tree === now)
})

export const treeKey = (tree: string): string => keyOf("tree:", tree.slice(0, HALF))
export const keyOfTree = (snapshot: Snapshot): string => treeKey(textsOf(snapshot))

/** Gives the files that are written between this snapshot and a later one, those whose text is put back included. */
export const watch = Effect.fnUntraced(function* (
  before: Snapshot,
): Effect.fn.Return<(after: Snapshot) => Effect.Effect<ReadonlyArray<string>, SoleraError>, SoleraError> {
  const markOf = ({ root, files }: Snapshot, path: string): string =>
    `${files.get(path)} ${stampOf(root, path, byTime)}`
  const paths = [...before.files.keys(), ...before.skipped.map(({ path }) => path)]
  const marks = new Map(paths.map((path) => [path, markOf(before, path)]))
  const hidden = yield* hiddenOf(before)
  // A run may leave new files that nobody edits, such as compiled caches, so only new source counts.
  return (after) =>
    Effect.map(hiddenOf(after), (now) => [
      ...[...new Set([...paths, ...after.files.keys()])]
        .filter((path) => marks.get(path) !== markOf(after, path))
        .sort(),
      ...(now === hidden ? [] : ["(an excluded file)"]),
    ])
})
