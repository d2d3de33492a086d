import { Packs } from "@solera/core"
import { CompileRequest, TaskType } from "@solera/core/internal"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, maybe, withFlag } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { inRepository } from "../../Repository.ts"
import { flagsOf, requestOf } from "../../RequestFlags.ts"
import { deliver, explainFlag } from "./Delivery.ts"

const flags = {
  request: {
    ...flagsOf(CompileRequest),
    // Grape's `bootstrap` is taken too.
    taskType: maybe(Flag.Literals("task-type", [...TaskType.literals, "bootstrap"]), "The kind of work").pipe(
      Flag.map((type) => (type === "bootstrap" ? "analysis" : type)),
    ),
  },
  explain: explainFlag,
  with: withFlag,
  ...common,
}

const command = (name: string, description: string) =>
  Command.make(name, flags, ({ repo, json, explain, request: given, with: further }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const { task, diff, environmentScope, ...request } = yield* requestOf(CompileRequest, given, repo)
        const reply = yield* (yield* Packs).compile({
          ...request,
          task: task && (yield* textOf(task)),
          diff: diff && (yield* textOf(diff)),
          environmentScope: environmentScope === "unknown" ? undefined : environmentScope,
        })
        yield* deliver(reply, json, explain)
      }),
      further,
    ),
  ).pipe(Command.withDescription(description))

export const compile = command("compile", "Give the code for a task, less what the agent holds")
export const diffContext = command("diff-context", "The same as compile")
