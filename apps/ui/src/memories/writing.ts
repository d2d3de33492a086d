import type { Input, Output } from "@solera/server/api"
import { type UseMutationResult, useIsMutating, useMutation } from "@tanstack/preact-query"
import { ApiError, call, isUnanswered, queries } from "../api.ts"
import { type Draft, type Drafts, isEdited, type Save } from "./draft.ts"
import type { Note } from "./Note.tsx"

// crypto.randomUUID is missing over plain HTTP to another machine.
export const newOperationId = (): string => `page-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`

export const isConflict = (error: Error | null): boolean => error instanceof ApiError && error.status === 409

export const readNotesAgain = (): Promise<void> =>
  queries.invalidateQueries({ predicate: ({ queryKey }) => /^GET \/note/.test(String(queryKey[0])) })

/** A write counts as done only once the notes on screen have been read again, unless the server is away. */
const onSettled = (_: unknown, error: Error | null) => (isUnanswered(error) ? undefined : readNotesAgain())

type Change = Input<"POST /note/change">

export const useChange = (): UseMutationResult<Output<"POST /note/change">, Error, Change> =>
  useMutation({ mutationFn: (input: Change) => call("POST /note/change", input), onSettled })

export const anchorsIn = (lines: string): Array<string> => lines.split("\n").flatMap((line) => line.trim() || [])

const saveOf = (draft: Draft, note: Note | undefined, worktree: string | undefined): Save => {
  const { text, kind, anchors, was, base, kept } = draft
  const id = draft.noteId ?? draft.savedAs
  const request = {
    ...(text !== was.text && { text }),
    ...(kind !== was.kind && { kind }),
    ...(anchors !== was.anchors && { anchors: anchorsIn(anchors) }),
    ...(id === undefined && kept === "shared" && { shared: true }),
    ...(id === undefined && kept === "user" && { scope: "user" as const }),
    ...(id !== undefined && { id, expectedRevision: base, expectedCodeHash: note?.codeHash }),
  }
  return { request: { ...request, operationId: newOperationId(), worktree }, fields: { text, kind, anchors } }
}

interface Saving {
  readonly draft: Draft
  /** As it is shown. */
  readonly note: Note | undefined
  readonly drafts: Drafts
  readonly worktree: string | undefined
  /** With the note's id, even if the user has since gone to another view. */
  readonly onSaved: (id: string | undefined) => void
}

const isRefusal = (error: unknown): boolean => error instanceof ApiError && error.status >= 400 && error.status < 500

/**
 * A save that had no answer is first sent again as it was, which writes it at most once. What was edited since then
 * follows as a correction of that very note.
 */
async function save({ draft: given, note, drafts, worktree, onSaved }: Saving): Promise<void> {
  let draft = given
  const update = (changes: Partial<Draft>): void => {
    draft = { ...draft, ...changes }
    drafts.put(draft)
  }
  const send = async (unanswered: Save): Promise<void> => {
    update({ unanswered })
    const { id, revision } = await call("POST /note", unanswered.request).catch((error) => {
      if (isRefusal(error)) update({ unanswered: undefined })
      throw error
    })
    update({ savedAs: id, base: revision, was: unanswered.fields, unanswered: undefined })
  }
  if (draft.unanswered) await send(draft.unanswered).catch((error) => isRefusal(error) || Promise.reject(error))
  if (isEdited(draft)) await send(saveOf(draft, note, worktree))
  await readNotesAgain()
  onSaved(draft.noteId ?? draft.savedAs)
  drafts.drop(draft)
}

/** `isSaving` outlasts the editor, which may be left and opened again meanwhile. */
export const useSave = (saving: Saving) => {
  const mutationKey = ["save", saving.draft.name]
  const { mutate, error, reset } = useMutation({
    mutationKey,
    mutationFn: save,
    onError: (error) => onSettled(undefined, error),
  })
  return { save: () => mutate(saving), error, reset, isSaving: useIsMutating({ mutationKey }) > 0 }
}
