// What an agent that is about to edit an item would otherwise spend a call on.
import type { Query, Ranked, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { distance } from "../basics/paths.ts"
import { ownNameOf } from "../basics/terms.ts"
import { graphOf } from "../graph/index.ts"
import { topicOf } from "../graph/tests.ts"
import type { Clues } from "./clues.ts"
import { LINKS, SUPPORTING } from "./constants.ts"
import type { File } from "./corpus.ts"
import type { ScoredFile, ScoredItem } from "./rerank.ts"
import { bestOf, largest, relative, scoresOf } from "./scores.ts"
import { tokensOf } from "./select.ts"
import { nearCallers, userOf } from "./users.ts"

const labelOf = ({ file, span }: ScoredItem): string => span.symbol ?? file.path

/** The declarations that an item uses, as far as `allowance` tokens reach. Those of its own file come first. */
const helpersOf = Effect.fnUntraced(function* (snapshot: Snapshot, clues: Clues, item: ScoredItem, allowance: number) {
  const callees = yield* graphOf(snapshot).items.callees({ path: item.file.path, name: item.span.name })
  const sure = callees.filter((edge) => !edge.guessed)
  const outlines = yield* snapshot.index.outlines(sure.map((edge) => edge.path))
  const sized = sure.flatMap(({ path, name }) => {
    const file = clues.corpus.byPath.get(path)
    const spans = outlines.get(path)?.spans ?? []
    const at = spans.findIndex((span) => span.name === name)
    const span = spans[at]
    if (!file || !span) return []
    const [match, isNear] = [clues.matches.words.within(file)[at] ?? 0, file === item.file]
    // Another file's logger, constant or type needs the task to speak for it.
    if (match === 0 && !isNear && (span.role === "variable" || span.role === "type")) return []
    const isWhole = !spans[at + 1]?.part
    return [{ path, name, tokens: isWhole ? tokensOf(file.text.lengths[at] ?? 0) : Infinity, match, isNear }]
  })
  let left = allowance
  const fits = ({ tokens }: { readonly tokens: number }): boolean => {
    if (tokens > left) return false
    left -= tokens
    return true
  }
  return sized
    .sort((a, b) => Number(b.isNear) - Number(a.isNear) || b.match - a.match || a.tokens - b.tokens)
    .filter(fits)
    .slice(0, SUPPORTING.helpers)
    .map(
      ({ path, name }): Ranked => ({
        path,
        name,
        score: item.chance / 10,
        signals: { signature: 1 },
        reason: `${labelOf(item)} uses it`,
      }),
    )
})

/** They are only offered, since an offer shows the line of the call. */
const callersOf = Effect.fnUntraced(function* (snapshot: Snapshot, clues: Clues, item: ScoredItem) {
  const name = ownNameOf(item.span.symbol ?? "")
  return yield* Effect.forEach(yield* nearCallers(snapshot, clues.corpus, item), (caller) =>
    Effect.map(
      userOf(snapshot, caller, name, `${caller.guessed ? "may use" : "uses"} ${labelOf(item)}`, true),
      (user): Ranked => ({ ...user, score: item.chance / 10 }),
    ),
  )
})

/**
 * Tries a few likely tests, since to know all that import a file is to resolve every import in the repository.
 * Many suites import only the package's entry. Then the test that has the task's words is the guess.
 */
const testFileOf = Effect.fnUntraced(function* (snapshot: Snapshot, { corpus, matches }: Clues, subject: File) {
  const topic = topicOf(subject.path)
  const tests = corpus.files.filter((file) => file.purpose === "test")
  const name = subject.name.toLowerCase()
  const namesakes = tests.filter((file) => file.name.toLowerCase().includes(name) && topicOf(file.path) === topic)
  const matching = bestOf(tests, LINKS.pointers, (file) => matches.words.bestIn(file))
  const tried = [...bestOf(namesakes, LINKS.pointers, (file) => -distance(subject.path, file.path)), ...matching]
  for (const { one: file } of tried)
    if ((yield* graphOf(snapshot).subjects(file.path)).some((edge) => edge.path === subject.path))
      return { file, guessed: false }
  return matching[0] && { file: matching[0].one, guessed: true }
})

/** In the test file nearest to an item, the test that is most about the item and the task. */
const nearestTest = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  clues: Clues,
  item: ScoredItem,
  allowance: number,
) {
  const found = yield* testFileOf(snapshot, clues, item.file)
  if (!found) return []
  const { file, guessed } = found
  const spans = (yield* snapshot.index.outline(file.path))?.spans ?? []
  const names = new Set(item.span.symbol?.split("."))
  const matches = relative(clues.matches.words.within(file))
  const scores = scoresOf(spans, ({ role, uses }, at) => {
    const score = (matches[at] ?? 0) + Number(uses.some((use) => names.has(ownNameOf(use))))
    return role === "test" ? score : role === "imports" ? 0 : score / 2
  })
  const at = scores.indexOf(largest(scores))
  const name = spans[at]?.name
  if (name === undefined || scores[at] === 0) return []
  const test: Ranked = {
    path: file.path,
    name,
    score: item.chance / 10,
    signals: { nearestTest: 1 },
    reason: guessed ? "the test that best matches the task" : `the nearest test of ${labelOf(item)}`,
    weak: guessed || tokensOf(file.text.lengths[at] ?? 0) > allowance,
  }
  return [test]
})

/** A long function is several items, and a change to any of them raises the same questions. */
const chanceOfWhole = ({ items }: ScoredFile, { span, chance }: ScoredItem): number =>
  span.symbol === undefined
    ? chance
    : items.reduce((sum, other) => (other.span.symbol === span.symbol ? sum + other.chance : sum), 0)

/** The helpers, calls and test of the best item. The likelier it is to change, the more tokens they may take. */
export const supportingItems = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  clues: Clues,
  [file]: ReadonlyArray<ScoredFile>,
  { taskType }: Query,
) {
  const best = file?.items[0]
  if (!file || !best) return []
  const chance = chanceOfWhole(file, best)
  const allowance = chance < SUPPORTING.leastChance ? 0 : chance * SUPPORTING.allowance
  const isSource = best.file.purpose === "source"
  return [
    ...(allowance > 0 ? yield* helpersOf(snapshot, clues, best, allowance) : []),
    ...(allowance > 0 && isSource ? yield* callersOf(snapshot, clues, best) : []),
    ...(isSource && taskType !== "analysis" ? yield* nearestTest(snapshot, clues, best, allowance) : []),
  ]
})
