import { Packs } from "@solera/core"
import { ExactMatch, SearchRequest } from "@solera/core/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common, withFlag } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { inRepository } from "../../Repository.ts"
import { argumentOf, flagsOf, requestOf } from "../../RequestFlags.ts"
import { deliver, explainFlag } from "./Delivery.ts"

export const search = Command.make(
  "search",
  {
    words: Argument.atLeast(argumentOf("query", SearchRequest.fields.query, "; - reads standard input"), 0),
    matching: flagsOf(ExactMatch),
    rest: flagsOf(SearchRequest, ["query", "exact"]),
    explain: explainFlag,
    with: withFlag,
    ...common,
  },
  ({ repo, json, explain, words, matching, rest, with: further }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const query = words.length > 0 ? yield* textOf(words.join(" ")) : undefined
        const { regex, caseSensitive } = matching
        const pattern = matching.pattern ?? (query !== undefined && (regex || caseSensitive) ? [query] : undefined)
        const request = yield* requestOf(
          SearchRequest,
          { ...rest, query, exact: pattern && { ...matching, pattern } },
          repo,
        )
        yield* deliver(yield* (yield* Packs).search(request), json, explain)
      }),
      further,
    ),
).pipe(Command.withDescription("Search code and documents by words or by exact text"))
