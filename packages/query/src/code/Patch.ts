// How the code's graph differs from an image of the database.
import type { Cypher } from "@solera/core/internal"
import {
  digestOf,
  type EdgeRow,
  type Exposure,
  type Facts,
  type NodeRef,
  type NodeRow,
} from "@solera/indexer/internal/facts"
import * as Arr from "effect/Array"
import type { Statement } from "../engine/Protocol.ts"
import * as Statements from "../Statements.ts"
import { CODE_NODES, CODE_RELS } from "../Tables.ts"

/** What is remembered of a file, to tell later which of its rows have changed. */
export interface Summary {
  readonly exposure: Exposure
  /** Each node's id after the path, with a digest of its properties and one of the edges that leave it. */
  readonly nodes: ReadonlyArray<readonly [id: string, label: NodeRef["label"], row: string, edges: string]>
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

export function summaryOf({ path, nodes, edges, exposure }: Facts): Summary {
  const leaving = Map.groupBy(edges, ({ from }) => from.id)
  const digestOfEdges = (id: string): string => {
    const all = leaving.get(id)?.map(({ type, to, guessed }) => `${type} ${guessed} ${to.label} ${to.id}`)
    return all ? digestOf(all.sort()) : ""
  }
  return {
    exposure,
    nodes: nodes.map(({ id, label, properties }) => [
      id.slice(path.length),
      label,
      digestOf(properties),
      digestOfEdges(id),
    ]),
  }
}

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
    cut: refs.filter(({ id }) => now.has(id) && differs(id, "edges") && old.get(id)?.edges !== ""),
    edges: edges.filter(({ from }) => differs(from.id, "edges")),
  }
}

export const sizeOf = (patch: Patch): number => Object.values(patch).reduce((sum, rows) => sum + rows.length, 0)

/** An empty text is null, as it is in a copied row. */
const rowOf = ({ id, label, properties }: NodeRow): Statements.Row =>
  CODE_NODES[label].properties.map(({ name }) =>
    name === "id" ? id : properties[name] === "" ? null : properties[name],
  )

type Write<Table> = (table: Table, rows: ReadonlyArray<Statements.Row>) => Statement | ReadonlyArray<Statement>

const byLabel = <A extends NodeRef>(
  all: ReadonlyArray<A>,
  row: (node: A) => Statements.Row,
  write: Write<Cypher.NodeTable>,
) =>
  Array.from(Map.groupBy(all, ({ label }) => label)).flatMap(([label, nodes]) =>
    write(CODE_NODES[label], nodes.map(row)),
  )

const byPair = (all: ReadonlyArray<EdgeRow>, write: Write<readonly [Cypher.RelTable, Statements.Ends]>) =>
  Object.values(Arr.groupBy(all, ({ type, from, to }) => type + from.label + to.label)).flatMap((edges) => {
    const [{ type, from, to }] = edges
    const rows = edges.map((edge) => [edge.from.id, edge.to.id, edge.guessed])
    return write([CODE_RELS[type], { from: CODE_NODES[from.label], to: CODE_NODES[to.label] }], rows)
  })

export const copyNodes = (nodes: ReadonlyArray<NodeRow>): Array<Statement> => byLabel(nodes, rowOf, Statements.copy)

export const copyEdges = (edges: ReadonlyArray<EdgeRow>): Array<Statement> =>
  byPair(edges, ([table, ends], rows) => Statements.copy(table, rows, ends))

export function statementsOf(patches: ReadonlyArray<Patch>): Array<Statement> {
  const all = <A>(part: (patch: Patch) => ReadonlyArray<A>) => patches.flatMap(part)
  const key = ({ id }: NodeRef) => [id]
  return [
    ...byLabel(
      all((it) => it.cut),
      key,
      Statements.deleteEdgesFrom,
    ),
    ...byLabel(
      all((it) => it.removed),
      key,
      Statements.deleteNodes,
    ),
    ...byLabel(
      all((it) => it.changed),
      rowOf,
      Statements.updateNodes,
    ),
    ...byLabel(
      all((it) => it.added),
      rowOf,
      Statements.createNodes,
    ),
    ...byPair(
      all((it) => it.edges),
      ([table, ends], rows) => Statements.createEdges(table, ends, rows),
    ),
  ]
}
