import type { ClientProfile } from "@solera/core/internal"
import type { Json, JsonObject } from "effect/Schema"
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

/** What an event means to Solera. `start` opens a conversation; `lost` is a compaction or a clear. */
export type HookPhase = "start" | "prompt" | "lost"

export interface HookEvent {
  readonly phase: HookPhase
  /** Whether the client passes the hook's answer to the model. */
  readonly heard: boolean
  /**
   * For an event that fires unasked before every model call, whether or not anything follows: the size of transcript
   * below which nothing does.
   */
  readonly idleBelowBytes?: number
}

export interface Hooks {
  /** By the client's name for the event. */
  readonly events: Readonly<Record<string, HookEvent>>
  readonly file: (machine: Machine, scope: Scope) => string | undefined
  /** How the events are registered: in a JSON file, or by a script that fills the file. */
  readonly setup: JsonHooks | ((launch: Launch) => string)
  readonly answer: (event: string, text: string) => Json
  /** Past this size the client cuts an answer, or moves it to a file. */
  readonly limit: Pick<ClientProfile, "maxBytes" | "maxTokens">
  /** What the user must still do. */
  readonly afterwards?: string
}

export interface JsonHooks {
  /** The path to the object that has one list for each event. */
  readonly key: ReadonlyArray<string>
  readonly entry: (command: string) => JsonObject
  /** What a new file starts from, when that is more than `{}`. */
  readonly skeleton?: JsonObject
  /** Set where Windows runs the command in Git Bash rather than PowerShell. */
  readonly bash?: boolean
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
  /** Any of these paths shows that the client is in use. */
  readonly signs: (machine: Machine) => ReadonlyArray<string>
  /** The default comes first. */
  readonly configs: (machine: Machine) => ReadonlyArray<ConfigFile>
  readonly format?: "toml"
  /** The top-level key that holds the servers. */
  readonly key: string
  readonly entry: (launch: Launch) => JsonObject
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

export const commandAndArgs = ([command, ...args]: Launch): JsonObject => ({ command, args })

/** Cursor and VS Code put the open folder in its place. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the clients' own syntax
export const WORKSPACE_FOLDER = "${workspaceFolder}"
