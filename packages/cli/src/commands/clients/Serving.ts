import { homedir } from "node:os"
import { resolve } from "node:path"
import { WORKSPACE_FOLDER } from "@solera/clients/internal"
import type { SoleraError } from "@solera/core"
import { Worktrees } from "@solera/core/internal"
import { AgentFolder } from "@solera/folder"
import type { Host } from "@solera/mcp"
import type { Services } from "@solera/node/internal"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { serveCommands } from "../../socket/Server.ts"
import { offer, type Places, servicesOf } from "./Offer.ts"

/** The handshake and the list of tools go first. */
const WARM_UP_AFTER = "1 second"

/** Indexes while the user is still typing. A user's own entry starts in any folder, so only a repository is. */
const warmUp = Effect.gen(function* () {
  const { home } = yield* Worktrees
  const { branch, commit } = yield* home.status
  if (branch !== null || commit !== null) yield* home.workspace
})

/** With an agent folder, the services mask that folder's secrets too, and a command's would not. */
export const alsoServeCommands = (
  { repo, folder, with: further = [] }: Places,
  services: Effect.Effect<Context.Context<Services>, SoleraError>,
) => (folder === undefined ? serveCommands(repo ?? ".", further, services) : Effect.void)

/** Serves MCP on standard input and output, until the input ends. */
export const serve = Effect.fnUntraced(function* (given: Places) {
  const places = {
    ...given,
    // A client with no folder open leaves its variable as it is.
    repo: given.repo === WORKSPACE_FOLDER ? undefined : given.repo,
    folder: given.folder === undefined ? undefined : yield* AgentFolder.locate(given.folder),
  }
  // VS Code starts a user's servers in the home folder, which is never served. Its roots say what is.
  const isHomeless = places.repo === undefined && places.folder === undefined && resolve(homedir()) === process.cwd()
  let root: string | undefined
  const building = Layer.buildWithScope(
    Layer.suspend(() => servicesOf({ ...places, repo: root ?? places.repo })),
    yield* Effect.scope,
  )
  const built = isHomeless ? building : yield* Effect.cached(building)
  const services = Layer.effectContext(built)
  const { host: offered, identity } = offer(places, services)
  const call: Host["call"] = async (name, input, about) => {
    root ??= (await about?.roots?.().catch(() => []))?.[0]
    return offered.call(name, input, about)
  }
  const host = isHomeless ? { ...offered, call } : offered
  const [{ serveStdio }, named] = [yield* Effect.promise(() => import("@solera/mcp/stdio")), yield* identity]
  // What fails here fails again at the first call, where the model is told.
  if (!isHomeless)
    yield* warmUp.pipe(Effect.provide(services), Effect.ignore, Effect.delay(WARM_UP_AFTER), Effect.forkChild)
  // In a scope of its own, so that no command is still running when the services close.
  yield* Effect.scoped(
    Effect.andThen(
      alsoServeCommands(places, built),
      Effect.promise(() => serveStdio(host, named)),
    ),
  )
}, Effect.scoped)
