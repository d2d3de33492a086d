import { Graph } from "@solera/core/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common, withFlag } from "../../Flags.ts"
import { show } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { argumentOf, flagsOf, requestOf } from "../../RequestFlags.ts"

const DESCRIPTIONS: Readonly<Record<Graph.Relation, string>> = {
  callers: "List the code that calls or refers to the target",
  callees: "List the declarations that the target uses",
  imports: "List the files that the target imports",
  importers: "List the files that import the target",
  tests: "List the tests of the target",
  mentions: "List the document sections that name the target",
  impact: "List the code and tests that a change to the target may break",
  notes: "List the notes on the target, or those of kind:KIND",
  links: "List the notes and code that note:ID is linked with",
  implementations: "List the types that extend or implement the target, or the methods that override it",
  path: "Show the shortest chain of calls from the target to another",
  unused: "List the declarations in a file or folder that nothing uses",
}

function flagsFor(relation: Graph.Relation) {
  const target = argumentOf("target", Graph.Request.fields.target)
  const unfit = [
    ...(relation === "path" ? [] : (["to"] as const)),
    ...(relation === "unused" ? (["depth"] as const) : []),
  ]
  return {
    request: {
      target: relation === "unused" ? Argument.withDefault(target, ".") : target,
      ...flagsOf(Graph.Request, ["relation", "target", ...unfit]),
    },
    with: withFlag,
    ...common,
  }
}

const commandFor = (relation: Graph.Relation) =>
  Command.make(relation, flagsFor(relation), ({ repo, json, request, with: further }) =>
    inRepository(
      repo,
      requestOf(Graph.Request, { ...request, relation }, repo).pipe(
        Effect.flatMap((request) => Graph.Graph.use(({ query }) => query(request))),
        Effect.flatMap((answer) => show(json, answer, Graph.render)),
      ),
      further,
    ),
  ).pipe(Command.withDescription(DESCRIPTIONS[relation]))

const graph = Command.make("graph").pipe(
  Command.withDescription("Follow calls, imports, tests, mentions and notes"),
  Command.withSubcommands(Graph.Relation.literals.map(commandFor)),
)

export const commands = [graph] as const
