import type { Declaration, Graph, Item } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isTest } from "../../basics/purpose.ts"
import { ownNameOf } from "../../basics/terms.ts"
import { encloses, type Found } from "../Codebase.ts"
import { componentOf } from "../components.ts"
import type { Edge } from "../edges.ts"
import { isFunction, isType } from "../types/File.ts"
import type { Neighbour, Vertex } from "./nodes.ts"
import { linksOf, notesOn } from "./notes.ts"
import type { TypedGraph } from "./typed.ts"

/** One step of a relation. `depth` is that of the vertex, where a target has 0. */
export type Step = (graph: TypedGraph, vertex: Vertex, depth: number) => Found<ReadonlyArray<Neighbour>>

export const WHOLE_FILE: Item.Lines = [1, Number.POSITIVE_INFINITY]

const as =
  (kind: Neighbour["kind"]) =>
  (edges: ReadonlyArray<Omit<Neighbour, "kind">>): Array<Neighbour> =>
    edges.map((edge) => ({ ...edge, kind }))

/** At any depth, and wherever in the file they are written. */
const membersOf = (graph: TypedGraph, path: string, { symbol }: Declaration) =>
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

const callersOfAll = (graph: TypedGraph, path: string, declarations: ReadonlyArray<Declaration>) =>
  Effect.map(
    Effect.forEach(declarations, (declaration) => graph.callers({ path, declaration })),
    (all) => as("calls")(all.flat()),
  )

/** Types count only for a type, or where one is constructed. */
const callees: Step = Effect.fnUntraced(function* (graph, { path, declaration }) {
  const members = declaration ? yield* membersOf(graph, path, declaration) : []
  const ranges = declaration ? linesOf(declaration, members) : [WHOLE_FILE]
  const found = (yield* Effect.forEach(ranges, (lines) => graph.callees(path, lines))).flat()
  const isOwn = declaration ? isAmong(path, [declaration, ...members]) : (it: Vertex) => it.path === path
  const isRun = ({ kind, declaration: used }: Edge) => kind === "call" || !isType(used) || declaration?.role === "type"
  return as("calls")(found.filter((it) => !isOwn(it) && isRun(it)))
})

const CONSTRUCTORS: Readonly<Record<string, string>> = { swift: "init", rb: "initialize" }

/** One that has its class's name, as in Java, defines no name of its own. */
export function isConstructor(path: string, { symbol = "", name, owner }: Declaration): boolean {
  const own = ownNameOf(symbol)
  const isNamedSo = /^(?:constructor|__init__|__construct)$/.test(own) || own === CONSTRUCTORS[ownNameOf(path)]
  return owner !== "" && (isNamedSo || (name === "" && own === ownNameOf(owner)))
}

/**
 * Also those of a constructor's class. Further on in a walk, code that has no callers of its own runs when what holds it
 * does, and a callback's name is too common to guess by.
 */
const callers: Step = Effect.fnUntraced(function* (graph, { path, declaration: own }, depth) {
  const symbols = yield* graph.codebase.symbols(path)
  const { declarations } = symbols
  if (own === undefined) {
    const all = yield* callersOfAll(
      graph,
      path,
      declarations.filter((it) => !it.isLocal),
    )
    return all.filter((it) => it.path !== path)
  }
  const around = declarations.filter(
    ({ symbol }) => symbol !== undefined && symbol !== own.symbol && encloses(symbol, own.symbol),
  )
  const classes = isConstructor(path, own) ? around.filter((it) => isType(it) && it.symbol === own.owner) : []
  const isCallback = depth > 0 && !own.isLocal && around.some((it) => it.symbol === own.owner && isFunction(it))
  const direct = isCallback ? [] : yield* callersOfAll(graph, path, [own, ...classes])
  if (depth === 0) return direct
  const holders = [...around.filter((it) => !isType(it)), componentOf(path, symbols) ?? []].flat()
  const isInside = (it: Vertex) =>
    it.path === path &&
    holders.some(({ symbol = "", role }) => role === "class" || encloses(symbol, it.declaration?.symbol))
  return direct.every(isInside) ? [...direct, ...(yield* callersOfAll(graph, path, holders))] : direct
})

const implementations: Step = Effect.fnUntraced(function* (graph, { path, declaration }, depth) {
  const { subtypesOf, overridesOf } = graph.hierarchy
  const { declarations } = yield* graph.codebase.symbols(path)
  const wanted = declaration ? [declaration] : declarations.filter(isType)
  const find = (declaration: Declaration) =>
    isType(declaration)
      ? subtypesOf({ path, declaration })
      : depth === 0 && !declaration.isLocal
        ? overridesOf({ path, declaration })
        : Effect.succeed([])
  return as("implements")((yield* Effect.forEach(wanted, find)).flat())
})

/** With `import shop`, only the uses tell which files behind the barrel count. The ranking does without those. */
const imports: Step = Effect.fnUntraced(function* (graph, { path }) {
  const used = yield* graph.indexed.callees(path, WHOLE_FILE)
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

/** The test that a callback or a helper is written in stands for it. */
const testAround = Effect.fnUntraced(function* (graph: TypedGraph, user: Neighbour) {
  const { path, declaration: own } = user
  if (own === undefined || own.role === "test" || !own.symbol?.includes(" > ")) return user
  const holds = ({ role, lines }: Declaration) =>
    role === "test" && lines[0] <= own.lines[0] && own.lines[1] <= lines[1]
  return { ...user, declaration: (yield* graph.codebase.symbols(path)).declarations.findLast(holds) ?? own }
})

/** What a change may break. Nothing rests on a test, so the walk ends there, though not at a test's helper. */
const impact: Step = Effect.fnUntraced(function* (graph, vertex, depth) {
  const { path, declaration } = vertex
  if (depth > 0 && (declaration?.role === "test" || (isTest(path) && !declaration?.name))) return []
  const members =
    depth === 0 && declaration?.role === "class"
      ? (yield* membersOf(graph, path, declaration)).filter((it) => it.owner === declaration.symbol)
      : []
  const direct = yield* (declaration ? callers : importers)(graph, vertex, depth)
  const overrides = depth === 0 && declaration?.isAbstract ? yield* implementations(graph, vertex, depth) : []
  const isMember = isAmong(path, members)
  const all = [...direct, ...overrides, ...(yield* callersOfAll(graph, path, members))].filter((it) => !isMember(it))
  const users = yield* Effect.forEach(all, (it) => testAround(graph, it))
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

export const STEPS: Readonly<Record<Exclude<Graph.Relation, "path" | "unused">, Step>> = {
  callers,
  callees: outward(callees),
  imports: outward(imports),
  importers,
  tests: impact,
  mentions,
  impact,
  notes,
  links,
  implementations,
}
