import { join } from "node:path"
import { type Client, commandAndArgs, PLUGIN, type Scope } from "../Client.ts"
import * as ClaudeStyle from "../hooks/ClaudeStyle.ts"
import { conversationIn, copiedFrom, tools } from "../hooks/CodexEvents.ts"
import type { Machine } from "../Machine.ts"
import { OWN_VARIABLES, SHARED_VARIABLES } from "../Variables.ts"

/** Codex cuts its rule files at 32 KiB in all, the user's own included. */
const SURELY_LOADED_BYTES = 24_000

/**
 * Otherwise the model sees one line about the tools, and calls them from a script whose output is cut. `required` would
 * have the first request wait for the server, but would stop `codex exec` for anyone who has no Solera.
 */
const DIRECT = { omit_tools_from: ["deferred", "code_mode"] }

const folder = ({ root, home, env }: Machine, scope: Scope): string =>
  scope === "user" ? env.CODEX_HOME || join(home, ".codex") : join(root, ".codex")

export const codex: Client = {
  id: "codex",
  title: "Codex",
  names: /^codex/i,
  rules: [{ name: /AGENTS(?:\.override)?\.md/ }],
  reader: {
    // It keeps about 10,000 tokens, counted as four bytes each.
    maxBytes: 36_000,
    loadsRule: (path, text, has) =>
      path === (has("AGENTS.override.md") ? "AGENTS.override.md" : "AGENTS.md") &&
      Buffer.byteLength(text) <= SURELY_LOADED_BYTES,
  },
  conversationIn,
  signs: (machine) => [folder(machine, "project"), folder(machine, "user")],
  configs: (machine) => [
    { scope: "project", path: join(folder(machine, "project"), "config.toml") },
    { scope: "user", path: join(folder(machine, "user"), "config.toml") },
  ],
  format: "toml",
  key: "mcp_servers",
  entry: commandAndArgs,
  settings: { ...DIRECT, env_vars: [...OWN_VARIABLES, ...SHARED_VARIABLES] },
  remote: (url, headers) => ({ url, http_headers: headers, ...DIRECT }),
  hooks: {
    events: {
      ...ClaudeStyle.events,
      SubagentStart: { phase: "subagent", heard: true },
      PreToolUse: { phase: "call", heard: false, matcher: /spawn_agent$/ },
      PostToolUse: { phase: "tool", heard: true, matcher: /^(Bash|apply_patch)$/, tools },
    },
    file: (machine, scope) => join(folder(machine, scope), "hooks.json"),
    setup: { key: ["hooks"], entry: ClaudeStyle.group, windows: { field: "commandWindows" } },
    answer: ClaudeStyle.answer,
    limit: { maxBytes: 9000, maxTokens: 2300 },
    // A script may print none of what a command gave it.
    sure: ["edit"],
    subagentTools: /spawn_agent$/,
    copiedFrom,
    afterwards: "Codex runs a hook only once you trust it: review the new ones with /hooks.",
  },
  plugin: {
    key: ["plugins", PLUGIN, "enabled"],
    files: (machine) => [join(folder(machine, "user"), "config.toml"), join(folder(machine, "project"), "config.toml")],
  },
  skills: ".agents/skills",
  afterwards: "Start a new Codex session. It reads a project's config only when the project is trusted.",
}
