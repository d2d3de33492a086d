import type { Output } from "@solera/server/api"
import { Fragment, type JSX } from "preact"
import { lines, visible } from "../format.ts"
import { Code, patched } from "../parts/Code.tsx"
import { Ago, Badge } from "../parts/Marks.tsx"
import { Notice } from "../parts/States.tsx"
import { hrefOf, hrefWith } from "../route.ts"
import { Actions } from "./Actions.tsx"
import { type Drafts, isEdited } from "./draft.ts"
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
      {proof === "changed" && !change && (
        <p class="padded muted">
          The earlier text was not kept, so the change cannot be shown. Read the code before you confirm.
        </p>
      )}
      {proof === "gone" && (
        <p class="padded muted">
          It was removed, or renamed and changed. Correct the note to anchor it anew, or retire it.
        </p>
      )}
    </li>
  )
}

function Facts({ note }: { note: Note }): JSX.Element {
  const { author, scope, shared, branch, environmentScope, featureFlags, properties, links, supersededBy } = note
  const facts = [
    [
      "Author",
      author.role === "agent" ? (author.name === "agent" ? "an agent" : `${author.name}, an agent`) : author.name,
    ],
    [
      "Scope",
      scope === "user" ? "all your repositories" : branch === null ? "the whole repository" : `branch ${branch}`,
    ],
    ["Shared as", shared],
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
            <a href={hrefWith({ note: to, draft: undefined })}>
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

function Opposed({ side }: { side: Output<"GET /note">["opposed"][number] }): JSX.Element {
  const { noteId, path, text } = side
  const href = noteId === undefined ? hrefOf("graph", { node: path }) : hrefWith({ note: noteId, draft: undefined })
  return (
    <Notice>
      <strong>Agents are not given this note:</strong> it seems to oppose{" "}
      <a href={href}>{noteId === undefined ? `a rule in ${path}` : `note ${noteId}`}</a>, which says “{visible(text)}”
      Correct or retire one of them, or keep both with{" "}
      <code>solera conflicts --resolve {side.conflict} --as coexists_with</code>.
    </Notice>
  )
}

interface Props extends Output<"GET /note"> {
  readonly drafts: Drafts
  /** The name of the draft that this tab has open. */
  readonly editing: string | undefined
  readonly worktree: string | undefined
}

export function NotePane({ note, history, opposed, drafts, editing, worktree }: Props): JSX.Element {
  const { id, revision, text, reason, anchors } = note
  const own = drafts.all.filter(({ noteId }) => noteId === id)
  const draft = own.find(({ name }) => name === editing)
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
        <Editor key={draft.name} {...{ note, draft, drafts, worktree }} />
      ) : (
        <>
          <p class="prose wording">{visible(text)}</p>
          <Actions {...{ note, drafts, worktree }} />
          {own.filter(isEdited).map(({ name }) => (
            <Notice key={name} tone="blue">
              A correction of this note is not saved. <a href={hrefWith({ draft: name })}>Go on with it</a>
            </Notice>
          ))}
        </>
      )}
      {reason && (
        <Notice tone={note.status === "stale" ? "amber" : "grey"}>
          <strong>Agents are not given this note{note.status === "stale" && " as true"}:</strong> {reason}
        </Notice>
      )}
      {opposed.map((side) => (
        <Opposed key={side.conflict} side={side} />
      ))}
      <h2>Code</h2>
      <ul class="stack tight">
        {anchors.map((anchor, at) => (
          <Anchor key={at} anchor={anchor} />
        ))}
        {anchors.length === 0 && <li class="muted">It is anchored to no code, so it never turns stale.</li>}
      </ul>
      <h2>About</h2>
      <Facts note={note} />
      <h2>History</h2>
      <History history={history} />
    </article>
  )
}
