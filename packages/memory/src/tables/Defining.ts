// A table only ever grows, so what was stored under an earlier definition still fits.
import { NoteStore, type SoleraError } from "@solera/core"
import { checked } from "@solera/core/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Mask } from "../Alias.ts"
import { type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import { persistently, refusal } from "./Batch.ts"
import { type Defined, DefineRequest } from "./Requests.ts"
import {
  type Columns,
  definitions,
  Identifier,
  idOfTable,
  isNodeTable,
  isSameName,
  type Property,
  type Table,
  Type,
  typeClash,
} from "./Table.ts"

/** Solera's own tables. */
export interface BuiltIn {
  readonly nodes: ReadonlyArray<Columns>
  readonly rels: ReadonlyArray<Columns>
}

type Declared = ReadonlyArray<{ readonly name: string; readonly type?: string | undefined }>
type Checking<A> = Effect.fn.Return<A, SoleraError>

/** With its source, as many as a note may have. */
const MOST_PROPERTIES = 49
/** Any two may be linked, and the engine keeps a table for each pair. */
const MOST_NODE_TABLES = 50

const stemOf = (name: string): string => name.toLowerCase().replaceAll("_", "").replace(/ies$/, "y").replace(/s$/, "")

const checkName = Effect.fnUntraced(function* (name: string, mask: Mask): Checking<void> {
  if (mask(name) !== name) return yield* refusal("A name holds a secret.", "Choose another.")
  if (Schema.is(Identifier)(name)) return
  return yield* refusal(
    `${JSON.stringify(name)} is no valid name.`,
    "Use at most 40 ASCII letters, digits and _, and start with a letter.",
  )
})

const merged = Effect.fnUntraced(function* (
  table: string,
  before: ReadonlyArray<Property>,
  declared: Declared,
  mask: Mask,
): Checking<ReadonlyArray<Property>> {
  const all = [...before]
  for (const { name, type: given = "STRING" } of declared) {
    yield* checkName(name, mask)
    const type = Type.literals.find((it) => isSameName(it, given.trim()))
    if (type === undefined)
      return yield* refusal(
        `${table}.${name} has the unknown type ${mask(given)}.`,
        `The types are ${Type.literals.join(", ")}.`,
      )
    const known = all.find((it) => isSameName(it.name, name))
    if (known === undefined) all.push({ name, type })
    else if (known.type !== type)
      return yield* refusal(
        `${table}.${known.name} is ${known.type}, not ${type}.`,
        "A type cannot change. Add a property of another name.",
      )
  }
  if (all.length <= MOST_PROPERTIES) return all
  return yield* refusal(`${table} would have more than ${MOST_PROPERTIES} properties.`, "Split it in two.")
})

const attempt = Effect.fnUntraced(function* (request: DefineRequest, builtIn: BuiltIn, mask: Mask) {
  const stored = yield* definitions.recent()
  const tables = new Map<string, Table>(stored.map((it) => [it.id, it]))

  /** The table of this name so far, if the name may be used. */
  const claim = Effect.fnUntraced(function* (name: string): Checking<Table | undefined> {
    yield* checkName(name, mask)
    const own = [...builtIn.nodes, ...builtIn.rels].find((it) => isSameName(it.name, name))
    if (own) return yield* refusal(`${own.name} is a table of Solera's own.`, "Choose another name.")
    const known = tables.get(idOfTable(name))
    if (known && known.name !== name)
      return yield* refusal(`${name} differs from the table ${known.name} only in case.`, `Write it as ${known.name}.`)
    if (request.if_not_exists === false && stored.some((it) => it.name === name))
      return yield* refusal(`The table ${name} exists.`, "Leave out if_not_exists to add to it.")
    const similar = known ? undefined : [...tables.values()].find((it) => stemOf(it.name) === stemOf(name))
    if (similar === undefined || request.allow_similar) return known
    return yield* refusal(`${name} is much like the table ${similar.name}.`, "Use that one, or set allow_similar.")
  })
  const otherSort = (name: string) =>
    refusal(`${name} cannot be a table of nodes and of edges.`, "Choose another name.")

  for (const { name, primary_key, properties = [], searchable } of request.node_tables ?? []) {
    const known = yield* claim(name)
    if (known && !isNodeTable(known)) return yield* otherSort(name)
    const key = primary_key ?? known?.primaryKey ?? "id"
    if (known && !isSameName(known.primaryKey, key))
      return yield* refusal(`The key of ${name} is ${known.primaryKey}.`, "A key cannot change.")
    const implied = known || properties.some((it) => isSameName(it.name, key)) ? [] : [{ name: key }]
    const all = yield* merged(name, known?.properties ?? [], [...implied, ...properties], mask)
    const { name: primaryKey = key, type } = all.find((it) => isSameName(it.name, key)) ?? {}
    if (type !== "STRING" && type !== "INT64")
      return yield* refusal(`The key of ${name} is ${type}.`, "A key is STRING or INT64.")
    const table = { version: 1, name, properties: all, primaryKey } as const
    tables.set(idOfTable(name), { ...table, searchable: searchable ?? known?.searchable ?? true })
  }

  const labels = [...tables.values()].filter(isNodeTable).map(({ name }) => name)
  if (labels.length > MOST_NODE_TABLES)
    return yield* refusal(
      `There would be more than ${MOST_NODE_TABLES} tables of nodes.`,
      "Tell nodes apart by a property.",
    )

  for (const { name, from_label, to_label, properties = [] } of request.rel_tables ?? []) {
    const known = yield* claim(name)
    if (known && isNodeTable(known)) return yield* otherSort(name)
    const [sources, targets] = [labels.concat("Note"), labels.concat(builtIn.nodes.map((it) => it.name))]
    const [from, to] = [
      sources.find((it) => isSameName(it, from_label)),
      targets.find((it) => isSameName(it, to_label)),
    ]
    if (from === undefined)
      return yield* refusal(
        `${name} cannot start at ${mask(from_label)}.`,
        `An edge is kept with a note, so it starts at one of ${sources.join(", ")}.`,
      )
    if (to === undefined)
      return yield* refusal(
        `${name} leads to the unknown table ${mask(to_label)}.`,
        `The tables are ${targets.join(", ")}.`,
      )
    const pairs = known?.connects ?? []
    const connects = pairs.some((it) => it[0] === from && it[1] === to) ? pairs : [...pairs, [from, to] as const]
    const all = yield* merged(name, known?.properties ?? [], properties, mask)
    tables.set(idOfTable(name), { version: 1, name, properties: all, connects })
  }

  const at = yield* Clock.currentTimeMillis
  const named = new Set([...(request.node_tables ?? []), ...(request.rel_tables ?? [])].map(({ name }) => name))
  for (const table of [...tables.values()].filter(({ name }) => named.has(name))) {
    const alike = [...tables.values()].filter((it) => isNodeTable(it) === isNodeTable(table))
    const clash = typeClash(table, [...(isNodeTable(table) ? builtIn.nodes : builtIn.rels), ...alike])
    if (clash)
      return yield* refusal(clash, "A property has one type in all tables. Give it that type, or another name.")
  }
  const outcomes = [...tables].flatMap(([id, table]) => {
    const before = stored.find((it) => it.id === id)
    const record = definitions.record(id, (before?.revision ?? 0) + 1, at, table)
    const isSame = before && definitions.record(id, 0, 0, before).body === record.body
    return named.has(table.name)
      ? { name: table.name, record, is: isSame ? "unchanged" : before ? "extended" : "created" }
      : []
  })
  const those = (is: keyof Defined) =>
    [...named].filter((name) => outcomes.some((it) => it.name === name && it.is === is))
  const records = outcomes.filter(({ is }) => is !== "unchanged").map(({ record }) => record)
  if (records.length > 0 && !(yield* (yield* NoteStore).append(records))) return undefined
  return { created: those("created"), extended: those("extended"), unchanged: those("unchanged") }
})

export const define = Effect.fn("Knowledge.define")(function* (
  given: DefineRequest,
  builtIn: BuiltIn,
): Effect.fn.Return<Defined, SoleraError, MemoryServices> {
  const request = yield* checked(DefineRequest, given)
  if (!request.node_tables?.length && !request.rel_tables?.length)
    return yield* refusal("No table is given.", "Give node_tables or rel_tables.")
  return yield* persistently(attempt(request, builtIn, (yield* quickContextAt(request.cwd)).mask))
})
