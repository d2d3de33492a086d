// Which embedder is on. The code of models and vectors is loaded only once one is.
import { resolve } from "node:path"
import { Embedder, type SoleraError } from "@solera/core"
import { Meaning, type Snapshot, VectorStore, type Vectors } from "@solera/core/internal"
import { embedCode, embeddedFiles } from "@solera/indexer/internal"
import { embedNotes, type MemoryServices } from "@solera/memory/internal"
import * as Library from "@solera/model/internal/library"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Scope from "effect/Scope"
import * as ScopedRef from "effect/ScopedRef"
import * as Semaphore from "effect/Semaphore"

const loadModels = Effect.promise(() => import("@solera/model/internal"))

const localEmbedder = (model: Library.Model) =>
  Effect.flatMap(loadModels, ({ LocalEmbedder }) => LocalEmbedder.make(model))

/** Runs the model in a folder, in this process. `solera model list` shows the folders of those that were pulled. */
export const layerLocalEmbedder = ({ folder }: { readonly folder: string }): Layer.Layer<Embedder, SoleraError> =>
  Layer.effect(Embedder, localEmbedder({ name: resolve(folder), folder: resolve(folder) }))

/** From the `Embedder` that is provided, or else from the user's model, which is looked up for each request. */
export const layerMeaning = (env: NodeJS.ProcessEnv): Layer.Layer<never, never, VectorStore> =>
  Layer.effect(
    Meaning,
    Effect.gen(function* () {
      const [store, given] = [yield* VectorStore, Option.getOrUndefined(yield* Effect.serviceOption(Embedder))]
      const vectorsOf = (embedder: Embedder["Service"]) =>
        Effect.flatMap(loadModels, ({ Vectors }) =>
          Vectors.make(embedder, store, env.SOLERA_VECTOR_CODEC?.trim().toLowerCase() || undefined),
        )
      if (given) return yield* Effect.cached(Scope.provide(vectorsOf(given), yield* Effect.scope))

      const held = yield* ScopedRef.make((): { stamp?: string | undefined; vectors?: Vectors } => ({}))
      const current = Effect.gen(function* () {
        const model = yield* Library.current(env)
        const stamp = model && Library.stampOf(model)
        if (stamp !== (yield* ScopedRef.get(held)).stamp) {
          const opening = model && Effect.flatMap(localEmbedder(model), vectorsOf)
          yield* ScopedRef.set(
            held,
            opening ? Effect.map(opening, (vectors) => ({ stamp, vectors })) : Effect.succeed({}),
          )
        }
        return (yield* ScopedRef.get(held)).vectors
      })
      return (yield* Semaphore.make(1)).withPermit(current)
    }),
  )

/** Makes every vector that is missing, and gives warnings. With no embedder it does nothing. */
export const embedAll = Effect.fnUntraced(function* (
  snapshot: Snapshot,
): Effect.fn.Return<ReadonlyArray<string>, SoleraError, MemoryServices> {
  const vectors = yield* Effect.flatten(Meaning)
  if (vectors === undefined) return []
  return [...(yield* embedNotes(vectors, snapshot)), ...(yield* embedCode(vectors, snapshot))]
})

export interface ModelState {
  /** Null when none is on. */
  readonly name: string | null
  readonly files: number
  readonly embedded: number
  /** Why answers go by words alone, though it is on. */
  readonly problem?: string
}

export const modelState = Effect.fnUntraced(function* (
  env: NodeJS.ProcessEnv,
  snapshot: Snapshot,
): Effect.fn.Return<ModelState> {
  let state: ModelState = { name: null, files: 0, embedded: 0 }
  return yield* Effect.gen(function* () {
    const vectors = yield* Effect.flatten(Meaning)
    if (vectors === undefined) return state
    const local = env.SOLERA_EMBEDDINGS_URL ? undefined : yield* Library.current(env)
    state = { ...state, name: local?.name ?? vectors.model }
    return { ...state, ...(yield* embeddedFiles(vectors, snapshot)) }
  }).pipe(Effect.catch(({ message, hint }) => Effect.succeed({ ...state, problem: `${message} ${hint}` })))
})
