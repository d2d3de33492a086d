import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { invalidRequest } from "@solera/core/internal"
import type { Services } from "@solera/node/internal"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as HttpEffect from "effect/http/HttpEffect"
import * as HttpRouter from "effect/http/HttpRouter"
import { isHttpServerError } from "effect/http/HttpServerError"
import * as HttpServerResponse from "effect/http/HttpServerResponse"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { HttpApiSchemaError } from "effect/http-api/HttpApiError"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { type Route, refusal, untraced } from "../Listener.ts"
import { Api, PREFIX } from "./contract/index.ts"
import * as Graph from "./graph/index.ts"
import * as Health from "./Health.ts"
import * as Notes from "./Notes.ts"
import * as Sessions from "./Sessions.ts"

const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" }

/** What no handler reported, in the shape of every other failure. */
function refusalOf(error: unknown): Response {
  if (HttpApiSchemaError.is(error) && (error.kind === "Query" || error.kind === "Payload")) {
    const { code, message, hint } = invalidRequest(error.cause)
    return refusal(400, code, message, hint)
  }
  if (isHttpServerError(error) && error.reason._tag === "RouteNotFound") {
    const name = `${error.request.method} ${error.request.url.split("?")[0]}`
    return refusal(404, "usage", `The API has no ${name}.`, `${PREFIX}/openapi.json lists what it has.`)
  }
  const hint = "Try again. If it persists, report it with the output of `solera doctor`."
  return refusal(500, "failure", error instanceof Error ? error.message : String(error), hint)
}

/**
 * A body is JSON whatever its type says, as with `curl -d`, and none is `{}`. Of a repeated parameter the last counts.
 * The caller's signal is left behind, so that a write or a sync that has begun is finished.
 */
async function forRouter(request: Request): Promise<Request> {
  const { origin, pathname, searchParams } = new URL(request.url)
  const query = new URLSearchParams(Object.fromEntries(searchParams))
  return new Request(`${origin}${pathname.slice(PREFIX.length)}?${query}`, {
    method: request.method,
    headers: { "content-type": "application/json" },
    body: request.method === "POST" ? (await request.text()) || "{}" : null,
  })
}

/** The JSON API. */
export const make = Effect.fnUntraced(function* (
  info: Health.ServerInfo,
): Effect.fn.Return<Route, never, Services | Scope.Scope> {
  const router = yield* HttpApiBuilder.layer(Api, { openapiPath: "/openapi.json" }).pipe(
    Layer.provide([Sessions.layer, Notes.layer, Graph.layer, Health.layer(info), NodeHttpServer.layerHttpServices]),
    HttpRouter.toHttpEffect,
  )
  const answer = router.pipe(
    Effect.catchCause((cause) => Effect.succeed(HttpServerResponse.fromWeb(refusalOf(Cause.squash(cause))))),
    Effect.map(HttpServerResponse.setHeaders(HEADERS)),
    // Or a handler's own time-outs could not end what they guard.
    Effect.interruptible,
  )
  const handle = HttpEffect.toWebHandlerWith<Services, Effect.Services<typeof answer>>(
    yield* untraced(Effect.context<Services>()),
  )(answer)
  return { prefix: PREFIX, handle: async (request) => handle(await forRouter(request)) }
})
