import * as Effect from "effect/Effect"
import { encloses } from "../Codebase.ts"
import { isFunction, isType } from "../types/File.ts"
import { idOf, type Neighbour, nodeOf, type Reached, type Vertex } from "./nodes.ts"
import { isConstructor, STEPS } from "./steps.ts"
import type { TypedGraph } from "./typed.ts"

/** A search that has reached this many nodes gives up. */
const MOST_REACHED = 3000

/** What may run next: what is called, the constructor of a class, and the overrides of a method. */
const next = Effect.fnUntraced(function* (graph: TypedGraph, vertex: Vertex, depth: number) {
  const { path, declaration } = vertex
  if (depth === 0 || declaration === undefined || !isType(declaration)) {
    const isMethod = declaration !== undefined && declaration.owner !== "" && isFunction(declaration)
    const overrides = isMethod ? yield* STEPS.implementations(graph, vertex, 0) : []
    return [...(yield* STEPS.callees(graph, vertex, depth)), ...overrides]
  }
  const { declarations } = yield* graph.codebase.symbols(path)
  const constructors = declarations.filter((it) => it.owner === declaration.symbol && isConstructor(path, it))
  return constructors.map(
    (it): Neighbour => ({ path, declaration: it, kind: "calls", guessed: false, isOutward: true }),
  )
})

/** The shortest chain of sure edges, else the shortest of any. `isCut` says that a longer one may exist. */
export const pathBetween = Effect.fnUntraced(function* (
  graph: TypedGraph,
  starts: ReadonlyArray<Vertex>,
  ends: ReadonlyArray<Vertex>,
  most: number,
) {
  const isEnd = ({ path, declaration }: Vertex): boolean =>
    ends.some(
      (end) =>
        end.path === path &&
        (!end.declaration || encloses(end.declaration.symbol ?? end.declaration.id, declaration?.symbol)),
    )
  const steps = new Map<string, ReadonlyArray<Neighbour>>()
  let isCut = false
  for (const takesGuesses of [false, true]) {
    const seen = new Set(starts.map(idOf))
    const queue = starts.map((vertex) => ({ vertex, chain: [] as Reached[] }))
    for (const { vertex, chain } of queue) {
      if (chain.length === most || seen.size > MOST_REACHED) {
        isCut = true
        break
      }
      const from = idOf(vertex)
      const neighbours = steps.get(from) ?? (yield* next(graph, vertex, chain.length))
      steps.set(from, neighbours)
      for (const it of neighbours.filter(({ guessed }) => takesGuesses || !guessed)) {
        const guessed = it.guessed || chain.at(-1)?.guessed === true
        const longer = [...chain, { vertex: it, node: nodeOf(it), from, depth: chain.length + 1, guessed }]
        if (isEnd(it)) return { chain: longer, isCut: false }
        if (!seen.has(idOf(it))) queue.push({ vertex: it, chain: longer })
        seen.add(idOf(it))
      }
    }
  }
  return { chain: [], isCut }
})
