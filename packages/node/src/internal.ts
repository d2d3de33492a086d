// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export * as Erasing from "./Erasing.ts"
export * as Inventory from "./Inventory.ts"
export * as Purge from "./Purge.ts"
export { restore } from "./Restore.ts"
export * as StateHealth from "./StateHealth.ts"
export { layerServices, type Options, type Services } from "./Wiring.ts"
