import "./graph.css"
import { FolderOpen, Grip, LoaderCircle, PanelBottom, PanelRight, RotateCcw, X } from "lucide-preact"
import type { JSX } from "preact"
import { useEffect, useMemo, useRef } from "preact/hooks"
import { queries, useApi } from "../api.ts"
import { count } from "../format.ts"
import { Empty, Failed, hasFailed, INDEXING, Loaded, Loading } from "../parts/States.tsx"
import { go, hrefOf, hrefWith } from "../route.ts"
import type { ViewProps } from "../shell/View.ts"
import { Canvas } from "./Canvas.tsx"
import { Console } from "./Console.tsx"
import { Inspector } from "./Inspector.tsx"
import { Sidebar } from "./Sidebar.tsx"
import { type Kind, without } from "./style.ts"

const NOTHING = { nodes: [], edges: [] }

const isWithin = (id: string, outer: string): boolean =>
  id === outer || id.startsWith(outer.endsWith("/") ? outer : `${outer}#`)

/** Asking the graph is costly, so only its version is polled, and the rest is asked again when that changes. */
function useGraphUpdates(worktree: string | undefined): void {
  const version = useApi("GET /graph/schema", { worktree }, { live: "seldom" }).data?.version
  const last = useRef(version)
  useEffect(() => {
    if (last.current !== undefined && last.current !== version)
      void queries.invalidateQueries({ predicate: ({ queryKey }) => /graph(?!\/schema)/.test(String(queryKey[0])) })
    last.current = version
  }, [version])
}

/** More than this are a blot, and slow to lay out. */
const MOST_READABLE = 600

