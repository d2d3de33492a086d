// The worker that runs one model. It starts for the first job, and ends when it has long had none.
import { existsSync } from "node:fs"
import { extname, join } from "node:path"
import type { Worker } from "node:worker_threads"
import type { Answer, Job, Setup } from "./runtime/Protocol.ts"

/** An encoder holds about 160 MB, and takes a second to load again. */
const IDLE_MILLISECONDS = 15 * 60_000
/** Few enough that an encoder stays within its tiering budget (see Encoder.ts). */
const TEXTS_A_THREAD = 1500

export interface Thread {
  /** It never rejects. */
  readonly ask: (job: Omit<Job, "id">) => Promise<Answer>
  readonly stop: () => Promise<void>
}

/** Beside the bundle, or else among this package's own files. */
function workerFile(): string {
  const bundled = join(import.meta.dirname, "model-worker.js")
  return existsSync(bundled) ? bundled : join(import.meta.dirname, `runtime/model-worker${extname(import.meta.url)}`)
}

export function makeThread(workerData: Setup): Thread {
  const waiting = new Map<number, (answer: Answer) => void>()
  let worker: Worker | undefined
  let idle: NodeJS.Timeout | undefined
  let [jobs, texts] = [0, 0]

  function settle(answer: Answer): void {
    waiting.get(answer.id)?.(answer)
    if (!waiting.delete(answer.id) || waiting.size > 0) return
    if (workerData.layout.kind === "encoder" && texts >= TEXTS_A_THREAD) return void stop()
    // An idle model must not keep its program alive.
    worker?.unref()
    idle = setTimeout(stop, IDLE_MILLISECONDS).unref()
  }

  async function stop(error = "its thread ended"): Promise<void> {
    const ending = worker
    worker = undefined
    texts = 0
    for (const id of waiting.keys()) settle({ id, error })
    clearTimeout(idle)
    await ending?.terminate()
  }

  function start(): Worker {
    const { Worker } = process.getBuiltinModule("node:worker_threads")
    const started = new Worker(workerFile(), {
      workerData,
      execArgv: ["--no-warnings"],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    })
    return started
      .on("message", settle)
      .on("error", (error: Error) => worker === started && stop(error.message))
      .on("exit", () => worker === started && stop())
  }

  const ask: Thread["ask"] = (job) =>
    new Promise((resolve) => {
      clearTimeout(idle)
      worker ??= start()
      waiting.set(++jobs, resolve)
      texts += job.texts.length
      worker.ref()
      worker.postMessage({ ...job, id: jobs })
    })

  return { ask, stop: () => stop() }
}
