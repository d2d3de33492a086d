import type { SoleraError } from "@solera/core"
import type { Changes, Comparison, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { graphOf } from "../../graph/index.ts"
import type { FilePatch } from "./patch.ts"
import type { Scope } from "./scope.ts"

export interface Compared extends Changes {
  /** Says what was compared, such as `Uncommitted changes`. */
  readonly title: string
  readonly warnings: ReadonlyArray<string>
}

const MAIN_BRANCHES = ["origin/HEAD", "main", "master", "origin/main", "origin/master"]

function titleOf({ from, to, fromMergeBase }: Comparison): string {
  if (to === "") return "Staged changes"
  if (from === `${to}^`) return `Changes of commit ${to}`
  if (from === "HEAD" && to === undefined) return "Uncommitted changes"
  return `Changes from ${fromMergeBase ? `the merge base with ${from}` : from} to ${to ?? "the files on disk"}`
}

export const compared = (snapshot: Snapshot, comparison: Comparison): Effect.Effect<Compared, SoleraError> =>
  Effect.map(snapshot.git.compare(comparison), (changes) => ({ ...changes, title: titleOf(comparison), warnings: [] }))

const isEmpty = ({ files, skipped }: Changes): boolean => files.length + skipped.length === 0

/** All since the branch left the main one. Of a local and a remote main branch, one may lag, so the smaller answer wins. */
const sinceMain = Effect.fnUntraced(function* (snapshot: Snapshot) {
  const found = yield* Effect.forEach(MAIN_BRANCHES, (from) =>
    Effect.option(compared(snapshot, { from, fromMergeBase: true })),
  )
  return found.flatMap(Option.toArray).sort((a, b) => a.files.length - b.files.length)[0]
})

/** The changes that a request in words means. Where it has to guess, it says what it took. */
export const changesMeant = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  scope: Scope,
): Effect.fn.Return<Compared, SoleraError> {
  const warnings: Array<string> = []
  if (typeof scope === "object") {
    const asked = yield* Effect.result(compared(snapshot, scope))
    if (asked._tag === "Success") return asked.success
    warnings.push(asked.failure.message)
  }
  const uncommitted = yield* compared(snapshot, { from: "HEAD" })
  const branch = scope === "branch" || isEmpty(uncommitted) ? yield* sinceMain(snapshot) : undefined
  const latest = [branch, uncommitted].find((it) => it !== undefined && !isEmpty(it))
  if (latest || snapshot.git.commit === null) return { ...(latest ?? uncommitted), warnings }
  const last = yield* compared(snapshot, { from: "HEAD^", to: "HEAD" })
  return {
    ...last,
    warnings: [
      ...warnings,
      "Nothing is uncommitted, so this is the last commit. For other changes, give diff a revision.",
    ],
  }
})

/** A pasted patch under the path that it has here. It may have been made with git's `a/` and `b/`, or in a subfolder. */
export function placed(snapshot: Snapshot, patch: FilePatch): FilePatch {
  const bare = patch.path.replace(/^(?:[abciow]|\.)\//, "")
  const ending = graphOf(snapshot).codebase.paths.endingIn(bare)
  const path = [bare, patch.path].find((it) => snapshot.files.has(it))
  return { ...patch, path: path ?? (ending.length === 1 && patch.status === "changed" ? ending[0] : undefined) ?? bare }
}
