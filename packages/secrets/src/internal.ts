// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export { leftovers } from "./EnvFile.ts"
export { envFilesAround } from "./EnvFiles.ts"
