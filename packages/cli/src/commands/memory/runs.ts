import type { SoleraError } from "@solera/core"
import { Runs } from "@solera/memory/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, maybe } from "../../Flags.ts"
import { print, warn } from "../../Output.ts"
import { conditions, folderOf } from "./Caller.ts"
import { withState } from "./State.ts"

const flags = {
  command: Argument.String("command").pipe(
    Argument.withDescription("The program and its arguments, after --"),
    Argument.atLeast(1),
  ),
  sessionId: maybe(Flag.String("session"), "Lead this session's packs to a failure, after edits too"),
  ...conditions("The result applies only with"),
  ...common,
}

type Given = Command.Command.Config.Infer<typeof flags> & { readonly framework?: string | undefined }

const unsettled = (paths: ReadonlyArray<string>): string =>
  `No pack will offer this result, since files were written during the run: ${paths.slice(0, 3).join(", ")}${paths.length > 3 ? " and more" : ""}. If they are its output, add them to .gitignore.`

const observe =
  (kind: "run" | "test") =>
  ({ repo, json, command, ...request }: Given): Effect.Effect<void, SoleraError> =>
    withState(
      repo,
      Effect.gen(function* () {
        // With --json, standard output is the record's alone.
        const outputs = { stdout: json ? process.stderr : process.stdout, stderr: process.stderr }
        const { exitCode, run } = yield* Runs.observe(command, { ...request, kind, cwd: folderOf(repo) }, outputs)
        process.exitCode = exitCode
        if ("hint" in run) {
          const { code, message, hint } = run
          yield* warn(`The run was not recorded. ${message} ${hint}`)
          if (json) yield* print(JSON.stringify({ error: { code, message, hint } }))
        } else if (json) yield* print(JSON.stringify(Runs.shown(run)))
        else if (run.changedFiles?.length) yield* warn(unsettled(run.changedFiles))
      }),
    )

export const run = Command.make("run", flags, observe("run")).pipe(
  Command.withDescription("Run a command, and record its result with the state of the tree"),
)

export const test = Command.make(
  "test",
  { ...flags, framework: maybe(Flag.String("test-framework"), "A name for the record") },
  observe("test"),
).pipe(Command.withDescription("The same as run, for tests"))
