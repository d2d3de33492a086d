import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY, type Simulation } from "d3-force"
import { hashOf, recentValues } from "../recentValues.ts"
import { type Drawing, type Edge, radiusOf } from "./style.ts"

export interface Body {
  readonly id: string
  readonly radius: number
  x: number
  y: number
}

type Places = ReadonlyMap<string, Pick<Body, "x" | "y">>

interface Spring {
  readonly source: string
  readonly target: string
  readonly length: number
  readonly strength: number
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5))

/** Folders give the picture its shape. Other edges only lean on it, unless they are all that holds a node. */
const springsOf = ({ nodes, edges }: Drawing): Array<Spring> => {
  // A symbol whose file is not drawn would be packed beside its folder, away from what it is drawn for.
  const parts = new Set(nodes.flatMap(({ id, lines }) => (lines ? id : [])))
  const holds = ({ kind, from, to }: Edge): boolean => kind === "contains" && !(from.endsWith("/") && parts.has(to))
  const holding = edges.filter(holds)
  const held = new Set(holding.flatMap(({ from, to }) => [from, to]))
  const children = Map.groupBy(holding, ({ from }) => from)
  const degrees = Map.groupBy(
    edges.flatMap(({ from, to }) => [from, to]),
    String,
  )
  const degree = (id: string): number => degrees.get(id)?.length ?? 1
  const reach = (id: string): number => 16 * Math.sqrt(children.get(id)?.length ?? 0)
  return edges.map((edge) => {
    const { from: source, to: target, kind } = edge
    if (holds(edge)) return { source, target, length: 30 + reach(source) + 1.4 * reach(target), strength: 0.7 }
    const pull = kind === "contains" || (held.has(source) && held.has(target)) ? 0.02 : 0.8
    return { source, target, length: 90, strength: pull / Math.min(degree(source), degree(target)) }
  })
}

/** A stopped simulation. A node that was there before starts where it was, and a new one beside a neighbour. */
export const layOut = (drawing: Drawing, before: Places): Simulation<Body, undefined> => {
  const beside = new Map<string, string>()
  for (const { from, to } of drawing.edges) {
    if (!beside.has(to)) beside.set(to, from)
    if (!beside.has(from) && before.has(to)) beside.set(from, to)
  }
  const bodies = new Map<string, Body>()
  for (const [at, node] of drawing.nodes.entries()) {
    const other = beside.get(node.id) ?? ""
    const near = before.get(other) ?? bodies.get(other) ?? { x: 0, y: 0 }
    const start = { x: near.x + 40 * Math.cos(at * GOLDEN_ANGLE), y: near.y + 40 * Math.sin(at * GOLDEN_ANGLE) }
    const { x, y } = before.get(node.id) ?? start
    bodies.set(node.id, { id: node.id, radius: radiusOf(node), x, y })
  }
  const springs = forceLink<Body, Spring>(springsOf(drawing))
    .id(({ id }) => id)
    .distance(({ length }) => length)
    .strength(({ strength }) => strength)
  // A node with no edge would drift far out, and the whole picture would shrink to keep it in view.
  const joined = new Set(drawing.edges.flatMap(({ from, to }) => [from, to]))
  const gravity = (usual: number) => (body: Body) => (joined.has(body.id) ? usual : 0.1)
  return forceSimulation([...bodies.values()])
    .stop()
    .alpha(before.size > 0 ? 0.6 : 1)
    .alphaDecay(0.04)
    .alphaMin(0.005)
    .force("springs", springs)
    .force("repulsion", forceManyBody().strength(-220).theta(1.1))
    .force(
      "collision",
      forceCollide<Body>(({ radius }) => radius + 8),
    )
    .force("x", forceX<Body>().strength(gravity(0.015)))
    .force("y", forceY<Body>().strength(gravity(0.06)))
}

const layouts = recentValues("layout", 200_000)

const keyOf = ({ nodes }: Drawing): string => hashOf(nodes.map(({ id }) => id).join("\n"))

export const remember = (drawing: Drawing, places: Places): void => {
  const numbers = drawing.nodes.flatMap(({ id }) => [places.get(id)?.x ?? 0, places.get(id)?.y ?? 0])
  layouts.set(keyOf(drawing), numbers.map(Math.round).join())
}

export const recall = (drawing: Drawing): Places | undefined => {
  const numbers = layouts.get(keyOf(drawing))?.split(",").map(Number)
  return (
    numbers &&
    new Map(drawing.nodes.map(({ id }, at) => [id, { x: numbers[2 * at] ?? 0, y: numbers[2 * at + 1] ?? 0 }]))
  )
}

const MOST_STRETCH = 1.8

/** Stretches the picture towards the shape of the window, which leaves more room for labels. */
export const stretched = (bodies: ReadonlyArray<Body>, aspect: number): ReadonlyMap<string, Body> => {
  const extent = (axis: "x" | "y"): number =>
    1 + Math.max(...bodies.map((body) => body[axis])) - Math.min(...bodies.map((body) => body[axis]))
  const wanted = (aspect * extent("y")) / extent("x") || 1
  const factor = Math.min(MOST_STRETCH, Math.max(1 / MOST_STRETCH, wanted))
  const [wider, taller] = factor > 1 ? [factor, 1] : [1, 1 / factor]
  return new Map(bodies.map(({ id, radius, x, y }) => [id, { id, radius, x: x * wider, y: y * taller }]))
}
