import { existsSync } from "node:fs"
import { join, resolve } from "node:path"
import { SoleraError } from "@solera/core"
import * as Option from "effect/Option"
import type { Client, ConfigFile, Launch, Scope } from "../Client.ts"
import { clients } from "../clients/index.ts"
import { skill } from "../Instructions.ts"
import type { Machine } from "../Machine.ts"
import * as ConfigPart from "./ConfigPart.ts"
import { EditedFile } from "./EditedFile.ts"
import { hookCommand } from "./HookCommand.ts"
import { hasPlugin } from "./Plugin.ts"
import { isInside, realPath } from "./TextFile.ts"

/** What to set up, and where. */
export interface Setup {
  readonly machine: Machine
  readonly client: Client
  /** The Node and the entry that run this Solera, by absolute paths. */
  readonly program: Launch
  /** The client's default unless given. */
  readonly scope?: Scope | undefined
  readonly configPath?: string | undefined
  /** An agent folder to serve, by its absolute path: alone, or beside the repository. */
  readonly folder?: { readonly path: string; readonly alone: boolean } | undefined
  /** Added to `mcp --stdio`. */
  readonly serverFlags?: ReadonlyArray<string> | undefined
}

/** The clients that show signs of use in the repository or the home folder. */
export const detect = (machine: Machine): ReadonlyArray<Client> =>
  clients.filter((client) => client.signs(machine).some((path) => existsSync(path)))

/** The file that gets the server's entry. A client with no file of its own gets one with an empty path. */
export const configOf = ({ machine, client, scope, configPath }: Setup): ConfigFile => {
  const known = client.configs(machine)
  if (configPath === undefined && known.length > 0) {
    const config = known.find((file) => file.scope === (scope ?? file.scope))
    if (config) return config
    const message = `${client.title} has no ${scope} config.`
    throw new SoleraError({ code: "usage", message, hint: "Leave out --scope." })
  }
  const path = configPath === undefined ? "" : resolve(configPath)
  const inRoot = path !== "" && isInside(realPath(machine.root), realPath(path))
  const chosen = scope ?? (inRoot ? "project" : "user")
  const like = known.find((file) => file.path === path) ?? known.find((file) => file.scope === chosen)
  return { path, scope: chosen, repo: like ? like.repo : chosen === "user" ? machine.root : undefined }
}

/** A committed file must work on every machine, so it leaves the program to PATH. */
const programFor = ({ program }: Setup, scope: Scope): Launch => (scope === "project" ? ["solera"] : program)

/** A server that is given a folder serves no repository but the one that it is told of. */
const placesOf = ({ folder, machine }: Setup, repo: string | undefined): ReadonlyArray<string> => {
  if (folder === undefined) return repo === undefined ? [] : ["--repo", repo]
  return ["--folder", folder.path, ...(folder.alone ? [] : ["--repo", machine.root])]
}

export const serverOf = (setup: Setup, { path, scope, repo }: ConfigFile): ConfigPart.ConfigPart =>
  ConfigPart.server(setup.client, path, [
    ...programFor(setup, scope),
    "mcp",
    "--stdio",
    ...placesOf(setup, repo),
    ...(setup.serverFlags ?? []),
  ])

export const hooksOf = (setup: Setup, scope: Scope): ReadonlyArray<ConfigPart.ConfigPart> => {
  const { client, machine } = setup
  const path = client.hooks?.file(machine, scope)
  if (client.hooks === undefined || path === undefined) return []
  const launch: Launch = [...programFor(setup, scope), "hook", client.id]
  const how = client.hooks.setup
  if ("script" in how) return [ConfigPart.wholeFile("hooks", path, how.script(launch), how.isOutdated)]
  return ConfigPart.hooks(client, how, path, hookCommand(how, launch, machine.platform))
}

export const skillOf = ({ client, machine }: Setup, scope: Scope): ReadonlyArray<ConfigPart.ConfigPart> => {
  if (client.skills === undefined) return []
  const path = join(scope === "user" ? machine.home : machine.root, client.skills, ConfigPart.SERVER_NAME, "SKILL.md")
  return [ConfigPart.wholeFile("skill", path, skill)]
}

/** The titles of the clients that have Solera's hooks, and its skill, in place for this repository or this user. */
export const installed = (machine: Machine): Record<"hooks" | "skill", ReadonlyArray<string>> => {
  const isThere = Option.liftThrowable(
    (part: ConfigPart.ConfigPart) => part.find(new EditedFile(machine, part.path).text ?? "") !== "absent",
  )
  const having = (piecesOf: typeof hooksOf): ReadonlyArray<string> =>
    detect(machine)
      .filter(
        (client) =>
          hasPlugin(machine, client) ||
          (["project", "user"] as const)
            .flatMap((scope) => piecesOf({ machine, client, program: ["solera"] }, scope))
            .some((part) => Option.getOrElse(isThere(part), () => false)),
      )
      .map((client) => client.title)
  return { hooks: having(hooksOf), skill: having(skillOf) }
}
