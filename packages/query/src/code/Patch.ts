// How the code's graph differs from an image of the database.
import { crc32 } from "node:zlib"
import type { EdgeRow, Exposure, Facts, NodeRef, NodeRow } from "@solera/indexer/internal/facts"
import type { Statement } from "../engine/Protocol.ts"
import { createEdges, createNodes, deleteEdgesFrom, deleteNodes, updateNodes } from "../Statements.ts"
import { byEnds, byTable, rowOf } from "./Rows.ts"

/** A node's id after the path, checksums of its lines and of its other properties, and the sum of those of its edges. */
type NodeSummary = readonly [id: string, label: NodeRef["label"], place: number, row: number, edges: number]

/** What is remembered of a file, to tell later which of its rows have changed. */
export interface Summary {
  readonly exposure: Exposure
  readonly nodes: ReadonlyArray<NodeSummary>
}

/** The changes to one file's rows. */
export interface Patch {
  readonly added: ReadonlyArray<NodeRow>
  readonly changed: ReadonlyArray<NodeRow>
  /** Only their lines have changed, which is the most common and the quickest. */
  readonly moved: ReadonlyArray<NodeRow>
  readonly removed: ReadonlyArray<NodeRef>
  /** The nodes that lose the edges which leave them. */
  readonly cut: ReadonlyArray<NodeRef>
  readonly edges: ReadonlyArray<EdgeRow>
}

export const nodeSummaries = (path: string, nodes: ReadonlyArray<NodeRow>): Summary["nodes"] =>
  nodes.map(({ id, label, properties: { line, end_line, ...rest } }) => [
    id.slice(path.length),
    label,
    crc32(`${line} ${end_line}`),
    crc32(JSON.stringify(rest)),
    0,
  ])

export function withEdges(path: string, nodes: Summary["nodes"], edges: ReadonlyArray<EdgeRow>): Summary["nodes"] {
  const sums = new Map<string, number>()
  for (const { type, from, to, guessed } of edges)
    sums.set(from.id, (sums.get(from.id) ?? 0) + 1 + crc32(`${type} ${guessed} ${to.label} ${to.id}`))
  return sums.size === 0
    ? nodes
    : nodes.map(([id, label, place, row, sum]) => [id, label, place, row, sum + (sums.get(path + id) ?? 0)])
}

export const summaryOf = ({ path, nodes, edges, exposure }: Facts): Summary => ({
  exposure,
  nodes: withEdges(path, nodeSummaries(path, nodes), edges),
})

export function patchOf({ path, nodes, edges }: Omit<Facts, "exposure">, before?: Summary, after?: Summary): Patch {
  const byId = (summary?: Summary) =>
    new Map(
      summary?.nodes.map(([id, label, place, row, edges]) => [path + id, { id: path + id, label, place, row, edges }]),
    )
  const [old, now] = [byId(before), byId(after)]
  const differs = (id: string, part: "place" | "row" | "edges"): boolean => old.get(id)?.[part] !== now.get(id)?.[part]
  const refs = [...old.values()].map(({ id, label }) => ({ id, label }))
  return {
    added: nodes.filter(({ id }) => !old.has(id)),
    changed: nodes.filter(({ id }) => old.has(id) && differs(id, "row")),
    moved: nodes.filter(({ id }) => !differs(id, "row") && differs(id, "place")),
    removed: refs.filter(({ id }) => !now.has(id)),
    cut: refs.filter(({ id }) => now.has(id) && differs(id, "edges") && old.get(id)?.edges !== 0),
    edges: edges.filter(({ from }) => differs(from.id, "edges")),
  }
}

const MOVES_A_ROW = 4

/** How long it takes to apply, in rows. */
export const sizeOf = ({ moved, ...rest }: Patch): number =>
  Object.values(rest).reduce((sum, rows) => sum + rows.length, moved.length / MOVES_A_ROW)

const PLACE = ["id", "line", "end_line"]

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
    ...byTable(
      patches.flatMap(({ moved }) => moved),
      ({ id, properties }) => [id, properties.line, properties.end_line],
    ).flatMap(({ table, rows }) =>
      updateNodes({ ...table, properties: table.properties.filter(({ name }) => PLACE.includes(name)) }, rows),
    ),
    ...nodes("added").flatMap(({ table, rows }) => createNodes(table, rows)),
    ...byEnds(patches.flatMap(({ edges }) => edges)).flatMap(({ table, ends, rows }) => createEdges(table, ends, rows)),
  ]
}
