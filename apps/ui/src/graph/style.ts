import type { Output } from "@solera/server/api"
import type { Theme } from "../shell/theme.ts"

export type Drawing = Output<"GET /graph/whole">
export type Node = Output<"GET /graph/node">["node"]
export type Edge = Drawing["edges"][number]
export type Kind = Node["kind"] | Edge["kind"]

export const NODE_KINDS = ["folder", "file", "test", "document", "symbol", "section", "note"] as const

export const EDGE_KINDS: ReadonlyArray<readonly [Edge["kind"], joins: string]> = [
  ["contains", "folder → file"],
  ["imports", "file → file"],
  ["calls", "symbol → symbol"],
  ["implements", "subtype → type"],
  ["tests", "test → file"],
  ["mentions", "section → code"],
  ["about", "note → code"],
  ["link", "note → note"],
]

// WebGL and an exported picture cannot read the style sheet. Each pair is light, then dark.
const COLOURS: Record<Kind | "page" | "text", readonly [string, string]> = {
  page: ["#ffffff", "#121316"],
  text: ["#1d1c1a", "#e7e7ea"],
  folder: ["#e0912f", "#f0b35a"],
  file: ["#3b7ddd", "#6ea8fe"],
  test: ["#2f9e5b", "#5fce8b"],
  document: ["#8a8780", "#9b9ea8"],
  symbol: ["#8b5cf6", "#bd9cff"],
  section: ["#14a0aa", "#5cc9cf"],
  note: ["#e0457b", "#ff85b3"],
  contains: ["#a19e97", "#6b6f7b"],
  imports: ["#3b7ddd", "#6ea8fe"],
  calls: ["#8b5cf6", "#bd9cff"],
  implements: ["#e0912f", "#f0b35a"],
  tests: ["#2f9e5b", "#5fce8b"],
  mentions: ["#14a0aa", "#5cc9cf"],
  about: ["#e0457b", "#ff85b3"],
  link: ["#e0457b", "#ff85b3"],
}

export const colourOf = (what: keyof typeof COLOURS, theme: Theme): string => COLOURS[what][theme === "dark" ? 1 : 0]

const LONGEST_LABEL = 36

export const nameOf = ({ kind, path, symbol, note, lines }: Node): string => {
  const file = path.slice(path.lastIndexOf("/") + 1)
  if (kind === "folder") return `${file || "."}/`
  return note?.title ?? symbol?.split(" > ").at(-1) ?? (lines ? `${file}:${lines[0]}` : file)
}

export const labelOf = (node: Node): string => {
  const status = node.note === undefined || node.note.status === "current" ? "" : `(${node.note.status}) `
  const characters = [...status, ...nameOf(node)]
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join("")}…` : characters.join("")
}

export const radiusOf = ({ kind, size }: Drawing["nodes"][number]): number =>
  kind === "folder" ? 6 + 1.3 * Math.log2(1 + size) : kind === "note" ? 6 : 3.5 + 0.35 * Math.log2(1 + size)

export const widthOf = ({ weight }: Edge): number => Math.min(3.5, 1.3 + 0.3 * Math.log2(weight))

/** The more edges there are, the fainter each, so that they show density and not a blot. */
export const opacityOf = ({ kind, guessed }: Edge, edges: number): number =>
  (kind === "contains" ? 0.55 : Math.max(0.05, Math.min(0.6, 4 / Math.sqrt(edges)))) * (guessed ? 0.5 : 1)

export const without = ({ nodes, edges }: Drawing, hidden: ReadonlySet<string>): Drawing => {
  const shown = nodes.filter(({ kind }) => !hidden.has(kind))
  const ids = new Set(shown.map(({ id }) => id))
  return {
    nodes: shown,
    edges: edges.filter(({ kind, from, to }) => !hidden.has(kind) && ids.has(from) && ids.has(to)),
  }
}
