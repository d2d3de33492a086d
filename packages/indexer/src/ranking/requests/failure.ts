import type { SoleraError } from "@solera/core"
import {
  type FailedRun,
  Item,
  type Query,
  type Ranked,
  type Ranking,
  type Snapshot,
  type Span,
} from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isTest } from "../../basics/purpose.ts"
import { graphOf, type ItemEdge } from "../../graph/index.ts"
import { topicOf } from "../../graph/tests.ts"
import { isTestItem } from "./affected.ts"
import { patchOf } from "./patch.ts"
import { reviewed } from "./touched.ts"

const MOST_TESTS = 3
const SENT = { frames: 3, subjects: 2, helpers: 3, edits: 2 }
const MOST_IMPORT_STEPS = 4
const MOST_OFFERED = 6
const LONGEST_HELPER_LINES = 30

interface FailingItem extends Item.ItemRef {
  readonly span: Span
  readonly text: string
  readonly line: number
}

const ranked = ({ path, name }: Item.ItemRef, reason: string, weak = false): Ranked => ({
  path,
  name,
  score: weak ? 0.1 : 1,
  signals: { failure: 1 },
  reason,
  weak,
})

const lengthOf = ({ lines }: Span): number => lines[1] - lines[0] + 1

/** The tests with these titles, for a runner that printed no line numbers. */
const titled = Effect.fnUntraced(function* (snapshot: Snapshot, titles: ReadonlyArray<string>) {
  const ownTitle = (title = ""): string | undefined =>
    title
      .replace(/\[.*\]$|(?<=^Test\w+)\/.*/, "")
      .split(/ [>›] |::|(?<=^\S+)\.(?=\w+$)/)
      .at(-1)
  const wanted = new Set(titles.map(ownTitle))
  const outlines = yield* snapshot.index.outlines(
    [...snapshot.files.keys()].filter((path) => isTest(path) || path.endsWith(".rs")),
  )
  return [...outlines].flatMap(([path, { spans }]) =>
    spans.flatMap(({ name, role, symbol, lines }) =>
      role === "test" && wanted.has(ownTitle(symbol)) ? [{ path, name, line: lines[1] }] : [],
    ),
  )
})

/** What a test calls, through its own helpers too. The call nearest above the failing line, in the file that it is named after, is first. */
const calledBy = Effect.fnUntraced(function* (snapshot: Snapshot, test: FailingItem) {
  const graph = graphOf(snapshot)
  const upwards = test.text
    .split("\n")
    .slice(0, test.line - test.span.lines[0] + 1)
    .reverse()
  const gapTo = ({ only, name }: ItemEdge): number => {
    const gap = upwards.findIndex((line) => line.split(/[^\w$]+/).includes(only ?? name))
    return gap < 0 ? 50 : gap
  }
  const found: Array<{ edge: ItemEdge; cost: number }> = []
  for (const direct of yield* graph.items.callees(test, { far: true })) {
    for (const edge of isTestItem(direct) ? yield* graph.items.callees(direct) : [direct]) {
      const isElsewhere = topicOf(edge.path) !== topicOf(test.path)
      const isShape = edge.span.role !== "function" && edge.span.role !== "member"
      if (!isTestItem(edge))
        found.push({
          edge,
          cost: gapTo(direct) + 10 * Number(isElsewhere) + 5 * Number(isShape) + 3 * Number(edge.guessed),
        })
    }
  }
  return found.sort((a, b) => a.cost - b.cost).map(({ edge }) => edge)
})

