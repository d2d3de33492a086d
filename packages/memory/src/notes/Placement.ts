import { type NoteStore, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type { MemoryServices } from "../MemoryContext.ts"
import { type PendingFile, prepare } from "../shared/Saving.ts"
import { UserNotes } from "../UserNotes.ts"
import type { AllNotes } from "./AllNotes.ts"
import { type NoteBody, relinked } from "./NoteRecord.ts"

export const userStore: Effect.Effect<NoteStore["Service"], SoleraError> = UserNotes.use((user) => {
  if (user !== undefined) return Effect.succeed(user.store)
  const message = "With a note store of your own, there are no notes of the scope user."
  return new SoleraError({ code: "usage", message, hint: "Give the note the scope repo." })
})

/** How a revision is stored. */
export interface Placement {
  readonly id: string
  readonly body: NoteBody
  /** Of a shared note. It is written once the record is stored, so that of two writers only one gets this far. */
  readonly file?: PendingFile
}

export const asCopy = (
  { shared: _shared, ...body }: NoteBody,
  { path, contentHash }: NonNullable<NoteBody["copyOf"]>,
): NoteBody => ({ ...body, state: "retired", copyOf: { path, contentHash } })

/**
 * A shared note also leaves a copy in the store. That keeps its history and acceptance, and its text should git
 * discard the file. The copy is retired, so the note is offered only where the file is.
 */
export const placed = Effect.fnUntraced(function* (
  all: AllNotes,
  id: string,
  { shared, copyOf: _copyOf, ...body }: NoteBody,
  share: boolean,
): Effect.fn.Return<Placement, SoleraError, MemoryServices> {
  if (!share && shared === undefined) return { id: all.user.get(id) ?? id, body }
  const replaced = all.shared.get(id) ?? [...all.shared.values()].find((note) => note.id === id)
  if (body.links.some(({ properties }) => properties)) {
    const message = `Note ${id} has edges with properties, which a shared file cannot hold.`
    return yield* new SoleraError({ code: "usage", message, hint: "Remove those properties, or keep it unshared." })
  }
  const inFiles = new Map(Array.from(all.shared, ([shown, note]) => [shown, note.id]))
  const file = yield* prepare(all.context, replaced?.id ?? id, relinked(body, inFiles), replaced)
  // A teammate has shared a note of this id. Where it says the same, it takes this one's place.
  if (replaced && !all.shared.has(id) && file.contentHash !== replaced.contentHash) {
    const message = `${replaced.path} has another note with the id ${id}.`
    const hint = `Correct that note as shared:${id}, or write yours anew under another id.`
    return yield* new SoleraError({ code: "unsafe", message, hint })
  }
  return { id, body: asCopy(body, file), file }
})
