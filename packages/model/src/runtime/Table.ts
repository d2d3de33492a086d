// A static model, as Model2Vec runs it: the mean of the table's rows for the known tokens of a text.
import type { Tokenizer } from "@huggingface/tokenizers"
import type { Encode } from "./Protocol.ts"

const MOST_TOKENS = 512

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023]
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25))
}

const READERS: Readonly<Record<string, (bytes: ArrayBufferLike) => ArrayLike<number>>> = {
  F64: (bytes) => new Float64Array(bytes),
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => Float32Array.from(new Uint16Array(bytes), fromHalf),
  I64: (bytes) => Float64Array.from(new BigInt64Array(bytes), Number),
  I32: (bytes) => new Int32Array(bytes),
  I8: (bytes) => new Int8Array(bytes),
}

interface Header {
  readonly dtype: string
  readonly shape: ReadonlyArray<number>
  readonly data_offsets: readonly [number, number]
}

/** A safetensors file is the length of a JSON header, the header, and the tensors that it lists. */
function tensorsIn(file: Buffer) {
  const start = 8 + Number(file.readBigUInt64LE(0))
  const headers: Record<string, Header | undefined> = JSON.parse(file.toString("utf8", 8, start))
  return (name: string) => {
    const header = headers[name]
    if (header === undefined) return undefined
    const [read, [from, to]] = [READERS[header.dtype], header.data_offsets]
    if (read === undefined) throw new Error(`its ${name} are of the type ${header.dtype}`)
    if (start + to > file.length) throw new Error("its table is cut short")
    return { shape: header.shape, values: read(new Uint8Array(file.subarray(start + from, start + to)).buffer) }
  }
}

export function loadTable(file: Buffer, tokenizer: Tokenizer, unknown: number | undefined): Encode {
  const tensor = tensorsIn(file)
  const table = tensor("embeddings") ?? tensor("embedding.weight")
  const width = table?.shape[1]
  if (table === undefined || width === undefined) throw new Error("its model.safetensors holds no table of embeddings")
  // Where tokens share rows, each has a weight of its own.
  const [{ values }, weights, rows] = [table, tensor("weights")?.values, tensor("mapping")?.values]
  return async (text) => {
    const { ids } = tokenizer.encode(text, { add_special_tokens: false })
    const sum = new Float32Array(width)
    for (const id of ids.filter((id: number) => id !== unknown).slice(0, MOST_TOKENS)) {
      const [first, weight] = [(rows?.[id] ?? id) * width, weights?.[id] ?? 1]
      for (let at = 0; at < width; at++) sum[at] = (sum[at] ?? 0) + weight * (values[first + at] ?? 0)
    }
    return sum
  }
}
