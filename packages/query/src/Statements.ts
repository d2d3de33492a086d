// The statements that fill the database. Their text holds only the names of tables and properties.
import type { Cypher } from "@solera/core/internal"
import type { Statement } from "./engine/Protocol.ts"

export type Value = string | number | boolean | null | undefined

/** The values of a node in the order of its table's properties. Those of an edge follow the keys of its two ends. */
export type Row = ReadonlyArray<Value>

export interface Ends {
  readonly from: Cypher.NodeTable
  readonly to: Cypher.NodeTable
}

const quoted = ({ name }: { readonly name: string }): string => `\`${name}\``
const columnsOf = (properties: ReadonlyArray<Cypher.Property>) => properties.map((it) => `${quoted(it)} ${it.type}`)
const pairOf = ([from, to]: readonly [string, string]): string => `FROM \`${from}\` TO \`${to}\``

export const defineNodes = (table: Cypher.NodeTable): Statement => ({
  cypher: `CREATE NODE TABLE ${quoted(table)}(${columnsOf(table.properties)}, PRIMARY KEY(\`${table.primary_key}\`))`,
})

export const defineEdges = (table: Cypher.RelTable): Statement => ({
  cypher: `CREATE REL TABLE ${quoted(table)}(${[...table.connects.map(pairOf), ...columnsOf(table.properties)]})`,
})

export const connect = (table: Cypher.RelTable, pair: readonly [string, string]): Statement => ({
  cypher: `ALTER TABLE ${quoted(table)} ADD IF NOT EXISTS ${pairOf(pair)}`,
})

/** The engine takes a list's type from its first member, so each row is a list of texts that opens with an empty one. */
const forEach = (rows: ReadonlyArray<Row>, clauses: string): Array<Statement> => {
  const texts = rows.map((row) => ["", ...row.map((it) => (it === null || it === undefined ? null : String(it)))])
  return rows.length === 0 ? [] : [{ cypher: `UNWIND $rows AS row ${clauses}`, parameters: { rows: texts } }]
}

const valueAt = (at: number, type = "STRING"): string => `CAST(row[${at + 2}] AS ${type})`

const mapOf = (properties: ReadonlyArray<Cypher.Property>, from: number): string =>
  `{${properties.map((it, at) => `${quoted(it)}: ${valueAt(from + at, it.type)}`)}}`

function match(variable: string, table: Cypher.NodeTable, at: number): string {
  const key = table.properties.filter(({ name }) => name === table.primary_key)
  return `MATCH (${variable}:${quoted(table)} ${mapOf(key, at)})`
}

export const createNodes = (table: Cypher.NodeTable, rows: ReadonlyArray<Row>): Array<Statement> =>
  forEach(rows, `CREATE (:${quoted(table)} ${mapOf(table.properties, 0)})`)

/** For a table whose key comes first. */
export function updateNodes(table: Cypher.NodeTable, rows: ReadonlyArray<Row>): Array<Statement> {
  const changes = table.properties.map((it, at) => `n.${quoted(it)} = ${valueAt(at, it.type)}`).slice(1)
  return forEach(rows, `${match("n", table, 0)} SET ${changes}`)
}

export const deleteNodes = (table: Cypher.NodeTable, keys: ReadonlyArray<Row>): Array<Statement> =>
  forEach(keys, `${match("n", table, 0)} DETACH DELETE n`)

export const deleteEdgesFrom = (table: Cypher.NodeTable, keys: ReadonlyArray<Row>): Array<Statement> =>
  forEach(keys, `${match("n", table, 0)} MATCH (n)-[edge]->() DELETE edge`)

/** An edge with an end that does not exist is left out. */
export const createEdges = (table: Cypher.RelTable, { from, to }: Ends, rows: ReadonlyArray<Row>): Array<Statement> =>
  forEach(
    rows,
    `${match("a", from, 0)} ${match("b", to, 1)} CREATE (a)-[:${quoted(table)} ${mapOf(table.properties, 2)}]->(b)`,
  )

const cellOf = (value: Value): string =>
  typeof value === "string" ? `"${value.replaceAll('"', '""')}"` : `${value ?? ""}`

export const csvOf = (rows: ReadonlyArray<Row>): string => rows.map((row) => `${row.map(cellOf)}\n`).join("")

/** Fills an empty table, many times faster than `createNodes` and `createEdges`. An empty text becomes null. */
export function copy(table: Cypher.NodeTable | Cypher.RelTable, csv: Uint8Array, ends?: Ends): Statement {
  const name = `/${[table, ...(ends ? [ends.from, ends.to] : [])].map((it) => it.name).join("-")}.csv`
  const options = `header = false, auto_detect = false, parallel = false, escape = '"'`
  const pair = ends ? `, from = '${ends.from.name}', to = '${ends.to.name}'` : ""
  return {
    cypher: `COPY ${quoted(table)} FROM '${name}' (${options}${pair})`,
    file: { name, bytes: csv },
  }
}
