// A tiny static model, a hub on this machine that serves it, and the real default model.
import { hash } from "node:crypto"
import { once } from "node:events"
import { mkdirSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { onTestFinished } from "vitest"
import { pull } from "../src/Hub.ts"
import { DEFAULT, list } from "../src/Library.ts"

export function safetensors(tensors) {
  let offset = 0
  const header = Object.entries(tensors).map(([name, { dtype, shape, values }]) => {
    offset += values.byteLength
    return [name, { dtype, shape, data_offsets: [offset - values.byteLength, offset] }]
  })
  const json = Buffer.from(JSON.stringify(Object.fromEntries(header)))
  const bodies = Object.values(tensors).map(({ values }) => Buffer.from(values.buffer))
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...bodies])
}

/** The words of each group mean the same, and it knows no others. */
export function tinyModel(groups = ["vessel canoe", "money price cents", "kite"]) {
  const words = groups.flatMap((group, axis) => group.split(" ").map((word) => ({ word, axis })))
  const rows = [groups.map(() => 9), ...words.map(({ axis }) => groups.map((_, at) => Number(at === axis)))]
  const vocab = Object.fromEntries(["[UNK]", ...words.map(({ word }) => word)].map((word, id) => [word, id]))
  return {
    "config.json": '{ "model_type": "model2vec" }',
    "tokenizer.json": JSON.stringify({
      added_tokens: [],
      normalizer: { type: "Lowercase" },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: null,
      decoder: null,
      model: { type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##", vocab },
    }),
    "model.safetensors": safetensors({
      embeddings: { dtype: "F32", shape: [rows.length, groups.length], values: Float32Array.from(rows.flat()) },
    }),
  }
}

export function saved(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  return { name: folder, folder }
}

/** Serves `files` as `tiny/boats`. `meddle` may answer for the weights in its place. */
export async function hub(files = tinyModel(), meddle = () => false) {
  const requests = []
  const entries = Object.entries(files).map(([path, content]) => {
    const bytes = Buffer.from(content)
    const oid = hash("sha1", Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]))
    return {
      path,
      size: bytes.length,
      oid,
      ...(/safetensors|onnx/.test(path) && { lfs: { oid: hash("sha256", bytes) } }),
    }
  })
  const server = createServer(({ url, headers }, response) => {
    requests.push([url.replace(/.*\//, ""), headers.range].filter(Boolean).join(" "))
    if (!url.includes("/tiny/boats")) return response.writeHead(404).end()
    if (url.startsWith("/api/"))
      return response.end(JSON.stringify(url.includes("/tree/") ? entries : { sha: "a".repeat(40) }))
    const bytes = Buffer.from(files[url.split(`${"a".repeat(40)}/`)[1]])
    if (url.endsWith(".safetensors") && meddle(response, bytes, headers)) return
    const from = Number(headers.range?.match(/\d+/) ?? 0)
    response.writeHead(from > 0 ? 206 : 200).end(bytes.subarray(from))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  return { requests, HF_ENDPOINT: `http://127.0.0.1:${server.address().port}` }
}

/** Pulled once into the checkout's cache. Where the hub cannot be reached, the test is reported as skipped. */
export async function defaultModel(skip) {
  const env = { ...process.env, XDG_CACHE_HOME: join(import.meta.dirname, "../../../node_modules/.cache") }
  const [kept] = (await Effect.runPromise(list(env))).filter(({ complete }) => complete)
  const pulling = Effect.catchIf(
    pull(DEFAULT.name, env, () => {}),
    ({ message }) => message.startsWith("The hub"),
    ({ message }) => Effect.succeed(message),
  )
  const model = kept ?? (await Effect.runPromise(pulling))
  return typeof model === "string" ? skip(model) : model
}
