import { parentPort } from "node:worker_threads"
import { contentsOf, type Job } from "./content.ts"

// Answers go back in the order of their jobs.
let previous = Promise.resolve()
parentPort?.on("message", (jobs: ReadonlyArray<Job>) => {
  previous = previous.then(async () => parentPort?.postMessage(await contentsOf(jobs)))
})
