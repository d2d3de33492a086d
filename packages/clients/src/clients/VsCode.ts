import { join } from "node:path"
import { type Client, commandAndArgs, WORKSPACE_FOLDER } from "../Client.ts"
import * as ClaudeStyle from "../hooks/ClaudeStyle.ts"
import { appData, type Machine } from "../Machine.ts"
import { onDemand } from "../rules/RuleFormat.ts"

const profile = (machine: Machine): string => join(appData(machine), "Code", "User")

export const vsCode: Client = {
  id: "vscode",
  title: "VS Code",
  names: /^(visual[- ]studio[- ]code|vs ?code|code - oss)/i,
  rules: [
    { name: /\.github\/copilot-instructions\.md/ },
    {
      name: /\.github\/instructions\/.+\.instructions\.md/,
      reach: (fields) => onDemand(fields, "applyTo"),
      floatingGlobs: true,
    },
  ],
  reader: {
    maxBytes: 8000,
    loadsRule: (path) => [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md"].includes(path),
  },
  signs: (machine) => [join(machine.root, ".vscode", "mcp.json"), profile(machine)],
  configs: (machine) => [
    { scope: "project", path: join(machine.root, ".vscode", "mcp.json"), repo: WORKSPACE_FOLDER },
    // Here the variable stops the server unless just one folder is open, so the server asks for the client's roots.
    { scope: "user", path: join(profile(machine), "mcp.json") },
  ],
  key: "servers",
  entry: (launch) => ({ type: "stdio", ...commandAndArgs(launch) }),
  remote: (url, headers) => ({ type: "http", url, headers }),
  hooks: {
    events: ClaudeStyle.events,
    file: ({ root, home }, scope) =>
      join(scope === "user" ? join(home, ".copilot") : join(root, ".github"), "hooks", "solera.json"),
    setup: { key: ["hooks"], entry: (commands) => ClaudeStyle.handler(commands), windows: { field: "windows" } },
    answer: ClaudeStyle.answer,
    limit: ClaudeStyle.cautiousLimit,
  },
  skills: ".agents/skills",
  afterwards: 'Start the server from "MCP: List Servers" in VS Code, and trust it when asked.',
}
