import type { JSX } from "preact"
import { useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { number } from "../format.ts"
import { Search } from "../parts/Search.tsx"
import { Loaded } from "../parts/States.tsx"
import { go, hrefWith } from "../route.ts"
import type { Theme } from "../shell/theme.ts"
import { NodeLink } from "./NodeLink.tsx"
import { colourOf, type Drawing, EDGE_KINDS, type Kind, NODE_KINDS } from "./style.ts"

interface Props {
  readonly drawing: Drawing | undefined
  /** What is searched for. */
  readonly text: string
  readonly hidden: ReadonlySet<string>
  readonly toggle: (kind: Kind) => void
  readonly selected: string | undefined
  readonly theme: Theme
  readonly worktree: string | undefined
}

const PAGE = 30
const MOST_FOUND = 1000

function Schema({ drawing, hidden, toggle, theme, worktree }: Props): JSX.Element {
  const { data: schema } = useApi("GET /graph/schema", { worktree })
  const entry = (kind: Kind, all: ReadonlyArray<{ readonly kind: Kind }> = [], joins?: string) => (
    <label key={kind} class="row node">
      <input
        type="checkbox"
        aria-label={kind}
        checked={!hidden.has(kind)}
        style={{ accentColor: colourOf(kind, theme) }}
        onChange={() => toggle(kind)}
        data-member
      />
      <span class="name">{kind}</span>
      <span class="clip muted small" title={joins}>
        {joins}
      </span>
      <span class="muted small figure">{number(all.filter((one) => one.kind === kind).length)}</span>
    </label>
  )
  const tally = (name: string, count: number) => (
    <>
      <span class="clip muted">{name}</span> <span class="muted small figure">{number(count)}</span>
    </>
  )
  return (
    <div class="schema" data-list>
      <section aria-label="Nodes">
        <h2 class="caption">Nodes in view</h2>
        <div class="rows">{NODE_KINDS.map((kind) => entry(kind, drawing?.nodes))}</div>
      </section>
      <section aria-label="Edges">
        <h2 class="caption">Edges in view</h2>
        <div class="rows">{EDGE_KINDS.map(([kind, joins]) => entry(kind, drawing?.edges, joins))}</div>
      </section>
      {schema !== undefined && schema.noteKinds.length > 0 && (
        <section aria-label="Kinds of note">
          <h2 class="caption">Kinds of note</h2>
          <div class="rows">
            {schema.noteKinds.map(({ name, count }) => (
              <a key={name} class="row node" href={hrefWith({ q: `links kind:${name}`, node: undefined })} data-member>
                {tally(name, count)}
              </a>
            ))}
          </div>
        </section>
      )}
      {schema !== undefined && schema.linkNames.length > 0 && (
        <section aria-label="Links between notes">
          <h2 class="caption">Links between notes</h2>
          <div class="rows">
            {schema.linkNames.map(({ name, count }) => (
              <span key={name} class="row node">
                {tally(name, count)}
              </span>
            ))}
          </div>
        </section>
      )}
    </div>
  )
}

/** The search, and the schema, which is also the legend. */
export function Sidebar(props: Props): JSX.Element {
  const { text, selected, theme, worktree } = props
  const [limit, setLimit] = useState(PAGE)
  const search = (find: string) => {
    setLimit(PAGE)
    go(hrefWith({ find: find || undefined }), "replace")
  }
  const isSearching = text.trim() !== ""
  const found = useApi("GET /graph/search", isSearching ? { query: text, limit, worktree } : undefined, {
    steady: true,
    once: true,
  })
  return (
    <>
      <section class="pane side finder" aria-label="Search" data-list>
        <Search label="Search the graph" value={text} onChange={search} />
        {isSearching && found.data && found.data.more > 0 && (
          <p class="tally muted small">
            The closest {number(found.data.nodes.length)} of {number(found.data.nodes.length + found.data.more)}
          </p>
        )}
        {isSearching && (
          <Loaded query={found}>
            {({ nodes, more }) => (
              <div class="rows">
                {nodes.map((node) => (
                  <NodeLink key={node.id} {...{ node, theme, selected }} />
                ))}
                {more > 0 && (
                  <button
                    type="button"
                    class="plain"
                    onClick={() => setLimit(Math.min(MOST_FOUND, 4 * limit))}
                    data-member
                  >
                    {limit < MOST_FOUND ? "Show more" : "Type more to find the rest"}
                  </button>
                )}
                {nodes.length === 0 && <p class="row muted">No file, symbol or note has that in its name.</p>}
              </div>
            )}
          </Loaded>
        )}
      </section>
      <aside class="pane side legend" aria-label="Schema">
        <Schema {...props} />
      </aside>
    </>
  )
}
