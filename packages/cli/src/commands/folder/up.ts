import { AgentFolder } from "@solera/folder"
import { Listing } from "@solera/folder/internal"
import { ClientRegistry, serve, Token } from "@solera/server/internal"
import { Page } from "@solera/server/internal/page"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { show } from "../../Output.ts"
import { offer, servicesOf } from "../clients/Offer.ts"
import { alsoServeCommands } from "../clients/Serving.ts"
import { pageRoutes } from "../ui/routes.ts"
import { fields } from "./ServerStatus.ts"
import { portOf, type Served, servedTarget } from "./Target.ts"

interface Input extends Served {
  readonly port: number | undefined
  readonly host: string | undefined
  readonly allowedHosts: ReadonlyArray<string>
  readonly noAuth: boolean
  readonly json: boolean
}

const log = (line: string): void => void process.stderr.write(`${new Date().toTimeString().slice(0, 8)} ${line}\n`)

export const run = Effect.fnUntraced(
  function* ({ port, host, allowedHosts, noAuth, json, ...served }: Input) {
    const target = yield* servedTarget(served)
    const { root, folder = null, repo: repository = null } = target
    const services = yield* Layer.build(servicesOf(target))
    const { host: tools, identity } = offer(target, Layer.succeedContext(services))
    yield* Effect.addFinalizer(() => Effect.promise(tools.close))

    const registry = ClientRegistry.make(log)
    const listening = { host, allowedHosts, port: yield* portOf(target, port), auth: !noAuth }
    const routes = yield* Effect.provideContext(pageRoutes(target, Effect.sync(registry.list)), services)
    const { origin, token } = yield* serve({
      root,
      folder,
      repository,
      tools,
      identity,
      registry,
      routes,
      ...listening,
    })

    yield* alsoServeCommands(target, Effect.succeed(services))

    const started = {
      url: `${origin}/mcp`,
      page: `${origin}/`,
      folder,
      repository,
      tokenFile: noAuth ? null : Token.fileOf(root),
    }
    const contents = folder === null ? [] : Listing.summary(yield* AgentFolder.read(folder))
    const lines = fields([
      ["serving", started.url],
      // Output that is not a terminal is often kept as a log, so there the address has no token.
      ["page", process.stdout.isTTY || noAuth ? Page.address(origin, token) : `${started.page}#token=TOKEN`],
      ["token", started.tokenFile ?? "none; any program on this machine can call the tools"],
      ["repository", repository],
      ["folder", folder],
      ...contents,
    ])
    yield* show(
      json,
      started,
      () => `${lines}\n\`solera connect CLIENT\` prints what to paste. Ctrl+C stops the server.`,
    )
    return yield* Effect.never
  },
  Effect.scoped,
  // A signal is how a server is meant to end.
  Effect.onInterrupt(() =>
    Effect.sync(() => {
      process.exitCode = 0
      log("stopped")
    }),
  ),
)
