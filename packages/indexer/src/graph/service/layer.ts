import { checked, Graph, Memories, mainOf, Worktrees } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { graphOf } from "../graph.ts"

/** The queries load when they are first asked for, since no turn needs them. */
export const layerGraph: Layer.Layer<Graph.Graph, never, Memories | Worktrees> = Layer.effect(
  Graph.Graph,
  Effect.map(Effect.all([Worktrees, Memories]), ([worktrees, memories]) => {
    const current = Effect.fnUntraced(function* (cwd?: string) {
      const snapshot = yield* (cwd ? yield* worktrees.at(cwd) : worktrees.home).workspace
      return { ...graphOf(snapshot), notes: yield* Effect.cached(memories.nodes(mainOf(snapshot))) }
    })
    const views = Effect.promise(() => import("./view.ts"))
    return Graph.Graph.of({
      query: Effect.fn("Graph.query")(function* (given) {
        const request = yield* checked(Graph.Request, given)
        const { query } = yield* Effect.promise(() => import("./query.ts"))
        return yield* query(yield* current(request.cwd), request)
      }),
      view: Effect.fn("Graph.view")(function* (open, cwd) {
        return yield* (yield* views).view(yield* current(cwd), open)
      }),
      find: Effect.fn("Graph.find")(function* (text, limit, cwd) {
        return yield* (yield* views).find(yield* current(cwd), text, limit)
      }),
    })
  }),
)
