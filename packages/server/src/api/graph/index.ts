import { hash, randomUUID } from "node:crypto"
import { NoteStore, SoleraError } from "@solera/core"
import { Cypher, Graph, Memories, mainOf, type Snapshot, spansNamed } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { Api } from "../contract/index.ts"
import { rootOf, snapshotOf } from "../Worktree.ts"
import { cypherIn, parse } from "./Console.ts"
import { cypherAnswer } from "./CypherAnswer.ts"
import { drawingOf, folderNode, type Subgraph } from "./Drawing.ts"
import { type Folder, firstOpen, foldersAround, foldersOf, ROOT } from "./Folders.ts"
import { contents, drawn, neighbourhood } from "./Neighbours.ts"

const MOST_NOTES = 100
/** A snapshot's revision counts only within one process. */
const PROCESS = randomUUID()

const withOuterFolders = (ids: ReadonlyArray<string>): Set<string> =>
  new Set([ROOT, ...ids.filter((id) => id.endsWith("/")).flatMap(foldersAround)])

/** An answer has one edge for each node, the one by which it was reached. */
const reached = ({ nodes, edges }: Pick<Graph.Result, "nodes" | "edges">) =>
  nodes.map((node, at) => ({ ...node, link: edges[at]?.name, callLines: edges[at]?.lines, calls: edges[at]?.excerpts }))

/** The repository at the grain that `open` gives it, and those of `open` that it could not show. */
const overview = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  folders: ReadonlyMap<string, Folder>,
  open: ReadonlyArray<string>,
) {
  const opened = withOuterFolders(open.filter((id) => folders.has(id)))
  const files = open.filter((id) => snapshot.files.has(id) && opened.has(foldersAround(id)[0] ?? ROOT))
  const view = yield* (yield* Graph.Graph).view([...opened, ...files], snapshot.root)
  const older = new Set(view.nodes.filter(({ kind }) => kind === "note").slice(MOST_NOTES))
  const nodes = [...(folders.size > 0 ? opened : [])].map(folderNode).concat(view.nodes.filter((it) => !older.has(it)))
  const cut = older.size > 0 ? [`Only the ${MOST_NOTES} latest notes are drawn. Search for any other.`] : []
  const warnings = [...snapshot.warnings, ...cut]
  return {
    subgraph: { nodes, edges: view.edges },
    rest: open.filter((id) => !files.includes(id)),
    warnings,
    answer: [],
  }
})

const answered = Effect.fnUntraced(function* (snapshot: Snapshot, query: string, open: ReadonlyArray<string>) {
  const cypher = cypherIn(query)
  if (cypher !== undefined) return { ...(yield* cypherAnswer(cypher, snapshot.root)), rest: open, answer: [] }
  const request = { ...(yield* parse(query)), cwd: snapshot.root }
  const { targets, nodes, edges, more, warnings } = yield* (yield* Graph.Graph).query(request)
  const cut = more > 0 ? [`${more} more past the limit. Raise --limit, or narrow the target.`] : []
  return {
    subgraph: { nodes: [...targets, ...nodes], edges },
    rest: open,
    warnings: [...warnings, ...cut],
    answer: reached({ nodes, edges }),
  }
})

/** What was open may have gone since, and must not take the picture with it. */
const around = (snapshot: Snapshot, id: string): Effect.Effect<ReadonlyArray<Subgraph>, SoleraError, Graph.Graph> =>
  neighbourhood(snapshot, id).pipe(
    Effect.map((found) => (found ? [{ nodes: [found.node], edges: [] }, ...found.groups.map(drawn)] : [])),
    Effect.catchIf(
      ({ code }) => code === "usage",
      () => Effect.succeed([]),
    ),
  )

