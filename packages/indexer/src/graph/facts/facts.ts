import * as Effect from "effect/Effect"
import type { Found } from "../Codebase.ts"
import type { CodeGraph } from "../graph.ts"
import { type Exposure, exposureOf } from "./exposure.ts"
import { heritageOver } from "./heritage.ts"
import { type EdgeRow, edgesFrom, type NodeRow, nodesIn } from "./rows.ts"

/** All that one file gives the graph. */
export interface Facts {
  readonly path: string
  readonly nodes: ReadonlyArray<NodeRow>
  /** Those that leave its nodes. */
  readonly edges: ReadonlyArray<EdgeRow>
  readonly exposure: Exposure
}

export const factsOver = Effect.fnUntraced(function* (graph: CodeGraph) {
  const mentions = yield* Effect.cached(Effect.map(graph.mentions, (all) => Map.groupBy(all, ({ from }) => from.path)))
  const heritageOf = heritageOver(graph)
  const factsOf: (path: string) => Found<Facts> = Effect.fnUntraced(function* (path) {
    const heritage = yield* heritageOf(path)
    const own = Effect.map(mentions, (all) => all.get(path) ?? [])
    return {
      path,
      nodes: yield* nodesIn(graph, path),
      edges: yield* edgesFrom(graph, path, heritage, own),
      exposure: yield* exposureOf(graph, path, heritage),
    }
  })
  return factsOf
})
