import { resolve } from "node:path"
import { parseArgs } from "node:util"
import { skill, skillDescription } from "@solera/clients/internal"
import { installed, installedServers } from "@solera/clients/internal/setup"
import type { SoleraError } from "@solera/core"
import { Tokenizer } from "@solera/core/internal"
import { AgentFolder } from "@solera/folder"
import { ContextLedger } from "@solera/server/internal"
import * as Effect from "effect/Effect"
import { show, table } from "../../Output.ts"
import { offer, servicesOf } from "../clients/Offer.ts"
import { machineAt } from "../clients/ThisMachine.ts"
import { type Served, servedTarget, type Target } from "./Target.ts"

const ENTRY_FLAGS = {
  tools: { type: "string", multiple: true },
  compat: { type: "string" },
  folder: { type: "string" },
} as const

interface Server extends Target {
  /** The client whose entry starts it so. */
  readonly installedIn?: string
}

/** The servers that clients start for this target. With --tools, the one that is asked about. */
const serversOf = (target: Target): ReadonlyArray<Server> => {
  const root = target.repo ?? target.root
  const entries = target.toolkits?.length ? [] : installedServers(machineAt(root))
  const servers = entries.flatMap(({ client, flags }): ReadonlyArray<Server> => {
    const { tools = [], compat, folder } = parseArgs({ args: [...flags], options: ENTRY_FLAGS, strict: false }).values
    if ((typeof folder === "string" ? resolve(root, folder) : undefined) !== target.folder) return []
    const toolkits = tools.flatMap((names) => String(names).split(","))
    return [{ ...target, toolkits, compat: compat === "grape" ? compat : undefined, installedIn: client }]
  })
  return servers.length > 0 ? servers : [target]
}

/** The ledger of the very tools and instructions that a client gets. Where clients differ, it is the costliest. */
export const ledgerOf = Effect.fnUntraced(function* (
  target: Target,
): Effect.fn.Return<ContextLedger.ContextLedger, SoleraError, Tokenizer> {
  const { folder, repo, root } = target
  const clients = installed(machineAt(repo ?? root))
  const count = yield* (yield* Tokenizer).load
  const common = {
    folderInstructions: folder === undefined ? undefined : (yield* AgentFolder.read(folder)).instructions,
    hooks: clients.hooks,
    skill: { clients: clients.skill, description: skillDescription, body: skill },
  }
  const ledgers = yield* Effect.forEach(
    serversOf(target),
    Effect.fnUntraced(function* (server) {
      const { host, identity } = offer(server)
      const { instructions = "" } = yield* identity
      const facts = { ...common, host, instructions, installedIn: server.installedIn }
      return yield* Effect.ensuring(ContextLedger.make(facts, count), Effect.promise(host.close))
    }),
  )
  return ledgers.reduce((most, ledger) => (ledger.loadedTokens > most.loadedTokens ? ledger : most))
})

const asText = ({ sources, loadedTokens }: ContextLedger.ContextLedger): string => {
  const chat = sources.some(({ inChat }) => inChat !== undefined)
  const rows = sources.map(({ name, partOf, state, inChat, tokens, note }) => [
    partOf === undefined ? name : `  ${name}`,
    state,
    ...(inChat === undefined ? [] : [inChat]),
    tokens ?? { uncontrolled: "unknown", skipped: "", loaded: "varies", "on demand": "varies" }[state],
    note,
  ])
  const head = ["source", "state", ...(chat ? ["in chat"] : []), "tokens", ""]
  return `${table(head, rows, "")}\n\nSolera adds ${loadedTokens} tokens to every model call.`
}

interface Input extends Served {
  readonly json: boolean
}

export const run = Effect.fnUntraced(function* ({ json, ...served }: Input) {
  const target = yield* servedTarget(served)
  yield* show(json, yield* Effect.provide(ledgerOf(target), servicesOf(target)), asText)
})