/** The declarations with uncommitted edits in what these tests import, the nearest first. Such an edit is the usual cause. */
const editedUnder = Effect.fnUntraced(function* (snapshot: Snapshot, tests: ReadonlyArray<FailingItem>) {
  const { files } = yield* Effect.orElseSucceed(snapshot.git.compare({ from: "HEAD" }), () => ({ files: [] }))
  const changes = new Map(files.map((change) => [change.path, change]))
  const reached = new Map(tests.map(({ path }) => [path, 0]))
  const edited: Array<Item.ItemRef> = []
  for (const [path, steps] of changes.size > 0 ? reached : []) {
    const change = changes.get(path)
    for (const { item, span } of change ? (yield* reviewed(snapshot, patchOf(change))).touched : [])
      if (span.role !== "imports" && !isTestItem({ path, span })) edited.push(item)
    if (edited.length >= MOST_OFFERED) break
    for (const edge of steps < MOST_IMPORT_STEPS ? yield* graphOf(snapshot).imports(path) : [])
      if (!reached.has(edge.path)) reached.set(edge.path, steps + 1)
  }
  return edited.slice(0, MOST_OFFERED)
})

/** The code under test, then the failing tests. `byWords` ranks as for any task. */
export const answerToFailure = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  failure: FailedRun,
  byWords: (query: Pick<Query, "task" | "files">) => Effect.Effect<Ranking, SoleraError>,
): Effect.fn.Return<ReadonlyArray<Ranked>, SoleraError> {
  const graph = graphOf(snapshot)
  const places: Array<FailingItem> = []
  for (const { path, name, line } of failure.places.length > 0
    ? failure.places
    : yield* titled(snapshot, failure.tests)) {
    const file = yield* snapshot.open(path)
    const at = file?.items.findIndex((item) => item.name === name) ?? -1
    const [item, span] = [file?.items[at], file?.outline.spans[at]]
    if (item && span && !places.some((it) => Item.keyOf(it) === Item.keyOf(item)))
      places.push({ path, name, span, text: item.text, line })
  }
  const tests = places.filter(isTestItem).slice(0, MOST_TESTS)
  const frames = places.filter((place) => !isTestItem(place))
  const code = frames.map((frame, at) => ranked(frame, "the last run failed here", at >= SENT.frames))

  for (const test of tests) {
    const called = yield* calledBy(snapshot, test)
    const [subject] = (yield* graph.subjects(test.path)).filter(({ path }) => topicOf(path) === topicOf(test.path))
    // A test that sets its subject up elsewhere, as in `beforeEach`, does not call it.
    if (frames.length === 0 && (subject ? !called.some(({ path }) => path === subject.path) : called.length === 0)) {
      const task = `${test.span.symbol ?? ""}\n${test.text}`
      const { items } = yield* byWords({ task, files: subject ? [subject.path] : [] })
      const likely = items
        .filter(({ path }) => (subject ? path === subject.path : !isTest(path)))
        .slice(0, MOST_OFFERED)
      code.push(...likely.map((item, at) => ranked(item, "matches the words of the failing test", at >= SENT.subjects)))
    }
    const isSent = (at: number, { path }: ItemEdge) =>
      at < SENT.subjects && (subject === undefined || path === subject.path)
    code.push(
      ...called.slice(0, MOST_OFFERED).map((edge, at) => ranked(edge, "the failing test calls it", !isSent(at, edge))),
    )
  }

  const edited = yield* editedUnder(snapshot, tests)
  code.push(
    ...edited.map((item, at) =>
      ranked(item, "it has uncommitted edits, and the failing test depends on its file", at >= SENT.edits),
    ),
  )

  const sent = code.filter(({ weak }) => !weak)
  const helpers = sent[0]
    ? (yield* graph.items.callees(sent[0])).filter((edge) => !edge.guessed && edge.span.role !== "type")
    : []
  return [
    ...sent,
    ...tests.map((test) => ranked(test, "the last run failed here")),
    ...helpers
      .slice(0, MOST_OFFERED)
      .map((edge, at) =>
        ranked(edge, "the code under test uses it", at >= SENT.helpers || lengthOf(edge.span) > LONGEST_HELPER_LINES),
      ),
    ...code.filter(({ weak }) => weak),
  ]
})
