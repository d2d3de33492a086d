import type { Graph } from "@solera/core/internal"
import type { Output } from "../contract/index.ts"
import { type Folder, foldersAround } from "./Folders.ts"

export type Drawing = Output<"GET /graph/whole">

/** Nodes and edges from any of the graph's answers. */
export interface Subgraph {
  readonly nodes: ReadonlyArray<Graph.Node & { readonly size?: number }>
  readonly edges: ReadonlyArray<Omit<Drawing["edges"][number], "weight"> & { readonly weight?: number }>
}

export const folderNode = (id: string): Graph.Node => ({ id, kind: "folder", path: id.replace(/^\.\/$|\/$/, "") })

/** Lays pieces over one another, and hangs each node from the nearest one that holds it. The first to give a node wins. */
export const drawingOf = (subgraphs: ReadonlyArray<Subgraph>, folders: ReadonlyMap<string, Folder>): Drawing => {
  const nodes = new Map<string, Drawing["nodes"][number]>()
  const edges = new Map<string, Drawing["edges"][number]>()
  for (const node of subgraphs.flatMap((subgraph) => subgraph.nodes)) {
    const size = node.size ?? folders.get(node.id)?.files ?? (node.lines ? node.lines[1] - node.lines[0] + 1 : 0)
    if (!nodes.has(node.id)) nodes.set(node.id, { ...node, size })
  }
  for (const edge of subgraphs.flatMap((subgraph) => subgraph.edges)) {
    const key = [edge.from, edge.to, edge.kind, edge.name].join("\0")
    if (!edges.has(key) && nodes.has(edge.from) && nodes.has(edge.to)) edges.set(key, { weight: 1, ...edge })
  }
  const holding = [...nodes.values()].flatMap(({ id, kind, path }): Drawing["edges"] => {
    const from = [path, ...foldersAround(path)].find((holder) => holder !== id && nodes.has(holder))
    const isGiven = edges.has([from, id, "contains", undefined].join("\0"))
    return from === undefined || isGiven || kind === "note"
      ? []
      : [{ from, to: id, kind: "contains", guessed: false, weight: 1 }]
  })
  return { nodes: [...nodes.values()], edges: [...holding, ...edges.values()] }
}
