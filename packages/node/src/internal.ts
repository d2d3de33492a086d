// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export * as Erasing from "./Erasing.ts"
export { fitToClient } from "./Fit.ts"
export * as Hooks from "./Hooks.ts"
export * as Inventory from "./Inventory.ts"
export { embedAll, modelState } from "./Meaning.ts"
export { auditPrivacy } from "./Privacy.ts"
export * as Purge from "./Purge.ts"
export { restore } from "./Restore.ts"
export * as ServerFiles from "./ServerFiles.ts"
export * as StateHealth from "./StateHealth.ts"
export { inScope } from "./UserState.ts"
export { layerServices, type Options, type Services } from "./Wiring.ts"
