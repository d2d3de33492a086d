import { type Embedder, SoleraError } from "@solera/core"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"

/** About 512 tokens, which is all that many small models read. */
const MOST_CHARACTERS = 2000
/** A text this short is not refused for its length. */
const LEAST_CHARACTERS = 64
const PROBE = "hello"

export interface Embedding {
  readonly vector: Int8Array
  /** How much of the text the embedder took. With `none`, the vector is near to nothing. */
  readonly taken: "all" | "start" | "none"
}

/** A byte for each dimension. Cosines ignore the scale, so none is kept. */
function quantised(vector: ReadonlyArray<number>): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE)
  return Int8Array.from(vector, (value) => Math.round((value / largest) * 127))
}

const clipped = (text: string, length: number): string => text.slice(0, length).toWellFormed().trim() || "(blank)"

/** Embeds texts so that one which the embedder refuses does not stop the others. */
export function embedderOf(
  embed: Embedder["Service"]["embed"],
): (texts: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<Embedding>, SoleraError> {
  const request = Effect.fnUntraced(function* (texts: ReadonlyArray<string>) {
    const vectors = yield* embed(texts)
    if (vectors.length === texts.length && vectors.every((vector) => vector.length > 0)) return vectors.map(quantised)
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
    if (text.length <= LEAST_CHARACTERS) return [{ vector: new Int8Array(1), taken: "none" }]
    return yield* embedAll([clipped(text, text.length / 2)], "start")
  })

  return (texts) =>
    embedAll(
      texts.map((text) => clipped(text, MOST_CHARACTERS)),
      "all",
    )
}
