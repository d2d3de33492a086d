import { SoleraError } from "@solera/core"
import { Knowledge } from "@solera/memory/internal"
import { DefineRequest, renderFound, SearchRequest, UpsertRequest } from "@solera/memory/internal/knowledge"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { common } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { show, warn } from "../../Output.ts"
import { argumentOf, flagsOf, requestOf } from "../../RequestFlags.ts"
import { author, caller } from "../memory/Caller.ts"
import { withState } from "../memory/State.ts"

const jsonArgument = (fields: string) =>
  Argument.withDescription(Argument.String("request"), `A JSON object with ${fields}; - reads standard input`)

const objectIn = Effect.fnUntraced(function* (argument: string) {
  const refusal = (cause: unknown) =>
    new SoleraError({
      code: "usage",
      message: `The request is no JSON object${cause instanceof Error ? `: ${cause.message.replace(/, ".*/s, "")}` : ""}.`,
      hint: "Give it in single quotes, or give - and pipe a file in.",
    })
  const text = yield* textOf(argument)
  const value = yield* Effect.try({ try: (): unknown => JSON.parse(text), catch: refusal })
  return Predicate.isObject(value) ? value : yield* refusal(undefined)
})

const define = Command.make(
  "define",
  { given: jsonArgument("node_tables and rel_tables"), ...common },
  ({ repo, json, given }) =>
    withState(
      repo,
      Effect.gen(function* () {
        const defined = yield* (yield* Knowledge).define(yield* requestOf(DefineRequest, yield* objectIn(given), repo))
        const lines = Object.entries(defined).flatMap(([how, names]) =>
          names.length > 0 ? `${how}: ${names.join(", ")}` : [],
        )
        yield* show(json, defined, () => lines.join("\n"))
      }),
    ),
).pipe(Command.withDescription("Define tables of your own, or add to them"))

const upsert = Command.make(
  "upsert",
  { given: jsonArgument("nodes and edges"), author, ...common },
  ({ repo, json, given, author }) =>
    withState(
      repo,
      Effect.gen(function* () {
        const request = yield* requestOf(UpsertRequest, yield* objectIn(given), repo)
        const result = yield* (yield* Knowledge).upsert(request, caller(author))
        if (!json) yield* Effect.forEach(result.warnings, warn)
        yield* show(
          json,
          result,
          ({ nodes, edges, replayed }) => `${replayed ? "Written before" : "Written"}: nodes ${nodes}, edges ${edges}.`,
        )
      }),
    ),
).pipe(Command.withDescription("Add or change nodes and edges of your own tables, all or none"))

const search = Command.make(
  "search",
  {
    request: { query: argumentOf("query", SearchRequest.fields.query), ...flagsOf(SearchRequest, ["query"]) },
    ...common,
  },
  ({ repo, json, request }) =>
    withState(
      repo,
      Effect.gen(function* () {
        yield* show(json, yield* (yield* Knowledge).search(yield* requestOf(SearchRequest, request, repo)), renderFound)
      }),
    ),
).pipe(Command.withDescription("Find nodes by their words, with their neighbours"))

export const knowledge = Command.make("knowledge").pipe(
  Command.withDescription("Keep nodes and edges in tables of your own, for `solera query`"),
  Command.withSubcommands([define, upsert, search]),
)
