import { type Embedder, SoleraError } from "@solera/core"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { dot } from "./Codec.ts"

/** About 512 tokens, which is all that many small models read. */
const MOST_CHARACTERS = 2000
/** A text this short is not refused for its length. */
const LEAST_CHARACTERS = 64
const PROBE = "hello"

export interface Embedding {
  /** Of length 1. */
  readonly vector: Float32Array
  /** How much of the text the embedder took. With `none`, the vector is empty. */
  readonly taken: "all" | "start" | "none"
}

function normalised(vector: ReadonlyArray<number>): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1
  return new Float32Array(vector).map((value) => value / length)
}

const clipped = (text: string, length: number): string => text.slice(0, length).toWellFormed().trim() || "(blank)"

/** Embeds texts so that one which the embedder refuses does not stop the others. */
export function embedderOf(
  embed: Embedder["Service"]["embed"],
): (texts: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<Embedding>, SoleraError> {
  const request = Effect.fnUntraced(function* (texts: ReadonlyArray<string>) {
    const vectors = yield* embed(texts)
    if (vectors.length === texts.length && vectors.every((vector) => vector.length > 0)) return vectors.map(normalised)
    return yield* new SoleraError({
      code: "failure",
      message: `The embedder gave ${vectors.length} vectors, or empty ones, for ${texts.length} texts.`,
      hint: "Check that it serves an embedding model.",
    })
  })

  // Servers answer a text that is too long as they answer when broken, so only a harmless text tells the two apart.
  const probe = Effect.mapError(
    request([PROBE]),
    ({ message, hint }) => new SoleraError({ code: "failure", message, hint }),
  )

  const embedAll = Effect.fnUntraced(function* (
    texts: ReadonlyArray<string>,
    taken: Embedding["taken"],
  ): Effect.fn.Return<ReadonlyArray<Embedding>, SoleraError> {
    const result = yield* Effect.result(request(texts))
    if (result._tag === "Success") return result.success.map((vector) => ({ vector, taken }))
    if (result.failure.code !== "usage") return yield* result.failure
    yield* probe
    if (texts.length > 1) return (yield* Effect.forEach(Arr.split(texts, 2), (half) => embedAll(half, taken))).flat()
    const [text = ""] = texts
    if (text.length <= LEAST_CHARACTERS) return [{ vector: new Float32Array(), taken: "none" }]
    return yield* embedAll([clipped(text, text.length / 2)], "start")
  })

  return (texts) =>
    embedAll(
      texts.map((text) => clipped(text, MOST_CHARACTERS)),
      "all",
    )
}
