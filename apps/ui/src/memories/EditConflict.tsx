import type { JSX } from "preact"
import { useMemo } from "preact/hooks"
import { visible } from "../format.ts"
import { Button } from "../parts/Button.tsx"
import { Notice, Trouble } from "../parts/States.tsx"
import { type Draft, fieldsOf, rebased } from "./draft.ts"
import { isLive, type Note } from "./Note.tsx"
import { newOperationId, useChange } from "./writing.ts"

interface Props {
  readonly note: Note
  readonly draft: Draft
  readonly worktree: string | undefined
  readonly goOn: (draft: Draft) => void
}

/** What another writer did to a note that is being edited, and the way on that keeps both sides' work. */
export function EditConflict({ note, draft, worktree, goOn }: Props): JSX.Element {
  const { id, revision, status } = note
  const theirs = fieldsOf(note)
  const change = useChange()
  const operationId = useMemo(newOperationId, [revision])
  const revive = async () => {
    const request = { id, action: "revive", expectedRevision: revision, operationId, worktree } as const
    const written = await change.mutateAsync(request).catch(() => undefined)
    if (written) goOn(rebased(draft, { ...note, ...written }))
  }
  const outcome = (field: "kind" | "anchors") =>
    draft[field] === draft.was[field] ? "That stays" : "Yours replaces that"
  return (
    <Notice tone="red">
      <div class="stack tight">
        <p>
          <strong>This note {isLive(note) ? "changed" : `was ${status}`} while you were editing.</strong> Your draft is
          kept below, and is not saved. Revision {revision} reads:
        </p>
        <blockquote class="card padded prose">{visible(note.text)}</blockquote>
        {theirs.kind !== draft.was.kind && (
          <p>
            Its kind is now <strong>{theirs.kind}</strong>. {outcome("kind")}.
          </p>
        )}
        {theirs.anchors !== draft.was.anchors && (
          <p>
            It is now anchored to <code>{theirs.anchors.replaceAll("\n", ", ") || "nothing"}</code>.{" "}
            {outcome("anchors")}.
          </p>
        )}
        <div>
          <Button off={change.isPending} onClick={isLive(note) ? () => goOn(rebased(draft, note)) : revive}>
            {isLive(note) ? `Go on from revision ${revision}` : "Bring it back and go on"}
          </Button>
        </div>
        <Trouble error={change.error} />
      </div>
    </Notice>
  )
}
