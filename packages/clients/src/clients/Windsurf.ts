import { existsSync } from "node:fs"
import { join } from "node:path"
import { type Client, type ConfigFile, commandAndArgs } from "../Client.ts"
import * as ClaudeStyle from "../hooks/ClaudeStyle.ts"
import { configHome, type Machine } from "../Machine.ts"
import * as FrontMatter from "../rules/FrontMatter.ts"
import { onDemand, type RuleScope } from "../rules/RuleFormat.ts"

// Windsurf has two agents, each with its own files: Cascade, and Devin in the releases named Devin Desktop.
const cascade = ({ home }: Machine): string => join(home, ".codeium", "windsurf")
const devin = (machine: Machine): string => join(configHome(machine), "devin")
const devinSigns = (machine: Machine): ReadonlyArray<string> => [join(machine.root, ".devin"), devin(machine)]
const usesDevin = (machine: Machine): boolean => devinSigns(machine).some((path) => existsSync(path))

const reach = (fields: FrontMatter.FrontMatter): RuleScope => {
  const trigger = fields.get("trigger")?.[0]
  if (trigger === "manual") return []
  return trigger === "always_on" || trigger === "model_decision" ? "all" : onDemand(fields, "globs")
}

export const windsurf: Client = {
  id: "windsurf",
  title: "Windsurf",
  names: /^(windsurf|devin)/i,
  rules: [{ name: /\.windsurfrules/ }, { name: /\.(?:windsurf|devin)\/rules\/.+\.md/, reach, floatingGlobs: true }],
  reader: {
    loadsRule: (path, text) =>
      path === "AGENTS.md" ||
      (path.startsWith(".windsurf/rules/") && FrontMatter.parse(text).get("trigger")?.[0] === "always_on"),
  },
  signs: (machine) => [join(machine.root, ".windsurf"), cascade(machine), ...devinSigns(machine)],
  configs: (machine) => {
    const older: ConfigFile = { scope: "user", path: join(cascade(machine), "mcp_config.json"), repo: machine.root }
    const newer: ReadonlyArray<ConfigFile> = [
      { scope: "project", path: join(machine.root, ".devin", "mcp_config.json") },
      { scope: "user", path: join(devin(machine), "mcp_config.json") },
    ]
    return usesDevin(machine) ? [...newer, older] : [older, ...newer]
  },
  key: "mcpServers",
  entry: commandAndArgs,
  // Cascade reads `serverUrl`, and Devin `url`.
  remote: (url, headers) => ({ serverUrl: url, url, headers }),
  hooks: {
    events: {
      SessionStart: { phase: "start", heard: true },
      UserPromptSubmit: { phase: "prompt", heard: true },
      PostCompaction: { phase: "lost", heard: false },
    },
    // Cascade's hooks can neither add text nor report a compaction.
    file: ({ root }, scope) => (scope === "project" ? join(root, ".devin", "hooks.v1.json") : undefined),
    setup: { key: [], entry: ClaudeStyle.group },
    answer: ClaudeStyle.answer,
    limit: ClaudeStyle.cautiousLimit,
  },
  skills: ".agents/skills",
  afterwards: "Refresh the MCP servers in Windsurf's settings.",
}
