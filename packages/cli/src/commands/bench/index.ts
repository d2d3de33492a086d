import { existsSync } from "node:fs"
import { join } from "node:path"
import { SoleraError } from "@solera/core"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"

const PROGRAM = join(import.meta.dirname, "bench.js")

/** The bench app parses its own arguments, so `Program` calls this before the command's parser sees them. */
export const runBench = (args: ReadonlyArray<string>): Effect.Effect<void, SoleraError> =>
  Effect.callback((resume) => {
    const fail = (message: string, hint: string): void =>
      resume(Effect.fail(new SoleraError({ code: "setup", message, hint })))
    if (!existsSync(PROGRAM)) return fail("The bench app is part of the bundle.", "Run `npm start -- bench`.")
    const child = process
      .getBuiltinModule("node:child_process")
      .spawn(process.execPath, [PROGRAM, ...args], { stdio: "inherit" })
    child.on("error", (error) => fail(`The bench app did not start: ${error.message}.`, "Try again."))
    child.on("exit", (code) => {
      process.exitCode ??= code ?? 4
      resume(Effect.void)
    })
    return Effect.sync(() => child.kill())
  })

const bench = Command.make(
  "bench",
  {
    args: Argument.String("name").pipe(
      Argument.withDescription("A benchmark and its flags; `solera bench` lists them"),
      Argument.atLeast(0),
    ),
  },
  ({ args }) => runBench(args),
).pipe(Command.withDescription("Measure Solera on its sample project or on your repository"))

export const commands = [bench] as const
