import { type Client, clients, type Scope, snippet } from "@solera/clients/internal"
import { SoleraError } from "@solera/core"
import { AgentFolder } from "@solera/folder"
import { locate } from "@solera/indexer/internal"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, maybe, toggle, withFlag } from "../../Flags.ts"
import { print, show, warn } from "../../Output.ts"
import { toolkitsFlag } from "./Offer.ts"
import { serve } from "./Serving.ts"
import { describe, loadSetup, setupFlags } from "./Setup.ts"
import { machineAt, program } from "./ThisMachine.ts"

const IDS = clients.map(({ id }) => id)

const flags = {
  stdio: toggle("stdio", "Serve MCP on standard input and output"),
  install: toggle("install", "Add Solera to a client's config"),
  uninstall: toggle("uninstall", "Take Solera's entry, hooks and skill out again"),
  printConfig: toggle("print-config", "Print the entry, to add by hand"),
  printAgentsSnippet: toggle("print-agents-snippet", "Print a few lines for AGENTS.md or the like"),
  client: maybe(Flag.Literals("client", IDS), "The client; `claude` is Claude Desktop"),
  configPath: maybe(Flag.String("config-path"), "The config file, in place of the client's usual one"),
  ...setupFlags,
  tools: toolkitsFlag,
  compat: maybe(Flag.Literals("compat", ["grape"]), "Serve Grape's tool names"),
  folder: maybe(Flag.String("folder"), "Serve this agent folder; with --repo, that repository too"),
  with: withFlag,
  ...common,
}
type Flags = Command.Command.Config.Infer<typeof flags>

const SERVER = ["tools", "compat", "folder", "repo"] as const
const TARGET = [...SERVER, "client", "configPath", "scope", "json"] as const
const EDITING = [...TARGET, "install", "hooks", "skill", "force", "dryRun"] as const

/** The flags that each mode takes. `--uninstall` comes first, since it may be added to a whole `--install` line. */
const MODES: ReadonlyArray<readonly [keyof Flags, ReadonlyArray<keyof Flags>]> = [
  ["uninstall", EDITING],
  ["install", EDITING],
  ["stdio", [...SERVER, "with"]],
  ["printConfig", TARGET],
  ["printAgentsSnippet", ["repo", "json"]],
]

const spelled = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

const checkFlags = (given: Flags): Effect.Effect<void, SoleraError> => {
  const [mode, taken] = MODES.find(([key]) => given[key]) ?? []
  if (mode === undefined)
    return usage("No mode is named.", `Give one of ${MODES.map(([key]) => spelled(key)).join(", ")}.`)
  const stray = Object.entries(given).find(
    ([key, value]) =>
      (Array.isArray(value) ? value.length > 0 : value) && ![mode, ...(taken ?? [])].some((one) => one === key),
  )
  // A client's entry may be committed, and its hooks would not have the flag.
  if (stray?.[0] === "with")
    return usage(`--with does not go with ${spelled(mode)}.`, "`solera init --with DIR` keeps it for every client.")
  if (stray) return usage(`${spelled(stray[0])} does not go with ${spelled(mode)}.`, "Leave one of them out.")
  return given.folder !== undefined &&
    given.repo === undefined &&
    (given.tools.length + given.with.length > 0 || given.compat)
    ? usage(
        "--tools, --compat and --with are about a repository's tools, and --folder alone serves none.",
        "Add --repo DIR.",
      )
    : Effect.void
}

/** The client's default unless one is given. A client with no file of its own has only a user's entry. */
const scopeOf = (client: Client, { scope }: Flags): Scope =>
  scope ?? client.configs(machineAt(process.cwd()))[0]?.scope ?? "user"

/** A user's own entry can be taken out from any folder, and set up from any unless it must name a repository. */
const rootFor = (client: Client, given: Flags): Effect.Effect<string, SoleraError> => {
  const { repo, folder, uninstall } = given
  const [here, scope] = [process.cwd(), scopeOf(client, given)]
  const config = client.configs(machineAt(here)).find((file) => file.scope === scope)
  const untied = folder !== undefined || uninstall || (config !== undefined && config.repo !== here)
  const anywhere = repo === undefined && scope === "user" && untied
  return Effect.catchIf(
    Effect.map(locate(repo ?? here), ({ root }) => root),
    () => anywhere,
    () => Effect.succeed(here),
  )
}

const configure = Effect.fnUntraced(function* (given: Flags) {
  const client = clients.find(({ id }) => id === (given.client ?? (given.printConfig ? "generic" : undefined)))
  if (client === undefined) return yield* usage("No client is named.", `Give --client ${IDS.join("|")}.`)
  // A file that is named may lie in the repository.
  if (given.folder !== undefined && (given.configPath ? given.scope : scopeOf(client, given)) !== "user") {
    return yield* usage("An entry with --folder names a path of this machine.", "Add --scope user.")
  }
  const hasDefaultTools = given.compat ? given.tools.includes("context") : !given.folder || given.repo !== undefined
  if (given.skill && !given.uninstall && !hasDefaultTools)
    return yield* usage("The skill teaches get_context, which this server would not have.", "Leave out --skill.")
  // The entry of a folder that is gone can still be taken out.
  const folder = given.folder === undefined || given.uninstall ? undefined : yield* AgentFolder.locate(given.folder)
  const options = {
    ...given,
    folder: folder === undefined ? undefined : { path: folder, alone: given.repo === undefined },
    client,
    machine: machineAt(yield* rootFor(client, given)),
    program: program(),
    serverFlags: [
      ...(given.tools.length > 0 ? ["--tools", given.tools.join(",")] : []),
      ...(given.compat ? ["--compat", given.compat] : []),
    ],
  }
  const setup = yield* loadSetup
  if (given.printConfig) {
    const config = yield* setup.printConfig(options)
    return yield* given.json && client.format === "toml" ? show(true, { config }, () => config) : print(config)
  }
  const report = yield* (given.uninstall ? setup.uninstall : setup.install)(options)
  if (given.json || given.uninstall || report.files.length > 0) return yield* show(given.json, report, describe)
  yield* print(yield* setup.printConfig(options))
  yield* Effect.forEach(report.notes, warn)
})

export const mcp = Command.make("mcp", flags, (given) =>
  Effect.gen(function* () {
    yield* checkFlags(given)
    if (given.stdio) return yield* serve({ ...given, toolkits: given.tools })
    if (given.printAgentsSnippet) return yield* show(given.json, { snippet }, () => snippet)
    yield* configure(given)
  }),
).pipe(Command.withDescription("Serve MCP, or set a client up to use it"))
