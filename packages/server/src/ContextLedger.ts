import type { Count } from "@solera/core/internal"
import { Layout, Listing } from "@solera/folder/internal"
import { type Host, Toolkits } from "@solera/mcp"
import * as Effect from "effect/Effect"

export type SourceState = "loaded" | "on demand" | "skipped" | "uncontrolled"

/** One source of text in an agent's context. */
export interface Source {
  readonly name: string
  /** The source that this one is a part of, and that already counts its tokens. */
  readonly partOf?: string
  readonly state: SourceState
  /** Its state under `solera chat`; only for an agent folder. */
  readonly inChat?: SourceState
  /** Null where it varies or cannot be known. */
  readonly tokens: number | null
  readonly note: string
}

export interface ContextLedger {
  readonly sources: ReadonlyArray<Source>
  /** What Solera adds to every model call. */
  readonly loadedTokens: number
}

/** What is really served and installed. */
export interface Facts {
  readonly host: Host
  /** The client whose entry chose these tools. */
  readonly installedIn?: string | undefined
  /** As sent in the handshake. */
  readonly instructions: string
  /** The text of `instructions.md`; undefined when no agent folder is served. */
  readonly folderInstructions: string | undefined
  /** The clients that have Solera's hooks. */
  readonly hooks: ReadonlyArray<string>
  readonly skill: { readonly clients: ReadonlyArray<string>; readonly description: string; readonly body: string }
}

const DEFINITIONS = "tool definitions"
const INSTRUCTIONS = "instructions"

const THE_CLIENTS_OWN: ReadonlyArray<Source> = [
  "the client's system prompt",
  "the client's rule files and settings",
  "the client's own tools",
  "other MCP servers",
].map((name) => ({ name, state: "uncontrolled", inChat: "skipped", tokens: null, note: "" }))

const instructionsOf = ({ instructions, folderInstructions }: Facts, count: Count): Array<Source> => {
  const long = Buffer.byteLength(instructions) > Listing.HANDSHAKE_BYTES
  const note = `sent in the handshake${long ? "; over 2 KB, which some clients cut" : ""}`
  const whole: Source = { name: INSTRUCTIONS, state: "loaded", tokens: count(instructions), note }
  if (folderInstructions === undefined) return [whole]
  const tokens = count(folderInstructions.trim())
  const file = { name: Layout.INSTRUCTIONS, partOf: INSTRUCTIONS, tokens }
  if (tokens === 0) return [whole, { ...file, state: "skipped", note: "absent or empty" }]
  const prompt = `${Layout.INSTRUCTIONS} as system prompt`
  return [
    whole,
    { ...file, state: "loaded", note: "" },
    { name: prompt, state: "skipped", inChat: "loaded", tokens, note: "" },
  ]
}

const installedOf = ({ hooks, skill }: Facts, count: Count): Array<Source> => {
  const row = (name: string, clients: ReadonlyArray<string>, state: SourceState, tokens: number | null): Source => ({
    name,
    state: clients.length > 0 ? state : "skipped",
    inChat: "skipped",
    tokens,
    note: clients.length > 0 ? `in ${clients.join(", ")}` : "not installed",
  })
  return [
    row("hooks", hooks, "on demand", null),
    row("skill description", skill.clients, "loaded", count(skill.description)),
    row("skill body", skill.clients, "on demand", count(skill.body)),
  ]
}

/** A listing of the folder takes no argument and changes nothing, so its cost is found by calling it. */
const replyOf = async (host: Host, tool: Host["tools"][number], count: Count): Promise<Source> => {
  const lists = tool.annotations.readOnlyHint === true && tool.inputSchema.required === undefined
  const measured = lists && Toolkits.folder.tools.some(({ name }) => name === tool.name)
  const text = measured ? (await host.call(tool.name, {})).result.content[0]?.text : undefined
  const tokens = text === undefined ? null : count(text)
  return { name: `${tool.name} reply`, state: "on demand", tokens, note: measured ? "as the folder is now" : "" }
}

export const make = (facts: Facts, count: Count): Effect.Effect<ContextLedger> =>
  Effect.promise(async () => {
    const { host, installedIn } = facts
    const note = `${host.tools.length} tools${installedIn ? `, as installed in ${installedIn}` : ""}`
    const definitions = host.tools.map(({ name, description, inputSchema }) => {
      const tokens = count(JSON.stringify({ name, description, inputSchema }))
      return { name, partOf: DEFINITIONS, state: "loaded" as const, tokens, note: "" }
    })
    const total = (sources: ReadonlyArray<Source>) => sources.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0)
    const all: ReadonlyArray<Source> = [
      ...instructionsOf(facts, count),
      { name: DEFINITIONS, state: "loaded", tokens: total(definitions), note },
      ...definitions,
      ...(await Promise.all(host.tools.map((tool) => replyOf(host, tool, count)))),
      ...installedOf(facts, count),
      ...THE_CLIENTS_OWN,
    ]
    const sources = all.map(({ inChat, ...source }) =>
      facts.folderInstructions === undefined ? source : { ...source, inChat: inChat ?? source.state },
    )
    return { sources, loadedTokens: total(sources.filter(({ state, partOf }) => state === "loaded" && !partOf)) }
  })
