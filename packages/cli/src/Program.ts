import * as NodeServices from "@effect/platform-node/NodeServices"
import * as Cause from "effect/Cause"
import * as Console from "effect/Console"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as Command from "effect/cli/Command"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import * as Effect from "effect/Effect"
import * as Logger from "effect/Logger"
import { runBench } from "./commands/bench/index.ts"
import { reportOf } from "./Failure.ts"
import { layerJsonHelp } from "./Help.ts"
import { disambiguated, ownArguments } from "./Input.ts"
import { Invocation } from "./Invocation.ts"
import { print } from "./Output.ts"
import { exitWhenWritten, type Streams } from "./Streams.ts"
import { VERSION } from "./Version.ts"

const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 }

export const solera = Command.make("solera").pipe(
  Command.withDescription("The exact code for an agent's task, and from then on only what changed."),
)

/** `solera` with its commands. */
type Root<Input, E> = Command.Command<"solera", Input, object, E, NodeServices.NodeServices>

function parseAndRun<Input, E>(root: Root<Input, E>, args: ReadonlyArray<string>, json: boolean) {
  // The parser prints a command's whole help before it reports a mistake, so its output is held until the outcome is known.
  const held: Array<string> = []
  return Command.runWith(root, { version: VERSION, renderErrors: false })(args).pipe(
    Effect.catchIf(
      (error) => error instanceof CliError.ShowHelp && error.errors.length === 0,
      () => Effect.void,
    ),
    Effect.andThen(() => (held.length > 0 ? print(held.join("\n")) : Effect.void)),
    Effect.provideService(Console.Console, { ...console, log: (...parts) => void held.push(parts.join(" ")) }),
    Effect.provide([
      NodeServices.layer,
      ...(json ? [layerJsonHelp] : []),
      CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions] }),
    ]),
  )
}

function effectOf<Input, E>(root: Root<Input, E>, args: ReadonlyArray<string>): Effect.Effect<void, unknown> {
  const own = ownArguments(args)
  const [first = "", ...rest] = own
  const json = own.includes("--json")
  if (["version", "--version", "-v"].includes(first))
    return print(json ? JSON.stringify({ version: VERSION }) : `solera ${VERSION}`)
  if (first === "bench") return runBench(args.slice(1))
  return parseAndRun(
    root,
    first === "help" ? [...rest.filter((arg) => arg !== "--json"), "--help"] : disambiguated(args),
    json,
  )
}

/** Runs a command in this process, and then ends it. */
export const programOf =
  <Input, E>(root: Root<Input, E>) =>
  (args: ReadonlyArray<string>, streams: Streams): void => {
    const report = (error: unknown): Effect.Effect<void> => {
      const { code, stdout, stderr } = reportOf(error, args)
      process.exitCode = code
      streams.error(stderr)
      return stdout === "" ? Effect.void : Effect.ignore(print(stdout))
    }
    const fiber = Effect.runFork(
      effectOf(root, args).pipe(
        Effect.catchCause((cause) => (Cause.hasInterruptsOnly(cause) ? Effect.void : report(Cause.squash(cause)))),
        Effect.provideService(Invocation, { streams }),
        Effect.provideService(Logger.LogToStderr, true),
      ),
    )
    for (const [signal, code] of Object.entries(SIGNALS)) {
      process.once(signal, () => {
        process.exitCode = code
        fiber.interruptUnsafe()
      })
    }
    fiber.addObserver(exitWhenWritten)
  }
