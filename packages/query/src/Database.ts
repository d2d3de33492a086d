// One worktree's database: an engine, and what it takes to keep that true of the disk.
import type { SoleraError } from "@solera/core"
import { type CodeGraph, digestOf } from "@solera/indexer/internal/facts"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { readCache, writeImage, writePatches } from "./code/CacheFolder.ts"
import { type CodeState, codeStateOf, patchesOf } from "./code/CodeState.ts"
import { statementsOf } from "./code/Patch.ts"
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

/** Any worktree starts from the cache, and the one that it is of also writes it. */
export const openDatabase = Effect.fnUntraced(function* (cache: string, writesCache: boolean) {
  const oneAtATime = yield* Semaphore.make(1)
  let engine: Engine | undefined
  let code = readCache(cache, (image) => {
    engine = startEngine(image)
  })
  /** The image that the engine has, and what it has made of that. */
  let held: { image?: Image | undefined; code?: CodeState; files?: unknown; notes?: string } = { image: code?.image }
  const stop = Effect.suspend(() => engine?.stop ?? Effect.void)
  yield* Effect.addFinalizer(() => stop)

  const running = (): Engine => {
    if (engine?.isRunning()) return engine
    held = {}
    engine = startEngine()
    return engine
  }
  if (code === undefined) yield* Effect.andThen(stop, Effect.sync(running))

  /** After any change the engine starts again from the image, so nothing is left of a note that was erased. */
  const filled = Effect.fnUntraced(function* ({ graph, version, notes, mayBeStored }: Contents) {
    const [engine, before, { files }] = [running(), code, graph.codebase.snapshot]
    // It starts again while the changes are worked out.
    if (held.code && held.files !== files) {
      engine.send({ open: "again" })
      held = { image: held.image }
    }
    const now = yield* codeStateOf(engine, graph, version, before)
    code = now
    const isNewImage = now.image !== before?.image
    if (isNewImage) held = { image: now.image }
    const digest = digestOf(notes)
    const writes = held.code === now && held.notes === digest ? undefined : [...statementsOf(patchesOf(now)), ...notes]
    const replies = writes
      ? [engine.send({ open: held.image === now.image ? "again" : now.image }), engine.send({ write: writes })]
      : []
    if (writesCache && isNewImage && (yield* mayBeStored)) yield* writeImage(cache, now)
    if (writesCache && !isNewImage && now !== before) yield* writePatches(cache, now)
    yield* Effect.all(replies)
    held = { image: now.image, code: now, files, notes: digest }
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
