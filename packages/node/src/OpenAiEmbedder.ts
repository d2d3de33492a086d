import { Embedder, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"

export interface Endpoint {
  /** The base of an OpenAI-compatible API, such as `http://localhost:11434/v1`. */
  readonly url: string
  readonly model: string
  readonly apiKey?: string | undefined
}

const asVectors = Schema.decodeUnknownEffect(
  Schema.fromJsonString(
    Schema.Struct({
      data: Schema.Array(
        Schema.Struct({ index: Schema.optionalKey(Schema.Int), embedding: Schema.Array(Schema.Finite) }),
      ),
    }),
  ),
)
const TIMEOUT = "2 minutes"
/** What servers answer to a text or a batch that is too long. llama.cpp's is 500. */
const REFUSED = [400, 413, 422, 500]
const BUSY = [408, 429, 502, 503, 504]
const MAX_WAIT_MS = 120_000
const MOST_RETRIES = 6

/** The milliseconds that a `Retry-After` header asks for: it holds seconds, or a date by the server's clock. */
function retryAfter(headers: Headers): number | undefined {
  const value = headers.get("retry-after") ?? ""
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000
  const wait = Date.parse(value) - (Date.parse(headers.get("date") ?? "") || Date.now())
  return wait >= 0 ? wait : undefined
}

/** Embeds through any OpenAI-compatible endpoint. Masked code and queries are sent there, and nowhere else. */
export const layerOpenAiEmbedder = ({ url, model, apiKey }: Endpoint): Layer.Layer<Embedder, SoleraError> => {
  const address = URL.parse(url)
  if (address === null || !/^https?:$/.test(address.protocol) || address.username || address.password || model === "") {
    return Layer.effect(
      Embedder,
      new SoleraError({
        code: "setup",
        message: "Semantic search needs a model's name, and an http or https address with no password in it.",
        hint: "Set SOLERA_EMBEDDINGS_URL (such as http://localhost:11434/v1) and SOLERA_EMBEDDINGS_MODEL, or unset the first.",
      }),
    )
  }
  address.pathname = address.pathname.replace(/(?:\/embeddings)?\/*$/, "/embeddings")

  // Neither the server's words nor the client's are passed on, since they may repeat the key.
  const failure = (
    code: "usage" | "failure",
    what: string,
    hint = "Start it, check the model's name and the key, or unset SOLERA_EMBEDDINGS_URL.",
  ): SoleraError => new SoleraError({ code, message: `The embedding endpoint at ${address.origin} ${what}.`, hint })

  const post = (input: ReadonlyArray<string>) =>
    Effect.tryPromise({
      async try(signal) {
        const response = await fetch(address, {
          method: "POST",
          headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
          body: JSON.stringify({ model, input }),
          // Code goes to the address that the user named, and is not passed on to another.
          redirect: "manual",
          signal,
        })
        return { response, body: await response.text() }
      },
      catch: () => failure("failure", "cannot be reached"),
    }).pipe(
      // A slow machine may still manage a smaller batch.
      Effect.timeoutOrElse({ duration: TIMEOUT, orElse: () => failure("usage", `did not answer in ${TIMEOUT}`) }),
    )

  const embed = Effect.fnUntraced(function* (texts: ReadonlyArray<string>, { maxWait = MAX_WAIT_MS } = {}) {
    let patience = maxWait
    for (let retries = 0; ; retries++) {
      const { response, body } = yield* post(texts)
      const { ok, status, headers } = response
      if (ok) {
        const { data } = yield* Effect.mapError(asVectors(body), () => failure("usage", "gave no list of vectors"))
        return data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding)
      }
      const answered = `answered ${status}`
      if (!BUSY.includes(status)) return yield* failure(REFUSED.includes(status) ? "usage" : "failure", answered)
      const asked = retryAfter(headers)
      const wait = asked ?? 1000 * 2 ** retries
      if (wait > patience || retries === MOST_RETRIES)
        return yield* failure(
          "failure",
          asked ? `${answered}, and asks for a wait of ${Math.ceil(asked / 1000)} s` : answered,
          "It is busy, or your quota is spent. Run `solera sync` later: it goes on where it stopped.",
        )
      patience -= wait
      yield* Effect.sleep(wait)
    }
  })

  return Layer.succeed(Embedder, { model: `${model} at ${address.origin}`, embed })
}
