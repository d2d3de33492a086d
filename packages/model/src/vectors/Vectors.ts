// When vectors are made: in the background for a turn, and all at once for `solera sync`.
import { type Embedder, SoleraError } from "@solera/core"
import { type Collection, type Documents, FillOptions, type VectorStore, type Vectors } from "@solera/core/internal"
import * as Cache from "effect/Cache"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { Foreground } from "../Foreground.ts"
import { CODECS, DEFAULT_CODEC } from "./Codec.ts"
import { makeCodeIndex, type Refused } from "./CodeIndex.ts"
import { embedderOf } from "./Embedding.ts"

/** The few vectors of an edit or a new note are made beside the query's own, and count if they end this soon after it. */
const FEW = { documents: 64, ifSlow: 8, wait: "50 millis", ifPatient: "2 seconds" } as const
/** A slow embedder may have to load first. */
const QUERY = { seconds: 5, ifSlow: 10, retryMilliseconds: 2000, kept: 32 } as const
/** About 100 tokens, which a slow embedder reads in the time that a turn can spare. */
const SLOW_QUERY_CHARACTERS = 400

const countOf = (count: number): string => (count === 1 ? "1 item" : `${count} items`)

const warningsOf = ({ start, none }: Refused): ReadonlyArray<string> => [
  ...(start > 0 ? [`The embedder took only the start of ${countOf(start)}.`] : []),
  ...(none > 0 ? [`The embedder refused ${countOf(none)}, which search finds by words alone.`] : []),
]

const failure = (message: string): SoleraError => new SoleraError({ code: "failure", message, hint: "Try again." })

const errorOf = (exit: Exit.Exit<unknown, SoleraError> | undefined): SoleraError | undefined =>
  exit && Option.getOrUndefined(Exit.findErrorOption(exit))

/** What it starts in the background ends with the scope. */
export const make = Effect.fnUntraced(function* (
  embedder: Embedder["Service"],
  store: VectorStore["Service"],
  codecName: string = DEFAULT_CODEC,
): Effect.fn.Return<Vectors, SoleraError, Scope.Scope> {
  const makeCodec = CODECS.get(codecName)
  if (makeCodec === undefined) {
    const hint = `Set SOLERA_VECTOR_CODEC to one of ${[...CODECS.keys()].join(", ")}, or unset it.`
    return yield* new SoleraError({ code: "setup", message: "There is no vector codec of that name.", hint })
  }
  const { model, slow = false } = embedder
  const [scope, codec] = [yield* Effect.scope, makeCodec()]
  const embedDocuments = embedderOf((texts) => embedder.embed(texts, { kind: "document" }))
  const embedQueries = embedderOf((texts) => embedder.embed(texts, { kind: "query", maxWait: QUERY.retryMilliseconds }))
  const indexOf = (name: Collection) => makeCodeIndex(store(name, model, codecName), codec, embedDocuments)
  const indexes = { files: indexOf("files"), notes: indexOf("notes") }
  const fillings = new Map<Collection, Fiber.Fiber<unknown, SoleraError>>()

  const seconds = slow ? QUERY.ifSlow : QUERY.seconds
  const silence = failure(`The embedder did not answer in ${seconds} seconds.`)
  // One turn asks about files and notes, and must not sit out a silence for each.
  const queries = yield* Cache.makeWith(
    Effect.fnUntraced(function* (query: string) {
      const [found] = yield* Effect.timeoutOrElse(embedQueries([query]), {
        duration: seconds * 1000,
        orElse: () => silence,
      })
      return found && found.taken !== "none" ? found.vector : yield* failure("The embedder refused the query.")
    }),
    {
      capacity: QUERY.kept,
      timeToLive: (exit) => (Exit.isSuccess(exit) ? "1 hour" : errorOf(exit) === silence ? "2 seconds" : 0),
    },
  )

  const few = slow ? FEW.ifSlow : FEW.documents
  const troubleWith = (collection: Collection) => errorOf(fillings.get(collection)?.pollUnsafe())

  /** Undefined while an earlier one is still at work. */
  const startFilling = Effect.fnUntraced(function* (documents: Documents) {
    const earlier = fillings.get(documents.collection)
    if (earlier && earlier.pollUnsafe() === undefined) return undefined
    const filling = yield* Effect.forkIn(indexes[documents.collection].fill(documents), scope)
    fillings.set(documents.collection, filling)
    return filling
  })

  const prepare: Vectors["prepare"] = Effect.fnUntraced(function* (documents) {
    if ((yield* indexes[documents.collection].load(documents.keys)) <= few) return
    yield* startFilling(documents)
    yield* FillOptions.useSync(({ onUnfinished }) => onUnfinished())
  })

  const compare: Vectors["compare"] = Effect.fnUntraced(function* (query, documents, { patient = false } = {}) {
    const { collection, keys } = documents
    if (keys.length === 0) return { nearness: new Map(), warnings: [] }
    const index = indexes[collection]
    const missing = yield* index.load(keys)
    const isFew = missing <= few
    // With nothing to compare it with, the query is not worth the start of a model.
    const isWorthIt = isFew || missing < keys.length
    const earlier = troubleWith(collection)
    const filling = missing > 0 ? yield* startFilling(documents) : undefined
    const vector = isWorthIt && (yield* Cache.get(queries, slow ? query.slice(0, SLOW_QUERY_CHARACTERS) : query))
    if (filling && isFew) yield* Effect.timeoutOption(Fiber.await(filling), patient ? FEW.ifPatient : FEW.wait)

    const nearness = vector ? yield* index.nearness(vector, keys) : new Map<string, Float32Array>()
    if (nearness.size === keys.length) return { nearness, warnings: [] }
    const trouble = troubleWith(collection) ?? earlier
    if (trouble === undefined) (yield* FillOptions).onUnfinished()
    const why = trouble?.message ?? "The rest is on its way; `solera sync` waits for it."
    return { nearness, warnings: [`Search by meaning covers ${nearness.size} of ${keys.length} ${collection}. ${why}`] }
  })

  const fill: Vectors["fill"] = Effect.fnUntraced(function* (documents) {
    const { collection, keys } = documents
    const { onProgress } = yield* FillOptions
    const refused = yield* indexes[collection]
      .fill(documents, (done) => onProgress(collection, done, keys.length))
      .pipe(
        Effect.provideService(Foreground, true),
        Effect.ensuring(Effect.sync(() => onProgress(collection, keys.length, keys.length))),
      )
    return warningsOf(refused)
  })

  const covered: Vectors["covered"] = Effect.fnUntraced(function* ({ collection, keys }) {
    yield* Cache.get(queries, "code")
    return Math.max(0, keys.length - (yield* indexes[collection].load(keys)))
  })

  return { model, slow, compare, covered, prepare, fill }
})
