import { gemini as protocol } from "../protocols/gemini.js"

const HOW = { new: [], resume: ["--resume", "latest"] }
const shell = (command) => ({ name: "run_shell_command", input: { command } })

export const gemini = {
  id: "gemini",
  protocol,
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "made-up", GEMINI_MODEL: "gemini-2.5-pro" }),
  home: (_, root) => ({
    ".gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
    },
    ".gemini/trustedFolders.json": { [root]: "TRUST_FOLDER" },
  }),
  command: (prompt, how) => ["gemini", "--approval-mode", "yolo", ...HOW[how], "--prompt", prompt],
  tools: {
    own: (name, input) => ({ name: `mcp_solera_${name}`, input }),
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: "replace",
      input: { file_path, instruction: "Change it", old_string, new_string },
    }),
    shell,
    subagent: (prompt) => ({ name: "invoke_agent", input: { agent_name: "generalist", prompt } }),
    finish: { name: "complete_task", input: { result: { response: "Done." } } },
  },
}
