import { useMutation } from "@tanstack/preact-query"
import type { JSX } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { call, useApi } from "../api.ts"
import { count, visible } from "../format.ts"
import { Button } from "../parts/Button.tsx"
import { Loaded, Trouble } from "../parts/States.tsx"
import { go, here, hrefWith } from "../route.ts"
import type { Drafts } from "./draft.ts"
import type { Note } from "./Note.tsx"
import { useRest } from "./rest.ts"
import { readNotesAgain } from "./writing.ts"

interface Props {
  readonly note: Note
  readonly drafts: Drafts
  readonly worktree: string | undefined
  readonly onClose: () => void
}

/** Says what erasing would remove, and asks. */
export function Erase({ note: { id, revision, text }, drafts, worktree, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => dialog.current?.showModal(), [])
  const request = { id, expectedRevision: revision, worktree }
  const preview = useApi("POST /note/erase", request, { once: true })
  const erase = useMutation({
    mutationFn: () => call("POST /note/erase", { ...request, confirm: true }),
    onSuccess: () => {
      for (const draft of [...drafts.all, drafts.discarded]) if (draft?.noteId === id) drafts.drop(draft)
      if (here().parameters.note === id) go(hrefWith({ note: undefined }), "replace")
    },
    onSettled: () => void readNotesAgain(),
  })
  const isResting = useRest([preview.data])
  return (
    <dialog ref={dialog} aria-label="Erase this note" onClose={onClose}>
      <div class="stack">
        <h1>Erase this note for good?</h1>
        <blockquote class="card padded">
          <span class="clamp">{visible(text)}</span>
        </blockquote>
        <Loaded query={preview}>
          {({ revisions, excerpts, turnParts, linkedFrom, files, shared }) => (
            <>
              <p>
                This removes {count(revisions, "revision")}, {count(excerpts, "code excerpt")} and{" "}
                {count(turnParts, "part")} of stored turns. It cannot be undone, and earlier backups keep their copy. To
                keep its history, retire it instead.
              </p>
              {linkedFrom.length > 0 && <p>Other notes will still name its id: {linkedFrom.join(", ")}.</p>}
              {shared && (
                <p>
                  It deletes <code>{shared}</code> too. What was committed stays in git's history.
                </p>
              )}
              {files.length > 0 && <p class="prose">It also deletes files that may hold a copy: {files.join(", ")}.</p>}
            </>
          )}
        </Loaded>
        <Trouble error={erase.error} />
        <div class="spread">
          <Button off={erase.isPending} onClick={() => dialog.current?.close()}>
            Keep it
          </Button>
          <Button class="danger" off={!preview.isSuccess || isResting || erase.isPending} onClick={erase.mutate}>
            Erase for good
          </Button>
        </div>
      </div>
    </dialog>
  )
}
