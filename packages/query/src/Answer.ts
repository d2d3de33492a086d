// What the engine gave, as Solera's callers get it.
import { SoleraError } from "@solera/core"
import type { Cypher, Graph } from "@solera/core/internal"
import { isDocument } from "@solera/indexer/internal/facts"
import type { Note } from "@solera/memory"
import { NoteText } from "@solera/memory/internal"
import type { Fault, Properties, Rows } from "./engine/Protocol.ts"

const LONGEST_TITLE = 80
/** The engine names such a column after every table that it has. */
const SPELLED_LABEL = /LABEL\((\w+)\._ID,\[[^\]]*\]\)/g

function nodeOf(properties: Properties, notes: ReadonlyMap<string, Note>): Graph.Node {
  const { _label, _id, path = "", name, qualified_name, line, end_line, test } = properties
  const id = String(_id)
  const note = notes.get(id)
  if (note) {
    const title = NoteText.shortened(note.text.trim().replace(/\s+/g, " "), LONGEST_TITLE)
    return { id, kind: "note", path: "", note: { kind: note.kind, status: note.status, title } }
  }
  if (_label === "File") return { id, kind: test ? "test" : isDocument(id) ? "document" : "file", path: id }
  const kind = _label === "Section" ? "section" : test ? "test" : "symbol"
  return {
    id,
    kind,
    path: String(path),
    symbol: String(qualified_name ?? name),
    lines: [Number(line), Number(end_line)],
  }
}

export function resultOf(
  { columns, rows, truncated, nodes, edges }: Rows,
  notes: ReadonlyArray<Note>,
  warnings: ReadonlyArray<string>,
): Cypher.Result {
  const byId = new Map(notes.map((note) => [`note:${note.id}`, note]))
  return {
    format: "solera.query/1",
    ...{
      columns: columns.map((name) => name.replace(SPELLED_LABEL, "label($1)")),
      rows,
      row_count: rows.length,
      truncated,
    },
    nodes: nodes.map((node) => nodeOf(node, byId)),
    edges: edges.map(({ _from, _to, _label, guessed }) => ({
      from: String(_from),
      to: String(_to),
      type: String(_label),
      guessed: guessed === true,
    })),
    warnings,
  }
}

const NARROW = "Give nodes a label and a property, bound each path as in *1..3, or add a LIMIT."

/** The engine's own words, without the query's text that it repeats below them. */
const causeOf = (message: string): string =>
  `${message
    .replace(/^\w+ exception: /i, "")
    .replace(/(?<=offset: \d+\))\n[\s\S]*/, "")
    .replace(/[.\s]+$/, "")}.`

export function errorOf({ kind, message }: Fault, seconds: number): SoleraError {
  switch (kind) {
    case "mistake": {
      const hint = message.startsWith("Binder")
        ? "`solera query --schema`, or describe_schema, lists the tables and their properties."
        : "Correct the query or its parameters."
      return new SoleraError({ code: "usage", message: `The query cannot run: ${causeOf(message)}`, hint })
    }
    case "write": {
      const hint =
        "It starts with MATCH, UNWIND, WITH, CALL or RETURN. Write with `solera knowledge upsert`, or upsert_nodes and upsert_edges."
      return new SoleraError({ code: "usage", message: "A query may only read, and nothing was written.", hint })
    }
    case "time": {
      const hint = `${NARROW} A timeout gives it longer.`
      return new SoleraError({ code: "unsafe", message: `The query was stopped after ${seconds} s.`, hint })
    }
    case "size":
      return new SoleraError({
        code: "unsafe",
        message: "The query was stopped, since it grew too large.",
        hint: NARROW,
      })
    case "crash": {
      const hint = "Ask again, or in other words. If every query fails, delete .solera/query; it is only a cache."
      return new SoleraError({ code: "failure", message: `The query engine failed: ${causeOf(message)}`, hint })
    }
  }
}
