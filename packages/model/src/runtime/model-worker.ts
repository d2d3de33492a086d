import { hash } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { setImmediate } from "node:timers/promises"
import { parentPort, workerData } from "node:worker_threads"
import { Tokenizer } from "@huggingface/tokenizers"
import type { Answer, Encode, Job, Setup } from "./Protocol.ts"
import { loadTable } from "./Table.ts"

const { folder, layout, checksums }: Setup = workerData

function read(file: string): Buffer<ArrayBuffer> {
  const bytes = readFileSync(join(folder, file))
  if (file in checksums && hash("sha256", bytes) !== checksums[file]) throw new Error(`its ${file} is damaged`)
  return bytes
}

function loadTokenizer(): { readonly tokenizer: Tokenizer; readonly unknown: number | undefined } {
  const text = new TextDecoder().decode(read("tokenizer.json"))
  try {
    const description = JSON.parse(text)
    const tokenizer = new Tokenizer(description, {})
    return { tokenizer, unknown: description.model.unk_id ?? tokenizer.token_to_id(description.model.unk_token) }
  } catch {
    throw new Error("its tokenizer.json cannot be read")
  }
}

async function load(): Promise<Encode> {
  for (const file of Object.keys(checksums)) if (file !== layout.weights) read(file)
  const { tokenizer, unknown } = loadTokenizer()
  if (layout.kind === "encoder")
    return (await import("./Encoder.ts")).loadEncoder(read(layout.weights), tokenizer, layout)
  return loadTable(read(layout.weights), tokenizer, unknown)
}

function normalised(vector: Float32Array): Array<number> {
  const length = Math.hypot(...vector) || 1
  return Array.from(vector, (value) => value / length)
}

const answer = (message: Answer): void => parentPort?.postMessage(message)

const waiting: Array<Job & { readonly vectors: Array<Array<number>> }> = []
let loading: Promise<Encode> | undefined

/** A text at a time, so that a query, which somebody waits for, goes before the rest of a batch of documents. */
async function work(): Promise<void> {
  loading ??= load()
  for (let job = waiting[0]; job; job = waiting.find(({ kind }) => kind === "query") ?? waiting[0]) {
    const { id, kind, texts, vectors } = job
    try {
      const [encode, text] = [await loading, texts[vectors.length]]
      if (text !== undefined) vectors.push(normalised(await encode(layout.prompts[kind] + text)))
      await setImmediate()
      if (vectors.length < texts.length) continue
      answer({ id, vectors })
    } catch (error) {
      answer({ id, error: error instanceof Error ? error.message : String(error) })
    }
    waiting.splice(waiting.indexOf(job), 1)
  }
}

parentPort?.on("message", (job: Job) => {
  if (waiting.push({ ...job, vectors: [] }) === 1) void work()
})
