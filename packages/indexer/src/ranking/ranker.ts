import { type Query, Ranker, type Ranking, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { dependenciesOf } from "../graph/index.ts"
import { memo } from "../graph/memo.ts"
import { Recent } from "../tree/recent.ts"
import { makeBackgrounds } from "./background.ts"
import { bestFiles } from "./candidates.ts"
import { type Background, gatherClues, keywordsOf } from "./clues.ts"
import { companionsOf } from "./companions.ts"
import { fitOf } from "./fit.ts"
import { overviewOf } from "./overview.ts"
import { answer, mapOf } from "./requests/index.ts"
import { sharedWords } from "./requests/shared.ts"
import { search } from "./search.ts"
import { select, selectFew } from "./selection.ts"
import { SELECTION, WEIGHTS_BY_TASK_TYPE } from "./weights.ts"

const KEPT_ANSWERS = 16
const GUESS = "This pack is a guess: the code to change is probably elsewhere. Search for a name or an error message."

const listOf = (words: ReadonlyArray<string>): string =>
  words
    .slice(0, 5)
    .map((word) => JSON.stringify(word.slice(0, 100)))
    .join(", ")

const rank = Effect.fnUntraced(function* (snapshot: Snapshot, background: Background, query: Query) {
  const clues = yield* gatherClues(snapshot, background, query)
  const weights = WEIGHTS_BY_TASK_TYPE[query.taskType ?? (clues.task.isAboutDocs ? "analysis" : "bug_fix")]
  const files = yield* bestFiles(snapshot, clues, weights, { least: SELECTION.named, most: SELECTION.files })
  const fit = fitOf(clues, files)
  const unknown = clues.hints.unknown.filter((hint) => !snapshot.files.has(hint))
  const warnings = unknown.length > 0 ? [`These hints match nothing in the repository: ${listOf(unknown)}.`] : []
  if (fit.level === "none") {
    const overview = yield* overviewOf(snapshot, clues, query.tokenBudget)
    return { items: overview.items, warnings: [...warnings, ...overview.warnings], clear: false } satisfies Ranking
  }
  if (fit.level === "poor") {
    const poor = `Little matches this task, so what follows may be unrelated. No file has ${listOf(fit.missing)}.`
    return { items: selectFew(files), warnings: [...warnings, poor], clear: false } satisfies Ranking
  }
  const companions = yield* companionsOf(snapshot, clues, files, query)
  const { items, chance } = select(files, companions, query)
  return {
    items,
    keywords: keywordsOf(clues),
    warnings: chance < SELECTION.guess ? [...warnings, GUESS] : warnings,
    clear: fit.level === "clear",
  } satisfies Ranking
})

export const layerRanker: Layer.Layer<Ranker> = Layer.sync(Ranker, () => {
  const backgroundOf = makeBackgrounds()
  // Votes are made anew whenever a file or the commit changes, so what is kept under them is still true.
  const answers = new WeakMap<Background["votes"], Recent<Ranking>>()
  const byWords = Effect.fnUntraced(function* (snapshot: Snapshot, { lastFailure: _failure, ...query }: Query) {
    const background = yield* backgroundOf(snapshot)
    const recent = memo(answers, background.votes, () => new Recent(KEPT_ANSWERS, () => 1))
    const key = JSON.stringify(query)
    const ranking = recent.get(key) ?? (yield* rank(snapshot, background, query))
    recent.set(key, ranking)
    return ranking
  })
  return {
    rank: (snapshot, query) => answer(snapshot, query, (asked) => byWords(snapshot, asked)),
    map: mapOf,
    sharedWords,
    search: (snapshot, request) => Effect.flatMap(backgroundOf(snapshot), (it) => search(snapshot, it, request)),
    dependencies: dependenciesOf,
  }
})
