// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export * as ClientRegistry from "./ClientRegistry.ts"
export * as ContextLedger from "./ContextLedger.ts"
export * as Running from "./Running.ts"
export { serve } from "./Serving.ts"
export * as Token from "./Token.ts"
