import { join } from "node:path"
import { type Client, commandAndArgs } from "../Client.ts"
import { configHome, type Machine } from "../Machine.ts"

/** Zed loads only the first of these that it finds. */
const RULE_FILES = [
  ".rules",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  ".github/copilot-instructions.md",
  "AGENT.md",
  "AGENTS.md",
  "CLAUDE.md",
  "GEMINI.md",
]

/** On macOS it does not follow `XDG_CONFIG_HOME`. */
const folder = (machine: Machine): string =>
  machine.platform === "darwin"
    ? join(machine.home, ".config", "zed")
    : join(configHome(machine), machine.platform === "win32" ? "Zed" : "zed")

export const zed: Client = {
  id: "zed",
  title: "Zed",
  names: /^zed\b/i,
  rules: [{ name: /\.rules|\.clinerules|AGENT\.md/ }],
  reader: { loadsRule: (path, _, has) => path === RULE_FILES.find((name) => has(name)) },
  signs: (machine) => [join(machine.root, ".zed"), folder(machine)],
  configs: (machine) => [
    { scope: "project", path: join(machine.root, ".zed", "settings.json") },
    { scope: "user", path: join(folder(machine), "settings.json") },
  ],
  key: "context_servers",
  entry: commandAndArgs,
  remote: (url, headers) => ({ url, headers }),
  skills: ".agents/skills",
  afterwards: "Zed lists the server in the Agent Panel's settings.",
}
