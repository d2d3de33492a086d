import { FlaskConical, Play } from "lucide-preact"
import type { JSX } from "preact"
import { useApi } from "../api.ts"
import { Button } from "../parts/Button.tsx"
import { Empty, INDEXING, Loaded } from "../parts/States.tsx"
import { WhyBox } from "../parts/WhyBox.tsx"
import { hashOf } from "../recentValues.ts"
import { go, hrefWith, type Parameters } from "../route.ts"
import { isSubmit } from "../shell/keys.ts"
import type { ViewProps } from "../shell/View.ts"
import { storedValue, useStored } from "../storedValue.ts"
import { Reply } from "./Reply.tsx"

/** What this tab's form holds, and the task in the address when that was typed. */
const typing = storedValue("try", "sessionStorage")

interface Form {
  readonly task: string
  readonly budget: string
}

const formAt = ({ task, budget = "" }: Parameters): Form => {
  const typed = new URLSearchParams(typing.get())
  return task === undefined || typed.get("over") === hashOf(task + budget)
    ? { task: typed.get("task") ?? "", budget: typed.get("budget") ?? "" }
    : { task, budget }
}

export function Trial({ parameters }: ViewProps): JSX.Element {
  const { task, budget = "", worktree } = parameters
  useStored("try")
  const draft = formAt(parameters)
  const setDraft = (form: Form, over = (task ?? "") + budget) =>
    typing.set(String(new URLSearchParams({ ...form, over: hashOf(over) })))
  const input = task ? { task, worktree, tokenBudget: budget ? Number(budget) : undefined } : undefined
  const query = useApi("POST /trial", input, { once: true })

  const run = (event: Event) => {
    event.preventDefault()
    if (draft.task.trim() === "") return
    if (draft.task === task && draft.budget === budget) return void query.refetch()
    setDraft(draft, draft.task + draft.budget)
    go(hrefWith({ task: draft.task, budget: draft.budget || undefined }))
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
            <Button type="submit" class="primary" off={draft.task.trim() === "" || query.isFetching}>
              <Play /> Run
            </Button>
          </div>
        </form>
        <WhyBox path={parameters.why} request={input ?? { worktree }} />
        {input === undefined ? (
          <Empty Icon={FlaskConical} title="See what an agent would get, and why">
            Each item comes with the words that matched. No session is touched.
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
