// One worktree's database: an engine, and what it takes to keep that true of the disk.
import type { SoleraError } from "@solera/core"
import { type CodeGraph, digestOf } from "@solera/indexer/internal/facts"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { readCache, writeImage, writePatches } from "./code/CacheFolder.ts"
import { type CodeState, patchesOf, updated } from "./code/CodeState.ts"
import { type Patch, statementsOf } from "./code/Patch.ts"
import { type Engine, startEngine } from "./engine/Engine.ts"
import type { Fault, Image, Read, Rows, Statement } from "./engine/Protocol.ts"

/** All that the database must hold for a query. */
export interface Contents {
  readonly graph: CodeGraph
  readonly version: string
  readonly notes: ReadonlyArray<Statement>
  /** False once a file has left the graph or a secret has become known, as may happen while an image is made. */
  readonly mayBeStored: Effect.Effect<boolean>
}

export interface Database {
  readonly read: (contents: Contents, query: Read) => Effect.Effect<Rows, Fault | SoleraError>
}

const NO_ROWS: Rows = { columns: [], rows: [], truncated: false, nodes: [], edges: [] }

/** The engine keeps every version of a row that changes, until it starts again from the image. */
const MOST_STEPS = 30

/** Whether a node comes that an edge of the notes may lead to. Such an edge was left out while its end was missing. */
function meets(step: ReadonlyArray<Patch>, notes: ReadonlyArray<Statement>): boolean {
  const added = step.flatMap(({ added }) => added)
  const text = added.length > 0 ? JSON.stringify(notes) : ""
  return added.some(({ id }) => text.includes(JSON.stringify(id)))
}

/** Any worktree starts from the cache, and the one that it is of also writes it. */
export const openDatabase = Effect.fnUntraced(function* (cache: string, writesCache: boolean) {
  const oneAtATime = yield* Semaphore.make(1)
  let engine: Engine | undefined
  let code = readCache(cache, (image) => {
    engine = startEngine(image)
  })
  /** The image that the engine has, and what it has made of that. */
  let held: { image?: Image | undefined; code?: CodeState; notes?: string; steps?: number } = { image: code?.image }
  const stop = Effect.suspend(() => engine?.stop ?? Effect.void)
  yield* Effect.addFinalizer(() => stop)

  const running = (): Engine => {
    if (engine?.isRunning()) return engine
    held = {}
    engine = startEngine()
    return engine
  }
  if (code === undefined) yield* Effect.andThen(stop, Effect.sync(running))

  /** After a change to the notes the engine starts again from the image, so nothing is left of one that was erased. */
  const filled = Effect.fnUntraced(function* ({ graph, version, notes, mayBeStored }: Contents) {
    const [engine, before, digest] = [running(), code, digestOf(notes)]
    const { state, step } = yield* updated(engine, graph, version, before)
    code = state
    const isNewImage = state.image !== before?.image
    if (isNewImage) held = { image: state.image }
    const steps = (held.steps ?? 0) + Number(state !== before)
    const goesOn = step && held.code === before && held.notes === digest && steps <= MOST_STEPS && !meets(step, notes)
    const writes = goesOn ? statementsOf(step) : [...statementsOf(patchesOf(state)), ...notes]
    const replies = [
      ...(goesOn ? [] : [engine.send({ open: held.image === state.image ? "again" : state.image })]),
      ...(writes.length > 0 ? [engine.send({ write: writes })] : []),
    ]
    if (writesCache && isNewImage && (yield* mayBeStored)) yield* writeImage(cache, state)
    if (writesCache && !isNewImage && state !== before) yield* writePatches(cache, state)
    yield* Effect.all(replies)
    held = { image: state.image, code: state, notes: digest, steps: goesOn ? steps : 0 }
    return engine
  })

  return {
    read: (contents, query) =>
      filled(contents).pipe(
        Effect.mapError((error) =>
          "kind" in error && error.kind !== "size" ? { ...error, kind: "crash" as const } : error,
        ),
        Effect.flatMap((engine) => engine.send({ read: query })),
        Effect.map(({ rows = NO_ROWS }) => rows),
        Effect.tapError((error) =>
          "kind" in error && (error.kind === "mistake" || error.kind === "write") ? Effect.void : stop,
        ),
        Effect.onInterrupt(() => stop),
        oneAtATime.withPermits(1),
      ),
  } satisfies Database
})
