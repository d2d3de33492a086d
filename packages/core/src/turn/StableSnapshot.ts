import * as Effect from "effect/Effect"
import type { Snapshot, SourceFile } from "../worktree/Worktrees.ts"

/**
 * The snapshot as one turn sees it. A file may be edited while the turn runs, so each is opened once, and `files`
 * follows what was opened: selection and diff can then never disagree about a file.
 */
export const stableSnapshot = (snapshot: Snapshot): Snapshot => {
  const opened = new Map<string, SourceFile | undefined>()
  let { files } = snapshot
  return {
    ...snapshot,
    get files() {
      return files
    },
    open: Effect.fnUntraced(function* (path) {
      if (opened.has(path)) return opened.get(path)
      const file = yield* snapshot.open(path)
      opened.set(path, file)
      if (files.has(path) && files.get(path) !== file?.hash)
        files = new Map(files).set(path, file?.hash ?? "unreadable")
      return file
    }),
  }
}
