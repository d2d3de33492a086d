import { SoleraError } from "@solera/core"
import type { Graph } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Source } from "../../outline/Source.ts"
import { idOf, nodeOf, type Reached, type Vertex } from "./nodes.ts"
import { notesNamed, type WholeGraph } from "./notes.ts"
import { pathBetween } from "./path.ts"
import { STEPS } from "./steps.ts"
import { verticesOf } from "./targets.ts"
import { type TypedGraph, typed } from "./typed.ts"
import { unusedIn } from "./unused.ts"
import { walk, withNotes } from "./walk.ts"
import { warningsOn } from "./warnings.ts"

const DEFAULT_LIMIT = 50
const IMPACT_DEPTH = 3
const MOST_DEPTH = 10
const MOST_EXCERPTS = 3
const MOST_EXCERPT_LENGTH = 120

function excerptOf(source: Source, line: number) {
  const text = source.line(line).trim()
  const clipped = text.length > MOST_EXCERPT_LENGTH ? `${text.slice(0, MOST_EXCERPT_LENGTH).toWellFormed()}…` : text
  return { line, text: clipped }
}

const edgesOf = Effect.fnUntraced(function* ({ sources }: TypedGraph, listed: ReadonlyArray<Reached>) {
  const edges: Array<Graph.Edge> = []
  for (const { node, from, depth, vertex } of listed) {
    const { kind, name, guessed, isOutward, lines, through } = vertex
    const source = lines && depth === 1 && !isOutward ? yield* sources.sourceOf(node.path) : undefined
    const excerpts = source && lines?.slice(0, MOST_EXCERPTS).map((line) => excerptOf(source, line))
    const ends = isOutward ? { from, to: node.id } : { from: node.id, to: from }
    edges.push({ ...ends, kind, name, guessed, lines, excerpts, through: through && idOf(through) })
  }
  return edges
})

/** A test file that only imports a target counts when `CodeGraph.tests` takes it for more than a fixture. */
const isTestRun = ({ node, vertex, depth }: Reached): boolean =>
  node.kind === "test" && (vertex.kind !== "imports" || depth > 1)

/** Without a depth, `tests` goes as far as `impact`, and on until a test calls a symbol. */
function reachOf({ relation, depth }: Graph.Request, targets: ReadonlyArray<Vertex>) {
  const followsCalls = relation === "tests" && targets.some(({ declaration }) => declaration)
  const most =
    depth ?? (relation === "impact" || followsCalls ? IMPACT_DEPTH : relation === "implementations" ? MOST_DEPTH : 1)
  const isCalling = (it: Reached): boolean => isTestRun(it) && it.vertex.kind === "calls"
  return (steps: number, reached: ReadonlyArray<Reached>): boolean =>
    steps < most || (followsCalls && depth === undefined && steps < MOST_DEPTH && !reached.some(isCalling))
}

interface Answer {
  readonly nodes: ReadonlyArray<Pick<Reached, "node" | "depth" | "guessed">>
  /** Those of the nodes that have an edge. */
  readonly reached: ReadonlyArray<Reached>
  readonly warning?: string | undefined
}

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

const answerTo = Effect.fnUntraced(function* (
  graph: TypedGraph,
  request: Graph.Request,
  targets: ReadonlyArray<Vertex>,
): Effect.fn.Return<Answer, SoleraError> {
  const { relation, to, depth = MOST_DEPTH } = request
  if (relation === "unused") {
    const unused = yield* unusedIn(graph, targets)
    return { nodes: unused.map((it) => ({ node: nodeOf(it), depth: 1, guessed: it.guessed })), reached: [] }
  }
  if (relation === "path") {
    const { chain, isCut } = yield* pathBetween(graph, targets, yield* verticesOf(graph, to ?? ""), depth)
    const warning = isCut ? `The search stopped at its limit, so a longer path to ${to} may exist.` : undefined
    return { nodes: chain, reached: chain, warning }
  }
  const { all, cutAt } = yield* walk(graph, STEPS[relation], targets, reachOf(request, targets))
  const reached =
    relation === "impact" ? yield* withNotes(graph, targets, all) : relation === "tests" ? all.filter(isTestRun) : all
  const warning =
    cutAt === undefined ? undefined : `The walk stopped at depth ${cutAt}, with ${all.length} nodes reached.`
  return { nodes: reached, reached, warning }
})

export const query = Effect.fnUntraced(function* (
  whole: WholeGraph,
  request: Graph.Request,
): Effect.fn.Return<Graph.Result, SoleraError> {
  const { relation, target, to, limit = DEFAULT_LIMIT } = request
  if ((relation === "path") !== (to !== undefined))
    return yield* usage(
      to === undefined ? "A path needs an end." : `Only a path has an end, and this asks for ${relation}.`,
      "Write `graph path A --to B`.",
    )
  const graph = typed(whole)
  const notes = yield* notesNamed(whole, target)
  if (notes && relation !== "notes" && relation !== "links")
    return yield* usage(`A note has no ${relation}.`, "Ask for its links.")
  const targets = notes ?? (yield* verticesOf(graph, target))
  // The notes of a kind are themselves the answer.
  const isListing = notes !== undefined && relation === "notes"
  const { nodes, reached, warning }: Answer = isListing
    ? { nodes: notes.map((it) => ({ node: nodeOf(it), depth: 1, guessed: false })), reached: [] }
    : yield* answerTo(graph, request, targets)
  const unsettled = graph.unsettled.count
  return {
    format: "solera.graph/1",
    relation,
    target,
    targets: isListing || relation === "unused" ? [] : targets.map(nodeOf),
    nodes: nodes.slice(0, limit).map(({ node, depth, guessed }) => ({ ...node, depth, guessed })),
    edges: yield* edgesOf(graph, reached.slice(0, limit)),
    more: Math.max(0, nodes.length - limit),
    warnings: [
      ...graph.codebase.snapshot.warnings,
      ...(yield* warningsOn(graph.codebase, request, targets, nodes.length === 0)),
      ...(unsettled > 0
        ? [`There was no time to work out the types on ${unsettled} lines, which are matched by name alone.`]
        : []),
      ...(warning === undefined ? [] : [warning]),
    ],
  }
})
