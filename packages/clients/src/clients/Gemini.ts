import { join } from "node:path"
import { type Client, commandAndArgs, OWN_TOOLS, type Scope } from "../Client.ts"
import * as ClaudeStyle from "../hooks/ClaudeStyle.ts"
import { losesNothing, tools } from "../hooks/GeminiEvents.ts"
import type { Machine } from "../Machine.ts"
import { isImported } from "../rules/Imports.ts"
import { OWN_VARIABLES, reference } from "../Variables.ts"

const OWN = `mcp_solera_(${OWN_TOOLS})`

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
  // It keeps what looks like a secret from a server, unless the entry asks for it.
  settings: { env: Object.fromEntries(OWN_VARIABLES.map((name) => [name, reference(name)])) },
  remote: (url, headers) => ({ httpUrl: url, headers }),
  hooks: {
    events: {
      // Headless, its text is put in front of the first prompt, and a resume then drops both.
      SessionStart: { phase: "start", heard: false },
      BeforeAgent: { phase: "prompt", heard: true },
      PreCompress: { phase: "lost", heard: false, isIdle: losesNothing },
      BeforeTool: { phase: "call", heard: false, matcher: new RegExp(`^(invoke_agent|${OWN})$`) },
      AfterTool: {
        phase: "tool",
        heard: true,
        matcher: new RegExp(`^(invoke_agent|${Object.keys(tools).join("|")})$`),
        tools,
      },
    },
    file: settings,
    setup: {
      key: ["hooks"],
      // Its time-outs are in milliseconds.
      entry: (commands, matcher) => ClaudeStyle.group(commands, matcher, ClaudeStyle.TIMEOUT_SECONDS * 1000),
      windows: "powershell",
    },
    answer: ClaudeStyle.answer,
    limit: { ...ClaudeStyle.cautiousLimit, escapes: true },
    sharesIds: true,
    subagentTools: /^invoke_agent$/,
    ownTools: { names: new RegExp(`^${OWN}$`), field: "tool_input" },
  },
  skills: ".agents/skills",
  afterwards: "Start a new Gemini CLI session; /mcp lists the server.",
}
