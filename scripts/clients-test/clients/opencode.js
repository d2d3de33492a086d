import { anthropic } from "../protocols/anthropic.js"

const QUIET = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"].map((name) => [
  `OPENCODE_DISABLE_${name}`,
  "1",
])
const HOW = { new: [], resume: ["--continue"] }
const shell = (command) => ({ name: "bash", input: { command, description: "Run it" } })

export const opencode = {
  id: "opencode",
  protocol: anthropic,
  env: () => ({ ...Object.fromEntries(QUIET), npm_config_offline: "true" }),
  home: (url) => ({
    ".config/opencode/opencode.json": {
      model: "scripted/model",
      provider: {
        scripted: {
          npm: "@ai-sdk/anthropic",
          options: { baseURL: `${url}/v1`, apiKey: "made-up" },
          models: { model: { limit: { context: 200_000, output: 8000 }, cost: { input: 3, output: 15 } } },
        },
      },
    },
  }),
  // Given as one argument, a prompt would be put in quotes.
  command: (prompt, how) => ["opencode", "run", ...HOW[how], ...prompt.split(" ")],
  tools: {
    own: (name, input) => ({ name: `solera_${name}`, input }),
    read: (filePath) => ({ name: "read", input: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
    shell,
    subagent: (prompt) => ({ name: "task", input: { description: "Mend", prompt, subagent_type: "general" } }),
    compaction: () => ({ ...shell("true"), tokens: 990_000 }),
  },
}
