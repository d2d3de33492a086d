import { SoleraError } from "@solera/core"
import type { NoteNode } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Found } from "../Codebase.ts"
import type { CodeGraph } from "../graph.ts"
import type { Neighbour, Vertex } from "./nodes.ts"
import { declarationsNamed, declarationsOn } from "./targets.ts"

/** The graph of the code, with the notes on it. */
export interface WholeGraph extends CodeGraph {
  readonly notes: Found<ReadonlyArray<NoteNode>>
}

const vertexOf = (note: NoteNode): Vertex => ({ path: "", note })

/** What `note:ID` or `kind:KIND` names. Undefined for any other target. */
export const notesNamed = Effect.fnUntraced(function* (graph: Pick<WholeGraph, "codebase" | "notes">, target: string) {
  const [, field, value] = /^(note|kind):(.+)$/.exec(target) ?? []
  if (field === undefined) return undefined
  const all = yield* graph.notes
  const named = all.filter(({ id, kind }) => (field === "note" ? id : kind) === value)
  if (named.length > 0) return named.map(vertexOf)
  const kinds = [...new Set(all.map(({ kind }) => kind))].join(", ")
  return yield* new SoleraError({
    code: "usage",
    message: field === "note" ? `There is no live note ${value}.` : `There is no note of kind ${value}.`,
    hint: field === "kind" && kinds ? `The kinds are ${kinds}.` : "Use `solera recall` to see the notes.",
  })
})

/** The code that a note is anchored to: a declaration, or the file where the note names no symbol. */
export const anchorsOf = Effect.fnUntraced(function* (
  graph: Pick<WholeGraph, "codebase">,
  note: Pick<NoteNode, "anchors">,
) {
  const vertices: Array<Vertex> = []
  for (const { path, symbol, lines } of note.anchors) {
    const symbols = yield* graph.codebase.symbols(path)
    const named = symbol === undefined ? [] : declarationsNamed(symbols, symbol)
    const onLines = named.find((it) => it.lines[0] <= lines[1] && lines[0] <= it.lines[1])
    vertices.push({
      path,
      declaration: symbol === undefined ? undefined : (onLines ?? declarationsOn(symbols, lines)[0]),
    })
  }
  return vertices
})

/** The notes anchored in a file, or within some lines of it. */
export const notesOn = Effect.fnUntraced(function* (
  graph: Pick<WholeGraph, "codebase" | "notes">,
  path: string,
  ranges?: ReadonlyArray<readonly [number, number]>,
) {
  const isOn = (anchor: NoteNode["anchors"][number]): boolean =>
    anchor.path === path &&
    (ranges?.some(([first, last]) => first <= anchor.lines[1] && anchor.lines[0] <= last) ?? true)
  const notes = (yield* graph.notes).filter(({ anchors }) => anchors.some(isOn))
  return notes.map((note): Neighbour => ({ ...vertexOf(note), kind: "about", guessed: false }))
})

/** The notes that link to this one or that it links to, and its code. */
export const linksOf = Effect.fnUntraced(function* (graph: Pick<WholeGraph, "codebase" | "notes">, note: NoteNode) {
  const linked = (yield* graph.notes).flatMap((other) =>
    [
      ...note.links.flatMap(({ name, to }) => (to === other.id ? [{ name, isOutward: true }] : [])),
      ...other.links.flatMap(({ name, to }) => (to === note.id ? [{ name, isOutward: false }] : [])),
    ].map((link): Neighbour => ({ ...vertexOf(other), ...link, kind: "link", guessed: false })),
  )
  const code = yield* anchorsOf(graph, note)
  return [
    ...linked,
    ...code.map((vertex): Neighbour => ({ ...vertex, kind: "about", isOutward: true, guessed: false })),
  ]
})
