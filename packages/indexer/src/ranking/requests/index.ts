import type { SoleraError } from "@solera/core"
import type { Query, Ranking, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { changesMeant, compared, placed } from "./changes.ts"
import { answerToFailure } from "./failure.ts"
import { listOf } from "./folders.ts"
import { type Intent, intentOf } from "./intent.ts"
import { folderNamed, mapOf } from "./map.ts"
import { aboutNamedPaths } from "./named.ts"
import { answerToResume } from "./resume.ts"
import { reviewOfChanges, reviewOfPatches } from "./review.ts"
import { comparisonOf } from "./scope.ts"

export { mapOf }

type Rank = (query: Query) => Effect.Effect<Ranking, SoleraError>

/** About 1,200 tokens. */
const MAP_CHARACTERS = 4200
const MOST_GUESSES = 3
const NO_CODE = "This request points to no code, so none is sent."
const NO_FAILURE =
  "No failed run is on record for these files. Run the tests as `solera test -- COMMAND` and ask again, or give their output."

const isHinted = ({ files, symbols, tests }: Query): boolean => files.length + symbols.length + tests.length > 0

const talk = (warning: string, dirty: ReadonlyArray<string> = []): Ranking => ({
  answers: "talk",
  clear: false,
  items: [],
  warnings: [warning, ...(dirty.length > 0 ? [`Uncommitted changes: ${listOf(dirty, 400)}`] : [])],
})

/** Undefined where the task is an ordinary one after all. */
const answerTo = Effect.fnUntraced(function* (
  intent: Intent,
  snapshot: Snapshot,
  query: Query,
  byWords: Rank,
): Effect.fn.Return<Ranking | undefined, SoleraError> {
  switch (intent.kind) {
    case "patch":
      return yield* reviewOfPatches(
        snapshot,
        intent.patches.map((patch) => placed(snapshot, patch)),
      )
    case "review": {
      if (
        isHinted(query) &&
        intent.scope === "work" &&
        !(yield* snapshot.git.dirty).some((path) => query.files.includes(path))
      )
        return undefined
      const changes = yield* Effect.result(changesMeant(snapshot, intent.scope))
      if (changes._tag === "Failure") return talk(`${changes.failure.message} ${changes.failure.hint}`)
      return yield* reviewOfChanges(snapshot, changes.success, query)
    }
    case "map": {
      const folder =
        (yield* folderNamed(snapshot, [...intent.subjects, ...query.files.map((path) => `${path}/`)])) ??
        (intent.isPlain ? "" : undefined)
      if (folder === undefined) return undefined
      const map = yield* mapOf(snapshot, folder, Math.min(MAP_CHARACTERS, query.tokenBudget * 2.5))
      return { answers: "map", items: [], summaries: [map], warnings: [], clear: true }
    }
    case "failure": {
      const isPlain = intent.isPlain && !isHinted(query)
      const failure = query.lastFailure && (yield* query.lastFailure)
      const items = failure ? yield* answerToFailure(snapshot, failure, (it) => byWords({ ...query, ...it })) : []
      if (items.length === 0)
        return !isPlain
          ? undefined
          : failure
            ? { ...talk("The last run failed at no place in these files."), answers: "failure" }
            : talk(NO_FAILURE)
      // The task may be about another test than the one that failed last.
      const named = isPlain ? [] : (yield* byWords(query)).items
      return {
        answers: "failure",
        items: [...items.filter(({ weak }) => !weak), ...named, ...items.filter(({ weak }) => weak)],
        warnings: [],
        clear: true,
      }
    }
    case "resume":
      return isHinted(query) ? undefined : yield* answerToResume(snapshot, intent.isExplicit)
    case "talk":
      return isHinted(query) ? undefined : talk(NO_CODE, yield* Effect.orElseSucceed(snapshot.git.dirty, () => []))
  }
})

/** Answers reviews, questions about the layout, failing tests, resuming and talk in their own ways, and any other task `byWords`. */
export const answer = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  query: Query,
  byWords: Rank,
): Effect.fn.Return<Ranking, SoleraError> {
  if (query.diff !== undefined)
    return yield* reviewOfChanges(snapshot, yield* compared(snapshot, comparisonOf(query.diff)), query)
  const intent = intentOf(query.task)
  const ranking = (intent && (yield* answerTo(intent, snapshot, query, byWords))) ?? (yield* byWords(query))
  if (ranking.answers === "review") return ranking
  const { warnings, namesNothingElse } = yield* aboutNamedPaths(snapshot, query)
  // All that matched then is the words of a path that cannot be sent.
  const isGuess = namesNothingElse && ranking.answers === undefined && !isHinted(query)
  const guesses = isGuess && {
    items: ranking.items.slice(0, MOST_GUESSES).map((item) => ({ ...item, weak: true })),
    clear: false,
  }
  return { ...ranking, ...guesses, warnings: [...warnings, ...ranking.warnings] }
})
