export { Embedder } from "./contracts/Embedder.ts"
export type {
  Edge as GraphEdge,
  Node as GraphNode,
  Request as GraphRequest,
  Result as GraphAnswer,
} from "./contracts/Graph.ts"
export { type CollectionSize, type NewRecord, NoteStore, type StoredRecord } from "./contracts/NoteStore.ts"
export { Repository } from "./contracts/Repository.ts"
export type { Pack, PackItem } from "./pack/Pack.ts"
export { SoleraError } from "./SoleraError.ts"
export { Ledger, type StoredSession, type StoredTurn } from "./session/Ledger.ts"
export type { Reply } from "./turn/Delivery.ts"
export { Packs } from "./turn/Packs.ts"
export type { CompileRequest, ReadRequest, SearchRequest } from "./turn/Request.ts"
export { type Masked, Masker, type Masking } from "./worktree/Masker.ts"
export type { Import, LanguageSupport } from "./worktree/Outline.ts"
export type { FurtherRepository, Skipped, Status as RepositoryStatus } from "./worktree/Worktrees.ts"
