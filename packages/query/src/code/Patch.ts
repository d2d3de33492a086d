// How the code's graph differs from an image of the database.
import { crc32 } from "node:zlib"
import type { EdgeRow, Exposure, Facts, NodeRef, NodeRow } from "@solera/indexer/internal/facts"
import type { Statement } from "../engine/Protocol.ts"
import { createEdges, createNodes, deleteEdgesFrom, deleteNodes, updateNodes } from "../Statements.ts"
import { byEnds, byTable, rowOf } from "./Rows.ts"

/** A node's id after the path, with a checksum of its properties, and the sum of those of the edges that leave it. */
type NodeSummary = readonly [id: string, label: NodeRef["label"], row: number, edges: number]

/** What is remembered of a file, to tell later which of its rows have changed. */
export interface Summary {
  readonly exposure: Exposure
  readonly nodes: ReadonlyArray<NodeSummary>
}

/** The changes to one file's rows. */
export interface Patch {
  readonly added: ReadonlyArray<NodeRow>
  readonly changed: ReadonlyArray<NodeRow>
  readonly removed: ReadonlyArray<NodeRef>
  /** The nodes that lose the edges which leave them. */
  readonly cut: ReadonlyArray<NodeRef>
  readonly edges: ReadonlyArray<EdgeRow>
}

export const nodeSummaries = (path: string, nodes: ReadonlyArray<NodeRow>): Summary["nodes"] =>
  nodes.map(({ id, label, properties }) => [id.slice(path.length), label, crc32(JSON.stringify(properties)), 0])

export function withEdges(path: string, nodes: Summary["nodes"], edges: ReadonlyArray<EdgeRow>): Summary["nodes"] {
  const sums = new Map<string, number>()
  for (const { type, from, to, guessed } of edges)
    sums.set(from.id, (sums.get(from.id) ?? 0) + 1 + crc32(`${type} ${guessed} ${to.label} ${to.id}`))
  return sums.size === 0
    ? nodes
    : nodes.map(([id, label, row, sum]) => [id, label, row, sum + (sums.get(path + id) ?? 0)])
}

export const summaryOf = ({ path, nodes, edges, exposure }: Facts): Summary => ({
  exposure,
  nodes: withEdges(path, nodeSummaries(path, nodes), edges),
})

export function patchOf({ path, nodes, edges }: Omit<Facts, "exposure">, before?: Summary, after?: Summary): Patch {
  const byId = (summary?: Summary) =>
    new Map(summary?.nodes.map(([id, label, row, edges]) => [path + id, { id: path + id, label, row, edges }]))
  const [old, now] = [byId(before), byId(after)]
  const differs = (id: string, part: "row" | "edges"): boolean => old.get(id)?.[part] !== now.get(id)?.[part]
  const refs = [...old.values()].map(({ id, label }) => ({ id, label }))
  return {
    added: nodes.filter(({ id }) => !old.has(id)),
    changed: nodes.filter(({ id }) => old.has(id) && differs(id, "row")),
    removed: refs.filter(({ id }) => !now.has(id)),
    cut: refs.filter(({ id }) => now.has(id) && differs(id, "edges") && old.get(id)?.edges !== 0),
    edges: edges.filter(({ from }) => differs(from.id, "edges")),
  }
}

export const sizeOf = (patch: Patch): number => Object.values(patch).reduce((sum, rows) => sum + rows.length, 0)

export function statementsOf(patches: ReadonlyArray<Patch>): Array<Statement> {
  const keys = (part: "cut" | "removed") =>
    byTable(
      patches.flatMap((it) => it[part]),
      ({ id }) => [id],
    )
  const nodes = (part: "changed" | "added") =>
    byTable(
      patches.flatMap((it) => it[part]),
      rowOf,
    )
  return [
    ...keys("cut").flatMap(({ table, rows }) => deleteEdgesFrom(table, rows)),
    ...keys("removed").flatMap(({ table, rows }) => deleteNodes(table, rows)),
    ...nodes("changed").flatMap(({ table, rows }) => updateNodes(table, rows)),
    ...nodes("added").flatMap(({ table, rows }) => createNodes(table, rows)),
    ...byEnds(patches.flatMap(({ edges }) => edges)).flatMap(({ table, ends, rows }) => createEdges(table, ends, rows)),
  ]
}
