import { Graph, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"

const MOST = 40
/** No query lists the rest of these, and a list is the only way to them by keyboard. */
const MOST_CONTENTS = 1000

const relationsOf = ({ kind, lines }: Graph.Node): ReadonlyArray<Graph.Relation> => {
  if (kind === "note") return ["links"]
  if (kind === "document" || kind === "section") return ["notes"]
  return lines === undefined
    ? ["imports", "importers", "mentions", "notes"]
    : ["callees", "callers", "implementations", "mentions", "notes"]
}

/** The declarations or sections of a file. */
const partsOf = Effect.fnUntraced(function* (snapshot: Snapshot, file: Graph.Node) {
  const kind = file.kind === "document" ? "section" : file.kind === "test" ? "test" : "symbol"
  const symbols = (yield* snapshot.index.symbols([file.path])).get(file.path)
  return (symbols?.declarations ?? [])
    .filter(({ symbol }) => symbol !== undefined)
    .map(({ id, symbol, lines }): Graph.Node => ({ id: `${file.path}#${id}`, kind, path: file.path, symbol, lines }))
})

export type Group = Pick<Graph.Result, "nodes" | "edges" | "more"> & { readonly relation: string }

export const contents = (nodes: ReadonlyArray<Graph.Node>): Group => ({
  relation: "contains",
  nodes: nodes.slice(0, MOST_CONTENTS).map((node) => ({ ...node, depth: 1, guessed: false })),
  edges: [],
  more: Math.max(0, nodes.length - MOST_CONTENTS),
})

/** As much of a group as an expansion adds to the picture. */
export const drawn = (group: Group): Group => ({ ...group, nodes: group.nodes.slice(0, MOST) })

/** The file, part or note that a target names, with all that lies one step from it. */
export const neighbourhood = Effect.fnUntraced(function* (snapshot: Snapshot, target: string) {
  const graph = yield* Graph.Graph
  const ask = (relation: Graph.Relation, id: string) =>
    graph.query({ relation, target: id, limit: MOST, cwd: snapshot.root })
  const [node] = (yield* ask("links", target)).targets
  if (node === undefined) return undefined
  const isFile = node.kind !== "note" && node.lines === undefined
  const groups: ReadonlyArray<Group> = [
    contents(isFile ? yield* partsOf(snapshot, node) : []),
    ...(yield* Effect.forEach(relationsOf(node), (relation) => ask(relation, node.id))),
  ]
  return { node, groups: groups.filter(({ nodes }) => nodes.length > 0) }
})
