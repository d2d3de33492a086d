// The requests have grag's field names, so that its users' prompts and scripts keep working.
import { Field } from "@solera/core/internal"
import * as Schema from "effect/Schema"

const { cwd, list, optional, text, whole, words } = Field

const MOST_IN_BATCH = 10_000

const batch = <S extends Schema.Top>(member: S, most = MOST_IN_BATCH) =>
  Schema.Array(member).check(Schema.isMaxLength(most))

const declared = Schema.optional(
  batch(
    Schema.Struct({
      name: text(200),
      type: optional(text(40), "STRING (default), INT64, DOUBLE, BOOL, DATE or TIMESTAMP"),
    }),
    200,
  ),
)

export const DefineRequest = Schema.Struct({
  node_tables: optional(
    batch(
      Schema.Struct({
        name: text(200),
        primary_key: optional(text(200), "Default id"),
        properties: declared,
        searchable: optional(Schema.Boolean, "Default true"),
      }),
      100,
    ),
    "Tables of nodes",
  ),
  rel_tables: optional(
    batch(Schema.Struct({ name: text(200), from_label: text(200), to_label: text(200), properties: declared }), 200),
    "Tables of edges",
  ),
  if_not_exists: optional(Schema.Boolean, "Default true: a table that exists gains what is new"),
  allow_similar: optional(Schema.Boolean, "Allow a name that differs from another only in _ or a plural"),
  cwd,
})
export type DefineRequest = typeof DefineRequest.Type

const Key = Schema.Union([words(1000), Schema.Finite])

const written = {
  properties: optional(Schema.Record(Schema.String, Schema.Json), "Merged with those it has; null removes one"),
  source: optional(text(2000), "Where it came from"),
  expected_revision: optional(
    Schema.Union([
      whole(0, Number.MAX_SAFE_INTEGER),
      Schema.Literal("absent"),
      Schema.String.check(Schema.isPattern(/^\d+$/)),
    ]),
    "The _revision that you read, or 0 for a new one",
  ),
}

export const NodeInput = Schema.Struct({
  label: text(200),
  key: Key,
  ...written,
  anchors: optional(list(4096, 50), "PATH[#SYMBOL] of the code whose change makes it stale"),
})
export type NodeInput = typeof NodeInput.Type

export const EdgeInput = Schema.Struct({
  type: text(200),
  from_label: text(200),
  from_key: Key,
  to_label: text(200),
  to_key: Key,
  ...written,
  remove: optional(Schema.Boolean, "Deletes the edge"),
})
export type EdgeInput = typeof EdgeInput.Type

export const UpsertRequest = Schema.Struct({
  nodes: optional(batch(NodeInput), "Each has a label and a key"),
  edges: optional(batch(EdgeInput), "Each has a type, and the label and key of both ends"),
  operation_id: optional(words(200), "A retry with the same key gives the first result"),
  cwd,
})
export type UpsertRequest = typeof UpsertRequest.Type

export const SearchRequest = Schema.Struct({
  query: words(10_000).annotate({ description: "Words to look for" }),
  top_k: optional(whole(1, 100), "How many nodes to start from (default: 8)"),
  hops: optional(whole(0, 3), "How many edges to follow from them (default: 1)"),
  labels: optional(list(200, 100), "Start only from nodes of this table"),
  token_budget: optional(whole(256, 32_768), "The most tokens of the reply (default: 2000)"),
  evidence: optional(Schema.Literals(["current", "all"]), "With all, also notes that are stale or put away"),
  cwd,
})
export type SearchRequest = typeof SearchRequest.Type

/** The names of the tables, by what became of each. */
export interface Defined {
  readonly created: ReadonlyArray<string>
  readonly extended: ReadonlyArray<string>
  readonly unchanged: ReadonlyArray<string>
}

export interface Upserted {
  /** How many were given. */
  readonly nodes: number
  readonly edges: number
  /** By id, the revision of each note that is one of the nodes, or that one of the edges leaves. */
  readonly revisions: Readonly<Record<string, number>>
  readonly warnings: ReadonlyArray<string>
  /** This is the result of an earlier call with the same `operation_id`. */
  readonly replayed: boolean
}

export interface Found {
  /** One line for each node, best first, and then one for each edge. */
  readonly context: string
  /** The ids of the nodes that matched. */
  readonly seeds: ReadonlyArray<string>
  readonly truncated: boolean
  readonly omitted_nodes: number
  readonly omitted_edges: number
}

export const renderFound = ({ context, ...footer }: Found): string => `${context}---\n${JSON.stringify(footer)}\n`
