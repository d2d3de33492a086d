// Your own MCP server on @modelcontextprotocol/server 2.x, with two of Solera's toolkits beside a tool of its own.
//   node mcp-sdk-v2.ts REPOSITORY
import { McpServer } from "@modelcontextprotocol/server"
import { serveStdio } from "@modelcontextprotocol/server/stdio"
import { instructions } from "@solera/clients"
import { host, Toolkits } from "@solera/mcp"
import { mount } from "@solera/mcp/sdk-v2"
import { fitToClient, layer } from "@solera/node"

// This SDK may make many servers. They share one host, and so one index.
const solera = host({
  toolkits: [Toolkits.context, Toolkits.memory],
  layer: layer({ root: process.argv[2] }),
  around: fitToClient,
})

serveStdio(() => {
  // The instructions teach the model to pass its cursor back.
  const server = new McpServer({ name: "team-tools", version: "1.0.0" }, { instructions })
  server.registerTool("on_call", { description: "Which team is on call" }, () => ({
    content: [{ type: "text", text: "The platform team" }],
  }))
  mount(server, solera)
  return server
})
process.stdin.on("end", solera.close)
