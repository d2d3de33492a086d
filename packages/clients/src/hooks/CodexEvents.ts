// What Codex's events and calls say of its tools and its threads.
import { closeSync, openSync, readSync } from "node:fs"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { editsOf } from "./ApplyPatch.ts"
import { type Event, read, sessionOf } from "./Event.ts"
import { shell, type ToolReader } from "./Tools.ts"

const Input = Schema.Struct({ command: Schema.String })
const Thread = Schema.Struct({ sessionId: Schema.String, threadId: Schema.String })

/** A patch may be given to the shell too. */
const run: ToolReader = ({ input, response }, folder) => {
  const { command = "" } = read(Input, input) ?? {}
  if (typeof response !== "string") return []
  if (!command.includes("*** Begin Patch")) return shell(command, folder, response)
  return response.includes("Success. Updated") ? editsOf(command, folder) : []
}

export const tools: Readonly<Record<string, ToolReader>> = { Bash: run, apply_patch: run }

/** A hook cannot add to a call here without approving it. It need not, as each call names its thread. */
export function conversationIn(meta: unknown): string | undefined {
  const thread = read(Thread, meta)
  return thread && sessionOf(thread.sessionId, thread.threadId)
}

const headOf = Option.liftThrowable((path: string): string => {
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(2048)]
  try {
    return bytes.toString("utf8", 0, readSync(file, bytes))
  } finally {
    closeSync(file)
  }
})

/** The transcript of a fork, or of a subagent that has its parent's history, opens with the parent's id. */
export function copiedFrom({ transcript_path, session_id, agent_id, source }: Event): ReadonlyArray<string> {
  const head = source === "resume" ? "" : Option.getOrElse(headOf(transcript_path ?? ""), () => "")
  const parent = /"forked_from_id":"([\w-]+)"/.exec(head)?.[1]
  if (parent === undefined) return []
  return [agent_id && session_id ? sessionOf(session_id, parent) : parent]
}
