// What a query can ask about.
import type { Cypher } from "@solera/core/internal"
import type { Tables } from "@solera/memory/internal/tables"

type Pair = Cypher.RelTable["connects"][number]

const properties = (types: Readonly<Record<string, string>>): Array<Cypher.Property> =>
  Object.entries(types).map(([name, type]) => ({ name, type }))

const node = (name: string, types: Readonly<Record<string, string>>, description: string): Cypher.NodeTable => ({
  name,
  primary_key: "id",
  properties: properties({ id: "STRING", ...types }),
  description,
})

const GUESSED = properties({ guessed: "BOOL" })

const rel = (name: string, connects: ReadonlyArray<Pair>, description: string): Cypher.RelTable => ({
  name,
  connects,
  properties: GUESSED,
  description,
})

const pairs = (from: ReadonlyArray<string>, to: ReadonlyArray<string>): Array<Pair> =>
  from.flatMap((one) => to.map((other): Pair => [one, other]))

const PLACE = { path: "STRING", line: "INT64", end_line: "INT64" }

export const CODE_NODES = {
  File: node(
    "File",
    { name: "STRING", path: "STRING", language: "STRING", lines: "INT64", test: "BOOL" },
    "Its id is its path",
  ),
  Symbol: node(
    "Symbol",
    {
      name: "STRING",
      qualified_name: "STRING",
      kind: "STRING",
      ...PLACE,
      exported: "BOOL",
      local: "BOOL",
      test: "BOOL",
    },
    "Its id is PATH#NAME. kind: function, class, member, type, variable or test. local: inside a function. test: in a test file",
  ),
  Section: node("Section", { name: "STRING", ...PLACE }, "A heading of a document, with the text up to the next"),
}

export const CODE_LABELS: ReadonlyArray<string> = Object.keys(CODE_NODES)

export const CODE_RELS = {
  CONTAINS: rel(
    "CONTAINS",
    [...pairs(["File", "Symbol"], ["Symbol"]), ["File", "Section"]],
    "A file has its top level, and that has its members",
  ),
  IMPORTS: rel("IMPORTS", [["File", "File"]], "Also the files behind a barrel that define the imported names"),
  CALLS: rel(
    "CALLS",
    pairs(["Symbol", "File"], ["Symbol"]),
    "From a file for a call outside every symbol. On any edge, guessed means matched by name alone",
  ),
  USES: rel("USES", pairs(["Symbol", "File"], ["Symbol"]), "Names it without a call, as a type or a value"),
  IMPLEMENTS: rel("IMPLEMENTS", [["Symbol", "Symbol"]], "Extends, implements or overrides"),
  TESTS: rel(
    "TESTS",
    [
      ["File", "File"],
      ["Symbol", "Symbol"],
    ],
    "A test file imports the file or is named after it; a test calls the symbol",
  ),
  MENTIONS: rel("MENTIONS", pairs(["Section", "File"], ["Symbol", "File"]), "A document names it in code type"),
}

export const NOTE = node(
  "Note",
  {
    ...{ kind: "STRING", text: "STRING", status: "STRING", revision: "INT64", author: "STRING", accepted: "BOOL" },
    ...{ scope: "STRING", properties: "STRING", created: "TIMESTAMP", updated: "TIMESTAMP" },
  },
  "status: current, stale, elsewhere, closed or superseded. properties is JSON",
)

export const aboutFrom = (labels: ReadonlyArray<string>): Cypher.RelTable =>
  rel("ABOUT", pairs(labels, CODE_LABELS), "A note's anchor")

export const linksAmong = (labels: ReadonlyArray<string>): Cypher.RelTable => ({
  ...rel("LINKS", pairs(labels, labels), "A named link between notes"),
  properties: [...properties({ name: "STRING" }), ...GUESSED],
})

const OF_NOTE = properties({ _note: "STRING", _status: "STRING", _revision: "INT64", _source: "STRING" })

/** The user's tables, with the properties that Solera adds. */
export const ownTables = ({ nodes, rels }: Tables): Cypher.Tables => ({
  node_tables: nodes.map(({ name, primaryKey, properties }) => ({
    name,
    primary_key: primaryKey,
    properties: [...properties, ...OF_NOTE],
  })),
  rel_tables: rels
    .map(({ name, connects, properties: own }) => ({
      name,
      // The table at an end is left out if it holds a secret.
      connects: connects.filter((pair) =>
        pair.every((end) => [...nodes, NOTE, ...Object.values(CODE_NODES)].some((it) => it.name === end)),
      ),
      properties: [...own, ...properties({ _source: "STRING" })],
    }))
    .filter(({ connects }) => connects.length > 0),
})

export function allTables(tables: Tables = { nodes: [], rels: [] }): Cypher.Tables {
  const own = ownTables(tables)
  const notes = [NOTE, ...own.node_tables]
  const labels = notes.map(({ name }) => name)
  return {
    node_tables: [...Object.values(CODE_NODES), ...notes],
    rel_tables: [...Object.values(CODE_RELS), aboutFrom(labels), linksAmong(labels), ...own.rel_tables],
  }
}
