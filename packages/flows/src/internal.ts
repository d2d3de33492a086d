// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export { inside } from "./Containment.ts"
export * as FlowFile from "./FlowFile.ts"
export * as YamlFile from "./YamlFile.ts"
