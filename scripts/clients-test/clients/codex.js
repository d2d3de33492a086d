import { responses } from "../protocols/responses.js"

const HOW = { new: [], resume: ["resume", "--last"] }
const script = (call) => ({ name: "exec", input: `text(await ${call})` })
const shell = (cmd) => script(`tools.exec_command(${JSON.stringify({ cmd })}).then(({ output }) => output)`)

export const codex = {
  id: "codex",
  protocol: responses,
  env: () => ({ MODEL_KEY: "made-up" }),
  home: (url, root) => ({
    ".codex/config.toml": [
      'model_provider = "scripted"',
      'sandbox_mode = "workspace-write"',
      "check_for_update_on_startup = false",
      // The first request waits for the server, however busy the machine is.
      "mcp_optional_startup_grace_ms = 0",
      "analytics.enabled = false",
      "feedback.enabled = false",
      "features = { daemon_auto_start = false, daemon_updates = false, apps = false }",
      `model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "MODEL_KEY", wire_api = "responses" }`,
      `[projects."${root}"]\ntrust_level = "trusted"\n`,
    ].join("\n"),
  }),
  // Hooks are otherwise trusted one by one, in its terminal interface.
  command: (prompt, how) => ["codex", "exec", "--dangerously-bypass-hook-trust", ...HOW[how], prompt],
  tools: {
    own: (name, input) => ({ namespace: "mcp__solera", name, input }),
    read: (path) => shell(`cat ${path}`),
    edit(path, from, to) {
      const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n-${from}\n+${to}\n*** End Patch`
      return script(`tools.apply_patch(${JSON.stringify(patch)})`)
    },
    shell,
    subagent: (message) => ({ namespace: "collaboration", name: "spawn_agent", input: { message, task_name: "mend" } }),
    waitForSubagent: { namespace: "collaboration", name: "wait_agent", input: { timeout_ms: 120_000 } },
    compaction: () => ({ ...shell("true"), tokens: 990_000 }),
  },
}
