// What `@solera/query` fills its database from. It is an entry of its own, so that no other command loads it.
export { INDEX_VERSION } from "../../tree/reading.ts"
export { type CodeGraph, graphOf } from "../graph.ts"
export { anchorsOf } from "../service/notes.ts"
export { factsAfter } from "./changes.ts"
export { digestOf, type Exposure } from "./exposure.ts"
export { type Facts, factsOver } from "./facts.ts"
export { type EdgeRow, isDocument, type NodeRef, type NodeRow, refOf } from "./rows.ts"
