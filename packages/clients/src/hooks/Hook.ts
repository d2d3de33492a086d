import { statSync } from "node:fs"
import type { ClientProfile } from "@solera/core/internal"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Client, HookEvent } from "../Client.ts"

const text = Schema.optionalKey(Schema.NullOr(Schema.String))

/** The fields that Solera reads, under each name that a client gives them. */
const Input = Schema.fromJsonString(
  Schema.Struct({
    hook_event_name: text,
    hookEventName: text,
    session_id: text,
    sessionId: text,
    conversation_id: text,
    agent_id: text,
    cwd: text,
    workspace_roots: Schema.optionalKey(Schema.Array(Schema.String)),
    source: text,
    prompt: text,
    trigger: text,
    transcript_path: text,
    cursor_version: text,
  }),
)

/** One call of a hook, in Solera's terms. */
export interface Hook extends Pick<HookEvent, "phase" | "heard"> {
  /** The client's id for the conversation. */
  readonly session: string | undefined
  readonly folder: string | undefined
  readonly prompt: string
  readonly reader: ClientProfile
  /** What to write to standard output so that the model sees this text. */
  readonly answer: (text: string) => string
}

/** A transcript that cannot be found may be of any size. */
const sizeOf = (path: string): number =>
  Option.getOrElse(Option.liftThrowable(() => statSync(path).size)(), () => Infinity)

/** Undefined for input that is malformed, or an event that Solera has no use for. */
export const decodeHook = ({ id, hooks, reader }: Client, json: string): Hook | undefined => {
  // PowerShell puts a BOM before what it pipes.
  const input = Option.getOrUndefined(Schema.decodeUnknownOption(Input)(json.replace(/^\uFEFF/, "")))
  const name = input?.hook_event_name ?? input?.hookEventName ?? ""
  const event = hooks && Object.hasOwn(hooks.events, name) ? hooks.events[name] : undefined
  if (input === undefined || hooks === undefined || event === undefined) return undefined
  // Cursor runs Claude Code's hooks too, and drops what they add to a prompt.
  if (input.cursor_version && id !== "cursor") return undefined
  const { idleBelowBytes } = event
  if (idleBelowBytes && input.trigger === "auto" && sizeOf(input.transcript_path ?? "") < idleBelowBytes)
    return undefined
  const phase = event.phase === "start" && ["compact", "clear"].includes(input.source ?? "") ? "lost" : event.phase
  return {
    phase,
    // What a subagent hears must not be recorded as held by the conversation whose id it carries.
    heard: event.heard && !input.agent_id,
    session: input.conversation_id || input.session_id || input.sessionId || undefined,
    // Cursor writes Windows folders as `/c:/…`.
    folder: (input.cwd || input.workspace_roots?.[0])?.replace(/^\/(?=[a-z]:\/)/i, ""),
    prompt: input.prompt ?? "",
    reader: { loadsRule: reader?.loadsRule ?? (() => false), ...hooks.limit, patches: false },
    answer: (context) => `${JSON.stringify(hooks.answer(name, context))}\n`,
  }
}
