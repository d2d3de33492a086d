import type { SoleraError } from "@solera/core"
import type { Graph, Item } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../../basics/memo.ts"
import { ancestorsOf, fileOf, folderOf, stemOf } from "../../basics/paths.ts"
import { isTest } from "../../basics/purpose.ts"
import { idOf, nodeOf, type Vertex } from "./nodes.ts"
import { anchorsOf, type WholeGraph } from "./notes.ts"
import { WHOLE_FILE } from "./steps.ts"
import { typed } from "./typed.ts"

type Writable<A> = { -readonly [Key in keyof A]: A[Key] }

const folderId = (folder: string): string => `${folder}/`.replace(/^\/$/, "./")
const lengthOf = ([first, last]: Item.Lines): number => last - first + 1

export const view = Effect.fnUntraced(function* (
  whole: WholeGraph,
  opened: ReadonlyArray<string> | "all folders",
): Effect.fn.Return<Graph.View, SoleraError> {
  const graph = typed(whole)
  const open = new Set(opened === "all folders" ? [] : opened)
  const isOpen = (folder: string): boolean => opened === "all folders" || folder === "" || open.has(folderId(folder))
  const files = yield* graph.codebase.symbolsOfAll(graph.codebase.paths.all())
  const nodes = new Map<string, Writable<Graph.View["nodes"][number]>>()
  /** The node that stands for each file: its own, or the outermost closed folder around it. */
  const holders = new Map<string, string>()

  for (const [path, { declarations, lineCount }] of files) {
    const closed = ancestorsOf(path).findLast((folder) => !isOpen(folder))
    const id = closed === undefined ? path : folderId(closed)
    const parent = folderId(folderOf(closed ?? path))
    holders.set(path, id)
    if (closed !== undefined)
      memo(nodes, id, () => ({ id, kind: "folder" as const, path: closed, parent, size: 0 })).size++
    else nodes.set(id, { ...nodeOf({ path }), parent, size: lineCount })
    for (const declaration of closed === undefined && open.has(path) ? declarations : []) {
      const node = nodeOf({ path, declaration })
      if (node.symbol !== undefined) nodes.set(node.id, { ...node, parent: path, size: lengthOf(declaration.lines) })
    }
  }

  const notes = new Map((yield* graph.notes).map((note) => [note.id, { path: "", note }]))
  for (const vertex of notes.values()) nodes.set(idOf(vertex), { ...nodeOf(vertex), parent: folderId(""), size: 1 })

  const standIn = (vertex: Vertex): string =>
    nodes.has(idOf(vertex)) ? idOf(vertex) : (holders.get(vertex.path) ?? vertex.path)
  const edges = new Map<string, Writable<Graph.View["edges"][number]>>()
  const link = (source: Vertex, target: Vertex, kind: Graph.Edge["kind"], guessed: boolean, name?: string): void => {
    const [from, to] = [standIn(source), standIn(target)]
    if (from === to || !nodes.has(to)) return
    const edge = memo(edges, [from, to, kind, name].join("\0"), () => ({ from, to, kind, name, guessed, weight: 0 }))
    edge.guessed &&= guessed
    edge.weight++
  }

  for (const [path, { declarations, at }] of files) {
    if ((yield* graph.codebase.languages.familyOf(path)) === undefined) continue
    for (const it of yield* graph.imports(path)) {
      link({ path }, it, isTest(path) && !isTest(it.path) ? "tests" : "imports", it.guessed)
    }
    if (!open.has(path) || !nodes.has(path)) continue
    for (const edge of yield* graph.callees(path, WHOLE_FILE))
      for (const declaration of new Set(edge.lines.map(at))) link({ path, declaration }, edge, "calls", edge.guessed)
    for (const declaration of declarations)
      for (const it of yield* graph.callers({ path, declaration }))
        if (!open.has(it.path) && !it.guessed) link(it, { path, declaration }, "calls", false)
  }
  for (const { from, to, guessed } of yield* graph.mentions) if (!guessed) link(from, to, "mentions", false)
  for (const vertex of notes.values()) {
    for (const anchor of yield* anchorsOf(graph, vertex.note)) link(vertex, anchor, "about", false)
    for (const { name, to } of vertex.note.links) link(vertex, notes.get(to) ?? vertex, "link", false, name)
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] }
})

/** A whole name beats its start, which beats any part of it; then code beats tests, and short beats long. */
export const find = Effect.fnUntraced(function* (graph: WholeGraph, text: string, limit: number) {
  const wanted = text.trim().toLowerCase()
  // As its users write it, such as `Queue.make` or `flask.url_for`, or as a target.
  const qualified = (path: string, symbol: string): ReadonlyArray<string> => {
    if (wanted.includes("#")) return [`${path}#${symbol}`]
    const names = wanted.indexOf(".") > 0 ? [stemOf(path), fileOf(folderOf(path))].map((it) => `${it}.${symbol}`) : []
    return names.filter((name) => name.toLowerCase().startsWith(wanted))
  }
  const hits: Array<{ readonly vertex: Vertex; readonly order: number }> = []
  const consider = (vertex: Vertex, full: string, names: ReadonlyArray<string>): void => {
    const fits = [full, ...names].map((it) => it.toLowerCase()).filter((it) => it.includes(wanted))
    if (fits.length === 0) return
    const fit = fits.includes(wanted) ? 0 : fits.some((it) => it.startsWith(wanted)) ? 1 : 2
    hits.push({ vertex, order: fit * 1e5 + (isTest(vertex.path) ? 1e4 : 0) + full.length })
  }
  for (const [path, { declarations }] of wanted === ""
    ? []
    : yield* graph.codebase.symbolsOfAll(graph.codebase.paths.all())) {
    consider({ path }, path, [fileOf(path)])
    for (const declaration of declarations)
      if (declaration.symbol !== undefined)
        consider({ path, declaration }, declaration.symbol, [declaration.name, ...qualified(path, declaration.symbol)])
  }
  for (const note of wanted === "" ? [] : yield* graph.notes) consider({ path: "", note }, note.title, [note.id])
  return hits
    .sort((a, b) => a.order - b.order)
    .slice(0, limit)
    .map(({ vertex }) => nodeOf(vertex))
})
