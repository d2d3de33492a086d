// Short codes for vectors of length 1. They are what is kept in memory, and they only choose which full vectors to read.

export interface Codec {
  /** The same number of bytes for all vectors of one length. */
  readonly encode: (vector: Float32Array) => Uint8Array
  /** Estimates the query's cosine with the vector whose code starts at `from`. */
  readonly estimator: (query: Float32Array) => (codes: Uint8Array, from: number) => number
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0)
  return sum
}

const SCALE_BYTES = 4
const scale = new Float32Array(1)
const scaleBytes = new Uint8Array(scale.buffer)

function floatAt(codes: Uint8Array, from: number): number {
  for (let at = 0; at < SCALE_BYTES; at++) scaleBytes[at] = codes[from + at] ?? 0
  return scale[0] ?? 0
}

/** A code opens with the factor that gives its own vector a cosine of 1, so that estimates need no other correction. */
function scaled(bytes: ArrayLike<number>, ownProduct: number): Uint8Array {
  const code = new Uint8Array(SCALE_BYTES + bytes.length)
  scale[0] = ownProduct > 0 ? 1 / ownProduct : 0
  code.set(scaleBytes)
  code.set(bytes, SCALE_BYTES)
  return code
}

const fp32: Codec = {
  encode: (vector) => new Uint8Array(vector.slice().buffer),
  estimator: (query) => (codes, from) =>
    dot(query, new Float32Array(codes.buffer, codes.byteOffset + from, query.length)),
}

const int8: Codec = {
  encode(vector) {
    const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE)
    const bytes = Int8Array.from(vector, (value) => Math.round((value / largest) * 127))
    return scaled(bytes, dot(vector, bytes))
  },
  estimator: (query) => (codes, from) => {
    let sum = 0
    for (let at = 0; at < query.length; at++)
      sum += (query[at] ?? 0) * (((codes[from + SCALE_BYTES + at] ?? 0) << 24) >> 24)
    return sum * floatAt(codes, from)
  },
}

/**
 * Each byte stands for `width` coordinates, whose values are `meaningOf` that byte. A query works out its product with
 * all 256 values of each byte once, so that an estimate is one look-up for each byte.
 */
function byBytes(
  width: number,
  byteOf: (part: Float32Array) => number,
  meaningOf: (byte: number) => Array<number>,
): Codec {
  const meanings = Array.from({ length: 256 }, (_, byte) => meaningOf(byte))
  const partsOf = (vector: Float32Array) =>
    Array.from({ length: Math.ceil(vector.length / width) }, (_, at) => vector.subarray(at * width, (at + 1) * width))
  return {
    encode(vector) {
      const parts = partsOf(vector)
      const bytes = parts.map(byteOf)
      return scaled(
        bytes,
        parts.reduce((sum, part, at) => sum + dot(part, meanings[bytes[at] ?? 0] ?? []), 0),
      )
    },
    estimator(query) {
      const parts = partsOf(query)
      const products = Float32Array.from(parts.flatMap((part) => meanings.map((values) => dot(part, values))))
      return (codes, from) => {
        let sum = 0
        for (let at = 0; at < parts.length; at++) sum += products[at * 256 + (codes[from + SCALE_BYTES + at] ?? 0)] ?? 0
        return sum * floatAt(codes, from)
      }
    },
  }
}

/** The sign of each coordinate. */
const binary = (): Codec =>
  byBytes(
    8,
    (part) => part.reduce((byte, value, at) => byte | (Number(value > 0) << at), 0),
    (byte) => Array.from({ length: 8 }, (_, at) => ((byte >> at) & 1 ? 1 : -1)),
  )

const TURN = Math.PI / 4
/** The median length of a pair of normal coordinates with a variance of 1, and the mean lengths below and above it. */
const [MEDIAN, SHORT, LONG] = [1.177, 0.73, 1.78]

/** Each pair of coordinates as one of eight angles and one of two lengths. */
function polar(): Codec {
  const nibbleOf = (x = 0, y = 0) => (Math.round(Math.atan2(y, x) / TURN) & 7) | (Math.hypot(x, y) > MEDIAN ? 8 : 0)
  const pairOf = (nibble: number) => [Math.cos, Math.sin].map((of) => of(nibble * TURN) * (nibble & 8 ? LONG : SHORT))
  const { encode, estimator } = byBytes(
    4,
    ([a, b, c, d]) => nibbleOf(a, b) | (nibbleOf(c, d) << 4),
    (byte) => [...pairOf(byte & 15), ...pairOf(byte >> 4)],
  )
  // A vector of this length has coordinates with a variance of 1.
  const stretched = (vector: Float32Array) => vector.map((value) => value * Math.sqrt(vector.length))
  return { encode: (vector) => encode(stretched(vector)), estimator: (query) => estimator(stretched(query)) }
}

export const CODECS: ReadonlyMap<string, () => Codec> = new Map([
  ["fp32", () => fp32],
  ["int8", () => int8],
  ["polar", polar],
  ["binary", binary],
])

export const DEFAULT_CODEC = "int8"
