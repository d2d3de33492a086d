import type { Input } from "@solera/server/api"
import {
  Archive,
  ArchiveRestore,
  BadgeCheck,
  CircleCheck,
  type LucideIcon,
  Pencil,
  RefreshCw,
  Trash2,
  Users,
} from "lucide-preact"
import type { JSX } from "preact"
import { useMemo, useState } from "preact/hooks"
import { Button } from "../parts/Button.tsx"
import { Notice, Trouble } from "../parts/States.tsx"
import { type Drafts, newDraft } from "./draft.ts"
import { openDraft } from "./Editor.tsx"
import { Erase } from "./Erase.tsx"
import { isLive, type Note } from "./Note.tsx"
import { useRest } from "./rest.ts"
import { isConflict, newOperationId, useChange } from "./writing.ts"

interface Props {
  readonly note: Note
  readonly drafts: Drafts
  readonly worktree: string | undefined
}

/** Each button keeps its place whatever the note's status, so that none slides under the pointer. */
export function Actions({ note, drafts, worktree }: Props): JSX.Element {
  const write = useChange()
  const [isErasing, setErasing] = useState(false)
  const { id, revision, codeHash, status, kind, accepted, anchors } = note
  // The same action on the same revision and code is a retry.
  const operation = useMemo(newOperationId, [id, revision, codeHash])
  const firstSeen = useMemo(() => codeHash, [id, revision, status])
  const isResting = useRest([id, revision, codeHash, status, write.isPending]) || write.isPending
  const isGone = anchors.some(({ proof }) => proof === "gone")

  const change = (action: Input<"POST /note/change">["action"]) => () =>
    write.mutate({
      ...{ id, action, expectedRevision: revision, operationId: `${operation}-${action}`, worktree },
      ...((action === "confirm" || action === "accept") && { expectedCodeHash: codeHash }),
    })
  const button = (label: string, about: string, Icon: LucideIcon, fits: boolean, onClick: () => void) => (
    <Button class={fits ? "resting" : ""} title={about} off={!fits || isResting} onClick={onClick}>
      <Icon /> {label}
    </Button>
  )
  const sent = write.variables
  const isOvertaken = revision !== sent?.expectedRevision || codeHash !== (sent.expectedCodeHash ?? codeHash)
  return (
    <>
      <div class="cluster actions">
        {button("Correct", "Edit its text, kind and anchors", Pencil, isLive(note), () =>
          openDraft(drafts, newDraft(note)),
        )}
        {anchors.length > 0 &&
          button(
            "Still true",
            "Anchor it to the code as it is shown",
            RefreshCw,
            status === "stale" && !isGone,
            change("confirm"),
          )}
        {button(
          "Accept",
          "Vouch for it, as only a person can",
          BadgeCheck,
          status === "current" && !accepted,
          change("accept"),
        )}
        {(kind === "task" || kind === "question") &&
          button("Close", "Mark it as done or answered", CircleCheck, isLive(note), change("close"))}
        {note.scope !== "user" &&
          button(
            "Share",
            "Keep it as a file to commit, for everyone who works here",
            Users,
            isLive(note) && !note.shared,
            change("share"),
          )}
        <span class="cluster apart">
          {isLive(note)
            ? button("Retire", "Stop offering it to agents", Archive, true, change("retire"))
            : button("Bring back", "Offer it to agents again", ArchiveRestore, true, change("revive"))}
          {button("Erase", "Remove it for good, with its history", Trash2, true, () => setErasing(true))}
        </span>
      </div>
      {isConflict(write.error) && isOvertaken ? (
        <Notice tone="red">
          <strong>
            {revision === sent?.expectedRevision ? "The code" : "This note"} had changed, so nothing was done.
          </strong>{" "}
          Read it as it is now, then choose again.
        </Notice>
      ) : (
        <Trouble error={write.error} />
      )}
      {status === "stale" && codeHash !== firstSeen && (
        <Notice>The code changed again while this note was open. The change below is the latest.</Notice>
      )}
      {isErasing && <Erase {...{ note, drafts, worktree }} onClose={() => setErasing(false)} />}
    </>
  )
}
