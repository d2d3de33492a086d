import * as Context from "effect/Context"
import type { ChangeSet, Derivation, Snapshot } from "./Worktrees.ts"

export function changesBetween(before: Snapshot["files"], after: Snapshot["files"]): ChangeSet {
  const [added, modified, removed]: [Array<string>, Array<string>, Array<string>] = [[], [], []]
  after.forEach((hash, path) => {
    const earlier = before.get(path)
    if (earlier !== hash) (earlier === undefined ? added : modified).push(path)
  })
  if (before.size + added.length > after.size)
    for (const path of before.keys()) if (!after.has(path)) removed.push(path)
  return { added, modified, removed }
}

/** `name` must be unique, since the value is kept under it. */
export const derivation = <A>(name: string, make: Derivation<A>["make"]): Derivation<A> => ({
  key: Context.Service(`@solera/derived/${name}`),
  make,
})

/** The paths that pass a test, which is run once for each. */
export const pathsWhere = (name: string, accepts: (path: string) => boolean): Derivation<ReadonlyArray<string>> =>
  derivation(name, ({ files }, earlier) =>
    earlier
      ? [...earlier.value.filter((path) => files.has(path)), ...earlier.changes.added.filter(accepts)].sort()
      : [...files.keys()].filter(accepts),
  )

/** Holds the newest value of each derivation for one worktree. */
export function makeDerivedCache(): <A>(derivation: Derivation<A>, snapshot: Snapshot) => A {
  let entries = Context.empty()
  return ({ key, make }, snapshot) => {
    const { revision, files } = snapshot
    const last = Context.getOrUndefined(entries, key)
    if (last?.files === files) return last.value
    // Turns overlap, so the value at hand may also be of a later snapshot. A change set leads back as well as forth.
    const changes = last && (last.revision === revision - 1 ? snapshot.changes : changesBetween(last.files, files))
    const value = make(snapshot, last && changes && { value: last.value, changes })
    entries = Context.add(entries, key, { revision, files, value })
    return value
  }
}
