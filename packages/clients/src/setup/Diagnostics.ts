import { existsSync } from "node:fs"
import { isAbsolute } from "node:path"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { type Client, type ConfigFile, type Launch, WORKSPACE_FOLDER } from "../Client.ts"
import { clients } from "../clients/index.ts"
import type { Machine } from "../Machine.ts"
import { reference } from "../Variables.ts"
import { entryIn, lacking, processOf, serverFlagsOf } from "./ConfigPart.ts"
import { EditedFile } from "./EditedFile.ts"
import { handshake } from "./Handshake.ts"
import { configsWithEntry } from "./Installer.ts"
import { hooksOf } from "./Plan.ts"
import { hasPlugin } from "./Plugin.ts"
import { commandLine, which } from "./Shell.ts"

export interface Diagnostic {
  readonly name: string
  readonly status: "pass" | "warn" | "fail"
  readonly message: string
  /** How to mend it. */
  readonly hint?: string
}

type Finding = Omit<Diagnostic, "name">

const NOT_ON_PATH = "Install Solera globally, or install the entry with --scope user, which names this copy."

/** A project's files come with the clone, so from them only Solera's own server is ever started. */
const isOwnServer = (launch: Launch, program: Launch): boolean =>
  [["solera"], program].some((start) => [...start, "mcp", "--stdio"].every((word, at) => launch[at] === word))

const fieldOf = (entry: unknown, name: string): unknown =>
  Predicate.hasProperty(entry, name) ? entry[name] : undefined

const tryEntry = Effect.fnUntraced(function* (
  machine: Machine,
  program: Launch,
  config: Pick<ConfigFile, "scope">,
  entry: unknown,
  reinstall: string,
): Effect.fn.Return<Finding> {
  if (fieldOf(entry, "enabled") === false || fieldOf(entry, "disabled") === true)
    return { status: "warn", message: "is switched off", hint: "Switch it on in the client, or in that file." }
  const started = processOf(entry)
  if (started === undefined && ["url", "httpUrl", "serverUrl"].some((name) => fieldOf(entry, name))) {
    const hint = "It needs `solera up`. `solera status DIR` shows whether that runs, and its clients."
    return { status: "warn", message: "names a URL, which was not tried", hint }
  }
  if (started === undefined)
    return { status: "warn", message: "names no command, so it was not tried", hint: reinstall }
  const [command, ...words] = started.launch
  const args = words.map((word) => word.replaceAll(WORKSPACE_FOLDER, () => machine.root))
  const found = which(machine, command)
  if (found === undefined) {
    return {
      status: "fail",
      message: `runs ${command}, which was not found`,
      hint: command === "solera" ? NOT_ON_PATH : reinstall,
    }
  }
  const gone = args.find((word) => isAbsolute(word) && !existsSync(word))
  if (gone !== undefined) return { status: "fail", message: `names ${gone}, which is gone`, hint: reinstall }
  if (config.scope === "project" && !isOwnServer(started.launch, program)) {
    return {
      status: "warn",
      message: `runs ${command} in a way that Solera did not write, so it was not started`,
      hint: reinstall,
    }
  }
  const set = Object.entries(started.env).filter(
    ([name, value]) => config.scope === "user" && value !== reference(name),
  )
  const env = { ...machine.env, ...Object.fromEntries(set) }
  return yield* Effect.match(handshake([found, ...args], machine.root, env), {
    onSuccess: (tools): Finding => ({ status: "pass", message: `starts and lists ${tools} tools` }),
    onFailure: (reason): Finding => ({ status: "fail", message: `does not start: ${reason}`, hint: reinstall }),
  })
})

/** The command that writes this entry anew, with the toolkits and the folder that it has now. */
const installLine = (machine: Machine, client: Client, { scope }: ConfigFile, entry: unknown): string => {
  const had = serverFlagsOf(processOf(entry)?.launch ?? []) ?? []
  const kept = ["--tools", "--compat", "--folder", ...(had.includes("--folder") ? ["--repo"] : [])].flatMap((flag) =>
    had.includes(flag) ? had.slice(had.indexOf(flag), had.indexOf(flag) + 2) : [],
  )
  const launch: Launch = ["solera", "mcp", "--install", "--client", client.id, "--scope", scope, ...kept]
  return commandLine(launch, machine.platform === "win32" ? "powershell" : "posix")
}

