import { isDeepStrictEqual } from "node:util"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { type Client, type JsonHooks, type Launch, WORKSPACE_FOLDER } from "../Client.ts"
import type { EditedFile } from "./EditedFile.ts"
import { type HookCommand, isGuarded } from "./HookCommand.ts"
import * as Jsonc from "./Jsonc.ts"
import * as Toml from "./Toml.ts"

export const SERVER_NAME = "solera"

/**
 * `outdated`: it only lacks what this release adds. `variant`: Solera wrote it, with other flags or paths. `foreign`: it
 * may be someone's own work.
 */
export type Presence = "absent" | "same" | "outdated" | "variant" | "foreign"

/** One thing that Solera puts in a file. */
export interface ConfigPart {
  readonly what: "server" | "hooks" | "skill"
  readonly path: string
  /** What is written, for a preview. */
  readonly preview: string
  readonly find: (text: string) => Presence
  readonly put: (draft: EditedFile) => void
  readonly take: (draft: EditedFile) => void
}

const Words = Schema.Array(Schema.String)
const Variables = Schema.optionalKey(Schema.NullOr(Schema.Record(Schema.String, Schema.String)))
const Entry = Schema.Struct({
  command: Schema.Union([Schema.String, Words]),
  args: Schema.optionalKey(Words),
  env: Variables,
  environment: Variables,
})

export const entryIn = (client: Client, text: string): unknown =>
  (client.format === "toml" ? Toml : Jsonc).get(text, [client.key, SERVER_NAME])

/** The process that an entry starts, if it starts one. */
export const processOf = (entry: unknown): { launch: Launch; env: Readonly<Record<string, string>> } | undefined => {
  const decoded = Option.getOrUndefined(Schema.decodeUnknownOption(Entry)(entry))
  const [command, ...args] = decoded ? [decoded.command, decoded.args ?? []].flat() : []
  return command === undefined
    ? undefined
    : { launch: [command, ...args], env: decoded?.env ?? decoded?.environment ?? {} }
}

/** A config file that holds this entry and nothing else. */
export const configText = ({ format, key }: Client, entry: Schema.JsonObject): string =>
  format === "toml" ? Toml.print([key, SERVER_NAME], entry) : Jsonc.print({ [key]: { [SERVER_NAME]: entry } })

/** What follows `mcp --stdio`. Undefined for a command that is no such server. */
export const serverFlagsOf = (words: ReadonlyArray<string>): ReadonlyArray<string> | undefined => {
  const at = words.findIndex((word, at) => word === "mcp" && words[at + 1] === "--stdio")
  return at === -1 ? undefined : words.slice(at + 2)
}

const repoOf = (words: ReadonlyArray<string>): string | undefined => words.find((_, at) => words[at - 1] === "--repo")

const readObject = Schema.decodeUnknownOption(Schema.Record(Schema.String, Schema.Json))

/** What `had` lacks of `wanted`, each with its path and its new value. A value that the user set stays. */
export const lacking = (
  had: unknown,
  wanted: Schema.JsonObject,
): ReadonlyArray<readonly [Array<string>, Schema.Json]> =>
  Object.entries(wanted).flatMap(([name, value]): ReadonlyArray<readonly [Array<string>, Schema.Json]> => {
    const own = Option.getOrUndefined(readObject(had))?.[name]
    if (own === undefined || own === null) return [[[name], value]]
    if (!Array.isArray(own) || !Array.isArray(value))
      return lacking(
        own,
        Option.getOrElse(readObject(value), () => ({})),
      ).map(([path, it]) => [[name, ...path], it])
    const missing = value.filter((one) => !own.includes(one))
    return missing.length > 0 ? [[[name], [...own, ...missing]]] : []
  })

