// A transformer in ONNX, on WebAssembly.
import { existsSync, readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { setFlagsFromString } from "node:v8"
import type { Tokenizer } from "@huggingface/tokenizers"
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm"
import type { Layout } from "../Layout.ts"
import type { Encode } from "./Protocol.ts"

const RUNTIME = "ort-wasm-simd-threaded.wasm"

/** Beside the bundle, or else in the installed package. */
function readRuntime(): Buffer<ArrayBuffer> {
  const bundled = join(import.meta.dirname, RUNTIME)
  return readFileSync(
    existsSync(bundled) ? bundled : createRequire(import.meta.url).resolve(`onnxruntime-web/${RUNTIME}`),
  )
}

/**
 * V8 optimises a function once it has run so many bytes. By its own budget that soon takes in a huge one that hardly
 * matters, at a cost of 280 MB. The flags are the whole process's, and a large grammar may have turned optimising off.
 */
const TIERING_BUDGET = { own: 2_000_000_000, v8: 13_000_000 }

async function createSession(file: Buffer): Promise<InferenceSession> {
  setFlagsFromString(`--wasm-lazy-validation --wasm-dynamic-tiering --wasm-tiering-budget=${TIERING_BUDGET.own}`)
  try {
    return await InferenceSession.create(file, { logSeverityLevel: 4 })
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.v8}`)
  }
}

/** Each text runs alone. A quantised model scales by the whole batch, so its vectors would depend on their company. */
export async function loadEncoder(file: Buffer<ArrayBuffer>, tokenizer: Tokenizer, layout: Layout): Promise<Encode> {
  env.logLevel = "fatal"
  env.wasm.numThreads = 1
  const runtime = readRuntime()
  env.wasm.wasmBinary = runtime
  const session = await createSession(file)
  // Both have been copied, and an idle thread would collect them only much later.
  for (const { buffer, length } of [runtime, file]) if (buffer.byteLength === length) buffer.transfer(0)
  const [output = ""] = ["sentence_embedding", ...session.outputNames].filter((it) => session.outputNames.includes(it))

  return async (text) => {
    const all: Array<number> = tokenizer.encode(text).ids
    // The closing token stays.
    const ids =
      all.length > layout.mostTokens ? all.toSpliced(layout.mostTokens - 1, all.length - layout.mostTokens) : all
    const inputs: Record<string, (id: number, at: number) => number> = {
      input_ids: (id) => id,
      attention_mask: () => 1,
      position_ids: (_, at) => at,
    }
    const feeds = session.inputNames.map((name) => {
      const values = BigInt64Array.from(ids, (id, at) => BigInt(inputs[name]?.(id, at) ?? 0))
      return [name, new Tensor("int64", values, [1, ids.length])]
    })
    const { data, dims } = (await session.run(Object.fromEntries(feeds), [output]))[output] ?? {}
    const width = dims?.at(-1) ?? 0
    if (!(data instanceof Float32Array) || output === "logits") throw new Error("it is no embedding model")
    if (layout.pooling !== "mean") return layout.pooling === "first" ? data.slice(0, width) : data.slice(-width)
    const sum = new Float32Array(width)
    for (let at = 0; at < data.length; at++) sum[at % width] = (sum[at % width] ?? 0) + (data[at] ?? 0)
    return sum
  }
}
