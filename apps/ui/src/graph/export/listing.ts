import type { Theme } from "../../shell/theme.ts"
import { colourOf, type Drawing, labelOf, nameOf } from "../style.ts"
import { element, fitted, LINE, MARGIN, type Panel, stroke, text, WIDTH } from "./svg.ts"

const COLUMNS = 4
const COLUMN = (WIDTH - 2 * MARGIN) / COLUMNS
const NOTES = "Notes"

/** Every file and note under its folder's path, each on a line of its own. Its arrows show under the pointer. */
export const listing = ({ nodes, edges }: Drawing, theme: Theme): Panel => {
  const holders = new Map(edges.filter(({ kind }) => kind === "contains").map(({ from, to }) => [to, from]))
  const groups = Map.groupBy(
    nodes.filter(({ kind }) => kind !== "folder"),
    ({ id }) => holders.get(id) ?? NOTES,
  )
  // The root, then the repository's own folders, then those that start with a dot.
  const rankOf = (id: string): number => (id === "./" ? 0 : id.startsWith(".") ? 2 : 1)
  const folders = nodes
    .flatMap(({ id, kind }) => (kind === "folder" ? id : []))
    .sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b))

  const headings: Array<Element> = []
  const places = new Map<string, { readonly x: number; readonly y: number }>()
  let height = 0
  for (const name of [...folders, NOTES]) {
    const members = groups.get(name) ?? []
    if (members.length === 0) continue
    const rows = Math.ceil(members.length / COLUMNS)
    const y = height + LINE
    headings.push(
      element("circle", { cx: MARGIN + 5, cy: y, r: 5, fill: colourOf(name === NOTES ? "note" : "folder", theme) }),
      text(MARGIN + 16, y, fitted(name, WIDTH - 3 * MARGIN), { "font-weight": 600 }),
    )
    for (const [at, { id }] of members.entries())
      places.set(id, { x: MARGIN + 20 + COLUMN * Math.floor(at / rows), y: y + LINE * (1 + (at % rows)) })
    height += LINE * (rows + 1.5)
  }

  const outgoing = Map.groupBy(edges, ({ from }) => from)
  const entries = nodes.flatMap((node) => {
    const { x, y } = places.get(node.id) ?? {}
    if (x === undefined || y === undefined) return []
    const arrows = (outgoing.get(node.id) ?? []).flatMap(({ to, kind }) => {
      const end = places.get(to)
      return end ? element("line", { x1: x, y1: y, x2: end.x, y2: end.y, ...stroke(kind, theme) }) : []
    })
    return element("g", { class: "on-hover" }, [
      element("title", {}, [node.note?.title ?? node.id]),
      element("circle", { cx: x, cy: y, r: 3.5, fill: colourOf(node.kind, theme) }),
      text(x + 9, y, fitted(node.note ? labelOf(node) : nameOf(node), COLUMN - 24)),
      ...arrows,
    ])
  })
  return { elements: [...headings, ...entries], width: WIDTH, height }
}
