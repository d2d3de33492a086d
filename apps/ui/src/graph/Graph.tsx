import "./graph.css"
import { FolderOpen, LoaderCircle, RotateCcw, X } from "lucide-preact"
import type { JSX } from "preact"
import { useEffect, useMemo, useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { Empty, Failed, hasFailed, INDEXING, Loaded, Loading } from "../parts/States.tsx"
import { go, hrefWith } from "../route.ts"
import type { ViewProps } from "../shell/View.ts"
import { Canvas } from "./Canvas.tsx"
import { Console } from "./Console.tsx"
import { Inspector } from "./Inspector.tsx"
import { Sidebar } from "./Sidebar.tsx"
import { type Kind, without } from "./style.ts"

const NOTHING = { nodes: [], edges: [] }

const isWithin = (id: string, outer: string): boolean =>
  id === outer || id.startsWith(outer.endsWith("/") ? outer : `${outer}#`)

export function Graph({ parameters, repository, theme }: ViewProps): JSX.Element {
  const { q: query, worktree, hide = "" } = parameters
  // What is expanded belongs to one query, or to the overview.
  const [expanded, setExpanded] = useState<{
    readonly query: string | undefined
    readonly open: ReadonlyArray<string>
  }>()
  const asked = expanded?.query === query ? expanded?.open : undefined
  const view = useApi("POST /graph", { open: asked, query, worktree }, { steady: true, live: "seldom" })
  const inspected = useApi("GET /graph/node", parameters.node ? { id: parameters.node, worktree } : undefined, {
    live: "seldom",
  })
  const selected = inspected.data?.node.id ?? parameters.node
  // An answer that has since failed, as when its target was renamed, is no longer true.
  const data = hasFailed(view) ? undefined : view.data
  const result = view.isPlaceholderData ? undefined : data
  const open = asked ?? result?.open ?? []

  const hidden = useMemo(() => new Set(hide.split(",").filter(Boolean)), [hide])
  const drawing = useMemo(() => without(data ?? NOTHING, hidden), [data, hidden])
  const toggleKind = (kind: Kind) => {
    const kinds = hidden.has(kind) ? [...hidden].filter((it) => it !== kind) : [...hidden, kind]
    go(hrefWith({ hide: kinds.join(",") || undefined }), "replace")
  }
  const isOpen = (id: string) =>
    open.some((it) => it === id || (id.endsWith("/") && it.endsWith("/") && isWithin(it, id)))
  const toggle = (id: string) =>
    setExpanded({ query, open: isOpen(id) ? open.filter((it) => !isWithin(it, id)) : [...open, id] })

  // A node that is chosen by a search or a link is brought into the picture, once, so that it can be collapsed again.
  const wanted = result && inspected.data?.node.id
  const [revealed, setRevealed] = useState<string>()
  useEffect(() => {
    if (wanted === undefined || wanted === revealed) return
    setRevealed(wanted)
    if (!result?.nodes.some(({ id }) => id === wanted) && !isOpen(wanted)) toggle(wanted)
  }, [wanted])

  const reset = () => {
    setExpanded(undefined)
    setRevealed(undefined)
    go(hrefWith({ q: undefined, node: undefined, hide: undefined }))
  }

  return (
    <div class="graph">
      <Sidebar drawing={data} toggle={toggleKind} {...{ hidden, selected, theme, worktree }} />
      <div class="middle">
        <Canvas
          {...{ drawing, selected, theme, worktree }}
          name={repository.name}
          select={(id) => go(hrefWith({ node: id }))}
          expand={toggle}
        >
          <button type="button" title="Start again from the folders" onClick={reset}>
            {view.isPlaceholderData ? <LoaderCircle class="spinner" /> : <RotateCcw />} Reset
          </button>
        </Canvas>
        <div class="cover">
          {view.isPending && <Loading>{INDEXING}</Loading>}
          {hasFailed(view) && view.error && query === undefined && <Failed error={view.error} retry={view.refetch} />}
          {query === undefined && result?.nodes.length === 0 && (
            <Empty Icon={FolderOpen} title="There is nothing to draw">
              This repository has no files yet, or ignores them all. Health lists those that are skipped.
            </Empty>
          )}
        </div>
        {selected === undefined && drawing.nodes.length > 0 && (
          <p class="hint muted small wide-only">
            Click a node to inspect it, and double-click to expand it. Or{" "}
            <a href={hrefWith({ node: "./" })}>browse as a list</a>.
          </p>
        )}
        <Console {...{ parameters, result, theme }} error={view.error} again={view.refetch} />
      </div>
      {selected !== undefined && (
        <aside key={parameters.node} class="pane inspector" aria-label="Inspector">
          <button type="button" class="plain" aria-label="Close" onClick={() => go(hrefWith({ node: undefined }))}>
            <X />
          </button>
          <Loaded query={inspected}>
            {(found) => (
              <Inspector
                {...found}
                {...{ theme, worktree }}
                isOpen={isOpen(selected)}
                toggle={() => toggle(selected)}
              />
            )}
          </Loaded>
        </aside>
      )}
    </div>
  )
}
