// The code's facts as rows of their tables.
import type { Cypher } from "@solera/core/internal"
import type { EdgeRow, NodeRef, NodeRow } from "@solera/indexer/internal/facts"
import * as Arr from "effect/Array"
import type { Statement } from "../engine/Protocol.ts"
import { copy, csvOf, type Ends, type Row } from "../Statements.ts"
import { CODE_NODES, CODE_RELS } from "../Tables.ts"

/** An empty text is null, as it is in a copied row. */
export const rowOf = ({ id, label, properties }: NodeRow): Row =>
  CODE_NODES[label].properties.map(({ name }) =>
    name === "id" ? id : properties[name] === "" ? null : properties[name],
  )

export const byTable = <A extends NodeRef>(all: ReadonlyArray<A>, row: (node: A) => Row) =>
  Array.from(
    Map.groupBy(all, ({ label }) => label),
    ([label, nodes]) => ({ table: CODE_NODES[label], rows: nodes.map(row) }),
  )

export const byEnds = (all: ReadonlyArray<EdgeRow>) =>
  Object.values(Arr.groupBy(all, ({ type, from, to }) => type + from.label + to.label)).map((edges) => {
    const [{ type, from, to }] = edges
    const rows = edges.map((edge): Row => [edge.from.id, edge.to.id, edge.guessed])
    return { table: CODE_RELS[type], ends: { from: CODE_NODES[from.label], to: CODE_NODES[to.label] }, rows }
  })

interface Part {
  readonly table: Cypher.NodeTable | Cypher.RelTable
  readonly ends?: Ends
  readonly rows: ReadonlyArray<Row>
}

/** Gathers a repository's rows as bytes, which weigh far less than objects. `take` gives each table's statement. */
export function makeCopies() {
  const files = new Map<string, Omit<Part, "rows"> & { readonly chunks: Array<Buffer> }>()
  return {
    add(parts: ReadonlyArray<Part>): void {
      for (const { table, ends, rows } of parts) {
        const key = `${table.name} ${ends?.from.name} ${ends?.to.name}`
        const file = files.get(key) ?? { table, ends, chunks: [] }
        file.chunks.push(Buffer.from(csvOf(rows)))
        files.set(key, file)
      }
    },
    take(): Array<Statement> {
      const statements = Array.from(files.values(), ({ table, ends, chunks }) =>
        copy(table, Buffer.concat(chunks), ends),
      )
      files.clear()
      return statements
    },
  }
}
