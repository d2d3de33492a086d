// Runs other processes' commands with this server's services. The commands are the very ones that those would run.
import type { Socket } from "node:net"
import { isDeepStrictEqual } from "node:util"
import { Ledger, SoleraError } from "@solera/core"
import { withRefreshOptions } from "@solera/core/internal"
import { locate, type Place, realFolders } from "@solera/indexer/internal"
import type { Services } from "@solera/node/internal"
import * as Cause from "effect/Cause"
import * as Console from "effect/Console"
import * as Context from "effect/Context"
import * as CliConfig from "effect/cli/CliConfig"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { BUILD } from "../Build.ts"
import { query } from "../commands/query/query.ts"
import { commands } from "../commands/turns.ts"
import { reportOf } from "../Failure.ts"
import { disambiguated } from "../Input.ts"
import { Invocation } from "../Invocation.ts"
import type { Streams } from "../Streams.ts"
import { VERSION } from "../Version.ts"
import { listen } from "./Listener.ts"
import { type Call, type Channel, channelOn, type Hello, type Receipt, type ServerMessage } from "./Protocol.ts"
import { differences, type Setup, setupOf } from "./Setup.ts"

const SERVED = Command.withSubcommands(Command.make("solera"), [...commands, query])

const decoder = <A>(schema: Schema.Decoder<A>): ((line: string) => A) =>
  Schema.decodeUnknownSync(Schema.fromJsonString(schema))
const asHello = decoder<Hello>(Schema.Struct({ setup: Schema.Record(Schema.String, Schema.String) }))
const asCall = decoder<Call>(
  Schema.Struct({
    args: Schema.Array(Schema.String),
    cwd: Schema.String,
    variables: Schema.Record(Schema.String, Schema.String),
  }),
)
const asReceipt = decoder<Receipt>(
  Schema.Struct({ input: Schema.optional(Schema.String), error: Schema.optional(Schema.String) }),
)

/** The process at the other end of a connection. */
function callerOn({ send, receive }: Channel<ServerMessage>) {
  const ask = async (message: ServerMessage): Promise<Receipt> => {
    send(message)
    return asReceipt(await receive())
  }
  let warnings = ""
  let leave: Promise<unknown> | undefined
  let hasPrinted = false
  const streams: Streams = {
    input: async () => Buffer.from((await ask({ type: "input" })).input ?? "", "base64"),
    async output(stdout) {
      const stderr = warnings
      warnings = ""
      hasPrinted = true
      const { error } = await ask({ type: "print", stdout, stderr })
      if (error !== undefined) throw new Error(error)
    },
    error(text) {
      warnings += text
    },
    progress: (line) => send({ type: "progress", line }),
  }
  return {
    streams,
    /** Succeeds only if the caller had not given up when it was asked. */
    mayStore: Effect.promise(() => {
      leave ??= ask({ type: "store" })
      return leave
    }),
    /** Whether doing the command again would repeat something. */
    isCommitted: () => hasPrinted || leave !== undefined,
    exit: (code: number, stdout = "", stderr = "") => send({ type: "exit", code, stdout, stderr: warnings + stderr }),
  }
}

interface Server {
  readonly place: Place
  readonly setup: Setup
  /** Its `--with`. */
  readonly further: ReadonlyArray<string>
  readonly services: Effect.Effect<Context.Context<Services>, SoleraError>
}

const refusal = (message: string) => new SoleraError({ code: "setup", message, hint: "" })

const run = Effect.fnUntraced(function* (
  server: Server,
  { args, cwd, variables }: Call,
  caller: ReturnType<typeof callerOn>,
) {
  // Tool calls share the services, so a caller that hangs up must not leave them half built.
  const shared = yield* Effect.uninterruptible(server.services)
  const ledger = Context.get(shared, Ledger)
  const append: typeof ledger.append = (turn, blobs) =>
    Effect.andThen(caller.mayStore, () => ledger.append(turn, blobs))
  const services = Context.add(shared, Ledger, { ...ledger, append })
  const servicesAt = (folder: string, further: ReadonlyArray<string>) =>
    Layer.effectContext(
      Effect.flatMap(locate(folder), (place) =>
        !isDeepStrictEqual(place, server.place)
          ? refusal(`${folder} is not in ${server.place.root}.`)
          : isDeepStrictEqual(realFolders(cwd, further), server.further)
            ? Effect.succeed(services)
            : refusal("It differs in --with."),
      ),
    )
  yield* Command.runWith(SERVED, { version: VERSION, renderErrors: false })(disambiguated(args)).pipe(
    Effect.provideService(Invocation, { streams: caller.streams, served: { cwd, servicesAt } }),
    withRefreshOptions({ variables }),
    // Help is the caller's to print, in its terminal's colours: here `--help` is a mistake. Standard output is MCP's.
    Effect.provide(CliConfig.layer({ builtIns: [] })),
    Effect.provideService(Console.Console, { ...console, log: () => {} }),
  )
})

const answer = Effect.fnUntraced(function* (server: Server, socket: Socket) {
  const channel = channelOn<ServerMessage>(socket)
  const decline = (reason: string): void => channel.send({ type: "declined", reason })
  const differing = differences(server.setup, asHello(yield* Effect.promise(channel.receive)).setup)
  if (differing.length > 0) return decline(`it differs in ${differing.join(", ")}`)
  channel.send({ type: "ready" })

  const call = asCall(yield* Effect.promise(channel.receive))
  const caller = callerOn(channel)
  const exit = yield* Effect.exit(run(server, call, caller))
  if (Exit.isSuccess(exit)) return caller.exit(0)
  const { code, stdout, stderr } = reportOf(Cause.squash(exit.cause), call.args)
  // The fault may be this process's own, and otherwise the caller meets it too.
  return caller.isCommitted() ? caller.exit(code, stdout, stderr) : decline(stderr.split("\n")[0] ?? "")
})

/**
 * Answers the hooks and commands of the worktree around `folder` until the scope closes. `services` must be the default
 * ones for that folder and those further repositories. Where no socket can be opened, callers do the work themselves, so that is no failure.
 */
export const serveCommands = Effect.fnUntraced(
  function* (
    folder: string,
    further: ReadonlyArray<string>,
    services: Effect.Effect<Context.Context<Services>, SoleraError>,
  ) {
    if (BUILD === undefined) return
    const place = yield* locate(folder)
    const server = {
      place,
      further: realFolders(".", further),
      services,
      setup: yield* Effect.try(() => setupOf(place.root)),
    }
    yield* listen(place.root, (socket) => Effect.ignoreCause(answer(server, socket), { log: false }))
  },
  (serving) => Effect.ignore(serving),
)
