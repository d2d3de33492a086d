// The code's part of the database: an image, and patches on top of it. It holds no note, so it may be kept on disk.
import { randomUUID } from "node:crypto"
import { deserialize, serialize } from "node:v8"
import type { SoleraError } from "@solera/core"
import { changesBetween, type Snapshot } from "@solera/core/internal"
import { type CodeGraph, type Facts, factsAfter, factsOver } from "@solera/indexer/internal/facts"
import * as Effect from "effect/Effect"
import type { Engine } from "../engine/Engine.ts"
import type { Fault, Image } from "../engine/Protocol.ts"
import { defineEdges, defineNodes } from "../Statements.ts"
import { allTables } from "../Tables.ts"
import {
  nodeSummaries,
  type Patch,
  patchOf,
  type Summary,
  sizeOf,
  statementsOf,
  summaryOf,
  withEdges,
} from "./Patch.ts"
import { byEnds, byTable, makeCopies, rowOf } from "./Rows.ts"

export interface CodeState {
  /** All that the rows rest on besides the files: the release, and what the masker knows. */
  readonly version: string
  /** The files that the image and the patches together are true of. */
  readonly files: Snapshot["files"]
  readonly image: Image
  readonly imageId: string
  /** Of the files in the image. Each stays serialized until it is needed, and most never are. */
  readonly summaries: ReadonlyMap<string, Uint8Array>
  /** By path. A file that is gone has no summary. */
  readonly patches: ReadonlyMap<string, { readonly summary: Summary | undefined; readonly patch: Patch }>
}

/** A state, and the patches that lead to it from the one before, unless it has a new image. */
export interface Update {
  readonly state: CodeState
  readonly step?: ReadonlyArray<Patch>
}

/** Each process that opens the image applies the patches, so past this many rows they are folded into it. */
const MOST_PATCHED_ROWS = 3000
/** Past this many rows, or this share of the files, a new image is quicker. */
const MOST_FOLDED_ROWS = 20_000
const MOST_AFFECTED_SHARE = 0.5
const FEW_FILES = 100

const imageOf = (engine: Engine) =>
  Effect.map(engine.send({ save: true }), ({ image = new Uint8Array() }) => ({ image, imageId: randomUUID() }))

/** The engine copies each part of the facts while the next is worked out. */
const built = Effect.fnUntraced(function* (engine: Engine, graph: CodeGraph, version: string) {
  const { files } = graph.codebase.snapshot
  const { node_tables, rel_tables } = allTables()
  const replies = [
    engine.send({ open: "empty" }),
    engine.send({ write: [...node_tables.map(defineNodes), ...rel_tables.map(defineEdges)] }),
  ]
  const [facts, copies] = [yield* factsOver(graph), makeCopies()]
  const sendCopies = Effect.suspend(() => {
    replies.push(engine.send({ write: copies.take() }))
    return engine.flush
  })
  const known = new Map<string, Summary["nodes"]>()
  for (const [path] of yield* graph.codebase.symbolsOfAll(files.keys())) {
    const nodes = yield* facts.nodes(path)
    copies.add(byTable(nodes, rowOf))
    known.set(path, nodeSummaries(path, nodes))
  }
  yield* sendCopies
  for (const [path, nodes] of known) {
    const edges = yield* facts.edges(path)
    copies.add(byEnds(edges))
    known.set(path, withEdges(path, nodes, edges))
  }
  yield* sendCopies
  const unfinished = new Map<string, Effect.Effect<Summary, SoleraError>>()
  for (const [path, nodes] of known) {
    const { edges, exposure } = yield* facts.inherited(path)
    copies.add(byEnds(edges))
    unfinished.set(
      path,
      Effect.map(exposure, (exposure) => ({ exposure, nodes: withEdges(path, nodes, edges) })),
    )
  }
  yield* sendCopies
  const image = imageOf(engine)
  const summaries = new Map<string, Uint8Array>()
  for (const [path, summary] of unfinished) summaries.set(path, serialize(yield* summary))
  yield* Effect.all(replies)
  return { version, files, ...(yield* image), summaries, patches: new Map() } satisfies CodeState
})

function summaryIn({ summaries }: CodeState, path: string): Summary | undefined {
  const bytes = summaries.get(path)
  return bytes && deserialize(bytes)
}

/** Undefined when a new image is called for. */
const patched = Effect.fnUntraced(function* (before: CodeState, graph: CodeGraph) {
  const { files, whyAbsent } = graph.codebase.snapshot
  const changes = changesBetween(before.files, files)
  if (Object.values(changes).every(({ length }) => length === 0)) return { state: before, step: [] } satisfies Update
  // A deleted row stays in the image's pages, which a hidden file's must not.
  for (const path of changes.removed) if ((yield* whyAbsent(path)).is !== "missing") return undefined
  const summaryBefore = (path: string) => (before.patches.get(path) ?? { summary: summaryIn(before, path) }).summary
  const affected = yield* factsAfter(
    graph,
    changes,
    (path) => summaryBefore(path)?.exposure,
    Math.max(FEW_FILES, files.size * MOST_AFFECTED_SHARE),
  )
  if (affected === undefined) return undefined

  const patches = new Map(before.patches)
  const step: Array<Patch> = []
  const put = (rows: Omit<Facts, "exposure">, summary?: Summary): void => {
    step.push(patchOf(rows, summaryBefore(rows.path), summary))
    const old = summaryIn(before, rows.path)
    const isSame = JSON.stringify(old) === JSON.stringify(summary)
    if (isSame) patches.delete(rows.path)
    else patches.set(rows.path, { summary, patch: patchOf(rows, old, summary) })
  }
  for (const path of changes.removed) put({ path, nodes: [], edges: [] })
  for (const facts of affected) put(facts, summaryOf(facts))
  return { state: { ...before, files, patches }, step } satisfies Update
})

export const patchesOf = ({ patches }: CodeState) => Array.from(patches.values(), ({ patch }) => patch)

const folded = Effect.fnUntraced(function* (engine: Engine, state: CodeState) {
  yield* engine.send({ open: state.image })
  yield* engine.send({ write: statementsOf(patchesOf(state)) })
  const summaries = new Map(state.summaries)
  for (const [path, { summary }] of state.patches) {
    if (summary) summaries.set(path, serialize(summary))
    else summaries.delete(path)
  }
  return { ...state, ...(yield* imageOf(engine)), summaries, patches: new Map() } satisfies CodeState
})

/** The state for a graph's files: `before` itself if it is true of them. The engine is used only to make a new image. */
export const updated = Effect.fnUntraced(function* (
  engine: Engine,
  graph: CodeGraph,
  version: string,
  before: CodeState | undefined,
): Effect.fn.Return<Update, Fault | SoleraError> {
  const update = before?.version === version ? yield* patched(before, graph) : undefined
  const rows = update ? patchesOf(update.state).reduce((sum, patch) => sum + sizeOf(patch), 0) : 0
  if (update === undefined || rows > MOST_FOLDED_ROWS) return { state: yield* built(engine, graph, version) }
  return rows > MOST_PATCHED_ROWS ? { state: yield* folded(engine, update.state) } : update
})
