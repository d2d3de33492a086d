import type { SoleraError } from "@solera/core"
import { Item, type Query, type Ranked, type Ranking, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isWithin, purposeOf } from "../../basics/purpose.ts"
import { usersOf, usersOfRemoved } from "./affected.ts"
import type { Compared } from "./changes.ts"
import { summaryOf } from "./diffstat.ts"
import { listOf } from "./folders.ts"
import { type FilePatch, type Located, patchOf } from "./patch.ts"
import { type Reviewed, reviewed, type Touched } from "./touched.ts"

const ORDER = ["source", "test", "config", "example", "doc", "generated"]
const MOST_FILES = 200

const rankedOf = ({ item, span, edits, isNeighbour }: Touched, isFirst: boolean): Ranked => ({
  path: item.path,
  name: item.name,
  score: 1,
  signals: { changed: 1 },
  reason: isNeighbour ? "the diff removes code next to it" : "the diff changes it",
  line: edits[0]?.line,
  weak: purposeOf(item.path) === "generated" || ((span.role === "imports" || isNeighbour) && !isFirst),
})

const named = (label: string, files: ReadonlyArray<Reviewed>): ReadonlyArray<string> =>
  files.length > 0
    ? [
        `${label}: ${listOf(
          files.map(({ patch }) => patch.path),
          300,
        )}.`,
      ]
    : []

/** The changed items as they are now, then the code that uses them. Each file's main change comes before any file's second. */
const review = Effect.fnUntraced(function* (snapshot: Snapshot, patches: ReadonlyArray<FilePatch>) {
  const rankOf = ({ path }: FilePatch): number => ORDER.indexOf(purposeOf(path))
  const sizeOf = ({ hunks }: FilePatch): number =>
    hunks.flatMap(({ rows }) => rows).filter(({ sign }) => sign !== " ").length
  const sizes = new Map(patches.map((patch) => [patch, sizeOf(patch)]))
  const sorted = patches.toSorted((a, b) => rankOf(a) - rankOf(b) || (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0))
  const files = yield* Effect.forEach(sorted.slice(0, MOST_FILES), (patch) => reviewed(snapshot, patch))
  const changed = (...purposes: ReadonlyArray<string>): ReadonlyArray<Ranked> => {
    const those = files.filter(({ patch }) => purposes.includes(purposeOf(patch.path)))
    return [
      ...those.flatMap(({ touched }) => touched.slice(0, 1).map((it) => rankedOf(it, true))),
      ...those.flatMap(({ touched }) => touched.slice(1).map((it) => rankedOf(it, false))),
    ]
  }
  const source = files.filter(({ patch }) => purposeOf(patch.path) === "source").flatMap(({ touched }) => touched)
  const known = new Set(files.flatMap(({ touched }) => touched.map(({ item }) => Item.keyOf(item))))
  const users = yield* usersOf(
    snapshot,
    source.filter((it) => !it.isNeighbour),
    known,
  )
  return {
    files,
    items: [...changed("source"), ...changed("test"), ...users, ...changed("config", "example", "doc", "generated")],
    warnings:
      sorted.length > MOST_FILES ? [`${sorted.length} files differ, and only ${MOST_FILES} were looked at.`] : [],
  }
})

/** For changes that git gave. The reader has not seen them, so they come with a summary. */
export const reviewOfChanges = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  changes: Compared,
  query: Query,
): Effect.fn.Return<Ranking, SoleraError> {
  const { title, skipped, hidden } = changes
  const hinted = changes.files.filter(({ path }) => query.files.some((hint) => isWithin(path, hint)))
  const wanted = hinted.length > 0 ? hinted : changes.files
  const { files, items, warnings } = yield* review(snapshot, wanted.map(patchOf))
  const removed = yield* usersOfRemoved(snapshot, wanted)
  const ends = new Map(wanted.map(({ path, after }) => [path, after]))
  const otherwise = yield* Effect.filter(files, ({ patch: { path } }) =>
    Effect.map(snapshot.text(path), (text) => text !== ends.get(path)),
  )
  const lines = [
    ...summaryOf(files, query.tokenBudget),
    ...(wanted.length < changes.files.length
      ? [`Other files that differ: ${changes.files.length - wanted.length}`]
      : []),
    ...skipped.map(({ path, reason }) => `${path} (left out: ${reason})`),
    ...(hidden > 0 ? [`Ignored files that differ too: ${hidden}`] : []),
  ]
  return {
    answers: "review",
    items: [...items.slice(0, 1), ...removed.items, ...items.slice(1)],
    summaries: lines.length > 0 ? [{ title, lines }] : [],
    warnings: [
      ...changes.warnings,
      ...(lines.length > 0 ? [] : [`${title}: none. For the last commit, give HEAD~1 as the diff.`]),
      ...removed.warnings,
      ...warnings,
      ...named("Code comes from the files on disk, and these are not as the changes left them", otherwise),
    ],
    clear: true,
  }
})

/** For a diff in the task. Undefined when it touches no file of this repository. */
export const reviewOfPatches = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  patches: ReadonlyArray<FilePatch>,
): Effect.fn.Return<Ranking | undefined, SoleraError> {
  const { files, items, warnings } = yield* review(snapshot, patches)
  if (items.length === 0) return undefined
  const absent = files.filter(({ patch }) => patch.status === "changed" && !snapshot.files.has(patch.path))
  const has = (state: Located["state"]) => files.filter(({ hunks }) => hunks.some((hunk) => hunk.state === state))
  return {
    answers: "review",
    items,
    warnings: [
      ...warnings,
      ...named("The diff is not applied here, so this is the code before it", has("pending")),
      ...named("These differ from both sides of the diff, and are sent as they are now", has("drifted")),
      ...named("Missing, ignored or left out here", absent),
    ],
    clear: true,
  }
})
