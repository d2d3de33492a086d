import * as Effect from "effect/Effect"
import type { Found } from "../Codebase.ts"
import type { CodeGraph } from "../graph.ts"
import { type Exposure, exposureOf } from "./exposure.ts"
import { heritageOver } from "./heritage.ts"
import { type EdgeRow, edgesFrom, heritageEdges, type NodeRow, nodesIn } from "./rows.ts"

/** All that one file gives the graph. */
export interface Facts {
  readonly path: string
  readonly nodes: ReadonlyArray<NodeRow>
  /** Those that leave its nodes. */
  readonly edges: ReadonlyArray<EdgeRow>
  readonly exposure: Exposure
}

/** The parts of a file's facts can be had one by one, so that a database can take in one while the next is worked out. */
export const factsOver = Effect.fnUntraced(function* (graph: CodeGraph) {
  const mentions = yield* Effect.cached(Effect.map(graph.mentions, (all) => Map.groupBy(all, ({ from }) => from.path)))
  const heritageOf = heritageOver(graph)
  const nodes = (path: string): Found<Facts["nodes"]> => nodesIn(graph, path)
  /** Those that the index alone gives. */
  const edges = (path: string): Found<Facts["edges"]> =>
    edgesFrom(
      graph,
      path,
      Effect.map(mentions, (all) => all.get(path) ?? []),
    )
  /** Those that need its types, and what then gives its exposure. */
  const inherited = Effect.fnUntraced(function* (path: string) {
    const heritage = yield* heritageOf(path)
    return { edges: heritageEdges(path, heritage), exposure: exposureOf(graph, path, heritage) }
  })
  const all: (path: string) => Found<Facts> = Effect.fnUntraced(function* (path) {
    const [first, last] = [yield* edges(path), yield* inherited(path)]
    return { path, nodes: yield* nodes(path), edges: [...first, ...last.edges], exposure: yield* last.exposure }
  })
  return { nodes, edges, inherited, all }
})
