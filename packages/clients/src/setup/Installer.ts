import { sep } from "node:path"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Client, ConfigFile, Scope } from "../Client.ts"
import { clients } from "../clients/index.ts"
import type { Machine } from "../Machine.ts"
import { isRuleFile } from "../rules/RuleFiles.ts"
import { type ConfigPart, entryIn } from "./ConfigPart.ts"
import { EditedFile } from "./EditedFile.ts"
import { configOf, hooksOf, type Setup, serverOf, skillOf } from "./Plan.ts"
import { hasPlugin } from "./Plugin.ts"
import { which } from "./Shell.ts"
import * as TextFile from "./TextFile.ts"

export interface InstallOptions extends Setup {
  readonly hooks?: boolean | undefined
  readonly skill?: boolean | undefined
  readonly force?: boolean | undefined
  readonly dryRun?: boolean | undefined
}

export interface FileEdit {
  readonly path: string
  readonly action: "created" | "updated" | "removed" | "unchanged"
  readonly parts: ReadonlyArray<ConfigPart["what"]>
  /** What Solera put in, and never the rest of the file, which may hold keys. */
  readonly added: string
}

export interface InstallReport {
  readonly client: string
  readonly title: string
  readonly scope: Scope
  readonly dryRun: boolean
  readonly files: ReadonlyArray<FileEdit>
  readonly notes: ReadonlyArray<string>
}

const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Names the file in whatever goes wrong with it. */
const onFile = <A>(path: string, code: "setup" | "storage", work: () => A): A => {
  try {
    return work()
  } catch (error) {
    if (error instanceof SoleraError) throw error
    const hint = "Mend the file and run this again, or add by hand what `solera mcp --print-config` prints."
    throw new SoleraError({ code, message: `${path} was left alone: ${reasonOf(error)}.`, hint })
  }
}

const attempt = <A>(work: () => A): Effect.Effect<A, SoleraError> =>
  Effect.try({
    try: work,
    catch: (error) =>
      error instanceof SoleraError
        ? error
        : new SoleraError({ code: "failure", message: reasonOf(error), hint: "Check the path and its permissions." }),
  })

const checkTarget = ({ machine, configPath }: InstallOptions, scope: Scope, path: string): void => {
  const target = TextFile.realPath(path)
  if ([path, target].some((name) => isRuleFile(name.replaceAll(sep, "/")))) {
    const hint = "Name the client's MCP config. `solera mcp --print-agents-snippet` prints text for a rule file."
    throw new SoleraError({ code: "unsafe", message: `${path} is a rule file, and Solera never edits those.`, hint })
  }
  // A clone can hold a link to any file of the user's.
  if (scope === "project" && configPath === undefined && !TextFile.isInside(TextFile.realPath(machine.root), target)) {
    const hint = "Name the real file with --config-path, or use --scope user."
    throw new SoleraError({ code: "unsafe", message: `${path} is a link that leaves the repository.`, hint })
  }
  TextFile.checkWritable(target)
}

const actionOf = ({ original, text }: EditedFile): FileEdit["action"] => {
  if (text === original) return "unchanged"
  return original === undefined ? "created" : text === undefined ? "removed" : "updated"
}

/** Edits every file in memory first, so that one file that cannot be edited leaves all of them as they were. */
const apply = (
  options: InstallOptions,
  scope: Scope,
  parts: ReadonlyArray<ConfigPart>,
  direction: "in" | "out",
  edit: (part: ConfigPart, draft: EditedFile) => void,
): ReadonlyArray<FileEdit> => {
  const edited = [...Map.groupBy(parts, (part) => part.path)].map(([path, ofFile]) =>
    onFile(path, "setup", () => {
      const draft = new EditedFile(options.machine, path)
      if (direction === "in" && options.configPath !== undefined) checkTarget(options, scope, path)
      const changed = ofFile.filter((part) => {
        const before = draft.text
        edit(part, draft)
        return draft.text !== before
      })
      if (changed.length > 0) checkTarget(options, scope, path)
      return { draft, shown: changed.length > 0 ? changed : ofFile, added: direction === "in" ? changed : [] }
    }),
  )
  return edited.map(({ draft, shown, added }) => {
    const action = actionOf(draft)
    if (action !== "unchanged" && !options.dryRun) onFile(draft.path, "storage", () => draft.save(direction === "out"))
    const parts = [...new Set(shown.map((part) => part.what))]
    return { path: draft.path, action, parts, added: added.map((part) => part.preview).join("\n") }
  })
}

