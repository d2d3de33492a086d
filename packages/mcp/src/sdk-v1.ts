import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"
import { z } from "zod/v4"
import { confirmWhenSent } from "./Confirmation.ts"
import type { Call, Host } from "./Host.ts"

/** That SDK takes only zod. This one lists our schema and lets all through, since each tool checks its own input. */
const listing = (inputSchema: object) => {
  const schema = z.looseObject({})
  // `meta` would not do: the SDK may run another copy of zod, with a registry of its own.
  schema._zod.toJSONSchema = () => structuredClone(inputSchema)
  return schema
}

/** Registers the host's tools on a server of `@modelcontextprotocol/sdk` 1.x, beside its own. */
export const mount = (server: McpServer, host: Host): void => {
  for (const { name, description, inputSchema, annotations } of host.tools) {
    server.registerTool(name, { description, inputSchema: listing(inputSchema), annotations }, async (input, extra) => {
      const { signal, requestId, sendNotification, _meta: { progressToken } = {} } = extra
      const progress: Call["progress"] =
        progressToken === undefined
          ? undefined
          : (progress, total, message) => {
              const params = { progressToken, progress, total, message }
              sendNotification({ method: "notifications/progress", params }).catch(() => {})
            }
      const answer = await host.call(name, input, {
        signal,
        progress,
        meta: extra._meta,
        clientName: server.server.getClientVersion()?.name,
      })
      if (!signal.aborted) confirmWhenSent(server.server.transport, requestId, answer)
      return answer.result
    })
  }
}
