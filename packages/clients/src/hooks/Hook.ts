import type { ClientProfile } from "@solera/core/internal"
import * as Schema from "effect/Schema"
import { type Client, type HookEvent, type Hooks, PACK_TOOLS } from "../Client.ts"
import { type Event, read, readEvent, sessionOf, text } from "./Event.ts"
import type { Activity, ToolCall } from "./Tools.ts"

/** One call of a hook, in Solera's terms. */
export interface Hook extends Pick<HookEvent, "phase" | "heard" | "mayBeDropped">, Pick<Hooks, "sure" | "sharesIds"> {
  /** The client's id for the conversation, which its subagents have too. */
  readonly conversation: string | undefined
  /** Of the agent that the event is about. */
  readonly session: string | undefined
  readonly folder: string | undefined
  /** What the user wrote, or what a subagent is asked to do. */
  readonly prompt: string
  /** The sessions of which this one may have started as a copy. */
  readonly copiedFrom: ReadonlyArray<string>
  /** What the agent's own tools did. */
  readonly activity: Activity
  /** Whether the event is about the tool that runs a subagent. */
  readonly delegates: boolean
  /** For a call of one of Solera's tools that is about to be made. */
  readonly call?: {
    readonly givesPack: boolean
    /** When the user last rewound the conversation, where that can be told. */
    readonly rewoundAt: number | undefined
    /** What to write to standard output so that the call has these fields too, unless the model gave them. */
    readonly amend: (fields: Readonly<Record<string, string>>) => string
  }
  readonly reader: ClientProfile
  /** What to write to standard output so that the model sees this text. */
  readonly answer: (text: string) => string
}

const Task = Schema.Struct({ prompt: text, message: text })
const Arguments = Schema.Record(Schema.String, Schema.Json)

/** What a client or another hook put in a prompt. The user did not ask about it. */
const NOT_TYPED = /<(hook_context|task-notification)>.*?<\/\1>/gs

const callsOf = (event: Event): ReadonlyArray<ToolCall> =>
  (event.tool_calls ?? [event]).flatMap(({ tool_name: name, tool_input: input, tool_response: response }) =>
    name ? { name, input, response } : [],
  )

function ownCall({ ownTools, rewoundAt }: Hooks, name: string, event: Event): Hook["call"] {
  const [call] = callsOf(event)
  const [tool, given] = [call && ownTools?.names.exec(call.name)?.at(-1), read(Arguments, call?.input ?? {})]
  if (ownTools === undefined || tool === undefined || given === undefined) return undefined
  const givesPack = PACK_TOOLS.includes(tool)
  return {
    givesPack,
    rewoundAt: givesPack ? rewoundAt?.(event) : undefined,
    amend({ cwd, ...fields }) {
      const added = { ...fields, ...(cwd !== undefined && !given.cwd && { cwd }) }
      if (Object.keys(added).length === 0) return ""
      return `${JSON.stringify({ hookSpecificOutput: { hookEventName: name, [ownTools.field]: { ...given, ...added } } })}\n`
    },
  }
}

/** Undefined for input that is malformed, or an event that Solera has no use for. */
export const decodeHook = ({ id, hooks, reader }: Client, json: string): Hook | undefined => {
  const input = readEvent(json)
  const name = input?.hook_event_name ?? input?.hookEventName ?? ""
  const event = hooks && Object.hasOwn(hooks.events, name) ? hooks.events[name] : undefined
  if (input === undefined || hooks === undefined || event === undefined || event.isIdle?.(input)) return undefined
  // Cursor runs Claude Code's hooks too, and drops what they add to a prompt.
  if (input.cursor_version && id !== "cursor") return undefined
  const phase = event.phase === "start" && ["compact", "clear"].includes(input.source ?? "") ? "lost" : event.phase
  // Cursor writes Windows folders as `/c:/…`.
  const folder = (input.cwd || input.workspace_roots?.[0])?.replace(/^\/(?=[a-z]:\/)/i, "")

  const [calls, { tools = {} }] = [callsOf(input), event]
  const delegation = calls.find((call) => hooks.subagentTools?.test(call.name))
  const call = phase === "call" ? ownCall(hooks, name, input) : undefined
  const activities = calls.flatMap((one, at) =>
    Object.hasOwn(tools, one.name) ? [tools[one.name]?.(one, folder ?? ".", calls.slice(at + 1)) ?? []] : [],
  )
  if ((phase === "call" || phase === "tool") && !delegation && !call && activities.length === 0) return undefined
  if (phase === "start" && !event.heard) return undefined

  const conversation = input.conversation_id || input.session_id || input.sessionId || undefined
  // What a subagent hears must not be recorded as held by the conversation whose id it carries.
  const session = conversation && sessionOf(conversation, input.agent_id)
  const task = delegation && read(Task, delegation.input)
  return {
    phase,
    heard: event.heard,
    mayBeDropped: event.mayBeDropped,
    sure: hooks.sure,
    sharesIds: hooks.sharesIds,
    conversation,
    session,
    folder,
    prompt: (task?.prompt ?? task?.message ?? input.prompt ?? "").replace(NOT_TYPED, ""),
    copiedFrom: phase === "start" || phase === "subagent" ? (hooks.copiedFrom?.(input) ?? []) : [],
    activity: activities.flat(),
    delegates: delegation !== undefined,
    ...(call && { call }),
    reader: { loadsRule: reader?.loadsRule ?? (() => false), ...hooks.limit, patches: false },
    answer: (context) => `${JSON.stringify(hooks.answer(name, context))}\n`,
  }
}
