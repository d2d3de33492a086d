import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { folder } from "../../cli/test/harness.ts"
import { Foreground } from "../src/Foreground.ts"
import * as LocalEmbedder from "../src/LocalEmbedder.ts"
import { dot } from "../src/vectors/Codec.ts"
import { defaultModel, safetensors, saved, tinyModel } from "./hub.ts"

const using = (model, work) => Effect.runPromise(Effect.scoped(Effect.flatMap(LocalEmbedder.make(model), work)))
const unit = (...vector) => vector.map((value) => value / Math.hypot(...vector))
const embed = (files, texts, kind) =>
  using(saved(folder(), { ...tinyModel(), ...files }), ({ embed }) => embed(texts, { kind }))

test("the default model gives the vectors of sentence-transformers, whatever their company", async ({ skip }) => {
  const texts = [
    "Prices are stored as integer cents, never as floats.",
    "export function retryAfter(headers: Headers) {\n  return Number(headers.get('retry-after'))\n}",
    "Café déjà vu: 部署方案 🚀",
    "word and more ".repeat(200),
  ]
  // SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(texts), whose weights are not quantised.
  const reference = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/minilm-vectors.json"), "utf8"))
  const order = []
  const [all, alone] = await using(await defaultModel(skip), ({ embed }) => {
    const ask = (some, kind) => Effect.tap(embed(some, { kind }), () => Effect.sync(() => order.push(kind)))
    return Effect.all([ask(texts, "document"), ask(texts.slice(1, 2), "query")], { concurrency: 2 })
  })
  for (const [at, vector] of all.entries()) expect(dot(vector, reference[at])).toBeGreaterThan(0.98)
  expect(alone).toEqual([all[1]])
  expect(order).toEqual(["query", "document"])
})

test("texts that two threads share get the vectors that one gives, in order", async ({ skip }) => {
  const texts = Array.from({ length: 25 }, (_, at) => `number ${at}`)
  const [one, two] = await using(await defaultModel(skip), ({ embed }) =>
    Effect.forEach([false, true], (waits) => Effect.provideService(embed(texts), Foreground, waits)),
  )
  expect([two.length, two]).toEqual([25, one])
})

test("a static model adds up the rows of the tokens that it knows, after the prompt of their kind", async () => {
  const prompts = { "config_sentence_transformers.json": '{ "prompts": { "query": "kite " } }' }
  expect(await embed(prompts, ["A Canoe, a vessel and its price", "unknown"])).toEqual([unit(2, 1, 0), [0, 0, 0]])
  expect(await embed(prompts, ["canoe"], "query")).toEqual([unit(1, 0, 1)])
})

test("a table may be of half floats, with rows that tokens share by weight", async () => {
  const table = safetensors({
    embeddings: { dtype: "F16", shape: [2, 2], values: Uint16Array.of(0x3c00, 0xc100, 0x0001, 0x3800) },
    mapping: { dtype: "I64", shape: [3], values: BigInt64Array.of(0n, 1n, 0n) },
    weights: { dtype: "F64", shape: [3], values: Float64Array.of(1, 1, 2) },
  })
  expect(await embed({ "model.safetensors": table }, ["vessel", "canoe vessel"])).toEqual([
    unit(2 ** -24, 0.5),
    unit(2, -4.5),
  ])
})

test.each([
  [{ "model.safetensors": tinyModel()["model.safetensors"].subarray(0, -8) }, "its table is cut short"],
  [{ "config.json": "{" }, "its config.json cannot be read"],
  [{ "modules.json": '[{ "type": "sentence_transformers.models.Dense" }]' }, "a Dense layer"],
])("a folder that cannot run is refused with its cause: %#", async (files, why) => {
  await expect(embed(files, ["canoe"])).rejects.toMatchObject({ code: "setup", message: expect.stringContaining(why) })
})
