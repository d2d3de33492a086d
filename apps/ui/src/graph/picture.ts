import { hierarchy, pack } from "d3-hierarchy"
import type { Theme } from "../shell/theme.ts"
import { boxesOf } from "./labels.ts"
import type { Body } from "./layout.ts"
import { colourOf, type Drawing, labelOf, opacityOf, widthOf } from "./style.ts"

type Attributes = Readonly<Record<string, string | number>>

const SVG = "http://www.w3.org/2000/svg"
const MARGIN = 40
const LABEL_ROOM = 240
/** The viewer's font is not known, so this is on the wide side. */
const LETTER_WIDTH = 6

/** Built as a DOM and serialised by the browser, so that a name can only ever be text. */
const element = (name: string, attributes: Attributes, children: Iterable<Element | string> = []): Element => {
  const made = document.createElementNS(SVG, name)
  for (const [key, value] of Object.entries(attributes))
    made.setAttribute(key, typeof value === "number" ? String(Math.round(value * 100) / 100) : value)
  // XML has no way to write a control character or half a surrogate pair.
  for (const child of children)
    made.append(typeof child === "string" ? child.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD") : child)
  return made
}

interface Spot extends Body {
  readonly node: Drawing["nodes"][number]
  readonly isRing: boolean
}

const labelWithin = ({ node, x, y, radius, isRing }: Spot): Element => {
  const size = isRing ? 4 + radius / 16 : 3.5
  const place = { x, y: isRing ? y - radius + size : y + radius + size }
  return element("text", { ...place, "font-size": size, "text-anchor": "middle" }, [labelOf(node)])
}

/** As on screen, the largest nodes choose first, and one with no room keeps only its tooltip. */
const labelsBeside = (spots: ReadonlyArray<Spot>): Array<Element> => {
  const labelled = spots
    .toSorted((a, b) => b.radius - a.radius)
    .map((spot) => ({ ...spot, text: labelOf(spot.node), isMarked: false }))
  return boxesOf(labelled, ({ text }) => text.length * LETTER_WIDTH).flatMap((box, at) =>
    box
      ? element("text", { x: (box[0] + box[2]) / 2, y: box[3] - 4, "text-anchor": "middle" }, [
          labelled[at]?.text ?? "",
        ])
      : [],
  )
}

/** With `nested`, a folder is a ring around what it holds. */
const serialise = (
  { nodes, edges }: Drawing,
  bodies: ReadonlyMap<string, Body>,
  theme: Theme,
  nested: boolean,
): string => {
  const spots = nodes.flatMap((node) => {
    const body = bodies.get(node.id)
    return body ? [{ node, ...body, isRing: nested && node.kind === "folder" }] : []
  })
  const least = (of: (body: Body) => number): number => spots.reduce((low, body) => Math.min(low, of(body)), 0)
  const side = nested ? MARGIN : LABEL_ROOM
  const [x, y] = [least((it) => it.x - it.radius) - side, least((it) => it.y - it.radius) - MARGIN]
  const width = -least((it) => -it.x - it.radius) + side - x
  const height = -least((it) => -it.y - it.radius) + MARGIN - y

  const lines = edges.flatMap((edge) => {
    const [from, to] = [bodies.get(edge.from), bodies.get(edge.to)]
    if (!from || !to || (nested && edge.kind === "contains")) return []
    const stroke = {
      stroke: colourOf(edge.kind, theme),
      "stroke-width": widthOf(edge),
      "stroke-opacity": Math.max(nested ? 0.15 : 0, opacityOf(edge, edges.length)),
    }
    return element("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...stroke })
  })
  const circles = spots.map(({ node, x, y, radius, isRing }) => {
    const fill = colourOf(node.kind, theme)
    const paint: Attributes = isRing ? { fill, "fill-opacity": 0.025, stroke: fill } : { fill }
    const title = element("title", {}, [node.note?.title ?? node.id])
    return element("circle", { cx: x, cy: y, r: radius, ...paint }, [title])
  })
  const labels = nested ? spots.map(labelWithin) : labelsBeside(spots)
  const viewBox = [x, y, width, height].map(Math.round).join(" ")
  const svg = element("svg", { viewBox, "font-family": "system-ui, sans-serif", "font-size": 10 }, [
    element("rect", { x, y, width, height, fill: colourOf("page", theme) }),
    element("g", {}, lines),
    element("g", {}, circles),
    element("g", { fill: colourOf("text", theme) }, labels),
  ])
  return new XMLSerializer().serializeToString(svg)
}

/** The picture as it lies on screen, where up is positive. */
export const ofView = (drawing: Drawing, bodies: ReadonlyMap<string, Body>, theme: Theme): string =>
  serialise(drawing, new Map(Array.from(bodies, ([id, body]) => [id, { ...body, y: -body.y }])), theme, false)

/** Circles packed in their folders: at any size it takes no time, and nothing overlaps. */
export const ofWhole = (drawing: Drawing, theme: Theme): string => {
  const holders = new Map(drawing.edges.filter(({ kind }) => kind === "contains").map(({ from, to }) => [to, from]))
  const inside = Map.groupBy(
    drawing.nodes.map(({ id }) => id),
    (id) => holders.get(id) ?? "",
  )
  const tree = hierarchy("", (id) => inside.get(id))
    .count()
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0))
  const packed = pack<string>()
    .radius(() => 14)
    .padding(6)(tree)
  const bodies = packed.descendants().map(({ data: id, x, y, r, children }) => ({ id, x, y, radius: children ? r : 8 }))
  return serialise(drawing, new Map(bodies.map((body) => [body.id, body])), theme, true)
}

export const download = (name: string, svg: string): void => {
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }))
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
