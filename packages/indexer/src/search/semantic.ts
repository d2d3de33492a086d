import { type Embedder, SoleraError } from "@solera/core"
import type { Item, ItemVector, Snapshot, SourceFile, VectorStore } from "@solera/core/internal"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { embedderOf } from "./embedding.ts"

const TEXTS_A_REQUEST = 32
/** How long a search waits for missing vectors, and for its query's. */
const FILL_WAIT = "2 seconds"
const QUERY_WAIT = "5 seconds"
const QUERY_RETRY_MILLISECONDS = 2000

export interface Semantic {
  /** Gives warnings about the items that the embedder refused. */
  readonly fill: (snapshot: Snapshot) => Effect.Effect<ReadonlyArray<string>, SoleraError>
  /** The items nearest in meaning, nearest first. It never fails: trouble comes as a warning. */
  readonly nearest: (
    snapshot: Snapshot,
    paths: ReadonlySet<string>,
    query: string,
    limit: number,
  ) => Effect.Effect<{ readonly items: ReadonlyArray<Item.ItemRef>; readonly warnings: ReadonlyArray<string> }>
}

/** How many items were embedded from their start alone, and how many not at all. */
type Refused = Record<"start" | "none", number>

const countOf = (count: number): string => (count === 1 ? "1 item" : `${count} items`)

const warningsOf = ({ start, none }: Refused): ReadonlyArray<string> => [
  ...(start > 0 ? [`The embedder took only the start of ${countOf(start)}.`] : []),
  ...(none > 0 ? [`The embedder refused ${countOf(none)}, which search finds by words alone.`] : []),
]

const lexicalOnly = (cause: string) => ({ items: [], warnings: [`These results are lexical only. ${cause}`] })

function cosine(a: Int8Array, b: Int8Array): number {
  if (a.length !== b.length) return 0
  let [dot, aa, bb] = [0, 0, 0]
  for (let at = 0; at < a.length; at++) {
    const x = a[at] ?? 0
    const y = b[at] ?? 0
    dot += x * y
    aa += x * x
    bb += y * y
  }
  return dot === 0 ? 0 : dot / Math.sqrt(aa * bb)
}

export const makeSemantic = Effect.fnUntraced(function* (
  { model, embed }: Embedder["Service"],
  store: VectorStore["Service"],
): Effect.fn.Return<Semantic, never, Scope.Scope> {
  const scope = yield* Effect.scope
  let loaded = new Map<string, ReadonlyArray<Int8Array>>()
  let filling: Fiber.Fiber<unknown, SoleraError> | undefined
  const vectorsOf = embedderOf(embed)
  const queryVectorsOf = embedderOf((texts) => embed(texts, { maxWait: QUERY_RETRY_MILLISECONDS }))

  /** Only items whose text is new are sent, so an edit costs one vector. */
  const embedFiles = Effect.fnUntraced(function* (files: ReadonlyArray<SourceFile>, refused: Refused) {
    const texts = new Map(files.flatMap(({ items }) => items.map(({ hash, text }) => [hash, text])))
    const known = new Map(yield* store.items(model, [...texts.keys()]))
    for (const batch of Arr.chunksOf(
      [...texts].filter(([hash]) => !known.has(hash)),
      TEXTS_A_REQUEST,
    )) {
      const vectors = yield* vectorsOf(batch.map(([, text]) => text))
      for (const [[hash], { vector, taken }] of Arr.zip(batch, vectors)) {
        known.set(hash, vector)
        if (taken !== "all") refused[taken]++
      }
    }
    const vectorOf = ({ hash }: Item.Item): ItemVector => ({ hash, vector: known.get(hash) ?? new Int8Array() })
    const embedded = new Map(files.map(({ hash, items }) => [hash, items.map(vectorOf)]))
    yield* store.put(model, embedded)
    for (const [hash, items] of embedded)
      loaded.set(
        hash,
        items.map(({ vector }) => vector),
      )
  })

  const load = Effect.fnUntraced(function* ({ files }: Snapshot) {
    const hashes = new Set(files.values())
    const stored = yield* store.files(
      model,
      [...hashes].filter((hash) => !loaded.has(hash)),
    )
    loaded = new Map([...loaded, ...stored].filter(([hash]) => hashes.has(hash)))
  })

  const fill: Semantic["fill"] = Effect.fnUntraced(function* (snapshot) {
    yield* load(snapshot)
    const missing = [...snapshot.files].filter(([, hash]) => !loaded.has(hash))
    const refused: Refused = { start: 0, none: 0 }
    let batch: Array<SourceFile> = []
    for (const [path] of missing) {
      const file = yield* snapshot.open(path)
      if (file !== undefined) batch.push(file)
      if (batch.reduce((sum, { items }) => sum + items.length, 0) < TEXTS_A_REQUEST) continue
      yield* embedFiles(batch, refused)
      batch = []
    }
    if (batch.length > 0) yield* embedFiles(batch, refused)
    if (missing.length > 0) yield* store.trim(model, new Set(snapshot.files.values()))
    return warningsOf(refused)
  })

  const nearest: Semantic["nearest"] = Effect.fnUntraced(
    function* (snapshot, paths, query, limit) {
      const [wanted] = yield* Effect.timeout(queryVectorsOf([query]), QUERY_WAIT)
      if (!wanted || wanted.taken === "none") return lexicalOnly("The embedder refused the query.")
      yield* load(snapshot)
      // Filling goes on after the search has answered, for as long as the process lives.
      if (filling === undefined || filling.pollUnsafe() !== undefined)
        filling = yield* Effect.forkIn(fill(snapshot), scope)
      const waited = yield* Effect.result(Effect.timeoutOption(Fiber.join(filling), FILL_WAIT))

      const scored: Array<{ path: string; at: number; nearness: number }> = []
      let missing = 0
      for (const path of paths) {
        const vectors = loaded.get(snapshot.files.get(path) ?? "")
        if (vectors === undefined) missing++
        for (const [at, vector] of (vectors ?? []).entries())
          scored.push({ path, at, nearness: cosine(wanted.vector, vector) })
      }
      const best = scored
        .filter(({ nearness }) => nearness > 0)
        .sort((a, b) => b.nearness - a.nearness)
        .slice(0, limit)
      const outlines = yield* snapshot.index.outlines(new Set(best.map(({ path }) => path)))
      const items = best.flatMap(({ path, at }) =>
        Option.toArray(Option.fromUndefinedOr(outlines.get(path)?.spans[at])).map(({ name }) => ({ path, name })),
      )
      const why = waited._tag === "Failure" ? waited.failure.message : "`solera sync` embeds the rest."
      const partial = `Semantic search covers ${paths.size - missing} of ${paths.size} files. ${why}`
      return { items, warnings: missing > 0 ? [partial] : [] }
    },
    Effect.catch((error) => {
      const cause = error instanceof SoleraError ? error.message : `The embedder did not answer in ${QUERY_WAIT}.`
      return Effect.succeed(lexicalOnly(cause))
    }),
  )

  return { fill, nearest }
})
