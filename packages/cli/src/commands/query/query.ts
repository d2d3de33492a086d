import { SoleraError } from "@solera/core"
import { Cypher } from "@solera/core/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { common, many, maybe, toggle } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { Invocation } from "../../Invocation.ts"
import { show, table, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { argumentOf, flagsOf, requestOf } from "../../RequestFlags.ts"
import { folderOf } from "../memory/Caller.ts"

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

const parametersOf = Effect.fnUntraced(function* (pairs: ReadonlyArray<string>, object = "{}") {
  const asJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Json))
  const given = Option.getOrUndefined(asJson(object))
  if (!Predicate.isObject(given)) return yield* usage("--params is no JSON object.", `Write it as {"name": "cost"}.`)
  if (!pairs.every((pair) => pair.includes("=")))
    return yield* usage("A --param has no value.", "Write it as NAME=VALUE.")
  const named = pairs.map((pair) => {
    const value = pair.slice(pair.indexOf("=") + 1)
    return [pair.slice(0, pair.indexOf("=")).replace(/^\$/, ""), Option.getOrElse(asJson(value), () => value)]
  })
  return Object.fromEntries([...Object.entries(given), ...named])
})

const asText = (result: Cypher.Result): string => {
  const rows = table(
    result.columns,
    result.rows.map((row) => row.map(Cypher.renderValue)),
    "No rows.",
  )
  return result.truncated ? `${rows}\nMore rows follow; raise --limit.` : rows
}

/** A caller takes a server that is silent for dead, and runs a query that failed there again, unless it has printed. */
const patiently = <A, R>(work: Effect.Effect<A, SoleraError, R>) =>
  Invocation.use(({ served, streams }) => {
    if (!served) return work
    const signsOfLife = Effect.forever(
      Effect.delay(
        Effect.sync(() => streams.progress("")),
        "500 millis",
      ),
    )
    return Effect.tapError(Effect.raceFirst(work, signsOfLife), ({ code }) =>
      code === "unsafe" || code === "usage" ? Effect.promise(() => streams.output("")) : Effect.void,
    )
  })

export const query = Command.make(
  "query",
  {
    cypher: Argument.withDefault(
      argumentOf("cypher", Cypher.Request.fields.cypher, "; - reads standard input"),
      undefined,
    ),
    pairs: many("param", "NAME=VALUE for $NAME. The value is read as JSON if it is JSON, and else as text"),
    object: maybe(Flag.String("params"), "The same as one JSON object"),
    rest: flagsOf(Cypher.Request, ["cypher", "parameters"]),
    schema: toggle("schema", "List the tables"),
    ...common,
  },
  ({ repo, json, cypher, pairs, object, rest, schema }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const { run, tables } = yield* Cypher.Cypher
        if (schema === (cypher !== undefined))
          return yield* usage("Give either a query or --schema.", `Try solera query 'MATCH (f:File) RETURN f.path'.`)
        if (cypher === undefined) return yield* show(json, yield* tables(folderOf(repo)), Cypher.renderTables)
        const given = { ...rest, cypher: yield* textOf(cypher), parameters: yield* parametersOf(pairs, object) }
        const result = yield* patiently(run(yield* requestOf(Cypher.Request, given, repo)))
        if (!json) yield* Effect.forEach(result.warnings, warn)
        yield* show(json, result, asText)
      }),
    ),
).pipe(Command.withDescription("Ask about the code and the notes in Cypher"))
