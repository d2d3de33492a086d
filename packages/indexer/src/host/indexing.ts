import { lstatSync, type Stats } from "node:fs"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import type { SoleraError } from "@solera/core"
import type { FileRecord, IndexStore } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { readMasked } from "../tree/reading.ts"
import { fits, look, tickOf, unprovenStampOf } from "../tree/stamp.ts"
import type { Records, StaleFile } from "../tree/survey.ts"
import type { Job } from "./content.ts"
import { type Parser, parseHere, workerParser } from "./parsers.ts"

/** One message to a worker, and one transaction. */
const BATCH = { files: 200, size: 1_000_000 }
/** Starting a worker takes as long as parsing about this much. */
const WORTH_WORKERS = 1_200_000
/** Past this many, the main thread cannot store what they parse. */
const MOST_WORKERS = 4
/** A worker has its next batch at hand while the main thread stores its last. */
const BATCHES_A_WORKER = 2

function batchesOf(files: ReadonlyArray<StaleFile>): Array<Array<StaleFile>> {
  const batches: Array<Array<StaleFile>> = []
  let size = 0
  for (const file of files) {
    const last = batches.at(-1)
    const fits = last && last.length < BATCH.files && size < BATCH.size
    if (fits) last.push(file)
    else batches.push([file])
    size = (fits ? size : 0) + file.size
  }
  return batches
}

/** A file that is the same after it was read as a tick before has a stamp that holds, whatever the clock says. */
function settledStamp(path: string, surveyed: Stats) {
  const [stamp, stats] = [unprovenStampOf(surveyed), look(path, lstatSync)]
  return stats && fits(stamp, stats) ? stamp : null
}

function readBatch({ root, masking, byPath }: Records, batch: ReadonlyArray<StaleFile>) {
  const jobs = new Map<string, Job>()
  const files: Array<FileRecord> = []
  const removed: Array<string> = []
  for (const { path, ahead } of batch) {
    const read = readMasked(root, path, masking)
    const before = byPath.get(path)
    const isSettling = ahead && read && !("isPassing" in read)
    const stamp = read?.stamp ?? (isSettling ? settledStamp(join(root, path), ahead) : null)
    if (!read) removed.push(path)
    else if ("skipped" in read)
      files.push({ path, stamp, skipped: read.skipped, hash: null, encoding: null, changedAt: 0 })
    else {
      const changedAt = before?.hash === read.hash ? before.changedAt : Date.now()
      files.push({ path, stamp, hash: read.hash, skipped: null, encoding: read.encoding, changedAt })
      jobs.set(read.hash, read)
    }
  }
  return { jobs, files, removed }
}

const isSame = (file: FileRecord, before: FileRecord | undefined): boolean =>
  before?.hash === file.hash && before.skipped === file.skipped && before.encoding === file.encoding

/** Reads these files, parses the texts that the index lacks, and records them batch by batch. */
export const index = Effect.fnUntraced(function* (
  store: IndexStore["Service"],
  records: Records,
  stale: ReadonlyArray<StaleFile>,
  onIndexed: (files: number, parsed: number) => void,
): Effect.fn.Return<void, SoleraError> {
  const tick = stale.reduce((most, { ahead }) => Math.max(most, ahead ? tickOf(ahead) : 0), 0)
  if (tick > 0) yield* Effect.sleep(tick)
  const batches = batchesOf(stale)
  const staleSize = stale.reduce((sum, file) => sum + file.size, 0)
  let shared = false

  const indexBatch = Effect.fnUntraced(function* (batch: ReadonlyArray<StaleFile>, worker: Effect.Effect<Parser>) {
    const readAt = performance.now()
    const { jobs, files, removed } = readBatch(records, batch)
    const stored = yield* store.stored([...jobs.keys()])
    const unknown = [...jobs.values()].filter((job) => !stored.has(job.hash))
    // The share of a batch that is new to the index tells how much of the rest will be.
    const isMuch = stale.length > 1 && (unknown.length / batch.length) * staleSize > WORTH_WORKERS
    const contents = yield* (isMuch ? yield* worker : parseHere)(unknown)
    if (batches.length > 0) shared ||= (yield* store.stored(contents.map((it) => it.hash))).size > contents.length / 2
    const news = files.filter((file) => file.stamp !== null || !isSame(file, records.byPath.get(file.path)))
    const reading = { worktree: records.worktree, fingerprint: records.masking.fingerprint }
    if (contents.length + news.length + removed.length > 0)
      yield* store.record(reading, { contents, files: news, removed })
    for (const path of removed) if (records.byPath.delete(path)) records.writes++
    for (const file of files) {
      if (!isSame(file, records.byPath.get(file.path))) records.writes++
      records.byPath.set(file.path, file)
      if (file.stamp) records.readAt.delete(file.path)
      else records.readAt.set(file.path, readAt)
    }
    onIndexed(batch.length, contents.length)
  })

  const drain = Effect.fnUntraced(function* (worker: Effect.Effect<Parser>) {
    while (batches.length > 0) {
      // Processes that index at the same time spread out, so that each finds much of the work done.
      const [batch = []] = batches.splice(shared ? Math.floor(Math.random() * batches.length) : 0, 1)
      yield* indexBatch(batch, worker)
      if (batches.length > 0) yield* Effect.yieldNow
    }
  })

  const feedWorker = Effect.gen(function* () {
    const worker = yield* Effect.cached(Scope.provide(workerParser, yield* Effect.scope))
    yield* Effect.replicateEffect(drain(worker), BATCHES_A_WORKER, { concurrency: "unbounded" })
  }).pipe(Effect.scoped)

  // Each worker compiles the parsers anew, so one that has no core to itself only adds time and memory.
  const workers = Math.max(1, Math.min(availableParallelism() - 1, MOST_WORKERS, batches.length))
  yield* Effect.replicateEffect(feedWorker, workers, { concurrency: "unbounded" })
})
