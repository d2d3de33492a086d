import { fileURLToPath } from "node:url"
import { CLIENT_INFO_META_KEY, type RequestId, Server, type ServerContext } from "@modelcontextprotocol/server"
import * as Schema from "effect/Schema"
import type { Call, Host, ToolResult } from "./Host.ts"

export interface Identity {
  readonly name: string
  readonly version: string
  readonly instructions?: string | undefined
}

const namesClient = Schema.is(Schema.Struct({ [CLIENT_INFO_META_KEY]: Schema.Struct({ name: Schema.String }) }))

/** A client names itself in each request from the 2026-07-28 protocol on, and before that in the handshake. */
export const callOf = (server: Server, { mcpReq }: ServerContext): Call => {
  const progressToken = mcpReq._meta?.progressToken
  const progress: Call["progress"] = (progress, total, message) => {
    const params = { progressToken, progress, total, message }
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {})
  }
  const roots = async (): Promise<ReadonlyArray<string>> =>
    (await server.listRoots()).roots.flatMap(({ uri }) => (uri.startsWith("file:") ? fileURLToPath(uri) : []))
  const client = namesClient(mcpReq.envelope) ? mcpReq.envelope[CLIENT_INFO_META_KEY] : server.getClientVersion()
  return {
    clientName: client?.name,
    meta: mcpReq._meta,
    roots: server.getClientCapabilities()?.roots && roots,
    signal: mcpReq.signal,
    progress: progressToken === undefined ? undefined : progress,
  }
}

/** An MCP server for one connection. Its transport gets each answer, to confirm once it is written. */
export const makeServer = (
  host: Host,
  { name, version, instructions }: Identity,
  onAnswer: (id: RequestId, answer: ToolResult) => void,
): Server => {
  const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions })
  server.setRequestHandler("tools/list", () => ({ tools: host.tools }))
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const answer = await host.call(params.name, params.arguments, callOf(server, context))
    if (!context.mcpReq.signal.aborted) onAnswer(context.mcpReq.id, answer)
    return answer.result
  })
  return server
}
