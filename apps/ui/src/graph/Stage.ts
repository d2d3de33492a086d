import { MultiDirectedGraph } from "graphology"
import Sigma from "sigma"
import { extremityArrow, layerPlain, pathLine } from "sigma/rendering"
import type { Theme } from "../shell/theme.ts"
import { paint } from "./labels.ts"
import { type Body, layOut, recall, remember, stretched } from "./layout.ts"
import { colourOf, type Drawing, type Edge, labelOf, opacityOf, radiusOf, widthOf } from "./style.ts"

interface Spot {
  readonly node: Drawing["nodes"][number]
  readonly x: number
  readonly y: number
}

export interface Listeners {
  readonly select: (id: string | undefined) => void
  readonly expand: (id: string) => void
}

/** The graph on screen. It knows nothing of Preact or of the API. */
export interface Stage {
  readonly draw: (drawing: Drawing) => void
  readonly style: (theme: Theme, selected: string | undefined) => void
  readonly zoom: (how: "in" | "out" | "fit") => void
  readonly pan: (right: number, up: number) => void
  readonly bodies: () => ReadonlyMap<string, Body>
  readonly close: () => void
}

// The layout gets a slice of each frame, so that the page answers while a large one settles. Where drawing is slow the
// slice grows with it, so that fewer frames are drawn.
const SHORTEST_SLICE_MS = 8
const LONGEST_SLICE_MS = 200
const ARROWS_UP_TO = 80

