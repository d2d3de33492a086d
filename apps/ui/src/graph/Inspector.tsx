import type { Output } from "@solera/server/api"
import { FoldVertical, UnfoldVertical } from "lucide-preact"
import type { JSX } from "preact"
import { useMemo } from "preact/hooks"
import { useApi } from "../api.ts"
import { count, lines, number, visible } from "../format.ts"
import { Code, numbered } from "../parts/Code.tsx"
import { go, hrefOf, hrefWith } from "../route.ts"
import type { Theme } from "../shell/theme.ts"
import { NodeLink, Swatch } from "./NodeLink.tsx"
import { nameOf } from "./style.ts"

interface Props extends Output<"GET /graph/node"> {
  readonly theme: Theme
  readonly worktree: string | undefined
  readonly isOpen: boolean
  readonly toggle: () => void
  /** Asks for this many lines of source. */
  readonly showLines: (lines: number) => void
}

const OPEN_UP_TO = 8
const SHORT = 30
const MORE_LINES = 400

/** A node's path, where each folder and file around it is a link. */
function Trail({ node }: Pick<Props, "node">): JSX.Element {
  const steps = node.path.split(/(?<=\/)/)
  const last = node.lines ? `:${lines(node.lines)}` : steps.pop()
  return (
    <code class="muted trail">
      {steps.map((step, at) => (
        <a key={at} href={hrefWith({ node: steps.slice(0, at + 1).join("") })}>
          {step}
        </a>
      ))}
      {last}
    </code>
  )
}

export function Inspector({
  node,
  source,
  neighbours,
  theme,
  worktree,
  isOpen,
  toggle,
  showLines,
}: Props): JSX.Element {
  const { id, kind, path, note } = node
  const shown = useMemo(() => source && numbered(source.text, source.firstLine), [source])
  const noteId = id.slice("note:".length)
  const whole = useApi("GET /note", note && { id: noteId, worktree }, { live: "seldom" }).data?.note.text
  // A long source would hide the neighbours.
  const isShort = (shown?.length ?? 0) <= SHORT
  const code = source && shown && (
    <section class="card" aria-label="Source">
      <Code lines={shown} path={path} />
      {source.more > 0 && (
        <p class="padded cluster muted small">
          {count(source.more, "more line")}
          {source.more > MORE_LINES && (
            <button type="button" onClick={() => showLines(shown.length + MORE_LINES)}>
              Show {MORE_LINES} more
            </button>
          )}
          <button type="button" onClick={() => showLines(shown.length + source.more)}>
            Show all
          </button>
        </p>
      )}
    </section>
  )
  return (
    <div class="stack">
      <header class="stack tight">
        <span class="keyed muted">
          <Swatch kind={kind} theme={theme} /> {note ? `${note.status} ${note.kind}` : kind}
        </span>

        {note ? <p class="prose wording">{visible(whole ?? note.title)}</p> : <h1>{nameOf(node)}</h1>}
        {path && <Trail node={node} />}
        <span class="cluster">
          {id !== "./" && (
            <button type="button" onClick={toggle}>
              {isOpen ? <FoldVertical /> : <UnfoldVertical />} {isOpen ? "Collapse" : "Expand"}
            </button>
          )}
          {note ? (
            <a href={hrefOf("memories", { note: noteId })}>Open in Memories</a>
          ) : (
            kind !== "document" &&
            kind !== "section" && (
              <button
                type="button"
                title="What a change to it may break"
                onClick={() => go(hrefWith({ q: `impact ${id}` }))}
              >
                Impact
              </button>
            )
          )}
        </span>
      </header>
      {isShort && code}
      {neighbours.length > 0 && (
        <div>
          {neighbours.map(({ relation, nodes, more }) => (
            <details key={relation} open={source === undefined || nodes.length <= OPEN_UP_TO}>
              <summary data-member>
                <strong>{relation}</strong> <span class="muted">{number(nodes.length + more)}</span>
              </summary>
              {nodes.map((other) => (
                <NodeLink key={other.id} node={other} theme={theme} />
              ))}
              {more > 0 && (
                <p class="row muted small">
                  {relation === "contains" ? (
                    `and ${number(more)} more`
                  ) : (
                    <a href={hrefWith({ q: `${relation} ${id} --limit ${Math.min(10_000, nodes.length + more)}` })}>
                      and {number(more)} more
                    </a>
                  )}
                </p>
              )}
            </details>
          ))}
        </div>
      )}
      {!isShort && code}
    </div>
  )
}
