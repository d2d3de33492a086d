import { Meaning, type Query, Ranker, type Ranking, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { dependenciesOf } from "../graph/index.ts"
import { type Clues, gatherClues, keywordsOf, withMeaning } from "./clues.ts"
import { confidenceOf } from "./confidence.ts"
import { SELECTION } from "./constants.ts"
import { prepareVectors } from "./nearness.ts"
import { overviewOf } from "./overview.ts"
import { answer, mapOf } from "./requests/index.ts"
import { usesOfRemoved } from "./requests/removed.ts"
import { sharedWords } from "./requests/shared.ts"
import { rerank } from "./rerank.ts"
import { retrieve } from "./retrieve.ts"
import { search } from "./search.ts"
import { select, selectFew } from "./select.ts"
import { statisticsOf } from "./statistics.ts"
import { supportingItems } from "./supporting.ts"
import { WEIGHTS_BY_TASK_TYPE, type Weights } from "./weights.ts"

const GUESS = "This pack is a guess: the code to change is probably elsewhere. Search for a name or an error message."

const listOf = (words: ReadonlyArray<string>): string =>
  words
    .slice(0, 5)
    .map((word) => JSON.stringify(word.slice(0, 100)))
    .join(", ")

const judge = Effect.fnUntraced(function* (snapshot: Snapshot, clues: Clues, weights: Weights) {
  const retrieved = yield* retrieve(snapshot, clues, weights, { least: SELECTION.named, most: SELECTION.files })
  const files = rerank(retrieved, weights, SELECTION.files)
  return { clues, files, confidence: confidenceOf(clues, files) }
})

/** Where a task is in the code's own words, meaning ranks no better on repositories left out of the fit. */
const bestFiles = Effect.fnUntraced(function* (snapshot: Snapshot, clues: Clues, query: Query) {
  const weights = WEIGHTS_BY_TASK_TYPE[query.taskType ?? (clues.task.isAboutDocs ? "analysis" : "bug_fix")]
  const judged = yield* judge(snapshot, clues, weights)
  const { level, missing } = judged.confidence
  if (query.onlyIfClear || level === "clear" || (level === "fair" && missing.length === 0))
    return yield* Effect.as(prepareVectors(snapshot, clues.corpus), judged)
  const fuller = yield* withMeaning(snapshot, clues)
  return fuller.nearness === clues.nearness ? judged : yield* judge(snapshot, fuller, weights)
})

const rank = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  { clues, files, confidence }: Effect.Success<ReturnType<typeof judge>>,
  query: Query,
) {
  const unknown = clues.hints.unknown.filter((hint) => !snapshot.files.has(hint))
  const warnings = [
    ...(unknown.length > 0 ? [`These hints match nothing in the repository: ${listOf(unknown)}.`] : []),
    ...clues.nearness.warnings,
  ]
  if (confidence.level === "none") {
    const overview = yield* overviewOf(snapshot, clues, query.tokenBudget)
    return { items: overview.items, warnings: [...warnings, ...overview.warnings], clear: false } satisfies Ranking
  }
  if (confidence.level === "poor") {
    const poor = `Little matches this task, so what follows may be unrelated. No file has ${listOf(confidence.missing)}.`
    return { items: selectFew(files), warnings: [...warnings, poor], clear: false } satisfies Ranking
  }
  const supporting = yield* supportingItems(snapshot, clues, files, query)
  const { items, chance } = select(files, supporting, query)
  return {
    items,
    keywords: keywordsOf(clues),
    warnings: chance < SELECTION.guess ? [...warnings, GUESS] : warnings,
    clear: confidence.level === "clear",
  } satisfies Ranking
})

const byWords = Effect.fnUntraced(function* (snapshot: Snapshot, { lastFailure: _failure, ...query }: Query) {
  const statistics = yield* statisticsOf(snapshot)
  const model = yield* Effect.match(Effect.flatten(Meaning), { onSuccess: (it) => it?.model, onFailure: () => null })
  const key = JSON.stringify([query, model])
  const known = statistics.rankings.get(key)
  if (known) return known
  const best = yield* bestFiles(snapshot, yield* gatherClues(snapshot, statistics, query), query)
  const ranking = yield* rank(snapshot, best, query)
  // One that lacked vectors would outlast the lack.
  if (best.clues.nearness.warnings.length === 0) statistics.rankings.set(key, ranking)
  return ranking
})

export const layerRanker: Layer.Layer<Ranker> = Layer.succeed(Ranker, {
  rank: (snapshot, query) => answer(snapshot, query, (asked) => byWords(snapshot, asked)),
  map: mapOf,
  sharedWords,
  usesOfRemoved,
  search,
  dependencies: dependenciesOf,
})