const sourceOf = Effect.fnUntraced(function* (snapshot: Snapshot, { path, symbol, lines }: Graph.Node, most: number) {
  const file = yield* snapshot.open(path)
  if (file === undefined) return undefined
  const named = symbol === undefined ? [] : spansNamed(file.outline, symbol)
  const isWanted = (at: number): boolean => {
    const span = file.outline.spans[at]
    return lines === undefined || (span !== undefined && (span.lines[0] === lines[0] || named.includes(span)))
  }
  // A class or a large function is several items, which follow one another. A long comment above would hide the code.
  let first = file.items.findIndex((item) => lines === undefined || item.lines[1] >= lines[0])
  while (first > 0 && isWanted(first - 1) && file.outline.spans[first - 1]?.role !== "comment") first--
  const end = file.items.findIndex((_, at) => at > first && !isWanted(at))
  const items = file.items.slice(first, end < 0 ? undefined : end)
  const all = items
    .map(({ text }) => text)
    .join("\n")
    .trimEnd()
    .split("\n")
  const more = Math.max(0, all.length - most)
  return { text: all.slice(0, most).join("\n"), firstLine: items[0]?.lines[0] ?? 1, more }
})

const tally = (names: ReadonlyArray<string>) =>
  Array.from(Map.groupBy(names, String), ([name, all]) => ({ name, count: all.length })).sort(
    (a, b) => b.count - a.count,
  )

export const layer = HttpApiBuilder.group(Api, "graph", (handlers) =>
  handlers.handleAll({
    "POST /graph": Effect.fnUntraced(function* ({ payload: { open: given, query, worktree } }) {
      const snapshot = yield* snapshotOf(worktree)
      const folders = foldersOf(snapshot.files.keys())
      const open = given ?? (query === undefined ? firstOpen(folders) : [])
      const { subgraph, rest, ...said } = yield* query === undefined
        ? overview(snapshot, folders, open)
        : answered(snapshot, query, open)
      const added = yield* Effect.forEach(
        rest.filter((id) => !id.endsWith("/")),
        (id) => around(snapshot, id),
      )
      return { ...drawingOf([subgraph, ...added.flat()], folders), open, ...said }
    }),

    "GET /graph/whole": Effect.fnUntraced(function* ({ query: { worktree } }) {
      const snapshot = yield* snapshotOf(worktree)
      const folders = foldersOf(snapshot.files.keys())
      const view = yield* (yield* Graph.Graph).view("all folders", snapshot.root)
      return drawingOf([{ nodes: [...folders.keys()].map(folderNode), edges: [] }, view], folders)
    }),

    "GET /graph/node": Effect.fnUntraced(function* ({ query: { id, sourceLines = 400, worktree } }) {
      const snapshot = yield* snapshotOf(worktree)
      if (id.endsWith("/") && foldersOf(snapshot.files.keys()).has(id)) {
        const { nodes } = yield* (yield* Graph.Graph).view([...withOuterFolders([id])], snapshot.root)
        const inside = nodes.filter(({ parent, kind }) => parent === id && kind !== "note")
        return { node: folderNode(id), neighbours: [contents(inside)] }
      }
      const found = yield* neighbourhood(snapshot, id)
      if (found === undefined)
        return yield* new SoleraError({
          code: "usage",
          message: `There is no node ${id}.`,
          hint: "Search for its name.",
        })
      const neighbours = found.groups.map((group) => ({ ...group, nodes: reached(group) }))
      return { node: found.node, source: yield* sourceOf(snapshot, found.node, sourceLines), neighbours }
    }),

    "GET /graph/search": Effect.fnUntraced(function* ({ query: { query, limit = 30, worktree } }) {
      const all = yield* (yield* Graph.Graph).find(query, Number.POSITIVE_INFINITY, yield* rootOf(worktree))
      return { nodes: all.slice(0, limit), more: Math.max(0, all.length - limit) }
    }),

    "GET /graph/tables": Effect.fnUntraced(function* ({ query: { worktree } }) {
      return yield* (yield* Cypher.Cypher).tables(yield* rootOf(worktree))
    }),

    "GET /graph/schema": Effect.fnUntraced(function* ({ query: { worktree } }) {
      const snapshot = yield* snapshotOf(worktree)
      const notes = yield* (yield* Memories).nodes(mainOf(snapshot))
      // A query also sees what is no part of a note's node, such as its properties.
      const stored = yield* (yield* NoteStore).sizes
      return {
        version: hash(
          "sha256",
          JSON.stringify([PROCESS, snapshot.revision, snapshot.warnings, notes, stored]),
          "base64url",
        ),
        relations: Graph.Relation.literals,
        noteKinds: tally(notes.map(({ kind }) => kind)),
        linkNames: tally(notes.flatMap(({ links }) => links.map(({ name }) => name))),
      }
    }),
  }),
)
