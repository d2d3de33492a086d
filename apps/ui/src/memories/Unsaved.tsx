import { Undo2 } from "lucide-preact"
import type { JSX } from "preact"
import { Badge } from "../parts/Marks.tsx"
import { Trouble } from "../parts/States.tsx"
import { go, hrefWith } from "../route.ts"
import { type Draft, type Drafts, isEdited, newDraft } from "./draft.ts"

const hrefTo = ({ name, noteId }: Draft): string =>
  hrefWith({ note: noteId, new: noteId === undefined ? "" : undefined, draft: name })

/** The drafts of every tab, so that none is lost with the tab that it was typed in. */
export function Unsaved({ drafts, editing }: { drafts: Drafts; editing: string | undefined }): JSX.Element {
  const undo = (draft: Draft) => {
    drafts.put(draft)
    go(hrefTo(draft))
  }
  const { all, discarded } = drafts
  return (
    <div class="rows unsaved">
      {all.filter(isEdited).map((draft) => (
        <a
          key={hrefTo(draft)}
          class="row"
          href={hrefTo(draft)}
          aria-current={draft.name === editing ? "true" : undefined}
          data-member
        >
          <span class="spread">
            <span class="clip">{draft.text.slice(0, 300) || "Empty"}</span>
            <Badge tone="blue">not saved</Badge>
          </span>
        </a>
      ))}
      {discarded && (
        <button type="button" onClick={() => undo(discarded)}>
          <Undo2 /> Undo the discard
        </button>
      )}
    </div>
  )
}

/** A correction whose note cannot be read, as when it was erased or its file is on another branch. */
export function Orphan({ draft, drafts, error }: { draft: Draft; drafts: Drafts; error: Error | null }): JSX.Element {
  const adopt = () => {
    const fresh = { ...newDraft(), text: draft.text, kind: draft.kind, anchors: draft.anchors }
    drafts.put(fresh)
    go(hrefTo(fresh), "replace")
    drafts.drop(draft)
  }
  return (
    <div class="sheet note stack">
      <Trouble error={error} />
      <p class="card padded prose wording">{draft.text}</p>
      <div>
        <button type="button" onClick={adopt}>
          Go on with this draft as a new note
        </button>
      </div>
    </div>
  )
}
