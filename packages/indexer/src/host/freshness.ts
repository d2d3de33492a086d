import { existsSync } from "node:fs"
import { join } from "node:path"
import { Masker, type SoleraError } from "@solera/core"
import { IndexStore, isIndexLost, RefreshOptions } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Semaphore from "effect/Semaphore"
import { type Checkout, nameOf, worktreeNames } from "../git/checkout.ts"
import type { Listing } from "../tree/listing.ts"
import { INDEX_VERSION, textRulesOf } from "../tree/reading.ts"
import type { makeSecretFiles } from "../tree/secret-files.ts"
import { isFew, type Records, type Survey, survey } from "../tree/survey.ts"
import { coverageOf } from "./coverage.ts"
import { index } from "./indexing.ts"
import { makeRevisions } from "./revisions.ts"

/** A tree that is being rewritten would never be caught up with. */
const MOST_ROUNDS = 4
const PROGRESS_MILLISECONDS = 200

/** Keeps one worktree's records true of the disk. Much work runs in the background, and outlives its caller. */
export const makeFreshness = Effect.fnUntraced(function* (
  root: string,
  checkout: Checkout | undefined,
  list: Effect.Effect<Listing, SoleraError>,
  secretFilesOf: ReturnType<typeof makeSecretFiles>,
) {
  const store = yield* IndexStore
  const masker = yield* Masker
  const scope = yield* Effect.scope
  const oneAtATime = (yield* Semaphore.make(1)).withPermits(1)
  const worktree = nameOf(checkout)
  const revisionOf = makeRevisions()
  let records: Records | undefined
  let parsed = 0
  let cleaned: { readonly listing: Listing; readonly records: Records; readonly writes: number } | undefined
  let build: { readonly fiber: Fiber.Fiber<void, SoleraError>; readonly done: { indexed: number } } | undefined

  const surveyNow = Effect.fnUntraced(function* (askedAt: number) {
    const [listing, { epoch, warnings }] = yield* Effect.all([list, store.check(INDEX_VERSION)], { concurrency: 2 })
    const masks = yield* masker.including?.(yield* secretFilesOf(listing)) ?? masker.current
    const masking = textRulesOf(masks, listing.settings.languages)
    if (records?.epoch !== epoch || records.masking.fingerprint !== masking.fingerprint) {
      const stored = yield* store.files({ worktree, fingerprint: masking.fingerprint })
      const byPath = new Map(stored.map((record) => [record.path, record]))
      records = { root, worktree, epoch, masking, byPath, readAt: new Map(), writes: 0 }
    }
    return { ...survey(listing, records, askedAt), warnings }
  })

  /** Once every file has its record: forgets those that are gone, and bounds the index. */
  const cleanUp = Effect.fnUntraced(function* ({ listing, records }: Survey) {
    if (cleaned?.listing === listing && cleaned.records === records && cleaned.writes === records.writes) return
    const reading = { worktree, fingerprint: records.masking.fingerprint }
    if (cleaned?.listing !== listing || cleaned.records !== records) {
      const listed = new Set(listing.files.map((file) => (file.archived ? "" : file.path)))
      const removed = [...records.byPath.keys()].filter((path) => !listed.has(path))
      // What is still there, and no longer listed, has been hidden.
      if (removed.some((path) => existsSync(join(root, path)))) yield* store.dropQueryCache
      if (removed.length > 0) yield* store.record(reading, { contents: [], files: [], removed })
      for (const path of removed) records.byPath.delete(path)
    }
    yield* store.prune(reading, worktreeNames(checkout))
    cleaned = { listing, records, writes: records.writes }
  })

  const startBuild = Effect.fnUntraced(function* ({ listing, records, stale }: Survey) {
    const done = { indexed: listing.files.length - stale.length }
    const work = index(store, records, stale, (files, texts) => {
      done.indexed += files
      parsed += texts
    })
    return { fiber: yield* Effect.forkIn(work, scope), done }
  })

  const isBuilding = () => build !== undefined && build.fiber.pollUnsafe() === undefined

  /** With `mayBuild`, it leaves a build running unless the answer is whole. */
  const catchUp = Effect.fnUntraced(function* (askedAt: number, mayBuild: boolean) {
    const seen = yield* surveyNow(askedAt)
    const isWhole = !isBuilding() && isFew(seen)
    if (isWhole) {
      if (seen.stale.length > 0)
        yield* index(store, seen.records, seen.stale, (_, texts) => {
          parsed += texts
        })
      yield* cleanUp(seen)
    } else if (mayBuild && !isBuilding()) build = yield* startBuild(seen)
    const files = seen.listing.files.length
    const indexed = isWhole ? files : files - seen.stale.length
    return { ...seen, current: revisionOf(seen, isWhole), progress: { files, indexed }, isWhole }
  }, oneAtATime)

  const awaitBuild = Effect.fnUntraced(function* (files: number, until: number) {
    const { onProgress: report } = yield* RefreshOptions
    for (const running = build; running && performance.now() < until; ) {
      const pause = Math.min(PROGRESS_MILLISECONDS, until - performance.now())
      if ((yield* Effect.timeoutOption(Fiber.join(running.fiber), pause))._tag === "Some") return
      if (running.done.indexed < files) report({ files, indexed: running.done.indexed })
    }
  })

  const refresh = Effect.gen(function* () {
    const { wait, onDeferred, onProgress } = yield* RefreshOptions
    const askedAt = performance.now()
    const until = askedAt + wait
    const parsedBefore = parsed
    let state = yield* catchUp(askedAt, wait > 0)
    if (!state.isWhole && !isBuilding() && wait === 0) onDeferred()
    let rounds = 0
    for (; !state.isWhole && rounds < MOST_ROUNDS && performance.now() < until; rounds++) {
      yield* awaitBuild(state.progress.files, until)
      state = yield* catchUp(askedAt, true)
    }
    if (rounds > 0 && state.isWhole) onProgress(state.progress)
    return { ...state, parsed: parsed - parsedBefore }
  })

  const coverage = Effect.flatMap(surveyNow(Infinity), (seen) => coverageOf(store, seen))

  // The store replaces an index that failed, by a new file or by one in memory.
  const again = { times: 2, while: isIndexLost }
  return { refresh: Effect.retry(refresh, again), coverage: Effect.retry(coverage, again) }
})
