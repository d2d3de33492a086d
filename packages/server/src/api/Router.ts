import { SoleraError } from "@solera/core"
import { checked } from "@solera/core/internal"
import type { Services } from "@solera/node/internal"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Route, refusal } from "../Listener.ts"
import { type Endpoint, endpoints, type Input, type Output, PREFIX } from "./contract/index.ts"
import * as Graph from "./graph/index.ts"
import type { Handlers } from "./Handler.ts"
import * as Health from "./Health.ts"
import * as Notes from "./Notes.ts"
import * as OpenApi from "./OpenApi.ts"
import * as Sessions from "./Sessions.ts"

const STATUS: Record<SoleraError["code"], number> = {
  usage: 400,
  unsafe: 422,
  stale: 409,
  setup: 500,
  storage: 500,
  failure: 500,
}

const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" }

const codecs: {
  readonly [E in Endpoint]: {
    readonly input: Schema.Codec<Input<E>, unknown>
    readonly output: Schema.Codec<Output<E>, unknown>
  }
} = endpoints

const isEndpoint = (name: string): name is Endpoint => Object.hasOwn(endpoints, name)

const answer = Effect.fnUntraced(function* <E extends Endpoint>(
  endpoint: E,
  handlers: Handlers<Endpoint>,
  request: Request,
) {
  const { input, output } = codecs[endpoint]
  const given =
    request.method === "GET"
      ? yield* checked(Schema.toCodecStringTree(input), Object.fromEntries(new URL(request.url).searchParams))
      : yield* checked(
          Schema.fromJsonString(Schema.toCodecJson(input)),
          (yield* Effect.promise(() => request.text())) || "{}",
        )
  const body = yield* Effect.orDie(Schema.encodeEffect(output)(yield* handlers[endpoint](given)))
  return Response.json(body, { headers: HEADERS })
})

const failure = (error: unknown): Response =>
  error instanceof SoleraError
    ? refusal(STATUS[error.code], error.code, error.message, error.hint)
    : refusal(
        500,
        "failure",
        error instanceof Error ? error.message : String(error),
        "Try again. If it persists, report it with the output of `solera doctor`.",
      )

/** The JSON API. */
export const make = Effect.fnUntraced(function* (info: Health.ServerInfo): Effect.fn.Return<Route, never, Services> {
  const run = Effect.runPromiseWith(yield* Effect.context<Services>())
  const handlers = { ...Sessions.make(), ...Notes.handlers, ...Graph.handlers, ...Health.make(info) }
  return {
    prefix: PREFIX,
    handle: (request) => {
      const name = `${request.method} ${new URL(request.url).pathname.slice(PREFIX.length)}`
      if (name === "GET /openapi.json") return Response.json(OpenApi.document(), { headers: HEADERS })
      if (!isEndpoint(name))
        return refusal(404, "usage", `The API has no ${name}.`, `${PREFIX}/openapi.json lists what it has.`)
      const answered = Effect.catchCause(answer(name, handlers, request), (cause) =>
        Effect.succeed(failure(Cause.squash(cause))),
      )
      return run(answered)
    },
  }
})
