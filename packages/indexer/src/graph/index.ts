export type { FileEdge } from "./Codebase.ts"
export { dependenciesOf } from "./dependencies.ts"
export { type CodeGraph, graphOf } from "./graph.ts"
export type { ItemEdge } from "./items.ts"
