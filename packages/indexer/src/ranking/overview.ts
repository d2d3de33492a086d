import type { Ranked, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Clues } from "./clues.ts"
import type { File } from "./corpus.ts"
import { foldersOf, listOf } from "./requests/folders.ts"
import { tokensOf } from "./select.ts"

const NOTHING =
  "Nothing in the repository matches this task. Name a file, a symbol or an error message, or describe the behaviour."
const MOST_CHANGED = 10
const MOST_FOLDERS = 16
const MOST_ACTIVE = 5

/** A changed file comes whole while it fits its share of the budget. Of a larger one, the start is offered. */
const changedItems = Effect.fnUntraced(function* (snapshot: Snapshot, changed: ReadonlyArray<File>, budget: number) {
  const outlines = yield* snapshot.index.outlines(changed.map((file) => file.path))
  return changed.flatMap(({ path, text, purpose }): Array<Ranked> => {
    const weak = purpose === "generated" || tokensOf(text.length, text.lengths.length) > budget / changed.length
    const spans = (outlines.get(path)?.spans ?? []).slice(0, weak ? 1 : undefined)
    return spans.map(({ name }) => ({ path, name, score: 0, signals: { uncommitted: 1 }, weak }))
  })
})

/** The answer to a task that matches nothing: what has changed and where things lie, and no filler. */
export const overviewOf = Effect.fnUntraced(function* (snapshot: Snapshot, clues: Clues, budget: number) {
  const { corpus, votes, uncommitted } = clues
  const changed = corpus.files.filter((file) => uncommitted.has(file.path))
  const lately = (file: File) => votes.lately[file.at] ?? 0
  const active = corpus.files.filter((file) => file.purpose === "source" && lately(file) > 0)
  const paths = corpus.files.map((file) => file.path)
  const lists = {
    "Uncommitted changes": changed.map((file) => file.path),
    [`Map of the ${corpus.files.length} files`]: [
      ...foldersOf(
        paths.filter((path) => !path.startsWith(".")),
        "",
      ).slice(0, MOST_FOLDERS),
      ...paths.filter((path) => /^[^/.][^/]*$/.test(path)),
    ],
    "Changed most in recent commits": active
      .sort((a, b) => lately(b) - lately(a))
      .slice(0, MOST_ACTIVE)
      .map((file) => file.path),
  }
  const characters = Math.min(budget / 6, 600)
  const lines = Object.entries(lists).flatMap(([label, entries]) =>
    entries.length > 0 ? [`${label}: ${listOf(entries, characters)}`] : [],
  )
  const items = yield* changedItems(snapshot, changed.slice(0, MOST_CHANGED), budget / 2)
  return { items, warnings: [NOTHING, ...lines] }
})
