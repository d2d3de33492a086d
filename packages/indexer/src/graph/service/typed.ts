import { typedCallsOf } from "../types/calls.ts"
import type { WholeGraph } from "./notes.ts"

/** The graph that a query walks, whose calls follow the types of their receivers. `indexed` reads no file. */
export const typed = (graph: WholeGraph) => ({ ...graph, ...typedCallsOf(graph), indexed: graph })

export type TypedGraph = ReturnType<typeof typed>