const report = (
  { client, dryRun = false }: InstallOptions,
  scope: Scope,
  files: InstallReport["files"],
  notes: InstallReport["notes"],
): InstallReport => ({
  client: client.id,
  title: client.title,
  scope,
  dryRun,
  files,
  notes,
})

/** The client's config files that have an entry of Solera's name. */
export const configsWithEntry = (machine: Machine, client: Client): ReadonlyArray<ConfigFile> =>
  client
    .configs(machine)
    .filter(
      ({ path }) =>
        Option.getOrUndefined(
          Option.liftThrowable(() => entryIn(client, new EditedFile(machine, path).text ?? ""))(),
        ) !== undefined,
    )

/** The entry in the client's own format, for a user to add by hand. */
export const printConfig = (setup: Setup): Effect.Effect<string, SoleraError> =>
  attempt(() => serverOf(setup, configOf(setup)).preview)

export const install = (options: InstallOptions): Effect.Effect<InstallReport, SoleraError> =>
  attempt(() => {
    const { client, machine } = options
    const config = configOf(options)
    const { scope } = config
    if (config.path === "") return report(options, scope, [], ["Nothing was written. Name a file with --config-path."])
    const hooks = options.hooks ? hooksOf(options, scope) : []
    const skill = options.skill ? skillOf(options, scope) : []
    const files = apply(options, scope, [serverOf(options, config), ...hooks, ...skill], "in", (part, draft) => {
      const found = part.find(draft.text ?? "")
      if (found === "same") return
      if (found === "absent" || found === "outdated" || options.force) return part.put(draft)
      const message = `${part.path} already has a different Solera ${part.what === "skill" ? "skill" : `${part.what} entry`}.`
      throw new SoleraError({
        code: "unsafe",
        message,
        hint: "Pass --force to replace it; add --dry-run to see the new one.",
      })
    })
    const notes = [
      options.hooks &&
        hooks.length === 0 &&
        `No hooks: ${client.title} has none that Solera can use at ${scope} scope.`,
      options.skill && skill.length === 0 && `No skill: ${client.title} reads none from disk.`,
      scope === "project" &&
        which(machine, "solera") === undefined &&
        "The entry runs `solera`, which is not on PATH. Install it globally, or use --scope user, which names this copy.",
      hasPlugin(machine, client) && `${client.title} has Solera's plugin too. Keep one of the two, or both will run.`,
      client.afterwards,
      hooks.length > 0 && client.hooks?.afterwards,
    ]
    return report(
      options,
      scope,
      files,
      notes.filter((note) => typeof note === "string"),
    )
  })

/** Takes out the server, the hooks and the skill. */
export const uninstall = (options: InstallOptions): Effect.Effect<InstallReport, SoleraError> =>
  attempt(() => {
    const { client, machine } = options
    const chosen = configOf(options)
    const { scope } = chosen
    if (chosen.path === "") return report(options, scope, [], ["Nothing was changed. Name a file with --config-path."])
    const notes: Array<string> = []
    const configs = options.configPath ? [chosen] : client.configs(machine).filter((file) => file.scope === scope)
    const skillIsShared = clients.some(
      (other) =>
        other !== client &&
        other.skills === client.skills &&
        configsWithEntry(machine, other).some((file) => file.scope === scope),
    )
    const parts = [
      ...configs.map((config) => serverOf(options, config)),
      ...hooksOf(options, scope),
      ...(skillIsShared ? [] : skillOf(options, scope)),
    ]
    const files = apply(options, scope, parts, "out", (part, draft) => {
      // A broken hook file with nothing of ours in it need not stand in the way.
      if (part.what === "hooks" && !/solera| hook /i.test(draft.text ?? "")) return
      const found = part.find(draft.text ?? "")
      if (found === "absent") return
      if (found !== "foreign" || options.force) return part.take(draft)
      const message = `The ${part.what === "hooks" ? "hook" : part.what} in ${part.path} is not what Solera writes for this repository.`
      if (part.what === "server") throw new SoleraError({ code: "unsafe", message, hint: "Pass --force to remove it." })
      notes.push(`${message} It was kept; --force removes it.`)
    }).filter((file) => file.action !== "unchanged")
    if (files.length + notes.length === 0) notes.push(`Found nothing of Solera's at ${scope} scope.`)
    if (hasPlugin(machine, client)) notes.push(`Solera's plugin is still on; remove it in ${client.title}.`)
    for (const other of configsWithEntry(machine, client).filter((file) => file.scope !== scope)) {
      notes.push(`${other.path} has an entry too; --scope ${other.scope} removes it.`)
    }
    return report(options, scope, files, [...new Set(notes)])
  })
