// The JSON API. Its routes and fields are promised for good, so it names each field that it takes from a request, and
// spells out its replies: a field that an inner type gains is no part of it until it is added here.
import * as HttpApi from "effect/http-api/HttpApi"
import type * as HttpApiGroup from "effect/http-api/HttpApiGroup"
import * as OpenApi from "effect/http-api/OpenApi"
import type { Failure as FailureSchema } from "./Failure.ts"
import * as Graph from "./Graph.ts"
import * as Health from "./Health.ts"
import * as Notes from "./Notes.ts"
import * as Sessions from "./Sessions.ts"

export const PREFIX = "/api/v1"

export class Api extends HttpApi.make("solera")
  .add(Sessions.group, Notes.group, Graph.group, Health.group)
  .annotate(HttpApi.QueryParseOptions, { onExcessProperty: "error" })
  .annotate(HttpApi.PayloadParseOptions, { onExcessProperty: "error" })
  .annotateMerge(
    OpenApi.annotations({
      title: "Solera",
      version: "1",
      servers: [{ url: PREFIX }],
      // The listener checks the token, for every route alike.
      transform: (spec) => ({
        ...spec,
        components: { ...spec.components, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
      }),
    }),
  ) {}

type Endpoints = {
  [E in HttpApiGroup.Endpoints<(typeof Api.groups)[keyof typeof Api.groups]> as E["identifier"]]: {
    input: (E["~Query"] | E["~Payload"])["Type"]
    output: E["~Success"]["Type"]
  }
}

/** A method and a path below `/api/v1`, such as `GET /sessions`. */
export type Endpoint = keyof Endpoints
/** The query parameters of a GET, or the JSON body of a POST. */
export type Input<E extends Endpoint> = Endpoints[E]["input"]
export type Output<E extends Endpoint> = Endpoints[E]["output"]
/** The body of every answer whose status is not 200. */
export type Failure = typeof FailureSchema.Type
