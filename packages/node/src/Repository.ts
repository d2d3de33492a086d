import { Repository } from "@solera/core"
import { Graph, Worktrees } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

export const layerRepository: Layer.Layer<Repository, never, Graph.Graph | Worktrees> = Layer.effect(
  Repository,
  Effect.map(Effect.all([Worktrees, Graph.Graph]), ([{ home }, { query }]) => ({ status: home.status, graph: query })),
)
