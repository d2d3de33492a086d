import { join } from "node:path"
import type { Client, Launch } from "../Client.ts"
import { cautiousLimit, TIMEOUT_SECONDS } from "../hooks/ClaudeStyle.ts"
import { firstExisting, type Machine, xdgConfig } from "../Machine.ts"

const folder = (machine: Machine): string => join(xdgConfig(machine), "opencode")
const configIn = (parent: string): string =>
  firstExisting(join(parent, "opencode.json"), join(parent, "opencode.jsonc"))

/** opencode has no command hooks, so a plugin passes its events on in the shape that other clients use. */
const plugin = ([command, ...args]: Launch): string => `// Written by \`solera mcp --install --hooks\`.
import { execFile } from "node:child_process"

const ask = (event) =>
  new Promise((resolve) => {
    const options = { timeout: ${TIMEOUT_SECONDS * 1000}, shell: ${command === "solera" ? 'process.platform === "win32"' : "false"} }
    const child = execFile(${JSON.stringify(command)}, ${JSON.stringify(args)}, options, (error, output) =>
      resolve(error || !output ? undefined : JSON.parse(output).context),
    )
    child.stdin?.on("error", () => {}).end(JSON.stringify(event))
  })

export const Solera = async ({ directory }) => ({
  "chat.message": async ({ sessionID }, { parts }) => {
    const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
    if (typed.length === 0) return
    const prompt = typed.map((part) => part.text).join("\\n")
    const text = await ask({ hook_event_name: "chat.message", session_id: sessionID, cwd: directory, prompt })
    const { id, messageID } = parts.at(-1)
    if (text) parts.push({ id: id + "s", messageID, sessionID, type: "text", synthetic: true, text })
  },
  event: async ({ event }) => {
    if (event.type !== "session.compacted") return
    await ask({ hook_event_name: event.type, session_id: event.properties.sessionID, cwd: directory })
  },
})
`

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
    },
    file: (machine, scope) =>
      join(scope === "user" ? folder(machine) : join(machine.root, ".opencode"), "plugins", "solera.js"),
    setup: plugin,
    answer: (_, context) => ({ context }),
    limit: cautiousLimit,
  },
  skills: ".agents/skills",
  afterwards: "Restart opencode.",
}
