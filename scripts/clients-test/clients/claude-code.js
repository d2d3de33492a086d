import { anthropic } from "../protocols/anthropic.js"

const QUIET = ["TELEMETRY", "AUTOUPDATER", "ERROR_REPORTING"].map((name) => [`DISABLE_${name}`, "1"])
const HOW = { new: [], resume: ["--continue"], fork: ["--continue", "--fork-session"] }
const shell = (command) => ({ name: "Bash", input: { command } })

export const claudeCode = {
  id: "claude-code",
  protocol: anthropic,
  env: (url, temporary) => ({
    ...Object.fromEntries(QUIET),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_TMPDIR: temporary,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "made-up",
  }),
  home: () => ({}),
  command: (prompt, how) => [
    "claude",
    "-p",
    prompt,
    ...HOW[how],
    "--allowedTools",
    "Read,Edit,Bash,Agent,EnterWorktree,mcp__solera,mcp__plugin_solera_solera",
  ],
  tools: {
    own: (name, input) => ({ name: `mcp__solera__${name}`, input }),
    read: (file_path) => ({ name: "Read", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ name: "Edit", input: { file_path, old_string, new_string } }),
    shell,
    subagent: (prompt) => ({ name: "Agent", input: { description: "Mend", prompt, subagent_type: "general-purpose" } }),
    compaction: () => ({ ...shell("true"), tokens: 990_000 }),
  },
}
