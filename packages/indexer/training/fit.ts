// Fits the weights of ranking to files of cases, and rewrites src/ranking/fitted.ts. docs/ranking.md says how to run it.
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { parseArgs } from "node:util"
import { makeDerivedCache } from "@solera/core/internal"
import { layerIndexSqlite } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import { layerGit } from "../src/git/layers.ts"
import { gatherClues } from "../src/ranking/clues.ts"
import { statisticsOf } from "../src/ranking/statistics.ts"
import { Case, cloneOf, readJsonLines } from "./cases.ts"
import { type Example, exampleOf } from "./choices.ts"
import { crossValidate, fit } from "./judge.ts"
import { snapshotAt } from "./snapshots.ts"

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repos: { type: "string", default: "." }, cache: { type: "string" } },
})
const { repos, cache } = values
if (cache === undefined || positionals.length === 0) throw new Error("Usage: fit.ts --repos DIR --cache DIR CASES…")

function examplesOf(repo: string, cases: ReadonlyArray<Case>, index: string): Promise<Array<Example>> {
  const [clone, derived] = [cloneOf(repo, repos), makeDerivedCache()]
  mkdirSync(index, { recursive: true })
  return Effect.forEach(
    cases,
    Effect.fnUntraced(function* (one) {
      const snapshot = yield* snapshotAt(clone, one.commit, derived)
      const request = { task: one.task, files: [], symbols: [], tests: [] }
      return yield* exampleOf(one, snapshot, yield* gatherClues(snapshot, yield* statisticsOf(snapshot), request))
    }),
  ).pipe(Effect.provide([layerIndexSqlite(index), layerGit]), Effect.runPromise)
}

const examples: Array<Example> = []
const cases = positionals.flatMap((file) => readJsonLines(Case, file))
for (const [repo, its] of Map.groupBy(cases, (one) => one.repo)) {
  console.error(`${repo}: ${its.length} cases`)
  examples.push(...(await examplesOf(repo, its, join(cache, repo.replace("/", "+")))))
}
for (const table of crossValidate(examples)) console.table(table)
const text = JSON.stringify(fit(examples), null, 2)
  .replace(/"(\w+)":/g, "$1:")
  .replace(/(?<=[\d}])\n/g, ",\n")
const source = `// Written by training/fit.ts, from ${examples.length} cases.\nexport const FITTED = ${text}\n`
writeFileSync(new URL("../src/ranking/fitted.ts", import.meta.url), source)
