import { join } from "node:path"
import type { Client } from "../Client.ts"
import { cautiousLimit } from "../hooks/ClaudeStyle.ts"
import { isOutdated, plugin, tools } from "../hooks/OpencodeEvents.ts"
import { firstExisting, type Machine, xdgConfig } from "../Machine.ts"

const folder = (machine: Machine): string => join(xdgConfig(machine), "opencode")
const configIn = (parent: string): string =>
  firstExisting(join(parent, "opencode.json"), join(parent, "opencode.jsonc"))

export const opencode: Client = {
  id: "opencode",
  title: "opencode",
  names: /^opencode/i,
  reader: {
    maxBytes: 50_000,
    maxLines: 1990,
    loadsRule: (path, _, has) => path === (has("AGENTS.md") ? "AGENTS.md" : "CLAUDE.md"),
  },
  signs: (machine) => [configIn(machine.root), join(machine.root, ".opencode"), folder(machine)],
  configs: (machine) => [
    { scope: "project", path: configIn(machine.root) },
    { scope: "user", path: configIn(folder(machine)) },
  ],
  key: "mcp",
  entry: (command) => ({ type: "local", command }),
  remote: (url, headers) => ({ type: "remote", url, headers }),
  hooks: {
    events: {
      "chat.message": { phase: "prompt", heard: true },
      "session.compacted": { phase: "lost", heard: false },
      // The plugin adds this text to each request, and opencode does not store it.
      "session.continued": { phase: "lost", heard: true, mayBeDropped: true },
      "tool.execute.after": { phase: "tool", heard: true, tools },
    },
    file: (machine, scope) =>
      join(scope === "user" ? folder(machine) : join(machine.root, ".opencode"), "plugins", "solera.js"),
    setup: { script: plugin, isOutdated },
    answer: (_, context) => ({ context }),
    limit: cautiousLimit,
    sure: ["read", "edit"],
  },
  skills: ".agents/skills",
  afterwards: "Restart opencode.",
}
