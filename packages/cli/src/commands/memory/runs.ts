import { Runs } from "@solera/memory/internal"
import { RunRequest } from "@solera/memory/internal/requests"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common } from "../../Flags.ts"
import { print, warn } from "../../Output.ts"
import { flagsOf, requestOf } from "../../RequestFlags.ts"
import { withState } from "./State.ts"

const program = Argument.String("command").pipe(
  Argument.withDescription("The program and its arguments, after --"),
  Argument.atLeast(1),
)

const unsettled = (paths: ReadonlyArray<string>): string =>
  `No pack will offer this result, since files were written during the run: ${paths.slice(0, 3).join(", ")}${paths.length > 3 ? " and more" : ""}. If they are its output, add them to .gitignore.`

const observe = (kind: "run" | "test", description: string) =>
  Command.make(
    kind,
    { program, given: flagsOf(RunRequest, kind === "test" ? ["kind"] : ["kind", "framework"]), ...common },
    ({ repo, json, program, given }) =>
      withState(
        repo,
        Effect.gen(function* () {
          // With --json, standard output is the record's alone.
          const outputs = { stdout: json ? process.stderr : process.stdout, stderr: process.stderr }
          const request = yield* requestOf(RunRequest, { ...given, kind }, repo)
          const { exitCode, run } = yield* Runs.observe(program, request, outputs)
          process.exitCode = exitCode
          if ("hint" in run) {
            const { code, message, hint } = run
            yield* warn(`The run was not recorded. ${message} ${hint}`)
            if (json) yield* print(JSON.stringify({ error: { code, message, hint } }))
          } else if (json) yield* print(JSON.stringify(Runs.shown(run)))
          else if (run.changedFiles?.length) yield* warn(unsettled(run.changedFiles))
        }),
      ),
  ).pipe(Command.withDescription(description))

export const run = observe("run", "Run a command, and record its result with the state of the tree")
export const test = observe("test", "The same as run, for tests")
