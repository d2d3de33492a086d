import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import { type Client, commandAndArgs, OWN_TOOLS, PLUGIN } from "../Client.ts"
import { afterBatch, afterCall, copiedFrom, rewoundAt } from "../hooks/ClaudeCodeEvents.ts"
import * as ClaudeStyle from "../hooks/ClaudeStyle.ts"
import type { Machine } from "../Machine.ts"
import * as FrontMatter from "../rules/FrontMatter.ts"
import { isImported } from "../rules/Imports.ts"
import { globsOrAll } from "../rules/RuleFormat.ts"

const ALWAYS_LOADED = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"]

const OWN = `mcp__(plugin_solera_)?solera__(${OWN_TOOLS})`

/** Git mostly ignores `CLAUDE.local.md`, and the folders above count too, so the tree's own list cannot tell. */
const hasClaudeFile = (folder: string): boolean =>
  ["CLAUDE.md", "CLAUDE.local.md"].some((name) => existsSync(join(folder, name))) ||
  (dirname(folder) !== folder && hasClaudeFile(dirname(folder)))

const folder = ({ env, home }: Machine): string => env.CLAUDE_CONFIG_DIR || join(home, ".claude")

export const claudeCode: Client = {
  id: "claude-code",
  title: "Claude Code",
  names: /^claude[- ]code/i,
  rules: [
    { name: /(?:\.claude\/)?CLAUDE(?:\.local)?\.md/ },
    { name: /\.claude\/rules\/.+\.md/, reach: (fields) => globsOrAll(fields, "paths") },
  ],
  reader: {
    maxBytes: 50_000,
    // Its limit is 25,000 of its own tokens, which are smaller than ours.
    maxTokens: 17_000,
    // Deeper and path-scoped rules lapse at a compaction, so they do not count.
    loadsRule: (path, text, has, textOf, root) =>
      ALWAYS_LOADED.includes(path) ||
      (path === "AGENTS.md" && !ALWAYS_LOADED.some(has) && root !== undefined && !hasClaudeFile(root)) ||
      isImported(path, ALWAYS_LOADED, textOf) ||
      (path.startsWith(".claude/rules/") && !FrontMatter.parse(text).has("paths")),
  },
  signs: (machine) => [join(machine.root, ".claude"), join(machine.root, "CLAUDE.md"), folder(machine)],
  configs: ({ root, home, env }) => [
    { scope: "project", path: join(root, ".mcp.json") },
    { scope: "user", path: join(env.CLAUDE_CONFIG_DIR || home, ".claude.json") },
  ],
  key: "mcpServers",
  // Without `alwaysLoad` the model sees no tool until it searches for one.
  entry: (launch) => ({ type: "stdio", ...commandAndArgs(launch), alwaysLoad: true }),
  remote: (url, headers) => ({ type: "http", url, headers, alwaysLoad: true }),
  hooks: {
    events: {
      ...ClaudeStyle.events,
      SubagentStart: { phase: "subagent", heard: true },
      PreToolUse: { phase: "call", heard: false, matcher: new RegExp(`^(Agent|${OWN})$`) },
      PostToolUse: { phase: "tool", heard: false, matcher: /^(Edit|Write)$/, tools: afterCall },
      PostToolBatch: { phase: "tool", heard: true, tools: afterBatch },
    },
    file: (machine, scope) => join(scope === "user" ? folder(machine) : join(machine.root, ".claude"), "settings.json"),
    setup: { key: ["hooks"], entry: ClaudeStyle.group, windows: "bash" },
    answer: ClaudeStyle.answer,
    limit: { maxBytes: 10_000 },
    sure: ["read", "edit"],
    subagentTools: /^Agent$/,
    ownTools: { names: new RegExp(`^${OWN}$`), field: "updatedInput" },
    copiedFrom,
    rewoundAt,
  },
  plugin: {
    key: ["enabledPlugins", PLUGIN],
    files: (machine) => [
      join(folder(machine), "settings.json"),
      join(machine.root, ".claude", "settings.json"),
      join(machine.root, ".claude", "settings.local.json"),
    ],
  },
  skills: ".claude/skills",
  afterwards: "Start a new Claude Code session, and approve the server if it asks.",
}
