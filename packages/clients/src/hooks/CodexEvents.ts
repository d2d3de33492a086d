// What Codex's events and calls say of its tools and its threads.
import * as Schema from "effect/Schema"
import { editsOf } from "./ApplyPatch.ts"
import { type Event, read, sessionOf } from "./Event.ts"
import { shell, type ToolReader } from "./Tools.ts"
import { partOf } from "./Transcript.ts"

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

/** The transcript of a fork, or of a subagent that has its parent's history, opens with the parent's id. */
export function copiedFrom({ transcript_path, session_id, agent_id, source }: Event): ReadonlyArray<string> {
  const head = source === "resume" ? "" : partOf(transcript_path, "head", 2048)
  const parent = /"forked_from_id":"([\w-]+)"/.exec(head)?.[1]
  if (parent === undefined) return []
  return [agent_id && session_id ? sessionOf(session_id, parent) : parent]
}