export function Graph({ parameters, repository, theme }: ViewProps): JSX.Element {
  const { q, worktree, hide = "" } = parameters
  useGraphUpdates(worktree)
  // What is expanded belongs to one query, or to the overview.
  const openFor = (query: string | undefined) =>
    parameters.openFor === query ? parameters.open?.split("\n").filter(Boolean) : undefined
  const answered = useApi("POST /graph", { open: openFor(q), query: q, worktree }, { steady: true, once: true })
  // A query that fails leaves the overview. So does one that has failed since, as when its target was renamed.
  const query = hasFailed(answered) ? undefined : q
  const view = useApi("POST /graph", { open: openFor(query), query, worktree }, { steady: true, once: true })
  const data = hasFailed(view) ? undefined : view.data
  const result = view.isPlaceholderData ? undefined : data
  const open = openFor(query) ?? result?.open ?? []

  const { node: id, lines } = parameters
  const sourceLines = parameters.linesOf === id && lines ? Number(lines) : undefined
  const inspected = useApi("GET /graph/node", id ? { id, sourceLines, worktree } : undefined, {
    steady: sourceLines !== undefined,
    once: true,
  })
  const selected = (id && !inspected.isPlaceholderData && inspected.data?.node.id) || id

  const hidden = useMemo(() => new Set(hide.split(",").filter(Boolean)), [hide])
  const drawing = useMemo(() => without(data ?? NOTHING, hidden), [data, hidden])
  const toggleKind = (kind: Kind) => {
    const kinds = hidden.has(kind) ? [...hidden].filter((it) => it !== kind) : [...hidden, kind]
    go(hrefWith({ hide: kinds.join(",") || undefined }), "replace")
  }
  const isOpen = (id: string) =>
    open.some((it) => it === id || (id.endsWith("/") && it.endsWith("/") && isWithin(it, id)))
  const toggle = (id: string, how?: "replace") => {
    const ids = isOpen(id) ? open.filter((it) => !isWithin(it, id)) : [...open, id]
    go(hrefWith({ open: ids.join("\n"), openFor: query }), how)
  }

  // A node that is chosen by a search or a link is brought into the picture, once, so that it can be collapsed again.
  const wanted = result && inspected.isSuccess ? selected : undefined
  const revealed = useRef<string>(undefined)
  useEffect(() => {
    if (selected === undefined) revealed.current = undefined
    if (wanted === undefined || revealed.current === `${query} ${wanted}`) return
    revealed.current = `${query} ${wanted}`
    if (!result?.nodes.some(({ id }) => id === wanted) && !isOpen(wanted)) toggle(wanted, "replace")
  }, [wanted, query, selected])

  const isCrowded = drawing.nodes.length > Math.max(MOST_READABLE, Number(parameters.most ?? 0))
  const reset = () => go(hrefOf("graph"))
  const isWide = parameters.wide !== undefined

  return (
    <div class={isWide ? "graph wide" : "graph"}>
      <Sidebar
        drawing={data}
        toggle={toggleKind}
        text={parameters.find ?? ""}
        {...{ hidden, selected, theme, worktree }}
      />
      <div class="middle">
        <Canvas
          {...{ selected, theme, worktree }}
          drawing={isCrowded ? NOTHING : drawing}
          name={repository.name}
          subject={query ?? "folders and files"}
          select={(id) => go(hrefWith({ node: id }))}
          expand={toggle}
        >
          <button type="button" title="Start again from the folders" onClick={reset}>
            {view.isPlaceholderData ? <LoaderCircle class="spinner" /> : <RotateCcw />} Reset
          </button>
        </Canvas>
        <div class="cover">
          {view.isPending && <Loading>{INDEXING}</Loading>}
          {hasFailed(view) && view.error && <Failed error={view.error} retry={view.refetch} />}
          {isCrowded && (
            <Empty
              Icon={Grip}
              title={`${count(drawing.nodes.length, "node")} are too many to read`}
              action={
                <span class="cluster">
                  <button type="button" onClick={() => history.back()}>
                    Go back
                  </button>
                  <button
                    type="button"
                    onClick={() => go(hrefWith({ most: String(2 * drawing.nodes.length) }), "replace")}
                  >
                    Draw them anyway
                  </button>
                </span>
              }
            >
              Collapse something, hide a kind of node, or narrow the query. The lists have them all, and Whole graph
              exports every file readably.
            </Empty>
          )}
          {result?.table && result.nodes.length === 0 && (
            <Empty Icon={Grip} title="This answer has no nodes">
              Return nodes, edges or paths to see them drawn.
            </Empty>
          )}
          {query === undefined && result?.nodes.length === 0 && (
            <Empty Icon={FolderOpen} title="There is nothing to draw">
              This repository has no files yet, or ignores them all. Health lists those that are skipped.
            </Empty>
          )}
        </div>
        {selected === undefined && drawing.nodes.length > 0 && !isCrowded && (
          <p class="hint muted small wide-only">
            Click a node to inspect it, and double-click to expand it. Or{" "}
            <a href={hrefWith({ node: "./" })}>browse as a list</a>.
          </p>
        )}
        <Console
          {...{ parameters, theme }}
          result={query === q ? result : undefined}
          error={answered.error}
          again={answered.refetch}
        />
      </div>
      {selected !== undefined && (
        <aside class="inspector" aria-label="Inspector" data-list>
          <span class="cluster corner">
            <button
              type="button"
              class="plain widen"
              aria-label="Widen"
              aria-pressed={isWide}
              title="Give the source the width of the page"
              onClick={() => go(hrefWith({ wide: isWide ? undefined : "" }), "replace")}
            >
              {isWide ? <PanelRight /> : <PanelBottom />}
            </button>
            <button type="button" class="plain" aria-label="Close" onClick={() => go(hrefWith({ node: undefined }))}>
              <X />
            </button>
          </span>
          <div key={id} class="pane">
            <Loaded query={inspected}>
              {(found) => (
                <Inspector
                  {...found}
                  {...{ theme, worktree }}
                  isOpen={isOpen(selected)}
                  toggle={() => toggle(selected)}
                  showLines={(lines) => go(hrefWith({ lines: String(lines), linesOf: id }), "replace")}
                />
              )}
            </Loaded>
          </div>
        </aside>
      )}
    </div>
  )
}
