import * as Effect from "effect/Effect"
import { makeDerivedCache } from "../worktree/Derived.ts"
import type { Snapshot, SourceFile } from "../worktree/Worktrees.ts"

/**
 * The snapshot as one turn sees it. A file may be edited while the turn runs, so each is opened once, and `files`
 * follows what was opened: selection and diff can then never disagree about a file.
 */
export const stableSnapshot = (snapshot: Snapshot): Snapshot => {
  const opened = new Map<string, SourceFile | undefined>()
  let { files } = snapshot
  const derived = makeDerivedCache()
  const stable: Snapshot = {
    ...snapshot,
    parts: snapshot.parts?.map((part) => ({ ...part, snapshot: stableSnapshot(part.snapshot) })),
    get files() {
      return files
    },
    // What is derived from files that no snapshot has had must not outlive the turn.
    derive: (derivation) => (files === snapshot.files ? snapshot.derive(derivation) : derived(derivation, stable)),
    open: Effect.fnUntraced(function* (path) {
      if (opened.has(path)) return opened.get(path)
      const file = yield* snapshot.open(path)
      opened.set(path, file)
      if (files.has(path) && files.get(path) !== file?.hash)
        files = new Map(files).set(path, file?.hash ?? "unreadable")
      return file
    }),
  }
  return stable
}
