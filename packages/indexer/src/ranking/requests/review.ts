import type { SoleraError } from "@solera/core"
import {
  Item,
  type Query,
  type Ranked,
  type Ranking,
  type Snapshot,
  type SourceFile,
  type Span,
  signaturesOf,
} from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isWithin, purposeOf } from "../paths.ts"
import { usersOf, usersOfRemoved } from "./affected.ts"
import type { Compared } from "./changes.ts"
import { listOf } from "./folders.ts"
import { type Edit, type FilePatch, type Located, locate, patchOf } from "./patch.ts"

/** An item that a diff touches. */
export interface Touched {
  readonly item: Item.Item
  readonly span: Span
  readonly edits: ReadonlyArray<Edit>
  /** Of the names that the item declares, those whose declarations the edits lie in. */
  readonly names: ReadonlyArray<string>
  /** It is unchanged itself, and only adjoins what was removed. */
  readonly isNeighbour: boolean
}

interface Reviewed {
  readonly patch: FilePatch
  readonly hunks: ReadonlyArray<Located>
  /** The most changed first, except that imports come last. */
  readonly touched: ReadonlyArray<Touched>
}

const ORDER = ["source", "test", "config", "example", "doc", "generated"]
const MOST_FILES = 200
const LONGEST_ROW = 160
const LONGEST_RUN = { "+": 6, "-": 20 }

const indentOf = (text = ""): number => text.search(/\S/)

/** Whether the edits only take away whole declarations from before or after the item. */
const isBeside = ({ lines, text }: Item.Item, edits: ReadonlyArray<Edit>): boolean =>
  edits.length > 2 &&
  edits.every(({ sign, line }) => sign === "-" && (line === lines[0] || line >= lines[1] - 1)) &&
  indentOf(edits[0]?.text) <= indentOf(text.split("\n").find((line) => line.trim() !== ""))

function touchedIn({ items, outline }: SourceFile, all: ReadonlyArray<Edit>): ReadonlyArray<Touched> {
  const telling = all.filter(({ text }) => text.trim() !== "")
  const touched = items.flatMap((item, at) => {
    const span = outline.spans[at]
    const edits = (telling.length > 0 ? telling : all).filter(
      ({ line }) => item.lines[0] <= line && line <= item.lines[1],
    )
    if (span === undefined || edits.length === 0) return []
    const signatures = signaturesOf(span, item)
    const names = edits.flatMap(
      ({ line }) => (signatures.findLast((it) => it.line <= line) ?? signatures[0])?.name ?? [],
    )
    return [{ item, span, edits, names: [...new Set(names)], isNeighbour: isBeside(item, edits) }]
  })
  const weightOf = ({ span, edits, isNeighbour }: Touched): number =>
    span.role === "imports" || isNeighbour ? 0 : edits.length
  return touched.sort((a, b) => weightOf(b) - weightOf(a))
}

const reviewed = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  patch: FilePatch,
): Effect.fn.Return<Reviewed, SoleraError> {
  const file = yield* snapshot.open(patch.path)
  if (file === undefined) return { patch, hunks: [], touched: [] }
  const lines = file.items.flatMap(({ text }) => text.split("\n")).map((line) => line.trim())
  const hunks = patch.hunks.map((hunk) => locate(hunk, lines))
  return {
    patch,
    hunks,
    touched: touchedIn(
      file,
      hunks.flatMap(({ edits }) => edits),
    ),
  }
})

const rankedOf = ({ item, span, edits, isNeighbour }: Touched, isFirst: boolean): Ranked => ({
  path: item.path,
  name: item.name,
  score: 1,
  signals: { changed: 1 },
  reason: isNeighbour ? "the diff removes code next to it" : "the diff changes it",
  line: edits[0]?.line,
  weak: purposeOf(item.path) === "generated" || ((span.role === "imports" || isNeighbour) && !isFirst),
})

function statOf({ patch, touched }: Reviewed): string {
  const rows = patch.hunks.flatMap((hunk) => hunk.rows)
  const counts = ["+", "-"].map((sign) => sign + rows.filter((row) => row.sign === sign).length).join(" ")
  const status = patch.status === "changed" ? "" : `${patch.status}, `
  const symbols = [
    ...new Set(
      touched
        .filter((it) => !it.isNeighbour)
        .flatMap(({ item }) => item.symbol?.split(" > ").at(-1)?.slice(0, 40) ?? []),
    ),
  ]
  return `${patch.path} (${status}${counts})${symbols.length > 0 ? `: ${listOf(symbols, 100)}` : ""}`
}

/** Added lines are in the items too, so a long run of them is only counted. */
function runOf(edits: ReadonlyArray<Edit>, sign: "+" | "-"): ReadonlyArray<string> {
  const run = edits.filter((edit) => edit.sign === sign)
  const shown = run.length <= LONGEST_RUN[sign] ? run : run.slice(0, sign === "+" ? 1 : LONGEST_RUN[sign] - 1)
  return [
    ...shown.map(
      ({ text }) => sign + (text.length > LONGEST_ROW ? `${text.slice(0, LONGEST_ROW).toWellFormed()}…` : text),
    ),
    ...(shown.length < run.length
      ? [`[${run.length - shown.length} more lines ${sign === "+" ? "added" : "removed"}]`]
      : []),
  ]
}

/** The edits of a file that is neither new nor gone, each run under its line number as it is now. */
function rowsOf({ patch, hunks }: Reviewed): ReadonlyArray<string> {
  const runs: Array<Array<Edit>> = []
  for (const edit of patch.status === "changed" ? hunks.flatMap(({ edits }) => edits) : []) {
    const last = runs.at(-1)?.at(-1)
    if (last && edit.line <= last.line + Number(last.sign === "+")) runs.at(-1)?.push(edit)
    else runs.push([edit])
  }
  return runs.flatMap((run) => [`@@ ${run[0]?.line}`, ...runOf(run, "-"), ...runOf(run, "+")])
}

/** A line for each file, and under it the edits themselves while there is room. A large diff gets only its paths. */
function summaryOf(files: ReadonlyArray<Reviewed>, characters: number): ReadonlyArray<string> {
  let left = characters - files.map(statOf).join().length
  if (left < 0)
    return [
      listOf(
        files.map(({ patch }) => patch.path),
        characters,
      ),
    ]
  return files.flatMap((file) => {
    const rows = rowsOf(file)
    if (rows.join().length > left) return rows.length > 0 ? [`${statOf(file)} [lines not shown]`] : [statOf(file)]
    left -= rows.join().length
    return [statOf(file), ...rows]
  })
}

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
  const sorted = patches.toSorted((a, b) => rankOf(a) - rankOf(b))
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
  const has = (state: Located["state"]) => files.filter(({ hunks }) => hunks.some((hunk) => hunk.state === state))
  return {
    files,
    items: [...changed("source"), ...changed("test"), ...users, ...changed("config", "example", "doc", "generated")],
    warnings: [
      ...(sorted.length > MOST_FILES ? [`${sorted.length} files differ, and only ${MOST_FILES} were looked at.`] : []),
      ...named("The diff is not applied here, so this is the code before it", has("pending")),
      ...named("These differ from both sides of the diff, and are sent as they are now", has("drifted")),
    ],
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
    warnings: [...changes.warnings, ...(lines.length > 0 ? [] : [`${title}: none.`]), ...removed.warnings, ...warnings],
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
  return {
    answers: "review",
    items,
    warnings: [...warnings, ...named("Missing, ignored or left out here", absent)],
    clear: true,
  }
})
