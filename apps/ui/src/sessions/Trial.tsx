import { FlaskConical, Play } from "lucide-preact"
import type { JSX } from "preact"
import { useEffect, useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { Empty, INDEXING, Loaded } from "../parts/States.tsx"
import { go, hrefWith } from "../route.ts"
import { isSubmit } from "../shell/keys.ts"
import type { ViewProps } from "../shell/View.ts"
import { Reply } from "./Reply.tsx"

// A server refuses a very long address, so a long task stays out of it.
const LONGEST_IN_ADDRESS = 1000

export function Trial({ parameters }: ViewProps): JSX.Element {
  const [draft, setDraft] = useState({ task: parameters.task ?? "", budget: parameters.budget ?? "" })
  const [long, setLong] = useState<string>()
  const task = parameters.task ?? long
  const { budget, worktree } = parameters
  const input = task ? { task, worktree, tokenBudget: budget ? Number(budget) : undefined } : undefined
  const query = useApi("POST /trial", input, { once: true })
  useEffect(() => setDraft({ task: task ?? "", budget: budget ?? "" }), [task, budget])

  const run = (event: Event) => {
    event.preventDefault()
    if (draft.task.trim() === "") return
    if (draft.task === task && draft.budget === (budget ?? "")) return void query.refetch()
    const fits = draft.task.length <= LONGEST_IN_ADDRESS
    setLong(fits ? undefined : draft.task)
    go(hrefWith({ task: fits ? draft.task : undefined, budget: draft.budget || undefined }))
  }

  return (
    <div class="pane">
      <div class="sheet stack">
        <h1>Try a task</h1>
        <form class="stack tight" onSubmit={run}>
          <textarea
            aria-label="Task"
            placeholder="Describe a task as you would to your agent, or paste a stack trace"
            value={draft.task}
            onInput={(event) => setDraft({ ...draft, task: event.currentTarget.value })}
            onKeyDown={(event) => isSubmit(event) && event.currentTarget.form?.requestSubmit()}
            data-search
          />
          <div class="spread">
            <label class="keyed muted">
              Token budget
              <input
                class="budget"
                type="number"
                min={1}
                max={1_000_000}
                placeholder="default"
                value={draft.budget}
                onInput={(event) => setDraft({ ...draft, budget: event.currentTarget.value })}
              />
            </label>
            <button type="submit" class="primary" disabled={draft.task.trim() === "" || query.isFetching}>
              <Play /> Run
            </button>
          </div>
        </form>
        {input === undefined ? (
          <Empty Icon={FlaskConical} title="See what an agent would get, and why">
            Each item comes with its score and the signals behind it. Nothing is stored, and no session is touched.
          </Empty>
        ) : (
          <Loaded query={query} waiting={INDEXING}>
            {(reply) => <Reply key={query.dataUpdatedAt} reply={reply} tab={parameters.tab} worktree={worktree} />}
          </Loaded>
        )}
      </div>
    </div>
  )
}
