// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export { type Client, type Launch, type Scope, WORKSPACE_FOLDER } from "./Client.ts"
export { clients, readerFor } from "./clients/index.ts"
export { decodeHook, type Hook } from "./hooks/Hook.ts"
export type { Command } from "./hooks/Tools.ts"
export { grapeInstructions, skill, skillDescription, snippet } from "./Instructions.ts"
export type { Machine } from "./Machine.ts"
export { layerRuleFiles } from "./rules/RuleFiles.ts"
