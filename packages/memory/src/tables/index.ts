// For `@solera/query`. It is an entry of its own, so that no other command loads it.
export { contextAt, type MemoryContext, quickContextAt } from "../MemoryContext.ts"
export { contentsOf, tableOf } from "./Contents.ts"
export { define } from "./Defining.ts"
export { isSameName, type Property, SOURCE, type Tables, tablesOf, typeClash } from "./Table.ts"
export { type Code, upsert } from "./Upserting.ts"
export { respelled } from "./Value.ts"
