import type { Declaration, Graph, Item } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isTest } from "../../basics/purpose.ts"
import { encloses, type Found } from "../Codebase.ts"
import type { CodeGraph } from "../graph.ts"
import type { Neighbour, Vertex } from "./nodes.ts"
import { linksOf, notesOn, type WholeGraph } from "./notes.ts"

/** One step of a relation. `depth` is that of the vertex, where a target has 0. */
export type Step = (graph: WholeGraph, vertex: Vertex, depth: number) => Found<ReadonlyArray<Neighbour>>

export const WHOLE_FILE: Item.Lines = [1, Number.POSITIVE_INFINITY]

const as =
  (kind: Neighbour["kind"]) =>
  (edges: ReadonlyArray<Omit<Neighbour, "kind">>): Array<Neighbour> =>
    edges.map((edge) => ({ ...edge, kind }))

/** At any depth, and wherever in the file they are written. */
const membersOf = (graph: CodeGraph, path: string, { symbol }: Declaration) =>
  Effect.map(graph.codebase.symbols(path), ({ declarations }) =>
    declarations.filter((it) => symbol !== undefined && it.symbol !== symbol && encloses(symbol, it.symbol)),
  )

/** The lines of a declaration, and of those of its members that lie outside it, as methods do in Go. */
const linesOf = (own: Declaration, members: ReadonlyArray<Declaration>): ReadonlyArray<Item.Lines> => [
  own.lines,
  ...members.map(({ lines }) => lines).filter(([first]) => first < own.lines[0] || own.lines[1] < first),
]

const isAmong = (path: string, declarations: ReadonlyArray<Declaration>) => (vertex: Vertex) =>
  vertex.path === path && declarations.some(({ id }) => id === vertex.declaration?.id)

const callersOfAll = (graph: CodeGraph, path: string, declarations: ReadonlyArray<Declaration>) =>
  Effect.map(
    Effect.forEach(declarations, (declaration) => graph.callers({ path, declaration })),
    (all) => as("calls")(all.flat()),
  )

const callees: Step = Effect.fnUntraced(function* (graph, { path, declaration }) {
  const members = declaration ? yield* membersOf(graph, path, declaration) : []
  const ranges = declaration ? linesOf(declaration, members) : [WHOLE_FILE]
  const found = yield* Effect.forEach(ranges, (lines) => graph.callees(path, lines, { far: true }))
  const isOwn = declaration ? isAmong(path, [declaration, ...members]) : (it: Vertex) => it.path === path
  return as("calls")(found.flat().filter((it) => !isOwn(it)))
})

const CONSTRUCTOR = /\.(?:constructor|__init__|__construct|init|initialize)$|(?:^|\.)(\w+)\.\1$/

/** What is called to run a declaration: itself, the class of a constructor, and the functions around it. */
function entriesTo(all: ReadonlyArray<Declaration>, own: Declaration, withOuter: boolean): ReadonlyArray<Declaration> {
  const { symbol = "" } = own
  const around = all.filter(({ role, symbol: outer }) => {
    if (outer === undefined || outer === symbol || !encloses(outer, symbol)) return false
    return role === "class" || role === "type" ? CONSTRUCTOR.test(symbol) && outer === own.owner : withOuter
  })
  return [own, ...around]
}

const callers: Step = Effect.fnUntraced(function* (graph, { path, declaration }, depth) {
  const { declarations } = yield* graph.codebase.symbols(path)
  if (declaration) return yield* callersOfAll(graph, path, entriesTo(declarations, declaration, depth > 0))
  return (yield* callersOfAll(graph, path, declarations)).filter((it) => it.path !== path)
})

/** With `import shop`, only the uses tell which files behind the barrel count. The ranking does without those. */
const imports: Step = Effect.fnUntraced(function* (graph, { path }) {
  const used = yield* graph.callees(path, WHOLE_FILE)
  const behind = used.flatMap((it) => (it.guessed || it.path === path ? [] : { path: it.path, guessed: false }))
  return as("imports")([...(yield* graph.imports(path)), ...behind])
})

/** Of a symbol, the importers of its file that use it. */
const importers: Step = Effect.fnUntraced(function* (graph, vertex, depth) {
  const all = as("imports")(yield* graph.importers(vertex.path))
  if (vertex.declaration === undefined) return all
  const users = new Set((yield* callers(graph, vertex, depth)).map(({ path }) => path))
  return all.filter(({ path }) => users.has(path))
})

/** What a change may break. Nothing rests on a test, so the walk ends there. */
const impact: Step = Effect.fnUntraced(function* (graph, vertex, depth) {
  const { path, declaration } = vertex
  if (depth > 0 && (isTest(path) || declaration?.role === "test")) return []
  const members = depth === 0 && declaration?.role === "class" ? yield* membersOf(graph, path, declaration) : []
  const direct = yield* (declaration ? callers : importers)(graph, vertex, depth)
  const isMember = isAmong(path, members)
  const users = [...direct, ...(yield* callersOfAll(graph, path, members))].filter((it) => !isMember(it))
  if (depth > 0) return users
  const about = yield* graph.tests(path)
  if (declaration === undefined) {
    const own = isTest(path) ? [] : (yield* graph.codebase.symbols(path)).declarations
    const inline = own.flatMap((it) => (it.role === "test" ? { path, declaration: it, guessed: false } : []))
    return [...as("tests")([...about, ...inline]), ...users]
  }
  // The file's own test may reach the symbol without naming it.
  const unseen = about.slice(0, 1).filter((test) => !users.some((it) => it.path === test.path))
  return [...users, ...as("tests")(unseen.map((test) => ({ ...test, guessed: true })))]
})

const mentions: Step = Effect.fnUntraced(function* (graph, { path, declaration }, depth) {
  if (depth > 0) return []
  const isOwn = declaration
    ? isAmong(path, [declaration, ...(yield* membersOf(graph, path, declaration))])
    : (it: Vertex) => it.path === path
  const found = (yield* graph.mentions).filter(({ to }) => isOwn(to))
  found.sort((a, b) =>
    a.from.path === b.from.path ? (a.lines[0] ?? 0) - (b.lines[0] ?? 0) : a.from.path < b.from.path ? -1 : 1,
  )
  return as("mentions")(found.map(({ from, guessed }) => ({ ...from, guessed })))
})

const notes: Step = Effect.fnUntraced(function* (graph, { path, declaration, note }) {
  if (note) return (yield* linksOf(graph, note)).filter((it) => it.note)
  return yield* notesOn(graph, path, declaration && linesOf(declaration, yield* membersOf(graph, path, declaration)))
})

const links: Step = (graph, vertex, depth) => (vertex.note ? linksOf(graph, vertex.note) : notes(graph, vertex, depth))

const outward =
  (step: Step): Step =>
  (graph, vertex, depth) =>
    Effect.map(step(graph, vertex, depth), (found) => found.map((it) => ({ ...it, isOutward: true })))

export const STEPS: Readonly<Record<Graph.Relation, Step>> = {
  callers,
  callees: outward(callees),
  imports: outward(imports),
  importers,
  tests: impact,
  mentions,
  impact,
  notes,
  links,
}
