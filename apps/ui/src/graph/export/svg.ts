// An exported picture has a size in pixels, so that it opens with its text at reading size and scrolls.
import type { Theme } from "../../shell/theme.ts"
import { colourOf, type Drawing, EDGE_KINDS, type Edge, NODE_KINDS } from "../style.ts"

type Attributes = Readonly<Record<string, string | number>>

export const WIDTH = 1200
export const MARGIN = 24
export const LINE = 20

/** Built as a DOM and serialised by the browser, so that a name can only ever be text. */
export const element = (name: string, attributes: Attributes, children: Iterable<Element | string> = []): Element => {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name)
  for (const [key, value] of Object.entries(attributes))
    made.setAttribute(key, typeof value === "number" ? String(Math.round(value * 100) / 100) : value)
  // XML has no way to write a control character or half a surrogate pair.
  for (const child of children)
    made.append(typeof child === "string" ? child.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD") : child)
  return made
}

/** The type has one width for all letters, so that a text's width is known without the viewer's font. */
const LETTER_WIDTH = 7.3

export const widthOfText = (text: string): number =>
  [...text].reduce((sum, letter) => sum + (letter >= "\u1100" && letter !== "…" ? 2 : 1) * LETTER_WIDTH, 0)

/** Without its middle where it is too wide, since both ends of a name tell. */
export const fitted = (text: string, width: number): string => {
  const letters = [...text]
  let shown = text
  for (let kept = Math.min(letters.length - 1, Math.floor(width / LETTER_WIDTH)); widthOfText(shown) > width; kept--)
    shown = [
      ...letters.slice(0, Math.ceil(kept / 2)),
      "…",
      ...letters.slice(letters.length - Math.floor(kept / 2)),
    ].join("")
  return shown
}

/** `y` is the middle of the line. */
export const text = (x: number, y: number, words: string, attributes: Attributes = {}): Element =>
  element("text", { x, y: y + 4, ...attributes }, [words])

export const stroke = (kind: Edge["kind"], theme: Theme): Attributes => ({
  stroke: colourOf(kind, theme),
  ...(kind !== "contains" && { "marker-end": `url(#${kind})` }),
})

/** A part of a picture, drawn from its own top. */
export interface Panel {
  readonly elements: ReadonlyArray<Element>
  readonly width: number
  readonly height: number
}

export const caption = (words: string, attributes: Attributes = {}): Panel => ({
  elements: [text(MARGIN, LINE, fitted(words, WIDTH * ("font-size" in attributes ? 0.6 : 0.96)), attributes)],
  width: WIDTH,
  height: 1.6 * LINE,
})

export const legend = ({ nodes, edges }: Drawing, theme: Theme): Panel => {
  const elements: Array<Element> = []
  let x = MARGIN
  const y = LINE / 2
  const add = (sign: Element, width: number, name: string) => {
    elements.push(sign, text(x + width + 5, y, name))
    x += width + 19 + widthOfText(name)
  }
  for (const kind of NODE_KINDS.filter((kind) => nodes.some((node) => node.kind === kind)))
    add(element("circle", { cx: x + 5, cy: y, r: 5, fill: colourOf(kind, theme) }), 10, kind)
  for (const [kind] of EDGE_KINDS.filter(([kind]) => edges.some((edge) => edge.kind === kind)))
    add(element("line", { x1: x, y1: y, x2: x + 20, y2: y, "stroke-width": 1.5, ...stroke(kind, theme) }), 20, kind)
  return { elements: [element("g", { "aria-label": "Legend" }, elements)], width: x, height: 1.5 * LINE }
}

const arrowhead = (kind: Edge["kind"], theme: Theme): Element =>
  element(
    "marker",
    { id: kind, markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 7, refX: 8, refY: 3.5, orient: "auto" },
    [element("path", { d: "M0 0L8 3.5L0 7z", fill: colourOf(kind, theme) })],
  )

/** The panels, one below the other, under a title. */
export const serialise = (title: string, panels: ReadonlyArray<Panel>, theme: Theme): string => {
  const all = [caption(title, { "font-size": 18, "font-weight": 600 }), ...panels]
  const width = Math.ceil(Math.max(...all.map((panel) => panel.width)))
  let height = MARGIN / 2
  const placed = all.map((panel) => {
    const group = element("g", { transform: `translate(0 ${height})` }, panel.elements)
    height += Math.ceil(panel.height)
    return group
  })
  height += MARGIN
  const page = colourOf("page", theme)
  const type = {
    "font-family": "ui-monospace, Menlo, Consolas, monospace",
    "font-size": 12,
    fill: colourOf("text", theme),
  }
  const rules = `text { stroke: ${page}; stroke-width: 3; stroke-linejoin: round; paint-order: stroke } line { pointer-events: none } .on-hover line { display: none } .on-hover:hover line { display: inline } .on-hover:hover text { font-weight: 600 }`
  const svg = element("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...type }, [
    element("title", {}, [title]),
    element("style", {}, [rules]),
    element(
      "defs",
      {},
      EDGE_KINDS.map(([kind]) => arrowhead(kind, theme)),
    ),
    element("rect", { width, height, fill: page }),
    ...placed,
  ])
  return new XMLSerializer().serializeToString(svg)
}

export const download = (name: string, svg: string): void => {
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }))
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
