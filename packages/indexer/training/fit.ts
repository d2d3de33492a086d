// Fits the weights of ranking to files of cases, and rewrites src/ranking/fitted.ts or, with --model, only
// fitted-meaning.ts. docs/how-it-works/ranking.md says how to run it.
import { writeFileSync } from "node:fs"
import { parseArgs } from "node:util"
import { LocalEmbedder } from "@solera/model/internal"
import * as Effect from "effect/Effect"
import { READING_WEIGHTS, WEIGHTS, type Weights } from "../src/ranking/weights.ts"
import { readCases } from "./cases.ts"
import type { Example } from "./choices.ts"
import { examplesOf } from "./examples.ts"
import { besideWords, crossValidate, fit, fitMeaning, withJudgement } from "./judge.ts"

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repos: { type: "string", default: "." }, cache: { type: "string" }, model: { type: "string" } },
})
const { repos, cache, model } = values
if (cache === undefined || positionals.length === 0)
  throw new Error("Usage: fit.ts --repos DIR --cache DIR [--model FOLDER] CASES…")

const examples = await Effect.gen(function* () {
  const embedder = model === undefined ? undefined : yield* LocalEmbedder.make({ name: model, folder: model })
  return yield* examplesOf(positionals.flatMap(readCases), { repos, cache, embedder })
}).pipe(Effect.scoped, Effect.runPromise)
const tasks = examples.filter(({ one }) => one.search === undefined)
const searches = examples.filter(({ one }) => one.search !== undefined)

function write(file: string, name: string, from: string, weights: object): void {
  const text = JSON.stringify(weights, null, 2)
    .replace(/"(\w+)":/g, "$1:")
    .replace(/(?<=[\d}])\n/g, ",\n")
  const source = `// Written by training/fit.ts, from ${from}.\nexport const ${name} = ${text}\n`
  writeFileSync(new URL(`../src/ranking/${file}`, import.meta.url), source)
}

function meaningFor(title: string, some: ReadonlyArray<Example>, others: Weights) {
  console.log(`${title}, by words alone and then with meaning`)
  console.table(crossValidate(some, () => besideWords(others))[0])
  for (const table of crossValidate(some, (rest) => besideWords(others, fitMeaning(rest, others)))) console.table(table)
  return fitMeaning(some, others)
}

if (model === undefined) {
  for (const table of crossValidate(tasks, (rest) => withJudgement(fit(rest)))) console.table(table)
  write("fitted.ts", "FITTED", `${tasks.length} cases`, fit(tasks))
} else {
  // Only tasks name lines, and so can weigh items. Files are weighed by searches, where meaning helps to find them.
  const { item } = meaningFor("Tasks", tasks, WEIGHTS)
  const { retrieve, rerank } = meaningFor("Searches", searches, READING_WEIGHTS)
  const from = `${tasks.length} tasks and ${searches.length} searches`
  write("fitted-meaning.ts", "FITTED_MEANING", from, { retrieve, rerank, item })
}
