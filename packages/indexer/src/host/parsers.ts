import type { Content } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { contentsOf, type Job } from "./content.ts"

export type Parser = (jobs: ReadonlyArray<Job>) => Effect.Effect<ReadonlyArray<Content>>

/** The most that this thread parses before it lets other requests in. */
const STRETCH_CHARACTERS = 150_000

export const parseHere: Parser = Effect.fnUntraced(function* (jobs) {
  let size = 0
  const stretches = Map.groupBy(jobs, ({ text }) => {
    size += text.length
    return Math.floor(size / STRETCH_CHARACTERS)
  })
  const contents: Array<Content> = []
  for (const stretch of stretches.values()) {
    yield* Effect.yieldNow
    contents.push(...(yield* Effect.promise(() => contentsOf(stretch))))
  }
  return contents
})

function startWorker() {
  const { Worker } = process.getBuiltinModule("node:worker_threads")
  const fromSource = import.meta.url.endsWith(".ts")
  return new Worker(new URL(fromSource ? "./worker.ts" : "./worker.js", import.meta.url), {
    execArgv: fromSource ? ["--conditions=source", "--no-warnings"] : [],
    resourceLimits: { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 48 },
  })
}

/** Parses on a thread of its own, which lives as long as the scope. Should it die or not start, this one takes over. */
export const workerParser: Effect.Effect<Parser, never, Scope> = Effect.gen(function* () {
  const worker = yield* Effect.acquireRelease(Effect.try(startWorker), (it) => Effect.promise(() => it.terminate()))
  const waiting: Array<(contents: ReadonlyArray<Content> | undefined) => void> = []
  let isAlive = true
  worker.on("message", (contents) => waiting.shift()?.(contents))
  worker.on("error", () => {})
  worker.on("exit", () => {
    isAlive = false
    for (const answer of waiting.splice(0)) answer(undefined)
  })
  return (jobs: ReadonlyArray<Job>) =>
    Effect.callback<ReadonlyArray<Content>>((resume) => {
      if (!isAlive) return resume(parseHere(jobs))
      waiting.push((contents) => resume(contents ? Effect.succeed(contents) : parseHere(jobs)))
      worker.postMessage(jobs)
    })
}).pipe(Effect.orElseSucceed(() => parseHere))
