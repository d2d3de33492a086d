// Opens and refreshes further repositories. Whatever is wrong with one is said, and never stops the others.
import { isAbsolute, relative, resolve, sep } from "node:path"
import { SoleraError } from "@solera/core"
import {
  CacheShare,
  type FurtherRepository,
  type Part,
  RefreshOptions,
  type Snapshot,
  type Worktree,
  Worktrees,
  withRefreshOptions,
} from "@solera/core/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import type { Scope } from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { memo } from "../basics/memo.ts"
import { locate, type Place, realFolder, within } from "../tree/place.ts"
import { makeJoiner } from "./joined.ts"

/** Each holds a database open. */
const MOST_FURTHER = 30

const refusal = (message: string, hint = "Name another repository's folder."): SoleraError =>
  new SoleraError({ code: "usage", message, hint })

const pathTo = (root: string, folder: string): string => relative(root, folder).replaceAll(sep, "/") || "."

/** The repository around a folder, unless it cannot be served beside the one at `root`. */
export const locateBeside = Effect.fnUntraced(function* (root: string, folder: string) {
  const place = yield* locate(yield* realFolder(folder))
  if (place.root === root) return yield* refusal(`${folder} is part of the main repository.`)
  if (within(place.root, root) !== undefined) return yield* refusal(`${place.root} holds the main repository.`)
  if (isAbsolute(relative(root, place.root))) return yield* refusal(`${folder} is on another drive.`)
  return place
})

/** A repository inside another is one of its folders already, unless that one ignores it. */
const isServedBy = (outer: Part, { prefix }: Part): boolean =>
  prefix.startsWith(outer.prefix) &&
  !prefix.startsWith("../", outer.prefix.length) &&
  [...outer.snapshot.files.keys()].some((path) => (outer.prefix + path).startsWith(prefix))

export interface Further {
  readonly join: (main: Snapshot, folders: ReadonlyArray<string>, askedAt: number) => Effect.Effect<Snapshot>
  readonly status: (root: string, folders: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<FurtherRepository>>
}

/** `layerOf` gives a repository the index and the masker that it would have alone. */
export const makeFurther = Effect.fnUntraced(function* (
  layerOf: (place: Place) => Layer.Layer<Worktrees, SoleraError>,
): Effect.fn.Return<Further, never, Scope> {
  const scope = yield* Effect.scope
  const [opening, building] = [yield* Semaphore.make(1), yield* Semaphore.make(1)]
  const opened = new Map<string, Worktree>()
  const builds = new Map<Worktree, Fiber.Fiber<Snapshot, SoleraError>>()
  const joiners = new Map<string, ReturnType<typeof makeJoiner>>()

  const worktreeAt = Effect.fnUntraced(
    function* (place: Place, among: number) {
      const layer = Layer.provide(Layer.fresh(layerOf(place)), Layer.succeed(CacheShare, 1 / among))
      const key = `${place.checkout?.gitFolder}\0${place.root}`
      const worktree = opened.get(key) ?? Context.get(yield* Layer.buildWithScope(layer, scope), Worktrees).home
      opened.set(key, worktree)
      return worktree
    },
    opening.withPermits(1),
    Effect.uninterruptible,
  )

  /** Asks each repository once, however often it is named. */
  const fromEach = Effect.fnUntraced(function* <A>(
    root: string,
    folders: ReadonlyArray<string>,
    ask: (worktree: Worktree) => Effect.Effect<A, SoleraError>,
  ) {
    const places = new Map<string, Result.Result<Place, SoleraError>>()
    for (const folder of folders.filter((folder) => folder !== root)) {
      const place = yield* Effect.result(locateBeside(root, folder))
      places.set(Result.isSuccess(place) ? place.success.root : folder, place)
    }
    const tooMany = refusal(`At most ${MOST_FURTHER} further repositories are served.`)
    return yield* Effect.forEach(
      places,
      ([folder, place], at) =>
        (at < MOST_FURTHER ? Effect.fromResult(place) : Effect.fail(tooMany)).pipe(
          Effect.flatMap((place) => worktreeAt(place, places.size)),
          Effect.flatMap(ask),
          Effect.mapError(({ message }) => message.replace(`${folder} `, "it ").replace(/\.$/, "")),
          Effect.result,
          Effect.map((answer) => ({ root: folder, path: pathTo(root, folder), answer })),
        ),
      { concurrency: "unbounded" },
    )
  })

  /** Large indexes are built one after another, since each build takes all the cores and much memory. */
  const refreshed = Effect.fnUntraced(function* (worktree: Worktree, askedAt: number) {
    const { wait, onDeferred, onProgress } = yield* RefreshOptions
    let isBehind = builds.has(worktree)
    const look = worktree.refresh.pipe(withRefreshOptions({ wait: 0, onDeferred: () => (isBehind = true) }))
    const first = yield* look
    if (!isBehind) return first
    if (wait === 0) {
      onDeferred()
      return first
    }
    let isWaiting = true
    const build =
      builds.get(worktree) ??
      (yield* worktree.refresh.pipe(
        withRefreshOptions({ wait: Infinity, onProgress: (progress) => isWaiting && onProgress(progress) }),
        building.withPermits(1),
        Effect.ensuring(Effect.sync(() => builds.delete(worktree))),
        Effect.forkIn(scope),
      ))
    builds.set(worktree, build)
    const built = yield* Fiber.join(build).pipe(
      Effect.timeoutOption(Math.max(askedAt + wait - performance.now(), 0)),
      Effect.ensuring(Effect.sync(() => (isWaiting = false))),
    )
    const last = yield* look
    const parsed = built._tag === "Some" ? built.value.index.parsed : 0
    return { ...last, index: { ...last.index, parsed } }
  })

  const join: Further["join"] = Effect.fnUntraced(function* (main, folders, askedAt) {
    const all = yield* fromEach(main.root, folders, (worktree) => refreshed(worktree, askedAt))
    const parts = all.flatMap(({ path, answer }) =>
      Result.isSuccess(answer) ? [{ prefix: `${path}/`, snapshot: answer.success }] : [],
    )
    const outers = [{ prefix: "", snapshot: main }, ...parts]
    const further = parts.filter((part) => !outers.some((outer) => outer !== part && isServedBy(outer, part)))
    const leftOut = all.flatMap(({ root, path, answer }) =>
      Result.isFailure(answer) ? { root, warning: `The repository ${path} is left out: ${answer.failure}.` } : [],
    )
    const joined = further.length > 0 ? memo(joiners, main.root, makeJoiner)(main, further) : main
    const explained = (path: string) => (outside: SoleraError) => {
      const cause = leftOut.find(({ root }) => within(root, resolve(main.root, path)) !== undefined)
      return cause
        ? new SoleraError({ code: "setup", message: cause.warning, hint: "Mend that, or read another file." })
        : outside
    }
    return {
      ...joined,
      warnings: [...leftOut.map(({ warning }) => warning), ...joined.warnings],
      relative: (path) => Effect.mapError(joined.relative(path), explained(path)),
    }
  })

  const status: Further["status"] = Effect.fnUntraced(function* (root, folders) {
    return (yield* fromEach(root, folders, ({ status }) => status)).map(({ root, path, answer }) => {
      if (Result.isFailure(answer)) {
        const index = { files: 0, indexed: 0 }
        return { path, root, branch: null, commit: null, dirty: false, index, problem: answer.failure }
      }
      const { branch, commit, dirty, index } = answer.success
      return { path, root, branch, commit, dirty, index }
    })
  })

  return { join, status }
})
