// What a batch makes of the notes that it names. Nothing here reads or writes the store.
import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import type { Mask } from "../Alias.ts"
import { maskValue } from "../Alias.ts"
import type { Note } from "../Note.ts"
import { refusal } from "./Batch.ts"
import { noteIdOf } from "./Contents.ts"
import type { EdgeInput, NodeInput } from "./Requests.ts"
import { isSameName, type NodeTable, SOURCE, type Table, type Tables } from "./Table.ts"
import { EXAMPLES, spelled } from "./Value.ts"

type Checking<A> = Effect.fn.Return<A, SoleraError>

const LONGEST_VALUE = 20_000

/** Null removes a property. */
export type Changes = ReadonlyArray<readonly [name: string, value: string | null]>

/** One end of an edge, or a node. */
export interface End {
  readonly label: string
  readonly key: string
  /** Of its note, or of its code. */
  readonly id: string
}

interface Draft {
  /** How a refusal names it, such as `nodes[2], Task "t1"`. */
  readonly name: string
  readonly changes: Changes
  readonly expected: number | undefined
  readonly warnings: ReadonlyArray<string>
}

export interface NodeDraft extends Draft, End {
  readonly anchors: ReadonlyArray<string> | undefined
}

export interface EdgeDraft extends Draft {
  readonly type: string
  readonly from: End
  readonly to: End
  readonly remove: boolean
}

const shown = (value: unknown, mask: Mask): string => mask(JSON.stringify(value)).slice(0, 80).toWellFormed()

export const nameOf = ({ label, key }: End): string => `${label} ${JSON.stringify(key)}`

export function applied(before: Note["properties"] | undefined, changes: Changes): Note["properties"] {
  const all = [...new Map([...Object.entries(before ?? {}), ...changes])]
  return Object.fromEntries(all.flatMap(([name, value]) => (value === null ? [] : [[name, value]])))
}

const unknownTable = (place: string, given: string, known: ReadonlyArray<Table>, mask: Mask): SoleraError =>
  refusal(
    `${place}: ${shown(given, mask)} is no table of your own.`,
    `Define it first${known.length > 0 ? `, or use one of ${known.map(({ name }) => name).join(", ")}` : ""}.`,
  )

const endIn = Effect.fnUntraced(function* (place: string, table: NodeTable, given: unknown, mask: Mask): Checking<End> {
  const type = table.properties.find(({ name }) => name === table.primaryKey)?.type ?? "STRING"
  const key = spelled(type, given)
  if (key === undefined)
    return yield* refusal(
      `${place}: the key ${table.name}.${table.primaryKey} is ${type}, and ${shown(given, mask)} is not.`,
      `Write it as ${EXAMPLES[type]}.`,
    )
  const id = noteIdOf(table.name, key)
  // A key is looked up as it is, so it cannot be stored masked.
  if (mask(key) !== key || mask(id) !== id)
    return yield* refusal(`${place}: the key holds a secret.`, "Choose another.")
  return { label: table.name, key, id }
})

const draftOf = Effect.fnUntraced(function* (
  name: string,
  table: Table,
  { properties = {}, source, expected_revision }: Pick<NodeInput, "properties" | "source" | "expected_revision">,
  mask: Mask,
): Checking<Draft> {
  const [changes, warnings]: [Array<Changes[number]>, Array<string>] = [[], []]
  for (const [given, value] of Object.entries<Schema.Json>(properties)) {
    const property = table.properties.find((it) => isSameName(it.name, given))
    if (property === undefined) {
      warnings.push(`${table.name} has no property ${shown(given, mask)}, so that was left out.`)
      continue
    }
    const text = value === null ? null : spelled(property.type, value)
    const field = `${table.name}.${property.name}`
    if (text === undefined)
      return yield* refusal(
        `${name}: ${field} is ${property.type}, and ${shown(value, mask)} is not.`,
        `Write it as ${EXAMPLES[property.type]}.`,
      )
    if (text !== null && text.length > LONGEST_VALUE)
      return yield* refusal(`${name}: ${field} has more than ${LONGEST_VALUE} characters.`, "Shorten it.")
    changes.push([property.name, text && maskValue(property.name, text, mask)])
  }
  if (source !== undefined) changes.push([SOURCE, mask(source) || null])
  const expected =
    expected_revision === "absent" ? 0 : expected_revision === undefined ? undefined : Number(expected_revision)
  return { name, changes, expected, warnings }
})

export const nodeDraftOf = Effect.fnUntraced(function* (
  node: NodeInput,
  place: string,
  { nodes }: Tables,
  mask: Mask,
): Checking<NodeDraft> {
  const table =
    nodes.find(({ name }) => isSameName(name, node.label)) ?? (yield* unknownTable(place, node.label, nodes, mask))
  const end = yield* endIn(place, table, node.key, mask)
  const draft = yield* draftOf(`${place}, ${nameOf(end)}`, table, node, mask)
  if (draft.changes.some(([name, value]) => name === table.primaryKey && value !== end.key))
    return yield* refusal(`${draft.name}: ${table.primaryKey} differs from the key.`, "Leave it out of the properties.")
  return { ...end, ...draft, changes: [[table.primaryKey, end.key], ...draft.changes], anchors: node.anchors }
})

export const edgeDraftOf = Effect.fnUntraced(function* (
  edge: EdgeInput,
  place: string,
  { nodes, rels }: Tables,
  mask: Mask,
): Checking<EdgeDraft> {
  const table =
    rels.find(({ name }) => isSameName(name, edge.type)) ?? (yield* unknownTable(place, edge.type, rels, mask))
  const pair = table.connects.find(([from, to]) => isSameName(from, edge.from_label) && isSameName(to, edge.to_label))
  if (pair === undefined)
    return yield* refusal(
      `${place}: ${table.name} does not lead from ${shown(edge.from_label, mask)} to ${shown(edge.to_label, mask)}.`,
      `It leads ${table.connects.map(([from, to]) => `from ${from} to ${to}`).join(", and ")}.`,
    )
  const endOf = (label: string, key: string | number): Effect.Effect<End, SoleraError> => {
    const own = nodes.find(({ name }) => name === label)
    return own ? endIn(place, own, key, mask) : Effect.succeed({ label, key: mask(String(key)), id: mask(String(key)) })
  }
  const [from, to] = [yield* endOf(pair[0], edge.from_key), yield* endOf(pair[1], edge.to_key)]
  const draft = yield* draftOf(`${place}, ${table.name} from ${nameOf(from)} to ${nameOf(to)}`, table, edge, mask)
  return { ...draft, type: table.name, from, to, remove: edge.remove === true }
})
