import { resolve } from "node:path"
import { Packs } from "@solera/core"
import { checked, Risk, TaskType } from "@solera/core/internal"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { commaList, common, handle, many, maybe, toggle } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { inRepository } from "../../Repository.ts"
import { deliver } from "./Delivery.ts"

const flags = {
  task: maybe(Flag.String("task"), "What the agent is to do; - reads standard input. Required without --diff"),
  diff: maybe(
    Flag.String("diff"),
    "Review these changes: a revision or range as for git diff, or staged; - reads a diff",
  ),
  ...handle,
  resetSession: toggle("reset-session", "Take it that the agent holds nothing"),
  files: many("file", "A path that the task involves"),
  symbols: many("symbol", "A name that the task involves"),
  tests: many("test", "A test's path or title"),
  taskType: maybe(Flag.Literals("task-type", [...TaskType.literals, "bootstrap"]), "The kind of work").pipe(
    Flag.map((type) => (type === "bootstrap" ? "analysis" : type)),
  ),
  risk: commaList("risk", `Risks besides those in the task's words: ${Risk.literals.join(", ")}`),
  environmentScope: maybe(Flag.String("environment-scope"), "Leave out notes and runs of other environments").pipe(
    Flag.map((scope) => (scope === "unknown" ? undefined : scope)),
  ),
  featureFlags: commaList("feature-flags", "Leave out notes and runs of other flags, given as a,b=value"),
  explain: toggle("explain", "Add the reason for each item, outside the budget"),
  why: maybe(Flag.String("why"), "Only say why this path would be sent or not, and store no turn"),
  ...common,
}

const command = (name: string, description: string) =>
  Command.make(name, flags, ({ repo, json, explain, task, diff, risk, ...request }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const { risk: risks } = yield* checked(Schema.Struct({ risk: Schema.Array(Risk) }), { risk })
        const reply = yield* (yield* Packs).compile({
          ...request,
          task: task === undefined ? undefined : yield* textOf(task),
          diff: diff === undefined ? undefined : yield* textOf(diff),
          risks,
          cwd: resolve(repo ?? "."),
        })
        yield* deliver(reply, json, explain)
      }),
    ),
  ).pipe(Command.withDescription(description))

export const compile = command("compile", "Give the code for a task, less what the agent holds")
export const diffContext = command("diff-context", "The same as compile")
