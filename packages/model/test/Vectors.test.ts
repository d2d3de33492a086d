import { hash } from "node:crypto"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { FillOptions, VectorStore } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { folder } from "../../cli/test/harness.ts"
import { layerVectorsSqlite } from "../../storage/src/Vectors.ts"
import { BASELINE } from "../src/vectors/Baseline.ts"
import { CODECS, dot } from "../src/vectors/Codec.ts"
import * as Vectors from "../src/vectors/Vectors.ts"

/** Of an odd length, so that the last byte of a code is not full. */
function vectorOf(text) {
  const values = Array.from(hash("sha512", text, "buffer").subarray(0, 61), (byte) => byte - 127.5)
  return values.map((value) => value / Math.hypot(...values))
}

const documentsOf = (texts) => ({
  collection: "files",
  keys: texts,
  textsOf: (keys) => Effect.succeed(new Map(keys.map((key) => [key, key.split("|")]))),
})
const MANY = Array.from({ length: 300 }, (_, at) => `text ${at}`)

/** Each call of what it gives is a new process on one cache. */
function cache(place = folder()) {
  const sent = []
  const embed = (texts, { kind }) =>
    Effect.sync(() => {
      if (kind === "document") sent.push(...texts.filter((text) => !BASELINE.includes(text)))
      return texts.map(vectorOf)
    })
  const run = (work, codec, embedder = {}) =>
    VectorStore.use((store) =>
      Effect.flatMap(Vectors.make({ model: "m", embed, ...embedder }, store, codec), work),
    ).pipe(Effect.scoped, Effect.provide(layerVectorsSqlite(place)), Effect.runPromise)
  return { run, sent, place }
}

test("every codec gives the best their exact nearness, and changing it embeds nothing again", async () => {
  const { run, sent } = cache()
  const query = vectorOf("query")
  const floor = BASELINE.reduce((sum, text) => sum + dot(query, vectorOf(text)), 0) / BASELINE.length
  const exact = (text) => (dot(query, vectorOf(text)) - floor) / (1 - floor)
  const best = MANY.toSorted((a, b) => exact(b) - exact(a)).slice(0, 5)
  for (const codec of CODECS.keys()) {
    const { nearness } = await run(
      ({ fill, compare }) => Effect.andThen(fill(documentsOf(MANY)), compare("query", documentsOf(MANY))),
      codec,
    )
    for (const text of best) expect(nearness.get(text)[0], codec).toBeCloseTo(exact(text), 5)
  }
  expect(sent).toEqual(MANY)
})

test.each([
  ["fp32", 244, 1e-6],
  ["int8", 65, 0.002],
  ["polar", 20, 0.05],
  ["binary", 12, 0.09],
])("%s takes %i bytes, and errs by less than %d on average", (name, bytes, most) => {
  const { encode, estimator } = CODECS.get(name)()
  const [query, ...others] = MANY.map((text) => Float32Array.from(vectorOf(text)))
  const errors = others.map((vector) => Math.abs(estimator(query)(encode(vector), 0) - dot(query, vector)))
  expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(most)
  expect([encode(query).length, estimator(query)(encode(query), 0)]).toEqual([bytes, expect.closeTo(1, 4)])
})

test.each([1, 300])(
  "an answer does not wait for %i vectors: it says so, and asks for them to be made",
  async (count) => {
    const documents = documentsOf(MANY.slice(0, count))
    const stuck = (texts, { kind }) => (kind === "query" ? Effect.succeed(texts.map(vectorOf)) : Effect.never)
    let asked = 0
    const options = Effect.provideService(FillOptions, { onUnfinished: () => asked++ })
    const { warnings } = await cache().run(({ compare }) => options(compare("query", documents)), "int8", {
      embed: stuck,
    })
    expect([warnings, asked]).toEqual([[expect.stringContaining(`covers 0 of ${count} files`)], 1])
  },
)

test("a patient caller waits for a few", async () => {
  const embed = (texts, { kind }) => Effect.delay(Effect.succeed(texts.map(vectorOf)), kind === "query" ? 0 : 150)
  const compare = ({ compare }) => compare("query", documentsOf(["new"]), { patient: true })
  expect([...(await cache().run(compare, "int8", { embed })).nearness.keys()]).toEqual(["new"])
})

test("vectors survive a restart, an edit costs only its own, and a damaged cache is made again", async () => {
  const { run, sent, place } = cache()
  const fill = (...keys) => run(({ fill }) => fill(documentsOf(keys)))
  await fill("a|b", "c")
  await fill("a|edited", "c")
  expect(sent.splice(0)).toEqual(["a", "b", "c", "edited"])
  writeFileSync(join(place, "vectors-2-files.db"), "x".repeat(5000))
  await expect(fill("c")).rejects.toMatchObject({ code: "storage" })
  await fill("c")
  expect(sent).toEqual(["c"])
})

test("what no document has any more is dropped in time, and the rest is kept", async () => {
  const { run, sent } = cache()
  const fill = (keys) => run(({ fill }) => fill(documentsOf(keys)))
  await fill(["kept|too", ...MANY.slice(0, 20)])
  await fill(["kept|too", "new"])
  sent.length = 0
  await fill(["too", "text 3"])
  expect(sent).toEqual(["text 3"])
})

test("an unknown codec, and vectors of another length under the same name, are named", async () => {
  const { run } = cache()
  await expect(run(() => Effect.void, "int4")).rejects.toMatchObject({ hint: expect.stringContaining("polar") })
  await run(({ fill }) => fill(documentsOf(["a"])))
  const shorter = { embed: (texts) => Effect.succeed(texts.map(() => [1, 0])) }
  await expect(run(({ compare }) => compare("a", documentsOf(["a"])), "int8", shorter)).rejects.toMatchObject({
    code: "setup",
  })
})
