import { createInterface } from "node:readline/promises"
import { clients as known } from "@solera/clients/internal"
import type { InstallReport } from "@solera/clients/internal/setup"
import { SoleraError } from "@solera/core"
import { mainOf, oneLine, Worktrees } from "@solera/core/internal"
import { keepFurther, locate } from "@solera/indexer/internal"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, many, maybe, toggle } from "../../Flags.ts"
import { show, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { offerModel } from "../model/Choosing.ts"
import { describe, loadSetup, setupFlags } from "./Setup.ts"
import { machineAt, program } from "./ThisMachine.ts"

const flags = {
  connect: toggle("connect", "Find the clients in use, and offer to set each one up"),
  yes: toggle("yes", "With --connect, set them all up without asking"),
  with: many("with", "Keep this further repository in your own settings, for every command, hook and client"),
  without: many("without", "Take a further repository out of your settings again"),
  ...setupFlags,
  hooks: maybe(
    Flag.Boolean("hooks"),
    "With --connect, install the clients' hooks, as is done unless --no-hooks is given",
  ),
  ...common,
}
type Flags = Command.Command.Config.Infer<typeof flags>

/** An input that ends, or Ctrl+C, counts as no. */
const confirm = (question: string, usual = true): Effect.Effect<boolean> =>
  Effect.promise(async () => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr })
    const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("n")))
    const answer = await Promise.race([
      terminal.question(`${question} ${usual ? "[Y/n]" : "[y/N]"} `).catch(() => "n"),
      closed,
    ])
    terminal.close()
    return answer.trim() === "" ? usual : /^y(es)?$/i.test(answer.trim())
  })

/** One client that cannot be set up does not stop the others. */
const connect = Effect.fnUntraced(function* (root: string, given: Flags) {
  const [setup, machine] = [yield* loadSetup, machineAt(root)]
  const detected = setup.detect(machine)
  const asks = process.stdin.isTTY && !given.json
  const agrees = (question: string) =>
    given.yes || given.dryRun ? Effect.succeed(true) : asks ? confirm(question) : Effect.succeed(false)
  const connected: Array<InstallReport> = []
  const failed: Array<{ client: string; code: string; message: string; hint: string }> = []
  for (const client of detected) {
    const hooks = client.hooks !== undefined && given.hooks !== false
    if (!(yield* agrees(`Set up ${client.title}${hooks ? ", with hooks" : ""}?`))) continue
    const options = { ...given, hooks, client, machine, program: program() }
    yield* Effect.match(setup.install(options), {
      onSuccess: (report) => connected.push(report),
      onFailure: ({ code, message, hint }) => failed.push({ client: client.id, code, message, hint }),
    })
  }
  return { detected: detected.map(({ id }) => id), connected, failed }
})

const BY_NAME = "`solera mcp --install --hooks --client NAME`"

const nextStep = (clients: Effect.Success<ReturnType<typeof connect>> | undefined, dryRun: boolean): string => {
  if (clients === undefined) return "Next: `solera init --connect` sets up your agent clients."
  if (clients.detected.length === 0)
    return `Found no client in use. Set one up with ${BY_NAME}.\nThe names are ${known.map(({ id }) => id).join(", ")}.`
  if (clients.connected.length + clients.failed.length > 0)
    return dryRun ? "Nothing was written." : "Next: `solera doctor` tries each entry."
  return `Found ${clients.detected.join(", ")}. Add --yes to set them all up, or set one up with ${BY_NAME}.`
}

const run = Effect.fnUntraced(function* (given: Flags) {
  const { dryRun } = given
  if (!given.connect && (given.yes || given.hooks !== undefined || given.skill || given.scope || given.force)) {
    const message = "--yes, --hooks, --skill, --scope and --force are about clients."
    return yield* new SoleraError({ code: "usage", message, hint: "Add --connect." })
  }
  const place = yield* locate(given.repo ?? ".")
  const { root, indexFolder, stateFolder } = place
  const change = { add: given.with, remove: given.without, dryRun }
  const kept = change.add.length + change.remove.length > 0 ? yield* keepFurther(place, change) : undefined
  const indexed = dryRun
    ? undefined
    : yield* inRepository(
        root,
        Worktrees.use(({ home }) => home.workspace),
      )
  yield* Effect.forEach(indexed?.warnings ?? [], warn)
  const counts = indexed && { files: mainOf(indexed).files.size, skipped: mainOf(indexed).skipped.length }
  const clients = given.connect ? yield* connect(root, given) : undefined
  const model =
    dryRun || given.json || given.yes ? undefined : yield* offerModel((question) => confirm(question, false))
  if (clients?.failed.length) process.exitCode = 3
  const result = { root, indexFolder, stateFolder, ...counts, with: kept?.folders, dryRun, ...clients }
  yield* show(given.json, result, () =>
    [
      oneLine(
        counts
          ? `Indexed ${counts.files} files into ${indexFolder}; ${counts.skipped} left out.`
          : `Would index ${root} into ${indexFolder}.`,
      ),
      ...(kept ? [oneLine(`Further repositories, in ${kept.file}: ${kept.folders.join(", ") || "none"}.`)] : []),
      ...(clients?.connected.map(describe) ?? []),
      ...(clients?.failed.map(
        ({ client, message, hint }) => `${client} was not set up\n  ${oneLine(message)}\n  ${hint}`,
      ) ?? []),
      ...(model ? [model] : []),
      nextStep(clients, dryRun),
    ].join("\n"),
  )
})

export const init = Command.make("init", flags, run).pipe(
  Command.withDescription("Build the index, and with --connect set up the clients in use"),
)
