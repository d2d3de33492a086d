export type {
  CompileRequest,
  GraphAnswer,
  GraphRequest,
  Pack,
  PackItem,
  ReadRequest,
  RepositoryStatus,
  SearchRequest,
} from "@solera/core"
export { SoleraError } from "@solera/core"
export type { Author, ChangeRequest, Note, Recalled, RecallRequest, RememberRequest, Written } from "@solera/memory"
export { fitToClient } from "./Fit.ts"
export { layer, layerFolder } from "./Layers.ts"
export { layerLocalEmbedder } from "./Meaning.ts"
export { type Endpoint as OpenAiEndpoint, layerOpenAiEmbedder } from "./OpenAiEmbedder.ts"
export type { PrivacyReport } from "./Privacy.ts"
export { type Answer, open, type PackResult, type PromptRequest, type Solera } from "./Solera.ts"
export type { Options } from "./Wiring.ts"
