export type { Anchor, Author, BrokenFile, Note, Recalled, Revision, Status, Written } from "./Note.ts"
export { Notes } from "./Notes.ts"
export type { ChangeRequest, RecallRequest, RememberRequest, ShowRequest } from "./Requests.ts"
