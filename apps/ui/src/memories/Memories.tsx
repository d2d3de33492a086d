import "./memories.css"
import type { Input } from "@solera/server/api"
import { NotebookText, Plus, SearchX } from "lucide-preact"
import type { JSX } from "preact"
import { useMemo, useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { Ago, Back } from "../parts/Marks.tsx"
import { Search } from "../parts/Search.tsx"
import { Empty, hasFailed, INDEXING, Loaded, Warnings } from "../parts/States.tsx"
import { go, hrefWith, type Parameters } from "../route.ts"
import type { ViewProps } from "../shell/View.ts"
import { type Drafts, newDraft, useDrafts } from "./draft.ts"
import { Editor } from "./Editor.tsx"
import { Badges } from "./Note.tsx"
import { NotePane } from "./NotePane.tsx"
import { Orphan, Unsaved } from "./Unsaved.tsx"

interface List {
  readonly name?: string
  readonly title: string
  readonly filter: Input<"GET /notes">
  readonly whenEmpty: string
}

const RECENT: List = { title: "Recent", filter: {}, whenEmpty: "No notes yet" }
const LISTS: ReadonlyArray<List> = [
  RECENT,
  { name: "tasks", title: "Open tasks", filter: { kind: "task", status: "current" }, whenEmpty: "No open tasks" },
  { name: "stale", title: "Stale", filter: { status: "stale" }, whenEmpty: "No note is stale" },
  { name: "shared", title: "Shared", filter: { shared: true }, whenEmpty: "No note is kept as a file to commit" },
  { name: "retired", title: "Retired", filter: { status: "retired" }, whenEmpty: "No note is retired" },
]

const PAGE = 50

function NewNote({ drafts, parameters }: { drafts: Drafts; parameters: Parameters }): JSX.Element {
  const stored = drafts.all.find(({ name, noteId }) => noteId === undefined && name === parameters.draft)
  // An empty draft is not stored, and gets its place in the address with the first key.
  const draft = useMemo(() => stored ?? newDraft(), [stored])
  const { worktree } = parameters
  const saved = useApi("GET /note", draft.savedAs ? { id: draft.savedAs, worktree } : undefined, { live: "often" })
  return (
    <div class="sheet note stack">
      <h1>New note</h1>
      <Editor key={draft.name} note={saved.data?.note} {...{ draft, drafts, worktree }} />
    </div>
  )
}

export function Memories({ parameters, repository }: ViewProps): JSX.Element {
  const { q = "", worktree } = parameters
  const [limit, setLimit] = useState(PAGE)
  const list = LISTS.find(({ name }) => name === parameters.list) ?? RECENT
  const request = { ...list.filter, query: q.trim() || undefined, prefix: true, limit, worktree }
  const found = useApi("GET /notes", request, { live: "often", steady: true })
  // A stale task is still to be done.
  const staleTasks = useApi("GET /notes", list.filter.kind ? { ...request, status: "stale" } : undefined, {
    live: "often",
  })
  const isNew = parameters.new !== undefined
  const id = isNew ? undefined : parameters.note
  const chosen = useApi("GET /note", id === undefined ? undefined : { id, worktree }, { live: "often" })
  const drafts = useDrafts(repository.worktrees[0]?.root ?? "")
  const orphan = hasFailed(chosen) && drafts.all.find(({ noteId, name }) => noteId === id && name === parameters.draft)

  return (
    <div class="memories" data-shown={isNew || id !== undefined ? "note" : "list"}>
      <section class="pane side list" aria-label="Notes" data-list>
        <header class="stack tight">
          <div class="spread">
            <Search
              label="Search notes"
              value={q}
              onChange={(text) => go(hrefWith({ q: text || undefined }), "replace")}
            />
            <button type="button" onClick={() => go(hrefWith({ new: "", note: undefined, draft: undefined }))}>
              <Plus /> New
            </button>
          </div>
          <nav class="tabs" aria-label="Lists">
            {LISTS.map((one) => (
              <a key={one.title} href={hrefWith({ list: one.name })} aria-current={one === list ? "true" : undefined}>
                {one.title}
              </a>
            ))}
          </nav>
        </header>
        <Unsaved drafts={drafts} editing={parameters.draft} />
        <Loaded query={found} waiting={INDEXING}>
          {({ notes: current, more, warnings }) => {
            const notes = [
              ...new Map([...current, ...(staleTasks.data?.notes ?? [])].map((it) => [it.id, it])).values(),
            ]
            return (
              <div class="rows">
                <Warnings warnings={warnings} />
                {notes.map((note) => (
                  <a
                    key={note.id}
                    class="row"
                    href={hrefWith({ note: note.id, new: undefined, draft: undefined })}
                    aria-current={note.id === id ? "true" : undefined}
                    data-member
                  >
                    <span class="clamp">{note.text.slice(0, 300)}</span>
                    <span class="spread muted small">
                      <span class="cluster">
                        <Badges note={note} />
                      </span>
                      <Ago time={note.updatedAt} />
                    </span>
                  </a>
                ))}
                {(more || staleTasks.data?.more) && (
                  <button type="button" onClick={() => setLimit(limit + PAGE)}>
                    Show more
                  </button>
                )}
                {notes.length === 0 &&
                  (request.query ? (
                    <Empty Icon={SearchX} title="No note matches">
                      Try other words, or another list.
                    </Empty>
                  ) : (
                    <Empty Icon={NotebookText} title={list.whenEmpty}>
                      Agents write notes with the <code>remember</code> tool. You can write one here.
                    </Empty>
                  ))}
              </div>
            )
          }}
        </Loaded>
      </section>
      <section key={id} class="pane detail" aria-label="Note">
        <Back href={hrefWith({ note: undefined, new: undefined, draft: undefined })}>Notes</Back>
        {isNew && <NewNote {...{ drafts, parameters }} />}
        {orphan && <Orphan draft={orphan} drafts={drafts} error={chosen.error} />}
        {id !== undefined && !orphan && (
          <Loaded query={chosen}>
            {(shown) => <NotePane {...shown} {...{ drafts, worktree }} editing={parameters.draft} />}
          </Loaded>
        )}
        {!isNew && id === undefined && (
          <Empty Icon={NotebookText} title="Choose a note">
            A note is tied to the code that it is about. When that code changes, the note turns stale, and no agent gets
            it as true until someone confirms or corrects it.
          </Empty>
        )}
      </section>
    </div>
  )
}
