import type { Theme } from "../../shell/theme.ts"
import { boxesOf } from "../labels.ts"
import type { Body } from "../layout.ts"
import { colourOf, type Drawing, labelOf, opacityOf, widthOf } from "../style.ts"
import { element, type Panel, stroke, text, WIDTH, widthOfText } from "./svg.ts"

const [SIDE, TOP] = [120, 30]
const HEIGHT = 660
/** As many as have room for their labels at that size. */
const ROOMY = 80

/** Nodes and arrows where they lie on screen, on a sheet that grows with their number. */
export const diagram = ({ nodes, edges }: Drawing, bodies: ReadonlyMap<string, Body>, theme: Theme): Panel => {
  const growth = Math.sqrt(Math.max(1, nodes.length / ROOMY))
  const [width, height] = [WIDTH * growth, HEIGHT * Math.min(growth, Math.max(0.4, Math.sqrt(nodes.length / 30)))]
  const shareOn = (axis: "x" | "y") => {
    const values = Array.from(bodies.values(), (body) => body[axis]).sort((a, b) => a - b)
    const [least = 0, most = 0] = [values[0], values.at(-1)]
    return (body: Body) => (most === least ? 0.5 : (body[axis] - least) / (most - least))
  }
  const [across, up] = [shareOn("x"), shareOn("y")]
  // As on screen, the largest nodes choose where their labels go, and one with no room keeps only its tooltip.
  const spots = nodes
    .flatMap((node) => {
      const body = bodies.get(node.id)
      if (body === undefined) return []
      const [x, y] = [SIDE + across(body) * (width - 2 * SIDE), height - TOP - up(body) * (height - 2 * TOP)]
      return { node, x, y, radius: body.radius, text: labelOf(node), isMarked: false }
    })
    .sort((a, b) => b.radius - a.radius)
  const byId = new Map(spots.map((spot) => [spot.node.id, spot]))

  const arrows = edges.flatMap((edge) => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)]
    if (!from || !to) return []
    const short = (to.radius + 1) / (Math.hypot(to.x - from.x, to.y - from.y) || 1)
    const ends = { x1: from.x, y1: from.y, x2: to.x - (to.x - from.x) * short, y2: to.y - (to.y - from.y) * short }
    const paint = { "stroke-width": widthOf(edge), opacity: Math.max(0.15, opacityOf(edge, edges.length)) }
    return element("line", { ...ends, ...paint, ...stroke(edge.kind, theme) })
  })
  const circles = spots.map(({ node, x, y, radius }) =>
    element("circle", { cx: x, cy: y, r: radius, fill: colourOf(node.kind, theme) }, [
      element("title", {}, [node.note?.title ?? node.id]),
    ]),
  )
  const boxes = boxesOf(
    spots,
    (spot) => widthOfText(spot.text),
    ([left, , right]) => left > 0 && right < width,
  )
  const labels = boxes.flatMap((box, at) => (box ? text(box[0], (box[1] + box[3]) / 2, spots[at]?.text ?? "") : []))
  return { elements: [...arrows, ...circles, ...labels], width, height }
}
