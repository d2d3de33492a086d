import type { NoteStore } from "@solera/core"
import * as Context from "effect/Context"

export interface UserStore {
  readonly store: NoteStore["Service"]
  /** Most people have none, and a read must not make one. */
  readonly exists: () => boolean
}

/** Where one person's notes for all their repositories are kept, if anywhere. */
export const UserNotes: Context.Reference<UserStore | undefined> = Context.Reference("@solera/memory/UserNotes", {
  defaultValue: (): UserStore | undefined => undefined,
})
