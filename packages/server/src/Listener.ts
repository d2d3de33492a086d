import { once } from "node:events"
import { createServer, type Server } from "node:http"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { TracerDisabledWhen } from "effect/http/HttpMiddleware"
import * as HttpServerRequest from "effect/http/HttpServerRequest"
import * as HttpServerResponse from "effect/http/HttpServerResponse"
import type * as Scope from "effect/Scope"
import * as Access from "./Access.ts"

export interface Route {
  /** It gets this path and all below it. The longest that fits wins, so `/` gets the rest. */
  readonly prefix: string
  /** Answered without the token. Only for what holds none of the user's data, such as the page's own files. */
  readonly open?: boolean
  /** The request has passed every check. Its `signal` aborts when the caller goes away. */
  readonly handle: (request: Request) => Response | Promise<Response>
}

export interface Options {
  /** 127.0.0.1 by default. */
  readonly host?: string | undefined
  /** 0 takes any free port. */
  readonly port: number
  /** Null lets in every program on this machine, and is refused unless `host` is loopback. */
  readonly token: string | null
  /** More names to accept in the Host header, such as a proxy's. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined
  readonly routes: ReadonlyArray<Route>
}

export const MAX_BODY_BYTES = 4 << 20

export const refusal = (status: number, code: SoleraError["code"], message: string, hint: string): Response =>
  Response.json(
    { error: { code, message, hint } },
    { status, headers: status === 401 ? { "www-authenticate": 'Bearer realm="solera"' } : {} },
  )

/** Undefined when it is too large. The excess is read and dropped, so that the sender gets to see the answer. */
const bodyOf = async ({ body }: Request): Promise<Buffer<ArrayBuffer> | undefined> => {
  const chunks: Array<Uint8Array> = []
  let bytes = 0
  for await (const chunk of body ?? []) {
    bytes += chunk.length
    if (bytes <= MAX_BODY_BYTES) chunks.push(chunk)
    else if (bytes > 8 * MAX_BODY_BYTES) break
  }
  return bytes > MAX_BODY_BYTES ? undefined : Buffer.concat(chunks)
}

/** A request's span would hold its address, and with it the words of a query. */
export const untraced = Effect.provideService(TracerDisabledWhen, () => true)

/** A request's scope lasts until its reply is written, so `signal` also tells of a caller who leaves during a stream. */
const handOver = Effect.fnUntraced(function* (handle: (signal: AbortSignal) => Response | Promise<Response>) {
  const left = new AbortController()
  const response = Promise.resolve(left.signal).then(handle)
  yield* Effect.addFinalizer((exit) =>
    Effect.sync(() => {
      if (Exit.isFailure(exit)) left.abort()
      // Whatever writes to a body that nobody reads would wait for good.
      response.then(({ body }) => body?.cancel()).catch(() => {})
    }),
  )
  return yield* Effect.promise(() => response)
})

const gate = ({ token, routes }: Options, names: ReadonlySet<string>) => {
  const longestFirst = routes.toSorted((a, b) => b.prefix.length - a.prefix.length)
  return Effect.gen(function* () {
    const incoming = yield* HttpServerRequest.HttpServerRequest
    if (Access.isForeign(incoming.headers, names))
      return refusal(403, "unsafe", "The Host or Origin header is foreign.", "Use the address that Solera printed.")
    const request = yield* HttpServerRequest.toWeb(incoming)
    const { url, method, headers } = request
    const { pathname } = new URL(url)
    const route = longestFirst.find(({ prefix }) => prefix === "/" || `${pathname}/`.startsWith(`${prefix}/`))
    if (route === undefined) return refusal(404, "usage", "Nothing is served at this path.", "MCP is at /mcp.")
    if (token !== null && route.open !== true && !Access.hasToken(incoming.headers, token))
      return refusal(401, "unsafe", "The token is missing or wrong.", "`solera connect` prints the header to send.")
    const body = method === "GET" || method === "HEAD" ? null : yield* Effect.promise(() => bodyOf(request))
    if (body === undefined) return refusal(413, "usage", "The body is larger than 4 MB.", "Send less at a time.")
    return yield* handOver((signal) => route.handle(new Request(url, { method, headers, body, signal })))
  }).pipe(
    Effect.catchCause(() =>
      Effect.sync(() => refusal(500, "failure", "The request could not be handled.", "Check it, and try again.")),
    ),
    Effect.map(HttpServerResponse.fromWeb),
    Effect.interruptible,
  )
}

const cannotListen = (cause: unknown, host: string, port: number): SoleraError => {
  const code = cause instanceof Error && "code" in cause ? cause.code : cause
  return code === "EADDRINUSE"
    ? new SoleraError({
        code: "setup",
        message: `Port ${port} is already in use.`,
        hint: "Stop the program that holds it, or choose another with --port.",
      })
    : new SoleraError({
        code: "setup",
        message: `Cannot listen on ${host}, port ${port} (${code}).`,
        hint: "Check --host and --port.",
      })
}

const close = (server: Server) =>
  Effect.callback<void>((resume) => {
    server.close(() => resume(Effect.void))
    server.closeAllConnections()
  })

/** Serves the routes behind the Host, Origin, token and size checks until the scope closes. Gives the origin. */
export const listen = Effect.fnUntraced(function* (
  options: Options,
): Effect.fn.Return<string, SoleraError, Scope.Scope> {
  const { host = "127.0.0.1", port, token, allowedHosts = [] } = options
  if (token === "" || (token === null && ![host, ...allowedHosts].every(Access.isLoopback)))
    return yield* new SoleraError({
      code: "unsafe",
      message: "A server that other machines can reach always needs the token.",
      hint: "Leave out --no-auth, or stay on 127.0.0.1.",
    })
  const answer = gate(options, Access.namesFor(host, allowedHosts))
  // Only the handler: `NodeHttpServer.make` would take over upgrades, and wait for open streams before it closes.
  const server = createServer(yield* untraced(NodeHttpServer.makeHandler(answer, { scope: yield* Effect.scope })))
  yield* Effect.acquireRelease(
    Effect.tryPromise({
      try: () => once(server.listen(port, host.replace(/^\[|\]$/g, "")), "listening"),
      catch: (cause) => cannotListen(cause, host, port),
    }),
    () => close(server),
  )
  const address = server.address()
  const bound = typeof address === "object" && address !== null ? address.port : port
  return `http://${Access.isWildcard(host) ? "127.0.0.1" : Access.inUrl(host)}:${bound}`
})
