import { listen } from "@solera/server"
import { Running, Token } from "@solera/server/internal"
import { Page } from "@solera/server/internal/page"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import open from "open"
import { show, warn } from "../../Output.ts"
import { servicesOf } from "../clients/Offer.ts"
import { targetOf } from "../folder/Target.ts"
import { pageRoutes } from "./routes.ts"

interface Input {
  readonly dir: string | undefined
  readonly repo: string | undefined
  readonly with: ReadonlyArray<string>
  readonly port: number | undefined
  readonly noOpen: boolean
  readonly json: boolean
}

// A steady port keeps bookmarks and the browser's login good from one run to the next.
const DEFAULT_PORT = 4243

const openBrowser = (address: string): Effect.Effect<void> =>
  Effect.tryPromise(() => open(address)).pipe(
    Effect.asVoid,
    Effect.catch(() => warn("No browser could be started. Open the address yourself.")),
  )

export const run = Effect.fnUntraced(
  function* ({ dir, repo, port, noOpen, json, with: further }: Input) {
    const target = yield* targetOf(dir, repo, further)
    const token = yield* Token.load(target.root)
    const clients = Effect.map(Running.find(target.root), (server) => server?.clients ?? [])
    const page = yield* Effect.provideContext(pageRoutes(target, clients), yield* Layer.build(servicesOf(target)))
    const invitation = noOpen ? undefined : Page.invitation(token)
    const at = (port: number) => listen({ port, token, routes: invitation ? [...page, invitation.route] : page })
    const origin = yield* port === undefined ? Effect.catch(at(DEFAULT_PORT), () => at(0)) : at(port)

    const started = { url: Page.address(origin, token), tokenFile: Token.fileOf(target.root) }
    yield* show(
      json,
      started,
      ({ url }) => `${url}\nThe address holds the token, so keep it to yourself. Ctrl+C stops.`,
    )
    if (invitation) yield* openBrowser(invitation.address(origin))
    return yield* Effect.never
  },
  Effect.scoped,
  // A signal is how a server is meant to end.
  Effect.onInterrupt(() =>
    Effect.sync(() => {
      process.exitCode = 0
    }),
  ),
)
