import { SoleraError } from "@solera/core"
import type { Graph } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { oncePer } from "../../basics/memo.ts"
import { distance } from "../../basics/paths.ts"
import { kindOf } from "../../outline/index.ts"
import { Source } from "../../outline/Source.ts"
import { topicOf } from "../tests.ts"
import { idOf, type Neighbour, nodeOf, type Vertex } from "./nodes.ts"
import { notesNamed, type WholeGraph } from "./notes.ts"
import { STEPS } from "./steps.ts"
import { verticesOf } from "./targets.ts"

const DEFAULT_LIMIT = 50
const IMPACT_DEPTH = 3
/** A walk that has reached this many nodes goes no deeper. */
const MOST_REACHED = 2000

const CHANGELOG = /(?:^|\/)(?:CHANGE(?:S|LOG)|HISTORY|NEWS|\.changeset)\b/i

interface Reached {
  readonly vertex: Neighbour
  readonly node: Graph.Node
  readonly from: string
  readonly depth: number
  readonly guessed: boolean
}

/** Breadth first. Within a depth the sure come before guesses, code before tests, and near before far. */
const walk = Effect.fnUntraced(function* (
  graph: WholeGraph,
  relation: Graph.Relation,
  targets: ReadonlyArray<Vertex>,
  most: number,
) {
  const reached = new Map<string, Reached>()
  const starts = new Set(targets.map(idOf))
  let frontier: ReadonlyArray<{ readonly vertex: Vertex; readonly guessed: boolean }> = targets.map((vertex) => ({
    vertex,
    guessed: false,
  }))
  let depth = 0
  for (; depth < most && frontier.length > 0 && reached.size < MOST_REACHED; depth++) {
    const fresh: Array<Reached> = []
    for (const { vertex, guessed } of frontier) {
      for (const next of yield* STEPS[relation](graph, vertex, depth)) {
        const id = idOf(next)
        const entry = { vertex: next, from: idOf(vertex), depth: depth + 1, guessed: guessed || next.guessed }
        const known = reached.get(id)
        if (starts.has(id) || (known && (entry.guessed || !known.guessed))) continue
        const found = { ...entry, node: known?.node ?? nodeOf(next) }
        reached.set(id, found)
        fresh.push(found)
      }
    }
    frontier = fresh.filter((it) => reached.get(it.node.id) === it)
  }
  const home = targets[0]?.path ?? ""
  const gap = (path: string): number => (topicOf(path) === topicOf(home) ? 0 : 1e5) + distance(home, path)
  const order = ({ depth, guessed, node: { kind, path } }: Reached): number => {
    const isMinor = kind === "test" || CHANGELOG.test(path)
    return 1e6 * (4 * depth + (guessed ? 2 : 0) + (isMinor ? 1 : 0)) + gap(path)
  }
  const sorted = Array.from(reached.values(), (it) => ({ ...it, order: order(it) })).sort((a, b) => a.order - b.order)
  const isCut = depth < most && frontier.length > 0
  return { all: sorted, cutAt: isCut ? depth : undefined }
})

/** The notes on the targets and on the code that was reached, each just past the first vertex that it is about. */
const withNotes = Effect.fnUntraced(function* (
  graph: WholeGraph,
  targets: ReadonlyArray<Vertex>,
  all: ReadonlyArray<Reached>,
) {
  const notes = new Map<string, Reached>()
  for (const { vertex, depth, guessed } of [
    ...targets.map((vertex) => ({ vertex, depth: 1, guessed: false })),
    ...all,
  ]) {
    for (const note of yield* STEPS.notes(graph, vertex, depth)) {
      if (!notes.has(idOf(note)))
        notes.set(idOf(note), { vertex: note, node: nodeOf(note), from: idOf(vertex), depth, guessed })
    }
  }
  return [...notes.values(), ...all].sort((a, b) => a.depth - b.depth)
})

/** A test file that only imports a target counts when `CodeGraph.tests` takes it for more than a fixture. */
const isTestRun = ({ node, vertex, depth }: Reached): boolean =>
  node.kind === "test" && (vertex.kind !== "imports" || depth > 1)

function warningsOn({ relation, target }: Graph.Request, targets: ReadonlyArray<Vertex>): Array<string> {
  const files = new Set(targets.flatMap(({ path, declaration }) => (declaration ? [path] : [])))
  if (files.size > 1) return [`${files.size} files declare ${target}, and all count here. Use PATH#SYMBOL for one.`]
  const needsCode = relation === "callers" || relation === "callees" || relation === "imports"
  const isUnparsed = needsCode && targets.every(({ path }) => kindOf(path) !== "code")
  return isUnparsed ? [`${target} is not in a language whose imports and calls are read.`] : []
}

const MOST_EXCERPTS = 3
const MOST_EXCERPT_LENGTH = 120

function excerptOf(source: Source, line: number) {
  const text = source.line(line).trim()
  const clipped = text.length > MOST_EXCERPT_LENGTH ? `${text.slice(0, MOST_EXCERPT_LENGTH).toWellFormed()}…` : text
  return { line, text: clipped }
}

const edgesOf = Effect.fnUntraced(function* ({ codebase }: WholeGraph, listed: ReadonlyArray<Reached>) {
  const sourceOf = oncePer((path) => Effect.map(codebase.snapshot.text(path), (text) => new Source(text ?? "")))
  const edges: Array<Graph.Edge> = []
  for (const { node, from, depth, vertex } of listed) {
    const { kind, name, guessed, isOutward, lines } = vertex
    const source = lines && depth === 1 && !isOutward ? yield* sourceOf(node.path) : undefined
    const excerpts = source && lines?.slice(0, MOST_EXCERPTS).map((line) => excerptOf(source, line))
    const ends = isOutward ? { from, to: node.id } : { from: node.id, to: from }
    edges.push({ ...ends, kind, name, guessed, lines, excerpts })
  }
  return edges
})

export const query = Effect.fnUntraced(function* (
  graph: WholeGraph,
  request: Graph.Request,
): Effect.fn.Return<Graph.Result, SoleraError> {
  const { relation, target, depth = relation === "impact" ? IMPACT_DEPTH : 1, limit = DEFAULT_LIMIT } = request
  const notes = yield* notesNamed(graph, target)
  if (notes && relation !== "notes" && relation !== "links") {
    return yield* new SoleraError({ code: "usage", message: `A note has no ${relation}.`, hint: "Ask for its links." })
  }
  const targets = notes ?? (yield* verticesOf(graph, target))
  const { all, cutAt } = yield* walk(graph, relation, targets, depth)
  const reached = relation === "impact" ? yield* withNotes(graph, targets, all) : all
  const wanted = relation === "tests" ? reached.filter(isTestRun) : reached
  // The notes of a kind are themselves the answer.
  const isListing = notes !== undefined && relation === "notes"
  const nodes = isListing ? notes.map((it) => ({ node: nodeOf(it), depth: 1, guessed: false })) : wanted
  return {
    format: "solera.graph/1",
    relation,
    target,
    targets: isListing ? [] : targets.map(nodeOf),
    nodes: nodes.slice(0, limit).map(({ node, depth, guessed }) => ({ ...node, depth, guessed })),
    edges: yield* edgesOf(graph, isListing ? [] : wanted.slice(0, limit)),
    more: Math.max(0, nodes.length - limit),
    warnings: [
      ...graph.codebase.snapshot.warnings,
      ...warningsOn(request, targets),
      ...(cutAt === undefined ? [] : [`The walk stopped at depth ${cutAt}, with ${all.length} nodes reached.`]),
    ],
  }
})
