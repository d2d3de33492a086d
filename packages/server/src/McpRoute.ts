import { createMcpHandler } from "@modelcontextprotocol/server"
import type { Host, ToolResult } from "@solera/mcp"
import { type Identity, loadServer } from "@solera/mcp/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { ClientInfo, type ClientRegistry, holderOf, make as makeRegistry, ticketFor } from "./ClientRegistry.ts"
import type { Route } from "./Listener.ts"

const SESSION = "mcp-session-id"
const CLIENT = "io.modelcontextprotocol/clientInfo"

const Id = Schema.optionalKey(Schema.Union([Schema.String, Schema.Finite]))
/** The little of a message that routing needs. The SDK validates it. */
const Message = Schema.Struct({
  id: Id,
  method: Schema.String,
  params: Schema.optionalKey(
    Schema.Struct({
      requestId: Id,
      clientInfo: Schema.optionalKey(ClientInfo),
      _meta: Schema.optionalKey(Schema.Struct({ [CLIENT]: Schema.optionalKey(ClientInfo) })),
    }),
  ),
})
const peek = Schema.decodeUnknownOption(Schema.fromJsonString(Message))

/** Calls `done` once the body has been taken whole, or dropped. */
const finishing = (response: Response, done: (whole: boolean) => void): Response => {
  const { readable, writable } = new TransformStream()
  void (response.body?.pipeTo(writable) ?? Promise.resolve()).then(
    () => done(true),
    () => done(false),
  )
  return new Response(response.body && readable, response)
}

/** Streamable HTTP at `/mcp`, for both protocol eras. `identity` is read anew for each handshake. */
export const make = Effect.fnUntraced(function* (
  host: Host,
  identity: Effect.Effect<Identity>,
  registry: ClientRegistry,
): Effect.fn.Return<Route, never, Scope.Scope> {
  // A 2025-era client cancels a call in a request of its own, which the server of that call would never see.
  const calls = new Map<string, AbortController>()
  let latest = yield* identity
  const open = new Set<() => void>()
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      for (const abort of open) abort()
    }),
  )

  const handle = async (request: Request): Promise<Response> => {
    const { makeServer } = await loadServer()
    const message = Option.getOrUndefined(peek(await request.clone().text()))
    const greeting = message?.method === "initialize" ? message.params?.clientInfo : undefined
    const ticket = greeting === undefined ? request.headers.get(SESSION) : ticketFor(greeting)
    const client = ticket === null ? message?.params?._meta?.[CLIENT] : holderOf(ticket)
    if (ticket !== null && request.method === "DELETE") {
      registry.leave(ticket)
      return new Response(null, { status: 200 })
    }
    if (client !== undefined) registry.see(ticket ?? JSON.stringify(client), client)

    if (message?.method === "initialize" || message?.method === "server/discover")
      latest = await Effect.runPromise(identity)

    const callOf = (id: unknown) => JSON.stringify([ticket, id])
    if (message?.method === "notifications/cancelled") calls.get(callOf(message.params?.requestId))?.abort()
    const call = new AbortController()
    if (ticket !== null && message?.id !== undefined) calls.set(callOf(message.id), call)
    const abort = () => call.abort()
    const forwarded = new Request(request, { signal: call.signal })
    // A request's signal stops following its source once the request is collected, so both are held to the end.
    const held = new Set([request, forwarded])
    request.signal.addEventListener("abort", abort)
    open.add(abort)
    const answers: Array<ToolResult> = []
    const named: Host = {
      ...host,
      call: (name, input, facts) => host.call(name, input, { ...facts, clientName: client?.name }),
    }
    const handler = createMcpHandler(() => makeServer(named, latest, (_, answer) => answers.push(answer)))
    const response = finishing(await handler.fetch(forwarded), (whole) => {
      if (whole && !call.signal.aborted) for (const answer of answers) void answer.confirm()
      held.clear()
      open.delete(abort)
      if (calls.get(callOf(message?.id)) === call) calls.delete(callOf(message?.id))
    })
    if (greeting !== undefined && ticket !== null && response.ok) response.headers.set(SESSION, ticket)
    return response
  }
  return { prefix: "/mcp", handle }
})

/** Offers a host's tools at `/mcp`. Calls that are under way end when the scope closes. */
export const mcpRoute = (
  host: Host,
  identity: { readonly name: string; readonly version: string; readonly instructions?: string | undefined },
): Effect.Effect<Route, never, Scope.Scope> => make(host, Effect.succeed(identity), makeRegistry())
