import type { Output } from "@solera/server/api"
import { GitBranch } from "lucide-preact"
import { Fragment, type JSX } from "preact"
import { count, visible } from "../format.ts"
import { Badge, CopyButton } from "../parts/Marks.tsx"
import { Notice, Warnings } from "../parts/States.tsx"
import { hrefWith } from "../route.ts"
import { ItemCard } from "./ItemCard.tsx"
import type { Item } from "./Why.tsx"

type ReplyBody = Output<"GET /reply">

const GROUPS: ReadonlyArray<{ title: string; about: string; states: ReadonlyArray<Item["state"]> }> = [
  { title: "Invalidated", about: "the agent must stop trusting these", states: ["INVALIDATE_PREVIOUS"] },
  { title: "Sent", about: "as text or as a patch", states: ["NEW", "CHANGED", "PINNED"] },
  { title: "Omitted", about: "the agent held these, and they were still true", states: ["OMIT_UNCHANGED"] },
  {
    title: "Offered",
    about: "a map of more code, one line each, for the agent to ask for",
    states: ["RESTORE_AVAILABLE"],
  },
]

const TABS = [
  [undefined, "Items"],
  ["text", "Exact reply"],
  ["request", "Request"],
] as const

/** Pins first, and last what has no score, such as a note. */
const rankOf = ({ state, score = -1 }: Item): number => (state === "PINNED" ? Number.MAX_VALUE : score)

function Items({ reply: { items, request }, worktree }: Pick<Props, "reply" | "worktree">): JSX.Element {
  const best = Math.max(...items.map(({ score = 0 }) => score))
  // The scores of a review or of a failed run only give an order.
  const isRanked = items.some(({ reason }) => reason.startsWith("matches the task"))
  const scale = "query" in request ? "match, against the best hit" : isRanked ? "chance that it is needed" : "score"
  return (
    <div class="stack" data-list>
      {GROUPS.map(({ title, about, states }) => {
        const members = items.filter(({ state }) => states.includes(state)).sort((a, b) => rankOf(b) - rankOf(a))
        return (
          members.length > 0 && (
            <section key={title} class="stack tight" aria-label={title}>
              <header class="spread wrapping">
                <h2>
                  {title} {members.length} <span class="about">{about}</span>
                </h2>
                {members.some(({ score }) => score !== undefined) && <span class="muted small figure">by {scale}</span>}
              </header>
              <div class="card">
                {members.map((item, at) => (
                  <Fragment key={item.id}>
                    {title === "Invalidated" && item.reason !== members[at - 1]?.reason && (
                      <p class="cause muted small">{item.reason}</p>
                    )}
                    <ItemCard
                      item={item}
                      best={best}
                      worktree={worktree}
                      opens={title === "Sent" && (at === 0 || item.state === "CHANGED")}
                    />
                  </Fragment>
                ))}
              </div>
            </section>
          )
        )
      })}
    </div>
  )
}

function Request({ request }: { request: ReplyBody["request"] }): JSX.Element {
  const shown = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value))
  const given = Object.entries(request).filter(([, value]) => !["", "[]"].includes(shown(value)))
  return (
    <dl class="card padded facts">
      {given.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd class="prose">{shown(value)}</dd>
        </Fragment>
      ))}
      {given.length === 0 && <dt>Nothing was asked.</dt>}
    </dl>
  )
}

interface Props {
  readonly reply: ReplyBody
  readonly tab: string | undefined
  /** The one that it was made in. */
  readonly worktree: string | undefined
}

/** A pack, as a turn or a trial gave it. */
export function Reply({ reply, tab, worktree }: Props): JSX.Element {
  const { branch, commit, risks, warnings, tokens, items, text, request, summaries = [] } = reply
  const chosen = TABS.find(([name]) => name === tab)?.[0]
  const withheld = items.filter((item) => item.withheld).length
  return (
    <>
      <div class="spread tabbed">
        <nav class="tabs" aria-label="Form of the reply">
          {TABS.map(([name, title]) => (
            <a key={title} href={hrefWith({ tab: name })} aria-current={name === chosen ? "true" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <span class="cluster muted small">
          {risks.map((risk) => (
            <Badge key={risk} tone="red">
              risk: {risk}
            </Badge>
          ))}
          {commit && (
            <span class="keyed">
              <GitBranch /> {branch} <code>{commit.slice(0, 7)}</code> ·
            </span>
          )}
          {count(tokens, "token")}
        </span>
      </div>
      {withheld > 0 && (
        <Notice>
          The text of {count(withheld, "item")} is left out here, since the file is now gone or ignored. The model got
          it.
        </Notice>
      )}
      {chosen === undefined && (
        <>
          <Warnings warnings={warnings} />
          {summaries.map(({ title, lines }) => (
            <section key={title} class="card" aria-label={title}>
              <header class="muted">{title}</header>
              <pre class="padded prose">{visible(lines.join("\n"))}</pre>
            </section>
          ))}
          {items.length > 0 ? <Items {...{ reply, worktree }} /> : <p class="muted">The pack has no items.</p>}
        </>
      )}
      {chosen === "request" && <Request request={request} />}
      {chosen === "text" && (
        <div class="card">
          <header class="spread">
            <span class="muted">The one block of text that the model reads</span>
            <CopyButton text={text} />
          </header>
          <pre class="padded prose exact">{visible(text)}</pre>
        </div>
      )}
    </>
  )
}
