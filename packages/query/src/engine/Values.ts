// The engine's values as JSON.
import type * as Schema from "effect/Schema"
import type { Properties } from "./Protocol.ts"

/** Where the engine keeps a node or an edge. It differs from one database to the next, so no answer shows it. */
export interface Address {
  readonly table: bigint
  readonly offset: bigint
}

type Fields = Readonly<Record<string, unknown>>

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null

const isAddress = (value: unknown): value is Address =>
  isFields(value) && typeof value.table === "bigint" && typeof value.offset === "bigint"

const keyOf = ({ table, offset }: Address): string => `${table}:${offset}`

/** As `solera graph` has it: a note's is `note:ID`. */
const idOf = ({ _label, _note, id }: Fields): string =>
  typeof _note === "string" ? `note:${_note}` : _label === "Note" ? `note:${id}` : String(id)

/** A time that is midnight is written as a date. */
const timeOf = (date: Date): string | null => date.toJSON()?.replace("T00:00:00.000Z", "") ?? null

/** Turns values into JSON, and collects the nodes and edges that it meets. */
export function makeConverter() {
  const nodes = new Map<string, Properties>()
  const edges = new Map<string, { readonly json: Record<string, Schema.Json>; readonly ends: [Address, Address] }>()

  /** A pattern without a label gives each node the properties of every table, so nulls are left out. */
  const propertiesOf = (fields: Fields): Properties =>
    Object.fromEntries(Object.entries(fields).flatMap(([name, it]) => (it === null ? [] : [[name, convert(it)]])))

  function elementOf({ _id, _src, _dst, _label, ...own }: Fields): Properties | undefined {
    if (!isAddress(_id) || typeof _label !== "string") return undefined
    const key = keyOf(_id)
    if (isAddress(_src) && isAddress(_dst)) {
      const edge = edges.get(key) ?? {
        json: { _label, _from: null, _to: null, ...propertiesOf(own) },
        ends: [_src, _dst],
      }
      edges.set(key, edge)
      return edge.json
    }
    const node = nodes.get(key) ?? { _label, _id: idOf({ _label, ...own }), ...propertiesOf(own) }
    nodes.set(key, node)
    return node
  }

  function convert(value: unknown): Schema.Json {
    if (typeof value === "string" || typeof value === "boolean") return value
    // JSON has no room for these, so they come as text.
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value)
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value)
    if (value instanceof Number) return convert(value.valueOf())
    if (value instanceof Date) return timeOf(value)
    if (value instanceof Uint8Array) return Buffer.from(value).toString("base64")
    if (Array.isArray(value)) return value.map(convert)
    if (!isFields(value)) return null
    return elementOf(value) ?? Object.fromEntries(Object.entries(value).map(([name, it]) => [name, convert(it)]))
  }

  return {
    convert,
    /** Gives each edge its ends. `fetch` finds those that the rows do not hold. */
    finish(fetch: (missing: ReadonlyArray<Address>) => ReadonlyArray<unknown>) {
      const missing = [...edges.values()].flatMap(({ ends }) => ends).filter((end) => !nodes.has(keyOf(end)))
      if (missing.length > 0) convert(fetch(missing))
      for (const { json, ends } of edges.values()) {
        const [from = null, to = null] = ends.map((end) => nodes.get(keyOf(end))?._id)
        Object.assign(json, { _from: from, _to: to })
      }
      return { nodes: [...nodes.values()], edges: Array.from(edges.values(), ({ json }) => json) }
    },
  }
}
