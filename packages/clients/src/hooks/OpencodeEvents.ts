// opencode has no command hooks, so a plugin passes its events on in the shape that other clients use.
import { hash } from "node:crypto"
import { resolve } from "node:path"
import * as Schema from "effect/Schema"
import { type Launch, PACK_TOOLS } from "../Client.ts"
import { editsOf } from "./ApplyPatch.ts"
import { TIMEOUT_SECONDS } from "./ClaudeStyle.ts"
import { read, text } from "./Event.ts"
import { numbered, replaced, shell, type ToolReader, written } from "./Tools.ts"

const Input = Schema.Struct({
  ...{ filePath: text, oldString: text, newString: text, content: text, patchText: text, command: text, workdir: text },
  replaceAll: Schema.optionalKey(Schema.NullOr(Schema.Boolean)),
})
const Result = Schema.Struct({ output: text, original: text, exit: Schema.optionalKey(Schema.NullOr(Schema.Number)) })

const tool: ToolReader = ({ name, input, response }, folder) => {
  const [given, result] = [read(Input, input), read(Result, response)]
  if (given === undefined || result === undefined) return []
  const [path, output] = [resolve(folder, given.filePath ?? ""), result.output ?? ""]
  if (name === "read") return [numbered(path, output)]
  if (name === "write") return [written(path, result.original, given.content ?? "")]
  if (name === "apply_patch") return editsOf(given.patchText ?? "", folder)
  if (name === "bash")
    return shell(given.command ?? "", resolve(folder, given.workdir ?? ""), output, Boolean(result.exit))
  const change = { from: given.oldString ?? "", to: given.newString ?? "", all: given.replaceAll === true }
  return [replaced(path, result.original, change)]
}

export const tools: Readonly<Record<string, ToolReader>> = {
  ...{ read: tool, bash: tool, edit: tool, write: tool, apply_patch: tool },
  // A subagent may have changed what its parent read.
  task: () => [],
}

export const plugin = ([command, ...args]: Launch): string => `// Written by \`solera mcp --install --hooks\`.
import { execFile } from "node:child_process"
import { readFile } from "node:fs/promises"
import { resolve } from "node:path"

const WATCHED = ${JSON.stringify(Object.keys(tools))}
const OWN = ${JSON.stringify(PACK_TOOLS.map((name) => `solera_${name}`))}

// Where Solera is not installed, there is no answer and no error.
const run = (event) =>
  new Promise((done) => {
    const options = { timeout: ${TIMEOUT_SECONDS * 1000}, shell: ${command === "solera" ? 'process.platform === "win32"' : "false"} }
    const child = execFile(${JSON.stringify(command)}, ${JSON.stringify(args)}, options, (error, output) => done(error ? "" : output))
    child.stdin?.on("error", () => {}).end(JSON.stringify(event))
  })
    .then((output) => JSON.parse(output).context)
    .catch(() => undefined)

export const Solera = async ({ directory }) => {
  const ask = (name, sessionID, more) => run({ hook_event_name: name, session_id: sessionID, cwd: directory, ...more })
  const add = (parts, text) => {
    const { id, messageID, sessionID } = parts.at(-1)
    if (text) parts.push({ id: id + "s", messageID, sessionID, type: "text", synthetic: true, text })
  }
  const originals = new Map()
  const continued = new Map()
  const losing = new Set()
  return {
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (typed.length === 0) return
      add(parts, await ask("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\\n") }))
    },
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (OWN.includes(tool)) args.soleraSession = sessionID
      if (tool !== "edit" && tool !== "write") return
      originals.set(callID, await readFile(resolve(directory, String(args.filePath)), "utf8").catch(() => undefined))
    },
    "tool.execute.after": async ({ tool, sessionID, callID, args }, result) => {
      if (!WATCHED.includes(tool) || typeof result?.output !== "string") return
      const tool_response = { output: result.output, exit: result.metadata?.exit, original: originals.get(callID) }
      originals.delete(callID)
      const text = await ask("tool.execute.after", sessionID, { tool_name: tool, tool_input: args, tool_response })
      if (text) result.output += "\\n\\n" + text
    },
    // After an automatic compaction the agent goes on from a message that fires no chat.message.
    "experimental.chat.messages.transform": async (_, { messages }) => {
      for (const message of messages.filter(({ parts }) => parts.some((part) => part.metadata?.compaction_continue))) {
        const { id, sessionID } = message.info
        if (!continued.has(id) && message === messages.at(-1)) continued.set(id, await ask("session.continued", sessionID))
        add(message.parts, continued.get(id))
      }
    },
    event: async ({ event }) => {
      const { type, properties } = event
      // An undo removes its messages one by one, when the next prompt comes.
      if ((type !== "session.compacted" && type !== "message.removed") || losing.has(properties.sessionID)) return
      losing.add(properties.sessionID)
      await ask("session.compacted", properties.sessionID)
      losing.delete(properties.sessionID)
    },
  }
}
`

/** The script of release 0.1.0, unedited but for the two lines that name the program. */
export const isOutdated = (script: string): boolean =>
  hash("sha256", script.replace(/^ +const (options|child) = .*\n/gm, "")).startsWith("aaa161edaae9196d")
