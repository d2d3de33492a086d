// Tables of the user's own. A node of one is a note, and an edge is a link of that note.
import type { NoteStore, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Mask } from "../Alias.ts"
import { collection } from "../Collection.ts"
import { hashOf } from "../Hash.ts"

/** Names end up in the text of statements, so nothing but this may pass, from a backup either. */
export const Identifier = Schema.String.check(Schema.isPattern(/^[A-Za-z]\w{0,39}$/))

export const Type = Schema.Literals(["STRING", "INT64", "DOUBLE", "BOOL", "DATE", "TIMESTAMP"])
export type Type = typeof Type.Type

export const Property = Schema.Struct({ name: Identifier, type: Type })
export type Property = typeof Property.Type

const common = { version: Schema.Literal(1), name: Identifier, properties: Schema.Array(Property) }

// These two are a stored format: fields may be added as optional, and nothing else.

/** Its key is among its properties. */
const NodeTable = Schema.Struct({ ...common, primaryKey: Identifier, searchable: Schema.Boolean })
export type NodeTable = typeof NodeTable.Type

const RelTable = Schema.Struct({ ...common, connects: Schema.Array(Schema.Tuple([Identifier, Identifier])) })
export type RelTable = typeof RelTable.Type

export type Table = NodeTable | RelTable

/** Cypher does not tell names apart by case. */
export const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

export interface Columns {
  readonly name: string
  readonly properties: ReadonlyArray<{ readonly name: string; readonly type: string }>
}

/**
 * Says where a table gives a property another type than one of the others does, all of nodes or all of edges. The engine
 * merges such properties wherever a pattern has no label, as in every path, and then misreads their values.
 */
export function typeClash(table: Columns, others: ReadonlyArray<Columns>): string | undefined {
  for (const other of others)
    for (const { name, type } of table.properties) {
      const clashing = other.properties.find((it) => isSameName(it.name, name) && it.type !== type)
      if (clashing) return `${table.name}.${name} is ${type}, but ${other.name}.${clashing.name} is ${clashing.type}.`
    }
  return undefined
}

export const idOfTable = (name: string): string => hashOf(name.toLowerCase())

export const definitions = collection("table", Schema.Union([NodeTable, RelTable]))

export interface Tables {
  readonly nodes: ReadonlyArray<NodeTable>
  readonly rels: ReadonlyArray<RelTable>
}

export const isNodeTable = (table: Table): table is NodeTable => "primaryKey" in table

/** In order of name. One whose definition has turned out to hold a secret is left out, and its nodes are plain notes. */
export const tablesOf = Effect.fnUntraced(function* (mask: Mask): Effect.fn.Return<Tables, SoleraError, NoteStore> {
  const isSafe = (table: Table) => [table, ...table.properties].every(({ name }) => mask(name) === name)
  const all: Array<Table> = (yield* definitions.recent()).filter(isSafe).sort((a, b) => (a.name < b.name ? -1 : 1))
  return { nodes: all.filter(isNodeTable), rels: all.flatMap((it) => (isNodeTable(it) ? [] : it)) }
})

/** The property of a note or a link that holds where it came from. No table can declare it. */
export const SOURCE = "graph.source"
