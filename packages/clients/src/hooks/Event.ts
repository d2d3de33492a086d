import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

export const text = Schema.optionalKey(Schema.NullOr(Schema.String))

const call = {
  tool_name: text,
  tool_input: Schema.optionalKey(Schema.Unknown),
  tool_response: Schema.optionalKey(Schema.Unknown),
}

/** The fields of a hook's input that Solera reads, under each name that a client gives them. */
const Event = Schema.Struct({
  hook_event_name: text,
  hookEventName: text,
  session_id: text,
  sessionId: text,
  conversation_id: text,
  agent_id: text,
  agent_type: text,
  cwd: text,
  workspace_roots: Schema.optionalKey(Schema.Array(Schema.String)),
  source: text,
  prompt: text,
  trigger: text,
  transcript_path: text,
  seconds_since_last_response: Schema.optionalKey(Schema.NullOr(Schema.Number)),
  cursor_version: text,
  ...call,
  tool_calls: Schema.optionalKey(Schema.Array(Schema.Struct(call))),
})
export type Event = typeof Event.Type

/** Undefined for what does not have the shape. */
export const read = <S extends Schema.Decoder<unknown>>(schema: S, value: unknown): S["Type"] | undefined =>
  Option.getOrUndefined(Schema.decodeUnknownOption(schema)(value))

/** PowerShell puts a BOM before what it pipes. */
export const readEvent = (json: string): Event | undefined =>
  read(Schema.fromJsonString(Event), json.replace(/^\uFEFF/, ""))

/** A subagent has its parent's id and one of its own. */
export const sessionOf = (conversation: string, agent: string | null | undefined): string =>
  agent && agent !== conversation ? `${conversation}/${agent}` : conversation
