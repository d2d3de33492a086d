import type { SoleraError } from "@solera/core"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Author, Note, Recalled, Revision, Written } from "./Note.ts"
import type { ChangeRequest, RecallRequest, RememberRequest, ShowRequest } from "./Requests.ts"

/** A repository's notes. A write whose `expectedRevision` is not the note's last fails with the code `stale`. */
export class Notes extends Context.Service<
  Notes,
  {
    /** Writes a new note, or corrects the one with this `id`. */
    readonly remember: (request: RememberRequest, author: Author) => Effect.Effect<Written, SoleraError>
    /** Only a person may `accept`. */
    readonly change: (request: ChangeRequest, author: Author) => Effect.Effect<Written, SoleraError>
    readonly recall: (request: RecallRequest) => Effect.Effect<Recalled, SoleraError>
    /** One note of any status, with the change to its code if it is stale. */
    readonly show: (request: ShowRequest) => Effect.Effect<Note, SoleraError>
    /** Latest first. */
    readonly history: (id: string, cwd?: string) => Effect.Effect<ReadonlyArray<Revision>, SoleraError>
  }
>()("@solera/memory/Notes") {}
