// The graph's edges between delivery items, for ranking and search.
import type { Item, Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Codebase, FileEdge } from "./Codebase.ts"
import type { CalleeOptions, callsOf } from "./calls.ts"
import type { Edge } from "./edges.ts"

export interface ItemEdge extends FileEdge, Item.ItemRef {
  readonly span: Span
  /** The name that is used, since an item may declare several. */
  readonly only?: string | undefined
}

const holds = ({ lines }: Span, line: number): boolean => lines[0] <= line && line <= lines[1]

export function itemEdgesOf({ snapshot, symbols }: Codebase, calls: ReturnType<typeof callsOf>) {
  const spanOf = ({ path, name }: Item.ItemRef) =>
    Effect.map(snapshot.index.outline(path), (outline) => outline?.spans.find((it) => it.name === name))

  /** One edge for each item that holds one of an edge's lines. A sure edge outweighs a guess. */
  const toItems = Effect.fnUntraced(function* (
    edges: ReadonlyArray<Edge & Pick<ItemEdge, "only">>,
    linesOf: (edge: Edge) => ReadonlyArray<number>,
  ) {
    const outlines = yield* snapshot.index.outlines(new Set(edges.map(({ path }) => path)))
    const kept = new Map<string, ItemEdge>()
    for (const edge of edges)
      for (const line of linesOf(edge)) {
        const { path, guessed, only } = edge
        const span = outlines.get(path)?.spans.find((it) => holds(it, line))
        const key = `${path}\0${span?.name}`
        if (span && kept.get(key)?.guessed !== false) kept.set(key, { path, name: span.name, span, guessed, only })
      }
    return [...kept.values()]
  })

  return {
    /** The items that open the declarations which this one uses. */
    callees: Effect.fnUntraced(function* (item: Item.ItemRef, options?: CalleeOptions) {
      const span = yield* spanOf(item)
      const edges = span ? yield* calls.callees(item.path, span.lines, options) : []
      const named = edges.map((edge) => ({ ...edge, only: edge.declaration.name }))
      const items = yield* toItems(named, ({ declaration }) => [declaration.lines[0]])
      return items.filter((edge) => edge.path !== item.path || edge.span.symbol !== span?.symbol)
    }),

    /** The items that use what this one declares, or only `name` where it declares several. */
    callers: Effect.fnUntraced(function* (item: Item.ItemRef, name?: string) {
      const { path } = item
      const span = yield* spanOf(item)
      const edges: Array<Edge> = []
      for (const declaration of span ? (yield* symbols(path)).declarations : [])
        if (
          span &&
          holds(span, declaration.lines[0]) &&
          (name === undefined ? span.defines.includes(declaration.name) : declaration.name === name)
        )
          edges.push(...(yield* calls.callers({ path, declaration })))
      return (yield* toItems(edges, ({ lines }) => lines)).filter((it) => it.path !== path || it.name !== item.name)
    }),
  }
}
