import type { SoleraError } from "@solera/core"
import type { Host } from "@solera/mcp"
import type { Identity } from "@solera/mcp/internal"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ClientRegistry } from "./ClientRegistry.ts"
import { listen, type Options, type Route } from "./Listener.ts"
import * as McpRoute from "./McpRoute.ts"
import * as Running from "./Running.ts"
import * as Token from "./Token.ts"

export interface ServeOptions extends Omit<Options, "token"> {
  readonly tools: Host
  readonly identity: Effect.Effect<Identity>
  /** The root that the token belongs to: the folder's when there is one, since that is what can run scripts. */
  readonly root: string
  readonly folder: string | null
  readonly repository: string | null
  readonly auth: boolean
  readonly registry: ClientRegistry
}

/** Serves MCP, `/status` and the given routes until the scope closes. */
export const serve = Effect.fnUntraced(function* (
  service: ServeOptions,
): Effect.fn.Return<{ readonly origin: string; readonly token: string | null }, SoleraError, Scope.Scope> {
  const { root, folder, repository, auth, registry } = service
  const tokenOf = auth ? root : null
  const token = tokenOf === null ? null : yield* Token.load(tokenOf)
  const status: Route = {
    prefix: "/status",
    handle: () => {
      const state = { url: `${origin}/mcp`, pid: process.pid, tokenOf, folder, repository, clients: registry.list() }
      return Response.json(state satisfies Running.ServerStatus)
    },
  }
  const routes = [yield* McpRoute.make(service.tools, service.identity, registry), status, ...service.routes]
  const origin: string = yield* listen({ ...service, token, routes })
  for (const served of new Set([folder, repository]))
    if (served !== null) yield* Running.announce(served, { origin, tokenOf })
  return { origin, token }
})
