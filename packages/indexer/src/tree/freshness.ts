import { Masker, type SoleraError } from "@solera/core"
import { IndexStore, isIndexLost, RefreshOptions } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Semaphore from "effect/Semaphore"
import { type Checkout, nameOf, worktreeNames } from "../git/checkout.ts"
import { coverageOf } from "./coverage.ts"
import { index, type Known } from "./indexing.ts"
import type { Listing } from "./listing.ts"
import { INDEX_VERSION } from "./reading.ts"
import type { makeSecretFiles } from "./secret-files.ts"
import { isFew, makeInventories, type Survey, survey } from "./survey.ts"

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
  const inventoryOf = makeInventories()
  let known: Known | undefined
  let parsed = 0
  let tidied: { readonly listing: Listing; readonly known: Known; readonly revision: number } | undefined
  let build: { readonly fiber: Fiber.Fiber<void, SoleraError>; readonly done: { indexed: number } } | undefined

  const look = Effect.fnUntraced(function* (askedAt: number) {
    const [listing, { epoch, warnings }] = yield* Effect.all([list, store.check(INDEX_VERSION)], { concurrency: 2 })
    const masking = yield* masker.including?.(yield* secretFilesOf(listing)) ?? masker.current
    if (known?.epoch !== epoch || known.masking.fingerprint !== masking.fingerprint) {
      const records = yield* store.files({ worktree, fingerprint: masking.fingerprint })
      const recorded = new Map(records.map((record) => [record.path, record]))
      known = { root, worktree, epoch, masking, records: recorded, readAt: new Map(), revision: 0 }
    }
    return { ...survey(listing, known, askedAt), warnings }
  })

  /** Once every file has its record: forgets those that are gone, and bounds the index. */
  const tidy = Effect.fnUntraced(function* ({ listing, known }: Survey) {
    if (tidied?.listing === listing && tidied.known === known && tidied.revision === known.revision) return
    const reading = { worktree, fingerprint: known.masking.fingerprint }
    if (tidied?.listing !== listing || tidied.known !== known) {
      const listed = new Set(listing.files.map((file) => (file.archived ? "" : file.path)))
      const removed = [...known.records.keys()].filter((path) => !listed.has(path))
      if (removed.length > 0) yield* store.record(reading, { contents: [], files: [], removed })
      for (const path of removed) known.records.delete(path)
    }
    yield* store.prune(reading, worktreeNames(checkout))
    tidied = { listing, known, revision: known.revision }
  })

  const startBuild = Effect.fnUntraced(function* ({ listing, known, stale }: Survey) {
    const done = { indexed: listing.files.length - stale.length }
    const work = index(store, known, stale, (files, texts) => {
      done.indexed += files
      parsed += texts
    })
    return { fiber: yield* Effect.forkIn(work, scope), done }
  })

  const isBuilding = () => build !== undefined && build.fiber.pollUnsafe() === undefined

  /** With `mayBuild`, it leaves a build running unless the answer is whole. */
  const catchUp = Effect.fnUntraced(function* (askedAt: number, mayBuild: boolean) {
    const seen = yield* look(askedAt)
    const isWhole = !isBuilding() && isFew(seen)
    if (isWhole) {
      if (seen.stale.length > 0)
        yield* index(store, seen.known, seen.stale, (_, texts) => {
          parsed += texts
        })
      yield* tidy(seen)
    } else if (mayBuild && !isBuilding()) build = yield* startBuild(seen)
    const files = seen.listing.files.length
    const indexed = isWhole ? files : files - seen.stale.length
    return { ...seen, ...inventoryOf(seen, isWhole), progress: { files, indexed }, isWhole }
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

  const glance = Effect.flatMap(look(Infinity), (seen) => coverageOf(store, seen))

  // The store replaces an index that failed, by a new file or by one in memory.
  const again = { times: 2, while: isIndexLost }
  return { refresh: Effect.retry(refresh, again), glance: Effect.retry(glance, again) }
})
