import type { ClientProfile } from "@solera/core/internal"
import type { Json, JsonObject } from "effect/Schema"
import type { Event } from "./hooks/Event.ts"
import type { ToolReader } from "./hooks/Tools.ts"
import type { Machine } from "./Machine.ts"
import type { RuleFormat } from "./rules/RuleFormat.ts"

/** `project` files are meant to be committed; `user` files stay on this machine. */
export type Scope = "project" | "user"

/** A program and its arguments. */
export type Launch = readonly [command: string, ...args: Array<string>]

/** A file in which a client lists its MCP servers. */
export interface ConfigFile {
  readonly scope: Scope
  readonly path: string
  /** The value for `--repo`, where the client does not start its servers in the project. */
  readonly repo?: string | undefined
}

/**
 * What an event means to Solera. `start` opens a conversation and `subagent` a subagent's; `lost` is a compaction or a
 * clear; `call` comes before a tool runs, and `tool` after.
 */
export type HookPhase = "start" | "subagent" | "prompt" | "lost" | "call" | "tool"

export interface HookEvent {
  readonly phase: HookPhase
  /** Whether the client passes the hook's answer to the model. */
  readonly heard: boolean
  /** The answer may not reach the model, or may not stay, so it is never taken as held. */
  readonly mayBeDropped?: boolean | undefined
  /** For an event that fires whether or not anything follows. */
  readonly isIdle?: (event: Event) => boolean
  /** The tools that the client is to fire it for. Each hook costs a process. */
  readonly matcher?: RegExp
  /** By name, the client's own tools that are of use. */
  readonly tools?: Readonly<Record<string, ToolReader>>
}

export interface Hooks {
  /** By the client's name for the event. */
  readonly events: Readonly<Record<string, HookEvent>>
  readonly file: (machine: Machine, scope: Scope) => string | undefined
  /** How the events are registered: in a JSON file, or by a script that fills the file. */
  readonly setup: JsonHooks | ScriptHooks
  readonly answer: (event: string, text: string) => Json
  /** Past this size the client cuts an answer, or moves it to a file. */
  readonly limit: Pick<ClientProfile, "maxBytes" | "maxTokens" | "escapes">
  /** What may be omitted once it is observed: an event must say which agent did it and, for a read, what the model got. */
  readonly sure?: ReadonlyArray<"read" | "edit"> | undefined
  /** Set where a subagent's events look like its parent's. */
  readonly sharesIds?: boolean | undefined
  readonly subagentTools?: RegExp
  /**
   * Where a hook can add to a call without approving it. The last group of `names` is Solera's name for the tool, and
   * `field` takes all of the new arguments.
   */
  readonly ownTools?: { readonly names: RegExp; readonly field: string }
  /** Epoch milliseconds, for a client whose rewind fires no event. */
  readonly rewoundAt?: (event: Event) => number | undefined
  /** The sessions of which a new one may be a copy. */
  readonly copiedFrom?: (event: Event) => ReadonlyArray<string>
  /** What the user must still do. */
  readonly afterwards?: string
}

export interface JsonHooks {
  /** The path to the object that has one list for each event. */
  readonly key: ReadonlyArray<string>
  readonly entry: (commands: JsonObject, matcher?: string) => JsonObject
  /** What a new file starts from, when that is more than `{}`. */
  readonly skeleton?: JsonObject
  /** The shell that runs the command on Windows, or the field that has another command there, where that is known. */
  readonly windows?: "bash" | "powershell" | { readonly field: string }
}

export interface ScriptHooks {
  readonly script: (launch: Launch) => string
  /** Tells the script of an earlier release. */
  readonly isOutdated: (text: string) => boolean
}

/** All that Solera knows about one agent client. It is plain data, since every turn loads it. */
export interface Client {
  /** As given to `--client`. */
  readonly id: string
  readonly title: string
  /** Matches the name that the client gives over MCP. */
  readonly names?: RegExp
  /** The rule files that this client brought into use. */
  readonly rules?: ReadonlyArray<RuleFormat>
  /** `loadsRule` is true only of what is always loaded: a rule sent twice costs less than one never seen. */
  readonly reader?: Partial<Omit<ClientProfile, "patches">>
  /** The session of the agent that makes a call, from the call's `_meta`. */
  readonly conversationIn?: (meta: unknown) => string | undefined
  /** Any of these paths shows that the client is in use. */
  readonly signs: (machine: Machine) => ReadonlyArray<string>
  /** The default comes first. */
  readonly configs: (machine: Machine) => ReadonlyArray<ConfigFile>
  readonly format?: "toml"
  /** The top-level key that holds the servers. */
  readonly key: string
  readonly entry: (launch: Launch) => JsonObject
  /** Further keys of the entry. An install adds those that an entry lacks. */
  readonly settings?: JsonObject
  /** The entry for a server at a URL, where the client takes one in its file. */
  readonly remote?: (url: string, headers: Readonly<Record<string, string>>) => JsonObject
  readonly hooks?: Hooks
  /** The setting that switches Solera's plugin on, and the files that may have it. A later file overrides. */
  readonly plugin?: { readonly key: ReadonlyArray<string>; readonly files: (machine: Machine) => ReadonlyArray<string> }
  /** The folder of skills, below the root or the home folder. */
  readonly skills?: string
  /** What the user must still do. */
  readonly afterwards: string
}

/** The plugin's name, and its marketplace's. */
export const PLUGIN = "solera@solera"

/** Solera's tools that answer with a pack, and all that take `cwd`. */
export const PACK_TOOLS: ReadonlyArray<string> = ["get_context", "code_search", "read"]
export const OWN_TOOLS: string = [...PACK_TOOLS, "graph", "remember", "recall"].join("|")

export const commandAndArgs = ([command, ...args]: Launch): JsonObject => ({ command, args })

/** Cursor and VS Code put the open folder in its place. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the clients' own syntax
export const WORKSPACE_FOLDER = "${workspaceFolder}"
