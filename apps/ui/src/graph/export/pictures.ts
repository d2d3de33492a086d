import { count } from "../../format.ts"
import type { Theme } from "../../shell/theme.ts"
import { type Body, layOut } from "../layout.ts"
import type { Drawing } from "../style.ts"
import { diagram } from "./diagram.ts"
import { listing } from "./listing.ts"
import { caption, legend, serialise } from "./svg.ts"

const sizeOf = ({ nodes, edges }: Drawing): string =>
  `${count(nodes.length, "node")} and ${count(edges.length, "edge")}`

export const ofView = (title: string, drawing: Drawing, bodies: ReadonlyMap<string, Body>, theme: Theme): string =>
  serialise(title, [caption(sizeOf(drawing)), legend(drawing, theme), diagram(drawing, bodies, theme)], theme)

/** A diagram of more would not fit the window that it opens in. */
const MOST_IN_OVERVIEW = 80

/** No diagram of thousands of files can be read, so one of the largest parts leads, and a listing has them all. */
export const ofWhole = (name: string, { nodes, edges }: Drawing, whole: Drawing, theme: Theme): string => {
  const weightOf = ({ kind, size }: Drawing["nodes"][number]) => (kind === "folder" ? size : kind === "note" ? -1 : 0)
  const largest = nodes.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_IN_OVERVIEW)
  const ids = new Set(largest.map(({ id }) => id))
  const overview = { nodes: largest, edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) }
  const simulation = layOut(overview, new Map())
  while (simulation.alpha() > simulation.alphaMin()) simulation.tick()
  const panels = [
    caption(`${sizeOf(whole)}. First the largest parts, then every file and note.`),
    legend(whole, theme),
    diagram(overview, new Map(simulation.nodes().map((body) => [body.id, body])), theme),
    caption("Every file and note, by folder. Point at one to see the edges that leave it.", { "font-weight": 600 }),
    listing(whole, theme),
  ]
  return serialise(`${name}: the whole graph`, panels, theme)
}
