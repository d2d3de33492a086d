import { mkdirSync } from "node:fs"
import { join } from "node:path"
import type { Embedder } from "@solera/core"
import { Meaning, makeDerivedCache, VectorStore } from "@solera/core/internal"
import { Vectors } from "@solera/model/internal"
import { layerIndexSqlite, layerVectorsSqlite } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import { layerGit } from "../src/git/layers.ts"
import { gatherClues, withMeaning } from "../src/ranking/clues.ts"
import { embedCode } from "../src/ranking/nearness.ts"
import { statisticsOf } from "../src/ranking/statistics.ts"
import { type Case, cloneOf } from "./cases.ts"
import { type Example, exampleOf } from "./choices.ts"
import { snapshotAt } from "./snapshots.ts"

interface Options {
  /** The folders of the clones, and of their indexes. */
  readonly repos: string
  readonly cache: string
  readonly embedder?: Embedder["Service"] | undefined
}

function examplesIn(repo: string, cases: ReadonlyArray<Case>, { repos, cache, embedder }: Options) {
  const [clone, derived, index] = [cloneOf(repo, repos), makeDerivedCache(), join(cache, repo.replace("/", "+"))]
  mkdirSync(index, { recursive: true })
  return Effect.gen(function* () {
    const store = yield* VectorStore
    // Cases go back and forth in history, so nothing is trimmed.
    const keeping: typeof store = (...whose) => ({ ...store(...whose), trim: () => Effect.void })
    const vectors = embedder && (yield* Vectors.make(embedder, keeping))
    return yield* Effect.forEach(
      cases,
      Effect.fnUntraced(function* (one) {
        const snapshot = yield* snapshotAt(clone, one.commit, derived)
        if (vectors) yield* embedCode(vectors, snapshot)
        const request = { task: one.task, files: [], symbols: [], tests: [] }
        const clues = yield* gatherClues(snapshot, yield* statisticsOf(snapshot), request)
        return yield* exampleOf(one, snapshot, yield* withMeaning(snapshot, clues))
      }),
    ).pipe(Effect.provideService(Meaning, Effect.succeed(vectors)))
  }).pipe(Effect.scoped, Effect.provide([layerIndexSqlite(index), layerVectorsSqlite(index), layerGit]))
}

export const examplesOf = Effect.fnUntraced(function* (cases: ReadonlyArray<Case>, options: Options) {
  const examples: Array<Example> = []
  for (const [repo, its] of Map.groupBy(cases, (one) => one.repo)) {
    console.error(`${repo}: ${its.length} cases`)
    examples.push(...(yield* examplesIn(repo, its, options)))
  }
  return examples
})
