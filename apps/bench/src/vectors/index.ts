import { setFlagsFromString } from "node:v8"
import { runInNewContext } from "node:vm"
import type { Embedder } from "@solera/core"
import { type Documents, VectorStore } from "@solera/core/internal"
import { CODECS, dot, Foreground, LocalEmbedder, Vectors } from "@solera/model/internal"
import { layerVectorsSqlite } from "@solera/storage/internal"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { type Benchmark, badUsage, progress } from "../Benchmark.ts"
import { mean, rounded } from "../figures.ts"
import { MODEL_FLAG, modelOf } from "../model.ts"
import { fixtureRepository, scratchFolder } from "../scratch.ts"
import { queriesOf, textsOf } from "./texts.ts"

/** About the items of a file. */
const TEXTS_A_DOCUMENT = 10
const BEST = 10

/** Buffers are given back some time after they are collected. */
const heldBytes = Effect.gen(function* () {
  setFlagsFromString("--expose-gc")
  for (let round = 0; round < 3; round++) {
    yield* Effect.sleep(20)
    runInNewContext("gc()")
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
})

/** The share of the true ten that are among the ten best scores. A tie with the tenth counts as one of them. */
function recallOf(scores: Float32Array, exact: Float32Array): number {
  const [least, leastExact] = [scores, exact].map((all) => all.toSorted().at(-BEST) ?? -Infinity)
  const best = [...scores.keys()].filter((at) => (scores[at] ?? 0) >= (least ?? 0)).slice(0, BEST)
  return mean(best.map((at) => Number((exact[at] ?? 0) >= (leastExact ?? 0) - 1e-6)))
}

const measure = Effect.fnUntraced(function* (
  embedder: Embedder["Service"],
  vectorOf: (text: string) => Float32Array,
  texts: ReadonlyArray<string>,
  queries: ReadonlyArray<string>,
) {
  const groups = new Map(Arr.chunksOf(texts, TEXTS_A_DOCUMENT).map((some, at) => [`${at} of ${texts.length}`, some]))
  const documents: Documents = {
    collection: "files",
    keys: [...groups.keys()],
    textsOf: (keys) => Effect.sync(() => new Map(keys.map((key) => [key, groups.get(key) ?? []]))),
  }
  const full = texts.map(vectorOf)
  const exact = queries.map(vectorOf).map((query) => Float32Array.from(full, (vector) => dot(vector, query)))
  const store = yield* VectorStore

  return yield* Effect.forEach(
    CODECS,
    Effect.fnUntraced(function* ([codec, makeCodec]) {
      progress(`${texts.length} vectors as ${codec}`)
      yield* Effect.scoped(Effect.flatMap(Vectors.make(embedder, store, codec), ({ fill }) => fill(documents)))
      const before = yield* heldBytes
      const { compare } = yield* Vectors.make(embedder, store, codec)
      yield* compare(texts[0] ?? "", documents)
      const megabytes = Number((((yield* heldBytes) - before) / 1e6).toFixed(1))

      const { encode, estimator } = makeCodec()
      const codes = full.map(encode)
      const [times, recalls, byCodes]: [Array<number>, Array<number>, Array<number>] = [[], [], []]
      for (const [query, truth] of Arr.zip(queries, exact)) {
        const start = process.threadCpuUsage()
        const { nearness } = yield* compare(query, documents)
        const { user, system } = process.threadCpuUsage(start)
        times.push((user + system) / 1000)
        recalls.push(recallOf(Float32Array.from([...nearness.values()].flatMap((some) => [...some])), truth))
        const estimate = estimator(vectorOf(query))
        byCodes.push(
          recallOf(
            Float32Array.from(codes, (code) => estimate(code, 0)),
            truth,
          ),
        )
      }
      return {
        vectors: texts.length,
        codec,
        bytes: codes[0]?.length ?? 0,
        megabytes,
        recall10: rounded(mean(recalls)),
        recall10ByCodes: rounded(mean(byCodes)),
        medianCpuMs: Number((times.sort((a, b) => a - b)[times.length >> 1] ?? 0).toFixed(1)),
      }
    }, Effect.scoped),
  )
})

export const benchmark: Benchmark = {
  about: "What each vector codec costs and finds, on a model's vectors of real text",
  flags: {
    repo: { about: "The repository whose lines are embedded (default: the sample project)", value: "DIR" },
    sizes: { about: "How many vectors, as a list with commas (default: 500)", value: "N,N" },
    queries: { about: "How many queries (default: 30)", value: "N" },
    model: MODEL_FLAG,
  },
  async run(args) {
    const sizes = (args.text("sizes") ?? "500").split(",").map(Number)
    if (!sizes.every((size) => Number.isInteger(size) && size >= BEST))
      throw badUsage(`--sizes takes whole numbers from ${BEST}.`, "Write them as in --sizes 30000,300000.")
    const model = await modelOf(args)
    const root = args.text("repo") ?? fixtureRepository({ bikeshare: "." })
    const samples = sizes.map((size) => textsOf(root, size))
    const queries = queriesOf(root, samples[0] ?? [], args.count("queries", 30))

    const { results, dimensions } = await Effect.gen(function* () {
      const local = yield* LocalEmbedder.make(model)
      // Each text is embedded once, so that the times are those of the search alone.
      const known = new Map<string, Float32Array>()
      const learn = Effect.fnUntraced(function* (texts: ReadonlyArray<string>, kind: "query" | "document") {
        for (const batch of Arr.chunksOf(
          [...new Set(texts)].filter((text) => !known.has(text)),
          100,
        )) {
          progress(`Embedded ${known.size} texts`)
          for (const [text, vector] of Arr.zip(
            batch,
            yield* Effect.provideService(local.embed(batch, { kind }), Foreground, true),
          ))
            known.set(text, new Float32Array(vector))
        }
      })
      yield* learn(queries, "query")
      for (const texts of samples) yield* learn(texts, "document")
      const vectorOf = (text: string) => known.get(text) ?? new Float32Array()
      const embedder: Embedder["Service"] = {
        model: local.model,
        embed: (texts) => Effect.map(learn(texts, "document"), () => texts.map((text) => Array.from(vectorOf(text)))),
      }
      const results = yield* Effect.forEach(samples, (texts) => measure(embedder, vectorOf, texts, queries))
      return { results: results.flat(), dimensions: vectorOf(queries[0] ?? "").length }
    }).pipe(Effect.scoped, Effect.provide(layerVectorsSqlite(scratchFolder())), Effect.runPromise)

    const title = `${dimensions} dimensions from ${model.name}, and ${queries.length} queries`
    return {
      data: { model: model.name, dimensions, queries: queries.length, results },
      tables: [
        {
          title,
          columns: ["vectors", "codec", "bytes each", "memory, MB", "recall@10", "by codes alone", "median CPU ms"],
          rows: results.map((it) => [
            it.vectors,
            it.codec,
            it.bytes,
            it.megabytes,
            it.recall10,
            it.recall10ByCodes,
            it.medianCpuMs,
          ]),
        },
      ],
      chart: {
        title,
        labels: results.map(({ vectors, codec }) => `${codec}, ${vectors}`),
        series: [{ name: "median CPU ms", values: results.map(({ medianCpuMs }) => medianCpuMs) }],
      },
      notes: ["A search scans the codes in memory, and scores the best 100 again by their full vectors on disk."],
    }
  },
}
