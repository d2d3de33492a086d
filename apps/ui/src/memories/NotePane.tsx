import type { Output } from "@solera/server/api"
import { Fragment, type JSX } from "preact"
import { lines, visible } from "../format.ts"
import { Code, patched } from "../parts/Code.tsx"
import { Ago, Badge } from "../parts/Marks.tsx"
import { Notice } from "../parts/States.tsx"
import { hrefOf, hrefWith } from "../route.ts"
import { Actions } from "./Actions.tsx"
import { useDraft } from "./draft.ts"
import { Editor } from "./Editor.tsx"
import { Badges, type Note } from "./Note.tsx"

type Revisions = Output<"GET /note">["history"]

const PROOF_TONES = { holds: "green", moved: "blue", renamed: "blue", changed: "amber", gone: "red" } as const

function Anchor({ anchor }: { anchor: Note["anchors"][number] }): JSX.Element {
  const { path, symbol, proof, was, change } = anchor
  const place = (
    <code>
      {path}:{lines(anchor.lines)} <strong>{symbol}</strong>
    </code>
  )
  return (
    <li class="card anchor">
      <header class="cluster">
        <Badge tone={PROOF_TONES[proof]}>{proof}</Badge>
        {proof === "gone" ? (
          place
        ) : (
          <a href={hrefOf("graph", { node: symbol ? `${path}#${symbol}` : path })}>{place}</a>
        )}
        {was && <span class="muted small">was {was}</span>}
      </header>
      {change && <Code lines={patched(change)} path={path} />}
    </li>
  )
}

function Facts({ note }: { note: Note }): JSX.Element {
  const { author, branch, environmentScope, featureFlags, properties, links, supersededBy } = note
  const facts = [
    [
      "Author",
      author.role === "agent" ? (author.name === "agent" ? "an agent" : `${author.name}, an agent`) : author.name,
    ],
    ["Scope", branch === null ? "the whole repository" : `branch ${branch}`],
    ["Environment", environmentScope],
    ["Feature flags", featureFlags.join(", ")],
    ...Object.entries(properties),
  ].filter(([, value]) => value)
  const linked = [...links, ...(supersededBy ? [{ name: "Superseded by", to: supersededBy }] : [])]
  return (
    <dl class="facts">
      {facts.map(([name, value], at) => (
        <Fragment key={at}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
      {linked.map(({ name, to }) => (
        <Fragment key={`${name} ${to}`}>
          <dt>{name}</dt>
          <dd>
            <a href={hrefWith({ note: to })}>
              <code>{to}</code>
            </a>
          </dd>
        </Fragment>
      ))}
    </dl>
  )
}

function History({ history }: { history: Revisions }): JSX.Element {
  return (
    <ol class="card history" aria-label="History">
      {history.map(({ revision, action, by, reason, at, text }, place) => (
        <li key={revision} class="padded stack tight">
          <span class="spread muted small">
            <span>
              <Badge>r{revision}</Badge> <strong>{action}</strong> by {by.name} through {by.source}
              {reason && `: ${reason}`}
            </span>
            <Ago time={at} />
          </span>
          {text !== history[place + 1]?.text && <p class="prose">{visible(text)}</p>}
        </li>
      ))}
    </ol>
  )
}

interface Props extends Output<"GET /note"> {
  readonly root: string
  readonly worktree: string | undefined
}

export function NotePane({ note, history, root, worktree }: Props): JSX.Element {
  const [draft, setDraft] = useDraft(`${root}#${note.id}`)
  const { id, revision, text, kind, reason, anchors, conflicts } = note
  return (
    <article class="sheet note stack">
      <header class="spread">
        <span class="cluster">
          <Badges note={note} />
        </span>
        <span class="muted small clip">
          <code>{id}</code> · revision {revision}
        </span>
      </header>
      {draft ? (
        <Editor {...{ note, draft, setDraft, worktree }} onDone={() => setDraft(undefined)} />
      ) : (
        <>
          <p class="prose wording">{visible(text)}</p>
          <Actions {...{ note, worktree }} onCorrect={() => setDraft({ text, kind, anchors: "", base: revision })} />
        </>
      )}
      {reason && (
        <Notice tone={note.status === "stale" ? "amber" : "grey"}>
          <strong>Agents are not given this note:</strong> {reason}
        </Notice>
      )}
      {conflicts.length > 0 && (
        <Notice>
          It seems to oppose another note or rule, so agents are not given it. <code>solera conflicts</code> shows
          which.
        </Notice>
      )}
      <Facts note={note} />
      <h2>Code</h2>
      <ul class="stack tight">
        {anchors.map((anchor, at) => (
          <Anchor key={at} anchor={anchor} />
        ))}
        {anchors.length === 0 && <li class="muted">It is anchored to no code, so it never turns stale.</li>}
      </ul>
      <h2>History</h2>
      <History history={history} />
    </article>
  )
}
