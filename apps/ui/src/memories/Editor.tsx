import type { JSX } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { isUnanswered } from "../api.ts"
import { Button } from "../parts/Button.tsx"
import { Notice, Trouble } from "../parts/States.tsx"
import { go, here, hrefWith } from "../route.ts"
import { isSubmit } from "../shell/keys.ts"
import { AnchorsField } from "./AnchorsField.tsx"
import type { Draft, Drafts } from "./draft.ts"
import { EditConflict } from "./EditConflict.tsx"
import { isLive, type Note } from "./Note.tsx"
import { useSave } from "./writing.ts"

interface Props {
  /** Undefined for a new note. */
  readonly note: Note | undefined
  readonly draft: Draft
  readonly drafts: Drafts
  readonly worktree: string | undefined
}

const KINDS = ["decision", "task", "insight", "question"]

/** Stores the draft, and makes it this tab's. */
export const openDraft = (drafts: Drafts, draft: Draft): void => {
  drafts.put(draft)
  go(hrefWith({ draft: draft.name }), "replace")
}

export function Editor({ note, draft, drafts, worktree }: Props): JSX.Element {
  const leave = (id: string | undefined) => go(hrefWith({ new: undefined, draft: undefined, note: id }), "replace")
  const onSaved = (id: string | undefined) => here().parameters.draft === draft.name && leave(id)
  const { save, isSaving, error, reset } = useSave({ draft, note, drafts, worktree, onSaved })
  const field = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => field.current?.focus(), [])
  const { text, kind, anchors, base, unanswered } = draft
  // While a save has no answer, a newer revision may be that very save.
  const isOvertaken = note !== undefined && !unanswered && !isSaving && (note.revision !== base || !isLive(note))
  const isBlocked = isSaving || isOvertaken || text.trim() === ""
  const edit = (changes: Partial<Draft>) => openDraft(drafts, { ...draft, ...changes })

  const submit = (event: Event) => {
    event.preventDefault()
    if (!isBlocked) save()
  }
  const goOn = (rebased: Draft) => {
    reset()
    drafts.put(rebased)
    field.current?.focus()
  }
  const discard = () => {
    leave(note?.id)
    drafts.discard(draft)
  }

  return (
    <form
      class="stack"
      onSubmit={(event) => event.preventDefault()}
      onKeyDown={(event) => isSubmit(event) && submit(event)}
    >
      {isOvertaken && <EditConflict {...{ note, draft, worktree, goOn }} />}
      {unanswered && !isSaving && (
        <Notice tone="red">
          <strong>The last save had no answer, so it may be stored.</strong> Save again, with or without changes, and it
          is stored once.
        </Notice>
      )}
      {!isOvertaken && !isUnanswered(error) && <Trouble error={error} />}
      <textarea
        ref={field}
        class="wording"
        aria-label="Text"
        placeholder="What should an agent know?"
        readOnly={isSaving}
        value={text}
        onInput={(event) => edit({ text: event.currentTarget.value })}
      />
      <AnchorsField
        value={anchors}
        onChange={(anchors) => edit({ anchors })}
        gone={note?.anchors.flatMap(({ proof, target }) => (proof === "gone" ? target : [])) ?? []}
        readOnly={isSaving}
        worktree={worktree}
      />
      <div class="spread wrapping">
        <span class="cluster">
          <select
            aria-label="Kind"
            value={kind}
            disabled={isSaving}
            onChange={(event) => edit({ kind: event.currentTarget.value })}
          >
            {[...new Set([...KINDS, note?.kind ?? kind, kind])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          {note === undefined && (
            <select
              aria-label="Kept"
              value={draft.kept ?? ""}
              disabled={isSaving}
              onChange={(event) => edit({ kept: event.currentTarget.value })}
            >
              <option value="">in this clone</option>
              <option value="shared">as a file to commit</option>
              <option value="user">for all my repositories</option>
            </select>
          )}
        </span>
        <span class="cluster">
          {isSaving && <span class="muted">Saving…</span>}
          <Button off={isSaving} onClick={discard}>
            Discard
          </Button>
          <Button class="primary" off={isBlocked} onClick={save}>
            Save
          </Button>
        </span>
      </div>
    </form>
  )
}