const checkConfig = Effect.fnUntraced(function* (
  machine: Machine,
  program: Launch,
  client: Client,
  config: ConfigFile,
): Effect.fn.Return<ReadonlyArray<Diagnostic>> {
  const name = `${client.id} (${config.scope})`
  const textOf = (path: string): string => new EditedFile(machine, path).text ?? ""
  const read = yield* Effect.result(
    Effect.try({
      try: () => {
        const entry = entryIn(client, textOf(config.path))
        // Without an entry, a hook file is not ours to judge unless it names Solera.
        const hooks = hooksOf({ machine, client, program }, config.scope).filter(
          ({ path }) => entry !== undefined || /solera/i.test(textOf(path)),
        )
        return { entry, hooks: new Set(hooks.map((part) => part.find(textOf(part.path)))) }
      },
      catch: (error) => (error instanceof Error ? error.message : String(error)),
    }),
  )
  if (read._tag === "Failure") {
    const message = `${config.path}, or the hook file that goes with it, cannot be read: ${read.failure}`
    return [{ name, status: "warn", message, hint: `Mend the file; ${client.title} may not read it either.` }]
  }
  const { entry, hooks } = read.success
  const install = installLine(machine, client, config, entry)
  const finding =
    entry === undefined ? undefined : yield* tryEntry(machine, program, config, entry, `Run \`${install} --force\`.`)
  const lacked = new Set(lacking(entry, client.settings ?? {}).map(([[key]]) => key))
  const outdated: Finding = {
    status: "warn",
    message: `starts, but lacks ${[...lacked].join(" and ")}`,
    hint: `Run \`${install} --force\`.`,
  }
  const worst = finding?.status === "pass" && lacked.size > 0 ? outdated : finding
  const server = worst ? [{ name, ...worst, message: `${config.path} ${worst.message}` }] : []
  if ([...hooks].every((found) => found === "absent")) return server
  const loss = hooks.has("foreign") ? " That drops what you chained to a hook, so give it a hook of its own first." : ""
  const hint = `Run \`${install} --hooks --force\`.${loss}`
  const hookFinding: Finding =
    hooks.size > 1 || !hooks.has("same")
      ? { status: "warn", message: "some are missing, or are not what this copy of Solera writes", hint }
      : config.scope === "project" && which(machine, "solera") === undefined
        ? { status: "fail", message: "they run solera, which was not found", hint: NOT_ON_PATH }
        : { status: "pass", message: "set for every event" }
  return [...server, { name: `${name} hooks`, ...hookFinding }]
})

/** The plugin starts the server as a project's entry does. */
const checkPlugin = Effect.fnUntraced(function* (
  machine: Machine,
  program: Launch,
  client: Client,
  hasEntry: boolean,
): Effect.fn.Return<Diagnostic> {
  const name = `${client.id} (plugin)`
  if (hasEntry) {
    const hint = `Remove the plugin, or run \`solera mcp --uninstall --client ${client.id}\`.`
    return { name, status: "warn", message: "runs beside what the installer wrote", hint }
  }
  const entry = client.entry(["solera", "mcp", "--stdio"])
  return { name, ...(yield* tryEntry(machine, program, { scope: "project" }, entry, "Install Solera again.")) }
})

const checkClient = Effect.fnUntraced(function* (machine: Machine, program: Launch, client: Client) {
  const checks = (yield* Effect.forEach(client.configs(machine), (one) =>
    checkConfig(machine, program, client, one),
  )).flat()
  if (!hasPlugin(machine, client)) return checks
  const hasEntry = configsWithEntry(machine, client).length > 0 || checks.some(({ name }) => name.endsWith(" hooks"))
  return [...checks, yield* checkPlugin(machine, program, client, hasEntry)]
})

/** Tries each entry of Solera's that a client would use in this repository. */
export const checkClients = Effect.fnUntraced(function* (
  machine: Machine,
  program: Launch,
): Effect.fn.Return<ReadonlyArray<Diagnostic>> {
  const checks = yield* Effect.forEach(clients, (client) => checkClient(machine, program, client), { concurrency: 2 })
  const none: Diagnostic = {
    name: "clients",
    status: "warn",
    message: "none is set up",
    hint: "Run `solera init --connect`.",
  }
  return checks.flat().length > 0 ? checks.flat() : [none]
})
