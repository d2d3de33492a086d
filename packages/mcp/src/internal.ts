// Shared by Solera's own packages. Not for use elsewhere: any release may change it.
export * as Fields from "./Fields.ts"
export type { Identity } from "./Server.ts"
export * as Catalog from "./toolkits/catalog.ts"

/** The SDK takes tens of milliseconds to load, and most commands have no use for it. */
export const loadServer = (): Promise<typeof import("./Server.ts")> => import("./Server.ts")
