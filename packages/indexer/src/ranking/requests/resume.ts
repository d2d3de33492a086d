import type { Ranking, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { purposeOf } from "../../basics/purpose.ts"
import { compared } from "./changes.ts"
import { statOf } from "./diffstat.ts"
import { listOf } from "./folders.ts"
import { patchOf } from "./patch.ts"
import { reviewed } from "./touched.ts"

const MOST_DESCRIBED = 5

const uncommitted = Effect.fnUntraced(
  function* (snapshot: Snapshot) {
    const { files, skipped } = yield* compared(snapshot, { from: "HEAD" })
    const isSource = (path: string): number => Number(purposeOf(path) === "source")
    const sorted = files.toSorted((a, b) => isSource(b.path) - isSource(a.path))
    const described = yield* Effect.forEach(sorted.slice(0, MOST_DESCRIBED), (file) =>
      reviewed(snapshot, patchOf(file)),
    )
    const others = [...sorted.slice(MOST_DESCRIBED), ...skipped].map(({ path }) => path)
    return [...described.map(statOf), ...(others.length > 0 ? [listOf(others, 160)] : [])]
  },
  Effect.catch((error) => Effect.succeed([error.message])),
)

/** Git's side of where the work stands. The open tasks and the latest decisions are notes, and are added later. */
export const answerToResume = Effect.fnUntraced(function* (snapshot: Snapshot, isExplicit: boolean) {
  const { commit, commits } = snapshot.git
  const [last] = commit === null ? [] : yield* commits([commit])
  const lines =
    commit === null ? [listOf(yield* snapshot.git.dirty, 400)].filter(Boolean) : yield* uncommitted(snapshot)
  const since = last ? ` since "${last.subject.slice(0, 80).toWellFormed()}"` : ""
  return {
    answers: "resume",
    items: [],
    summaries: lines.length > 0 ? [{ title: `Uncommitted changes${since}`, lines }] : [],
    warnings: lines.length === 0 && last ? [`Nothing is uncommitted${since}.`] : [],
    clear: isExplicit,
  } satisfies Ranking
})
