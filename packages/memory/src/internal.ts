// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export * as Backup from "./backup/Backup.ts"
export * as Claims from "./Claims.ts"
export * as Conflicts from "./conflicts/Conflicts.ts"
export * as Erasure from "./Erasure.ts"
export { layerMemory } from "./Layers.ts"
export { type MemoryServices, maskOfAll } from "./MemoryContext.ts"
export * as NoteSchemas from "./Note.ts"
export { completed } from "./notes/Completion.ts"
export * as NoteText from "./notes/Text.ts"
export { framesOf } from "./runs/Frames.ts"
export * as Runs from "./runs/Runs.ts"
export { UserNotes } from "./UserNotes.ts"
