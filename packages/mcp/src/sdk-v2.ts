import type { McpServer, StandardSchemaWithJSON } from "@modelcontextprotocol/server"
import { confirmWhenSent } from "./Confirmation.ts"
import type { Host } from "./Host.ts"
import { callOf } from "./Server.ts"

/** Registers the host's tools on a server of `@modelcontextprotocol/server` 2.x, beside its own. */
export const mount = (server: McpServer, host: Host): void => {
  for (const { name, description, inputSchema, annotations } of host.tools) {
    // It lists our schema and lets all through, since each tool checks its own input.
    const jsonSchema = { input: () => inputSchema, output: () => inputSchema }
    const schema: StandardSchemaWithJSON = {
      "~standard": { version: 1, vendor: "solera", validate: (value) => ({ value }), jsonSchema },
    }
    server.registerTool(name, { description, inputSchema: schema, annotations }, async (input, context) => {
      const answer = await host.call(name, input, callOf(server.server, context))
      if (!context.mcpReq.signal.aborted) confirmWhenSent(server.server.transport, context.mcpReq.id, answer)
      return answer.result
    })
  }
}
