import { join } from "node:path"
import { type Client, commandAndArgs, type Scope } from "../Client.ts"
import * as ClaudeStyle from "../hooks/ClaudeStyle.ts"
import type { Machine } from "../Machine.ts"
import { isImported } from "../rules/Imports.ts"

const settings = ({ root, home }: Machine, scope: Scope): string =>
  join(scope === "user" ? home : root, ".gemini", "settings.json")

export const gemini: Client = {
  id: "gemini",
  title: "Gemini CLI",
  names: /^gemini-cli/i,
  rules: [{ name: /GEMINI\.md/ }],
  reader: {
    maxBytes: 40_000,
    loadsRule: (path, _text, _has, textOf) => path === "GEMINI.md" || isImported(path, ["GEMINI.md"], textOf),
  },
  signs: (machine) => [join(machine.root, ".gemini"), join(machine.root, "GEMINI.md"), settings(machine, "user")],
  configs: (machine) => [
    { scope: "project", path: settings(machine, "project") },
    { scope: "user", path: settings(machine, "user") },
  ],
  key: "mcpServers",
  entry: commandAndArgs,
  remote: (url, headers) => ({ httpUrl: url, headers }),
  hooks: {
    events: {
      SessionStart: { phase: "start", heard: true },
      BeforeAgent: { phase: "prompt", heard: true },
      // By default it compacts at half a million tokens. A transcript of this size holds about a fifth of that.
      PreCompress: { phase: "lost", heard: false, idleBelowBytes: 400_000 },
    },
    file: settings,
    // Its time-outs are in milliseconds.
    setup: { key: ["hooks"], entry: (command) => ClaudeStyle.group(command, ClaudeStyle.TIMEOUT_SECONDS * 1000) },
    answer: ClaudeStyle.answer,
    limit: ClaudeStyle.cautiousLimit,
  },
  skills: ".agents/skills",
  afterwards: "Start a new Gemini CLI session; /mcp lists the server.",
}
