import type { Item, Reference, Symbols } from "@solera/core/internal"
import { memo } from "../basics/memo.ts"
import type { FileEdge, Node } from "./Codebase.ts"

/** The declaration at the other end. `lines` are those of the uses, in the file that has them. */
export interface Edge extends Node, FileEdge, Pick<Reference, "kind" | "lines"> {
  /** What the use names, where that is a method which the declaration overrides, or a property that hands it on. */
  readonly through?: Node | undefined
}

/** The uses of one name within one declaration. */
export interface Site extends Node, Reference {}

export function sitesOf(path: string, symbols: Symbols, { name, kind, lines }: Reference): Array<Site> {
  return [...Map.groupBy(lines, symbols.at)].flatMap(([declaration, lines]) =>
    declaration ? { path, declaration, name, kind, lines } : [],
  )
}

const doubtOf = ({ guessed, through }: Edge): number => (guessed ? (through ? 1 : 2) : 0)

/** One edge for each declaration, in the order first seen. A sure edge outweighs a guess, and a call any other use. */
export function distinct(edges: Iterable<Edge>): Array<Edge> {
  const kept = new Map<string, Edge>()
  for (const edge of edges) {
    const key = `${edge.path}\0${edge.declaration.id}`
    const known = kept.get(key)
    if (known === undefined || doubtOf(edge) < doubtOf(known)) kept.set(key, edge)
    else if (doubtOf(edge) === doubtOf(known)) {
      const lines = [...new Set([...known.lines, ...edge.lines])].sort((a, b) => a - b)
      kept.set(key, { ...known, lines, kind: known.kind === "call" ? "call" : edge.kind })
    }
  }
  return [...kept.values()]
}

export const edgeOf = ({ path, declaration }: Node, { kind, lines }: Site, guessed: boolean): Edge => ({
  path,
  declaration,
  kind,
  lines,
  guessed,
})

/** The sites on some lines of a file, in order. */
export function sitesOn(
  path: string,
  symbols: Symbols,
  [first, last]: Item.Lines,
  isWanted: (reference: Reference) => boolean,
): Array<Site> {
  const sites = symbols.references.flatMap((reference) => {
    const lines = reference.lines.filter((line) => first <= line && line <= last)
    return lines.length > 0 && isWanted(reference) ? sitesOf(path, symbols, { ...reference, lines }) : []
  })
  return sites.sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0))
}

/** Callers by file, in the order first seen, and by line within each. */
export function inOrder(edges: ReadonlyArray<Edge>): Array<Edge> {
  const order = new Map<string, number>()
  for (const edge of edges) memo(order, edge.path, () => order.size)
  const placeOf = ({ path, declaration }: Edge) => (order.get(path) ?? 0) * 1e7 + declaration.lines[0]
  return distinct(edges).sort((a, b) => placeOf(a) - placeOf(b))
}
