import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { cwd, optional, whole, words } from "../Field.ts"
import { oneLine } from "../Printable.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Node } from "./Graph.ts"

export const Request = Schema.Struct({
  cypher: words(100_000).annotate({ description: "One Cypher query that only reads" }),
  parameters: optional(Schema.Record(Schema.String, Schema.Json), "The value of each $NAME in the query"),
  limit: optional(whole(1, 100_000), "The most rows to give (default: 100)"),
  timeout: optional(whole(1, 600), "Seconds after which the query is stopped (default: 10)"),
  cwd,
})
export type Request = typeof Request.Type

export interface Edge {
  /** These two are ids of the answer's nodes. */
  readonly from: string
  readonly to: string
  /** Its table, such as `CALLS`. */
  readonly type: string
  readonly guessed: boolean
}

export interface Result {
  readonly format: "solera.query/1"
  readonly columns: ReadonlyArray<string>
  /** A node is its properties with `_label` and `_id`, an edge has `_label`, `_from` and `_to`, and a path `_nodes` and `_rels`. */
  readonly rows: ReadonlyArray<ReadonlyArray<Schema.Json>>
  readonly row_count: number
  /** The query has more rows than these. */
  readonly truncated: boolean
  /** Those in the rows, and the ends of the edges. */
  readonly nodes: ReadonlyArray<Node>
  readonly edges: ReadonlyArray<Edge>
  readonly warnings: ReadonlyArray<string>
}

export interface Property {
  readonly name: string
  readonly type: string
}

interface Table {
  readonly name: string
  readonly properties: ReadonlyArray<Property>
  /** Only Solera's own tables have one. */
  readonly description?: string | undefined
}

export interface NodeTable extends Table {
  readonly primary_key: string
}

export interface RelTable extends Table {
  /** The labels at its two ends. */
  readonly connects: ReadonlyArray<readonly [from: string, to: string]>
}

export interface Tables {
  readonly node_tables: ReadonlyArray<NodeTable>
  readonly rel_tables: ReadonlyArray<RelTable>
}

/** Cypher over the code and the notes. Every answer is true of the disk. */
export class Cypher extends Context.Service<
  Cypher,
  {
    /** A query that is stopped for its time or its size fails with the code `unsafe`. */
    readonly run: (request: Request) => Effect.Effect<Result, SoleraError>
    readonly tables: (cwd?: string) => Effect.Effect<Tables, SoleraError>
  }
>()("@solera/core/Cypher") {}

const propertiesOf = ({ properties }: Table, key?: string): string =>
  properties.length === 0
    ? ""
    : ` {${properties.map(({ name, type }) => `${name} ${type}${name === key ? " PRIMARY KEY" : ""}`).join(", ")}}`

/** One line for each table, written as a pattern, with its description below. */
export function renderTables({ node_tables, rel_tables }: Tables): string {
  const described = (pattern: string, { description }: Table) => (description ? [pattern, `  ${description}`] : pattern)
  const ends = ({ connects }: RelTable, side: 0 | 1) => [...new Set(connects.map((pair) => pair[side]))].join("|")
  const lines = [
    ...node_tables.flatMap((it) => described(`(:${it.name}${propertiesOf(it, it.primary_key)})`, it)),
    ...rel_tables.flatMap((it) =>
      described(`(:${ends(it, 0)})-[:${it.name}${propertiesOf(it)}]->(:${ends(it, 1)})`, it),
    ),
  ]
  return lines.map((line) => `${oneLine(line)}\n`).join("")
}

/** A value in a table's cell. A node or an edge shows as a pattern, and only JSON has its properties. */
export function renderValue(value: Schema.Json): string {
  if (Array.isArray(value)) return `[${value.map(renderValue).join(", ")}]`
  if (!Predicate.isObject(value)) return String(value)
  const { _label, _id, _from, _to, _rels } = value
  if (typeof _id === "string" && _label) return _id
  if (_label && _from && _to) return `(${_from})-[:${_label}]->(${_to})`
  if (Array.isArray(_rels) && _rels.length > 0) return _rels.map(renderValue).join(", ")
  return JSON.stringify(value)
}
