// Notes as rows: in `Note` or in a table of the user's own, with their anchors and links as edges.
import type { Cypher } from "@solera/core/internal"
import { anchorsOf, type CodeGraph, refOf } from "@solera/indexer/internal/facts"
import type { Note } from "@solera/memory"
import { NoteText } from "@solera/memory/internal"
import { type Property, respelled, SOURCE, type Tables, tableOf, typeClash } from "@solera/memory/internal/tables"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { connect, createEdges, createNodes, defineEdges, defineNodes, type Ends, type Row } from "../Statements.ts"
import { aboutFrom, allTables, CODE_NODES, linksAmong, NOTE, ownTables } from "../Tables.ts"

interface Placed {
  readonly note: Note
  readonly table: Cypher.NodeTable
  readonly key: string
  readonly row: Row
}

const MOST_WARNINGS = 5

const plainRow = (note: Note): Row => [
  ...[note.id, note.kind, note.text, note.status, note.revision, NoteText.who(note.author), note.accepted],
  ...[note.scope, JSON.stringify(note.properties), note.createdAt, note.updatedAt],
]

/** The statements that put these into a database of the code, and what in them does not fit its table. */
export const statementsOfNotes = Effect.fnUntraced(function* (
  graph: CodeGraph,
  { tables, notes }: { readonly tables: Tables; readonly notes: ReadonlyArray<Note> },
) {
  const own = ownTables(tables)
  const byLabel = new Map([...Object.values(CODE_NODES), NOTE, ...own.node_tables].map((it) => [it.name, it]))
  const labels = [NOTE, ...own.node_tables].map(({ name }) => name)
  const [about, links] = [aboutFrom(labels), linksAmong(labels)]
  // No definition makes a clash, but a restored backup may bring one.
  const { node_tables, rel_tables } = allTables(tables)
  const warnings = [
    ...tables.nodes.flatMap((table) => typeClash(table, node_tables) ?? []),
    ...tables.rels.flatMap((table) => typeClash(table, rel_tables) ?? []),
  ].map((clash) => `${clash} Its values are right only where the pattern has a label, and is no path.`)

  const valuesOf = (id: string, declared: ReadonlyArray<Property>, stored: Note["properties"] = {}): Row =>
    declared.map(({ name, type }) => {
      const text = Object.hasOwn(stored, name) ? stored[name] : undefined
      const value = text === undefined ? undefined : respelled(type, text)
      if (text !== undefined && value === undefined)
        warnings.push(`${name} of note ${id} is no ${type}, so it reads null.`)
      return value
    })

  const place = (note: Note): Placed => {
    const { id, status, revision, properties } = note
    const { name = "", primaryKey = "", properties: declared = [] } = tableOf(note, tables) ?? {}
    const table = byLabel.get(name)
    if (table === undefined) return { note, table: NOTE, key: id, row: plainRow(note) }
    const row = [...valuesOf(id, declared, properties), id, status, revision, properties[SOURCE]]
    return { note, table, key: properties[primaryKey] ?? "", row }
  }
  const placed = new Map(notes.map((note) => [note.id, place(note)]))

  const edges: Array<Ends & { readonly table: Cypher.RelTable; readonly row: Row }> = []
  for (const { note, table: from, key } of placed.values()) {
    const anchors = yield* anchorsOf(graph, { anchors: note.anchors.filter(({ proof }) => proof !== "gone") })
    for (const { label, id } of new Map(anchors.map(refOf).map((ref) => [ref.id, ref])).values())
      edges.push({ table: about, from, to: CODE_NODES[label], row: [key, id, false] })

    const heirs: Note["links"] = note.supersededBy ? [{ name: "superseded_by", to: note.supersededBy }] : []
    for (const { name, to: id, properties } of [...note.links, ...heirs]) {
      const other = placed.get(id)
      const [declared, table] = [
        tables.rels.find((it) => it.name === name),
        own.rel_tables.find((it) => it.name === name),
      ]
      const ends = other ? [other.table] : Object.values(CODE_NODES)
      const fitting = ends.filter((to) => table?.connects.some((pair) => pair[0] === from.name && pair[1] === to.name))
      if (table && declared && fitting.length > 0) {
        const row = [key, other?.key ?? id, ...valuesOf(note.id, declared.properties, properties), properties?.[SOURCE]]
        edges.push(...fitting.map((to) => ({ table, from, to, row })))
      } else if (other) edges.push({ table: links, from, to: other.table, row: [key, other.key, name, false] })
    }
  }

  const groups = Record.values(Arr.groupBy(edges, ({ table, from, to }) => `${table.name} ${from.name} ${to.name}`))
  const statements = [
    ...own.node_tables.map(defineNodes),
    ...own.rel_tables.map(defineEdges),
    ...[about, links].flatMap((table) => table.connects.filter(isOwnPair).map((pair) => connect(table, pair))),
    ...Array.from(Map.groupBy(placed.values(), ({ table }) => table)).flatMap(([table, all]) =>
      createNodes(
        table,
        all.map(({ row }) => row),
      ),
    ),
    ...groups.flatMap((all) =>
      createEdges(
        all[0].table,
        all[0],
        all.map(({ row }) => row),
      ),
    ),
  ]
  return { statements, warnings: warnings.slice(0, MOST_WARNINGS) }
})

/** The image has the others. */
const isOwnPair = (pair: ReadonlyArray<string>): boolean =>
  pair.some((it) => it !== NOTE.name && !Object.hasOwn(CODE_NODES, it))