export const server = (client: Client, path: string, launch: Launch): ConfigPart => {
  const key = [client.key, SERVER_NAME]
  const entry = { ...client.entry(launch), ...client.settings }
  const lackingIn = (text = "") => lacking(entryIn(client, text), client.settings ?? {})
  const toml = client.format === "toml"
  const wordsIn = (text = ""): ReadonlyArray<string> => processOf(entryIn(client, text))?.launch ?? []
  return {
    what: "server",
    path,
    preview: configText(client, entry),
    find: (text) => {
      if (entryIn(client, text) === undefined) return "absent"
      // Keys that the user or the client added, such as `env` or approvals, make no difference.
      const words = wordsIn(text)
      // Release 0.1.0 gave VS Code's user entry a variable that it may refuse.
      const isOld = isDeepStrictEqual(words, [...launch, "--repo", WORKSPACE_FOLDER])
      if (isOld || isDeepStrictEqual(words, launch)) return isOld || lackingIn(text).length > 0 ? "outdated" : "same"
      const elsewhere = repoOf(words) !== undefined && repoOf(words) !== repoOf(launch)
      return serverFlagsOf(words) && !elsewhere ? "variant" : "foreign"
    },
    put: (draft) => {
      if (serverFlagsOf(wordsIn(draft.text)) === undefined)
        return toml ? draft.setToml(key, entry) : draft.setJson(key, entry)
      // An entry that already starts this server keeps those keys, and its comments.
      for (const [name, value] of Object.entries(entry).filter(([name]) => name === "command" || name === "args")) {
        if (toml) draft.text = Toml.setValue(draft.text ?? "", key, name, value)
        else draft.setJson([...key, name], value)
      }
      for (const [path, value] of lackingIn(draft.text)) {
        if (toml) draft.text = Toml.setValue(draft.text ?? "", key, path.join("."), value, "command")
        else draft.setJson([...key, ...path], value)
      }
    },
    take: (draft) => (toml ? draft.removeToml(key) : draft.removeJson(key)),
  }
}

/** A hook that runs Solera. */
interface Handler {
  readonly command: string
  readonly at: Jsonc.Path
  /** What to remove with it: itself, or the group in which it is alone. */
  readonly whole: Jsonc.Path
}

/** Whether a line may run more than one command, itself or through `sh -c "…"`. PowerShell's leading `&` only calls. */
function isCompound(line: string): boolean {
  if (isGuarded(line)) return false
  const unquoted = line.replace(/^& |\\'|'[^']*'|"[^"]*"|\d?>&\d/g, "")
  return /[;&|`\n]|\$\(/.test(unquoted) || !unquoted.includes(" hook ")
}

/** One piece for each event. Other programs' hooks for the same event stay as they are. */
export const hooks = (
  client: Client,
  setup: JsonHooks,
  path: string,
  { fields, plain }: HookCommand,
): ReadonlyArray<ConfigPart> => {
  const { command } = fields
  const ours = new RegExp(`solera.* hook ${client.id}\\b`, "i")
  const search = (list: unknown, parent: Jsonc.Path): ReadonlyArray<Handler> =>
    (Array.isArray(list) ? list : []).flatMap((element: unknown, index) => {
      const at = [...parent, index]
      if (Predicate.hasProperty(element, "command") && Predicate.isString(element.command))
        return element.command === command || ours.test(element.command)
          ? [{ command: element.command, at, whole: at }]
          : []
      const group = Predicate.hasProperty(element, "hooks") && Array.isArray(element.hooks) ? element.hooks : []
      return search(group, [...at, "hooks"]).map((found) => (group.length === 1 ? { ...found, whole: at } : found))
    })
  return Object.entries(client.hooks?.events ?? {}).map(([event, { matcher }]) => {
    const key = [...setup.key, event]
    const lookUp = (text = "") => search(Jsonc.get(text, key), key)
    const takeFrom = (draft: EditedFile, first: number): void => {
      for (let found = lookUp(draft.text)[first]; found; found = lookUp(draft.text)[first])
        draft.removeJson(found.whole, setup.skeleton)
    }
    return {
      what: "hooks",
      path,
      preview: `${event}: ${command}`,
      find: (text) => {
        const commands = lookUp(text).map((found) => found.command)
        if (commands.length === 0) return "absent"
        if (commands.some(isCompound)) return "foreign"
        return commands[0] === command ? "same" : commands[0] === plain ? "outdated" : "variant"
      },
      put: (draft) => {
        takeFrom(draft, 1)
        // A hook that is there keeps its time-out, its matcher and its comments.
        const [found] = lookUp(draft.text)
        if (found) for (const [name, line] of Object.entries(fields)) draft.setJson([...found.at, name], line)
        else draft.setJson([...key, Number.MAX_SAFE_INTEGER], setup.entry(fields, matcher?.source), setup.skeleton)
      },
      take: (draft) => takeFrom(draft, 0),
    }
  })
}

/** A file that is Solera's alone. Git may have changed its line ends. */
export const wholeFile = (
  what: ConfigPart["what"],
  path: string,
  content: string,
  isOutdated?: (text: string) => boolean,
): ConfigPart => ({
  what,
  path,
  preview: content.trimEnd(),
  find(text) {
    const plain = text.replaceAll("\r\n", "\n")
    return plain === "" ? "absent" : plain === content ? "same" : isOutdated?.(plain) ? "outdated" : "foreign"
  },
  put: (draft) => {
    draft.text = content
  },
  take: (draft) => {
    draft.text = undefined
  },
})
