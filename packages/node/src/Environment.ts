// Whatever can send data off this machine is turned on here, by the user's environment, and never by a repository.
import { SoleraError } from "@solera/core"
import type { Place } from "@solera/indexer/internal"
import { layerStatePostgres, type StateDb } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { identityOf } from "./Identity.ts"
import { layerLocalState } from "./LocalState.ts"
import { layerOpenAiEmbedder } from "./OpenAiEmbedder.ts"

export const embedderOf = (env: NodeJS.ProcessEnv): Layer.Layer<never, SoleraError> =>
  env.SOLERA_EMBEDDINGS_URL
    ? layerOpenAiEmbedder({
        url: env.SOLERA_EMBEDDINGS_URL,
        model: env.SOLERA_EMBEDDINGS_MODEL ?? "",
        apiKey: env.SOLERA_EMBEDDINGS_KEY,
      })
    : Layer.empty

export const stateOf = (env: NodeJS.ProcessEnv, place: Place): Layer.Layer<StateDb, SoleraError> => {
  const url = env.SOLERA_DATABASE_URL
  if (!url) return layerLocalState(place)
  const identity = env.SOLERA_REPOSITORY ? Effect.succeed(env.SOLERA_REPOSITORY) : identityOf(place)
  return Layer.unwrap(Effect.map(identity, (repository) => layerStatePostgres({ url, repository })))
}

export const telemetryOf = (env: NodeJS.ProcessEnv): Layer.Layer<never, SoleraError> => {
  const url = env.SOLERA_OTLP_URL
  if (!url) return Layer.empty
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    const hint = "Give the collector's base address, such as http://localhost:4318, or unset it."
    return Layer.effectDiscard(
      new SoleraError({ code: "setup", message: "SOLERA_OTLP_URL is not an http or https address.", hint }),
    )
  }
  const pairs = (env.SOLERA_OTLP_HEADERS ?? "").matchAll(/([^=,\s]+)\s*=([^,]*)/g)
  const headers = Object.fromEntries(Array.from(pairs, ([, name, value]) => [name, value?.trim()]))
  return Layer.unwrap(Effect.promise(async () => (await import("./Telemetry.ts")).layerOtlp(url, headers)))
}

/** Only the user's environment can make Solera open a connection, and only through these. */
const SENDS = {
  SOLERA_EMBEDDINGS_URL: "masked code with its paths, notes, tasks and queries",
  SOLERA_DATABASE_URL: "turns with the masked text that they sent, notes and runs",
  SOLERA_OTLP_URL: "spans and metrics, without code",
}

/** Scheme and host alone, since the rest of an address may hold a password. */
const originOf = (address: string): string => {
  const url = URL.parse(address)
  return url?.host ? `${url.protocol}//${url.host}` : "an address with no readable host"
}

export const outletsOf = (env: NodeJS.ProcessEnv): ReadonlyArray<Record<"variable" | "to" | "what", string>> =>
  Object.entries(SENDS).flatMap(([variable, what]) => {
    const address = env[variable]
    return address ? [{ variable, to: originOf(address), what }] : []
  })
