import type { Declaration, Graph, NoteNode } from "@solera/core/internal"
import { isTest } from "../../basics/purpose.ts"
import { kindOf } from "../../outline/index.ts"

/** A file, one declaration of it, or a note. */
export interface Vertex {
  readonly path: string
  readonly declaration?: Declaration | undefined
  readonly note?: NoteNode | undefined
}

/** A vertex, and the edge that joins it to the one before. */
export interface Neighbour extends Vertex, Pick<Graph.Edge, "kind" | "name" | "guessed" | "lines"> {
  /** The edge points here, and not back. */
  readonly isOutward?: boolean
  readonly through?: Vertex | undefined
}

export const idOf = ({ path, declaration, note }: Vertex): string =>
  note ? `note:${note.id}` : declaration ? `${path}#${declaration.id}` : path

export function nodeOf(vertex: Vertex): Graph.Node {
  const { path, declaration, note } = vertex
  const id = idOf(vertex)
  if (note) return { id, kind: "note", path, note: { kind: note.kind, status: note.status, title: note.title } }
  const isDocument = kindOf(path) === "document"
  const tests = !isDocument && (isTest(path) || declaration?.role === "test")
  if (declaration === undefined) return { id, kind: isDocument ? "document" : tests ? "test" : "file", path }
  const kind = isDocument ? "section" : tests ? "test" : "symbol"
  return { id, kind, path, symbol: declaration.symbol, lines: declaration.lines }
}

/** A vertex that a walk has come to, from the one whose id is `from`. */
export interface Reached {
  readonly vertex: Neighbour
  readonly node: Graph.Node
  readonly from: string
  readonly depth: number
  readonly guessed: boolean
}
