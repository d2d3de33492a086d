import * as Effect from "effect/Effect"
import { memo } from "../../basics/memo.ts"
import { distance } from "../../basics/paths.ts"
import { topicOf } from "../tests.ts"
import { idOf, nodeOf, type Reached, type Vertex } from "./nodes.ts"
import { STEPS, type Step } from "./steps.ts"
import type { TypedGraph } from "./typed.ts"

/** A walk that has reached this many nodes goes no deeper. */
const MOST_REACHED = 2000

const CHANGELOG = /(?:^|\/)(?:CHANGE(?:S|LOG)|HISTORY|NEWS|\.changeset)\b/i

/** Breadth first. Within a depth the sure come before guesses, code before tests, and near before far. */
export const walk = Effect.fnUntraced(function* (
  graph: TypedGraph,
  step: Step,
  targets: ReadonlyArray<Vertex>,
  goesOn: (depth: number, reached: ReadonlyArray<Reached>) => boolean,
) {
  const reached = new Map<string, Reached>()
  const starts = new Set(targets.map(idOf))
  let frontier: ReadonlyArray<{ readonly vertex: Vertex; readonly guessed: boolean }> = targets.map((vertex) => ({
    vertex,
    guessed: false,
  }))
  let depth = 0
  const isWanted = (): boolean => frontier.length > 0 && goesOn(depth, [...reached.values()])
  for (; isWanted() && reached.size < MOST_REACHED; depth++) {
    const fresh: Array<Reached> = []
    for (const { vertex, guessed } of frontier) {
      for (const next of yield* step(graph, vertex, depth)) {
        const id = idOf(next)
        const entry = { vertex: next, from: idOf(vertex), depth: depth + 1, guessed: guessed || next.guessed }
        const known = reached.get(id)
        if (starts.has(id) || (known && (entry.guessed || !known.guessed))) continue
        const found = { ...entry, node: known?.node ?? nodeOf(next) }
        reached.set(id, found)
        fresh.push(found)
      }
    }
    frontier = fresh.filter((it) => reached.get(it.node.id) === it)
  }
  const home = targets[0]?.path ?? ""
  const gaps = new Map<string, number>()
  const gap = (path: string) =>
    memo(gaps, path, () => (topicOf(path) === topicOf(home) ? 0 : 1e5) + distance(home, path))
  const order = ({ depth, guessed, node: { kind, path } }: Reached): number => {
    const isMinor = kind === "test" || CHANGELOG.test(path)
    return 1e6 * (4 * depth + (guessed ? 2 : 0) + (isMinor ? 1 : 0)) + gap(path)
  }
  const sorted = Array.from(reached.values(), (it) => ({ ...it, order: order(it) })).sort((a, b) => a.order - b.order)
  return { all: sorted, cutAt: isWanted() ? depth : undefined }
})

/** The notes on the targets and on the code that was reached, each just past the first vertex that it is about. */
export const withNotes = Effect.fnUntraced(function* (
  graph: TypedGraph,
  targets: ReadonlyArray<Vertex>,
  all: ReadonlyArray<Reached>,
) {
  const notes = new Map<string, Reached>()
  for (const { vertex, depth, guessed } of [
    ...targets.map((vertex) => ({ vertex, depth: 1, guessed: false })),
    ...all,
  ]) {
    for (const note of yield* STEPS.notes(graph, vertex, depth)) {
      if (!notes.has(idOf(note)))
        notes.set(idOf(note), { vertex: note, node: nodeOf(note), from: idOf(vertex), depth, guessed })
    }
  }
  return [...notes.values(), ...all].sort((a, b) => a.depth - b.depth)
})
