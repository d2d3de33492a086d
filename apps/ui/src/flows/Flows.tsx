import "./flows.css"
import type { Output } from "@solera/server/api"
import { Workflow } from "lucide-preact"
import { Fragment, type JSX } from "preact"
import { useApi } from "../api.ts"
import { Badge, Meter, type Tone } from "../parts/Marks.tsx"
import { Empty, Loaded, Notice, Warnings } from "../parts/States.tsx"
import type { ViewProps } from "../shell/View.ts"

type Flow = Output<"GET /flows">["flows"][number]
type Step = Flow["steps"][number]

interface Column {
  readonly status: Step["status"]
  readonly tone: Tone
  readonly means: string
  /** The heading of the files behind the status. */
  readonly because?: string
}

const COLUMNS: ReadonlyArray<Column> = [
  { status: "blocked", tone: "grey", means: "A file that it needs is missing", because: "Waits for" },
  { status: "ready", tone: "blue", means: "A file that it produces is missing", because: "Not there yet" },
  { status: "stale", tone: "amber", means: "A file that it needs is newer than its own", because: "Changed since" },
  { status: "done", tone: "green", means: "Its files exist, and none is out of date" },
]

function StepCard({ step, because }: { step: Step; because: string | undefined }): JSX.Element {
  const lists = [
    [because, step.because],
    ["Stale upstream", step.staleUpstream],
    ["Needs", step.needs.filter((path) => !step.because.includes(path))],
    ["Produces", step.produces.filter((path) => !step.because.includes(path))],
  ] as const
  return (
    <li class="card padded stack tight">
      <h3 class="prose">{step.id}</h3>
      {step.description && <p class="prose">{step.description.trim()}</p>}
      <Warnings warnings={step.warnings} />
      <dl class="files small">
        {lists.map(
          ([title, names]) =>
            title !== undefined &&
            names.length > 0 && (
              <Fragment key={title}>
                <dt class="muted">{title}</dt>
                {names.map((name) => (
                  <dd key={name}>
                    <code>{name}</code>
                  </dd>
                ))}
              </Fragment>
            ),
        )}
      </dl>
      {step.instructions && (
        <details class="small">
          <summary>Instructions</summary>
          <p class="prose muted">{step.instructions.trim()}</p>
        </details>
      )}
    </li>
  )
}

function Board({ flow: { name, description, path, steps } }: { flow: Flow }): JSX.Element {
  const done = steps.filter(({ status }) => status === "done").length
  return (
    <section class="stack" aria-label={name}>
      <header class="spread">
        <div>
          <h1>{name}</h1>
          <p class="muted prose">
            {description.trim()} <code>{path}</code>
          </p>
        </div>
        <div class="progress stack tight muted small">
          {done} of {steps.length} done
          <Meter shares={[["green", done / steps.length]]} />
        </div>
      </header>
      <div class="board">
        {COLUMNS.map(({ status, tone, means, because }) => {
          const members = steps.filter((step) => step.status === status)
          return (
            <section key={status} class="stack tight" aria-label={status}>
              <h2 class="spread muted">
                <Badge tone={tone}>{status}</Badge> {members.length}
              </h2>
              <p class="muted small">{means}</p>
              <ul class="stack tight">
                {members.map((step) => (
                  <StepCard key={step.id} step={step} because={because} />
                ))}
              </ul>
            </section>
          )
        })}
      </div>
    </section>
  )
}

export function Flows({ repository }: ViewProps): JSX.Element {
  const query = useApi("GET /flows", {}, { live: "often" })
  if (repository.folder === null) {
    return (
      <Empty Icon={Workflow} title="No agent folder is served">
        Flows live in an agent folder. Make one with <code>solera folder init DIR</code>, then run{" "}
        <code>solera ui DIR</code>.
      </Empty>
    )
  }
  return (
    <Loaded query={query}>
      {({ flows, problems }) =>
        flows.length + problems.length === 0 ? (
          <Empty Icon={Workflow} title="This folder has no flows">
            Add one as <code>flows/NAME/flow.yaml</code>, and its board appears here.
          </Empty>
        ) : (
          <div class="pane">
            <div class="sheet stack flows">
              {problems.map(({ path, line, message }) => (
                <Notice key={`${path}:${line}:${message}`}>
                  <code>
                    {path}:{line}
                  </code>{" "}
                  {message}
                </Notice>
              ))}
              {flows.map((flow) => (
                <Board key={flow.path} flow={flow} />
              ))}
            </div>
          </div>
        )
      }
    </Loaded>
  )
}
