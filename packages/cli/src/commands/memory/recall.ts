import { Notes } from "@solera/memory"
import { NoteText } from "@solera/memory/internal"
import { RecallRequest } from "@solera/memory/internal/requests"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common } from "../../Flags.ts"
import { show, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { argumentOf, flagsOf, requestOf } from "../../RequestFlags.ts"

export const recall = Command.make(
  "recall",
  {
    words: Argument.atLeast(argumentOf("query", RecallRequest.fields.query), 0),
    rest: flagsOf(RecallRequest, ["query"]),
    ...common,
  },
  ({ repo, json, words, rest }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const request = yield* requestOf(RecallRequest, { ...rest, query: words.join(" ") }, repo)
        const recalled = yield* (yield* Notes).recall(request)
        yield* Effect.forEach(recalled.warnings, warn)
        yield* show(json, recalled, () => NoteText.ofRecalled(recalled, "--all"))
      }),
    ),
).pipe(Command.withDescription("Find notes that are still true"))