/** Throws where the browser has no WebGL 2. */
export function open(container: HTMLElement, listeners: Listeners): Stage {
  const graph = new MultiDirectedGraph<Spot, { readonly edge: Edge }>()
  let bodies: ReadonlyMap<string, Body> = new Map()
  let placed = bodies
  let theme: Theme = "light"
  let selected: string | undefined
  let hovered: string | undefined
  let focus: string | undefined
  let near = new Set<string>()
  /** The nodes to label, those that matter most first. */
  let labelled: ReadonlyArray<Spot["node"]> = []
  let frame = 0

  const isDimmed = (id: string): boolean => focus !== undefined && !near.has(id)
  const isLit = ({ from, to }: Edge): boolean => from === focus || to === focus
  const isMarked = (id: string): boolean => id === selected || id === hovered
  const crowding = (): number => Math.sqrt((container.clientWidth * container.clientHeight) / graph.order) / 90
  let scale = 1

  const sigma = new Sigma(graph, container, {
    primitives: {
      edges: {
        paths: [pathLine()],
        extremities: [extremityArrow({ lengthRatio: 7, widthRatio: 6 })],
        layers: [layerPlain()],
      },
    },
    styles: {
      nodes: {
        x: { attribute: "x" },
        y: { attribute: "y" },
        size: ({ node }) => radiusOf(node) * scale,
        color: ({ node }) => colourOf(node.kind, theme),
        opacity: ({ node }) => (isDimmed(node.id) ? 0.2 : 1),
        cursor: "pointer",
      },
      edges: {
        size: ({ edge }) => widthOf(edge) + (isLit(edge) ? 0.6 : 0),
        color: ({ edge }) => colourOf(edge.kind, theme),
        opacity: ({ edge }) => (isLit(edge) ? 0.8 : opacityOf(edge, graph.size) * (focus === undefined ? 1 : 0.3)),
        head: ({ edge }) => (edge.kind !== "contains" && (isLit(edge) || graph.size < ARROWS_UP_TO) ? "arrow" : "none"),
      },
    },
    settings: {
      itemSizesReference: "screen",
      allowInvalidContainer: true,
      enableCameraRotation: false,
      renderLabels: false,
      minEdgeThickness: 1,
      minCameraRatio: 0.03,
      maxCameraRatio: 4,
      stagePadding: 64,
    },
  })
  const camera = sigma.getCamera()

  const overlay = container.appendChild(Object.assign(document.createElement("canvas"), { className: "labels" }))
  sigma.on("afterRender", () => {
    const nodes = labelled.map((node) => ({
      ...sigma.graphToViewport(placed.get(node.id) ?? { x: 0, y: 0 }),
      text: labelOf(node),
      radius: sigma.scaleSize(radiusOf(node) * scale),
      isMarked: isMarked(node.id),
    }))
    paint(overlay, nodes, { text: colourOf("text", theme), page: colourOf("page", theme) })
  })

  const restyle = (): void => {
    scale = Math.max(0.35, Math.min(1, crowding()))
    focus = [hovered, selected].find((id) => id !== undefined && graph.hasNode(id))
    near = new Set(focus === undefined ? [] : [focus, ...graph.neighbors(focus)])
    const weight = (node: Spot["node"]) =>
      isMarked(node.id) ? 1e3 : radiusOf(node) + Math.log2(1 + graph.degree(node.id))
    labelled = graph
      .mapNodes((_, { node }) => node)
      .filter(({ id }) => isMarked(id) || !isDimmed(id))
      .sort((a, b) => weight(b) - weight(a))
    sigma.scheduleRefresh()
  }
  const place = (): void => {
    placed = stretched([...bodies.values()], container.clientWidth / container.clientHeight)
    graph.updateEachNodeAttributes((id, { node }) => ({ node, x: placed.get(id)?.x ?? 0, y: placed.get(id)?.y ?? 0 }))
  }
  const bringIntoView = (): void => {
    const spot = selected === undefined ? undefined : placed.get(selected)
    if (spot === undefined || camera.ratio >= 1) return
    const { x, y } = sigma.graphToViewport(spot)
    const isInView = x > 0 && y > 0 && x < container.clientWidth && y < container.clientHeight
    if (!isInView) void camera.animate(sigma.graphToFramedGraph(spot))
  }

  const hover = (id: string | undefined): void => {
    hovered = id
    restyle()
  }
  sigma.on("enterNode", ({ node }) => hover(node))
  sigma.on("leaveNode", () => hover(undefined))
  // Selecting opens the inspector and moves the picture, which must wait until a second click can no longer come.
  let click: ReturnType<typeof setTimeout> | undefined
  sigma.on("clickNode", ({ node }) => {
    clearTimeout(click)
    click = setTimeout(
      () => listeners.select(node),
      selected === undefined ? sigma.getSetting("doubleClickTimeout") : 0,
    )
  })
  sigma.on("clickStage", () => listeners.select(undefined))
  // The browser's own double click follows the user's setting, and a slow frame does not break it as it does sigma's.
  let pressed: string | undefined
  sigma.on("downNode", ({ node }) => {
    pressed = node
  })
  sigma.on("downStage", () => {
    pressed = undefined
  })
  sigma.on("doubleClickNode", (event) => event.preventSigmaDefault())
  container.addEventListener(
    "dblclick",
    () => {
      clearTimeout(click)
      if (pressed !== undefined) listeners.expand(pressed)
    },
    { capture: true },
  )
  const resizes = new ResizeObserver(() => {
    place()
    restyle()
  })
  resizes.observe(container)

  const draw = (drawing: Drawing): void => {
    cancelAnimationFrame(frame)
    const isFirst = !drawing.nodes.some(({ id }) => bodies.has(id))
    // A picture that was laid out before, in this page or an earlier one, comes back as it was.
    const remembered = recall(drawing)
    const simulation = layOut(drawing, remembered ?? bodies)
    if (remembered) simulation.alpha(0)
    if (isFirst) camera.setState({ x: 0.5, y: 0.5, ratio: 1 })
    bodies = new Map(simulation.nodes().map((body) => [body.id, body]))
    const isMoving = () => bodies.size > 0 && simulation.alpha() > simulation.alphaMin()
    const settle = (milliseconds: number): void => {
      const until = performance.now() + milliseconds
      while (isMoving() && performance.now() < until) simulation.tick()
      place()
      container.ariaBusy = String(isMoving())
      if (!isMoving() && !remembered) remember(drawing, bodies)
      const paused = performance.now()
      const next = () =>
        settle(Math.min(LONGEST_SLICE_MS, Math.max(SHORTEST_SLICE_MS, performance.now() - paused - SHORTEST_SLICE_MS)))
      frame = requestAnimationFrame(isMoving() ? next : bringIntoView)
    }
    hovered = undefined
    graph.clear()
    for (const node of drawing.nodes) graph.addNode(node.id, { node, x: 0, y: 0 })
    for (const edge of drawing.edges) graph.addEdge(edge.from, edge.to, { edge })
    settle(isFirst || matchMedia("(prefers-reduced-motion)").matches ? LONGEST_SLICE_MS : SHORTEST_SLICE_MS)
    restyle()
  }

  return {
    draw,
    style: (newTheme, newSelected) => {
      theme = newTheme
      selected = newSelected
      restyle()
      bringIntoView()
    },
    zoom: (how) => void (how === "fit" ? camera.reset() : how === "in" ? camera.zoomIn() : camera.zoomOut()),
    pan: (right, up) => camera.updateState(({ x, y, ratio }) => ({ x: x + right * ratio, y: y + up * ratio })),
    bodies: () => placed,
    close: () => {
      cancelAnimationFrame(frame)
      clearTimeout(click)
      resizes.disconnect()
      sigma.kill()
    },
  }
}
