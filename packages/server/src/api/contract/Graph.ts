import { Field } from "@solera/core/internal"
import * as HttpApiGroup from "effect/http-api/HttpApiGroup"
import * as Schema from "effect/Schema"
import { get, post } from "./Endpoint.ts"
import { Lines, optional, Strings, worktree } from "./Fields.ts"

const Text = Schema.String

const node = {
  /** `PATH/` for a folder, `PATH` for a file, `PATH#NAME` for a part of one, or `note:ID`. */
  id: Text,
  kind: Schema.Literals(["folder", "file", "document", "symbol", "test", "section", "note"]),
  path: Text,
  symbol: optional(Text),
  lines: optional(Lines),
  note: optional(Schema.Struct({ kind: Text, status: Text, title: Text })),
}

const Edge = Schema.Struct({
  from: Text,
  to: Text,
  kind: Schema.Literals(["contains", "calls", "imports", "tests", "mentions", "about", "link", "implements"]),
  /** Of a link between notes. */
  name: optional(Text),
  guessed: Schema.Boolean,
  /** How many edges between files or symbols this one stands for. */
  weight: Schema.Int,
})

const drawing = {
  /** `size` counts a folder's files, or the lines of anything else; 0 where it is not known. */
  nodes: Schema.Array(Schema.Struct({ ...node, size: Schema.Int })),
  edges: Schema.Array(Edge),
}

const Reached = Schema.Struct({
  ...node,
  depth: Schema.Int,
  guessed: Schema.Boolean,
  /** The name of the link between notes that led to it. */
  link: optional(Text),
  /** The lines of the calls that led to it, in the caller's file, and the text of the first few. */
  callLines: optional(Schema.Array(Schema.Int)),
  calls: optional(Schema.Array(Schema.Struct({ line: Schema.Int, text: Text }))),
})

/** The answer to Cypher. A cell that is a node has its id. */
const Rows = Schema.Struct({
  columns: Strings,
  rows: Schema.Array(Schema.Array(Schema.Struct({ text: Text, node: optional(Text) }))),
})

const table = {
  name: Text,
  properties: Schema.Array(Schema.Struct({ name: Text, type: Text })),
  description: optional(Text),
}

const Tally = Schema.Array(Schema.Struct({ name: Text, count: Schema.Int }))

export const group = HttpApiGroup.make("graph").add(
  post("/graph", {
    summary: "The repository by folders, or the answer to a query, with the nodes in `open` expanded",
    input: {
      open: Field.optional(
        Strings.check(Schema.isMaxLength(1000)),
        "Ids of nodes (default without a query: the largest folders)",
      ),
      query: Field.optional(Text, "Cypher, or as after `solera graph`, such as `callers total --depth 2`"),
      worktree,
    },
    output: { ...drawing, open: Strings, answer: Schema.Array(Reached), table: optional(Rows), warnings: Strings },
  }),
  get("/graph/whole", {
    summary: "Every folder, file and note, with the edges between them",
    input: { worktree },
    output: drawing,
  }),
  get("/graph/node", {
    summary: "One node, with its source and its neighbours",
    input: {
      id: Text,
      worktree,
      sourceLines: Field.optional(Field.whole(1, 1_000_000), "The most lines of source (default: 400)"),
    },
    output: {
      node: Schema.Struct(node),
      /** `more` counts the lines that follow and are left out. */
      source: optional(Schema.Struct({ text: Text, firstLine: Schema.Int, more: Schema.Int })),
      neighbours: Schema.Array(Schema.Struct({ relation: Text, nodes: Schema.Array(Reached), more: Schema.Int })),
    },
  }),
  get("/graph/search", {
    summary: "The files, symbols and notes whose names hold a text, the closest first",
    input: { query: Text, limit: Schema.optional(Field.whole(1, 1000)), worktree },
    output: { nodes: Schema.Array(Schema.Struct(node)), more: Schema.Int },
  }),
  get("/graph/tables", {
    summary: "The tables that Cypher can ask about",
    input: { worktree },
    output: {
      node_tables: Schema.Array(Schema.Struct({ ...table, primary_key: Text })),
      rel_tables: Schema.Array(Schema.Struct({ ...table, connects: Schema.Array(Schema.Tuple([Text, Text])) })),
    },
  }),
  get("/graph/schema", {
    summary: "The relations that a query can ask for, and the kinds of note and names of link in use",
    input: { worktree },
    output: {
      relations: Strings,
      noteKinds: Tally,
      linkNames: Tally,
      /** While it stays the same, so does every other answer about the graph. */
      version: Text,
    },
  }),
)
