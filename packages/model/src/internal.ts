// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export { Foreground } from "./Foreground.ts"
export * as Hub from "./Hub.ts"
export * as LocalEmbedder from "./LocalEmbedder.ts"
export { CODECS, dot } from "./vectors/Codec.ts"
export * as Vectors from "./vectors/Vectors.ts"
