import { type NewRecord, NoteStore, type SoleraError } from "@solera/core"
import { checked, withRefreshOptions } from "@solera/core/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Proved } from "../anchors/Proving.ts"
import { hashOf } from "../Hash.ts"
import { contextAt, type MemoryContext, type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import type { Author } from "../Note.ts"
import { allNotesOf } from "../notes/AllNotes.ts"
import { anchoredIn } from "../notes/Anchoring.ts"
import { entries, type NoteBody } from "../notes/NoteRecord.ts"
import { fingerprint, newExcerpts } from "../notes/Transaction.ts"
import { withTrust } from "../notes/Trust.ts"
import { signed } from "../Signature.ts"
import { batches, persistently, refusal } from "./Batch.ts"
import { tableOf } from "./Contents.ts"
import { applied, type EdgeDraft, type End, edgeDraftOf, type NodeDraft, nameOf, nodeDraftOf } from "./Drafts.ts"
import { type Upserted, UpsertRequest } from "./Requests.ts"
import { isSameName, type Tables, tablesOf } from "./Table.ts"

/** The graph of the code, as far as an edge's end needs it. */
export interface Code {
  readonly labels: ReadonlyArray<string>
  readonly has: (context: MemoryContext, end: End) => Effect.Effect<boolean, SoleraError>
}

type Writing<A> = Effect.fn.Return<A, SoleraError, MemoryServices>

const MOST_EDGES = 1000
const MOST_WARNINGS = 20

const newBody = ({ label, key }: End, author: Author, at: number): NoteBody => ({
  ...{ version: 1, text: `${label} ${key}`, kind: label, author, accepted: false, branch: null, featureFlags: [] },
  ...{ properties: {}, links: [], state: "active", proofs: [], createdAt: at, action: "upsert", by: author },
})

const substanceOf = ({ properties, links, proofs }: NoteBody): string => JSON.stringify([properties, links, proofs])

/** The next revision of each note that a batch changes, with the excerpts of new anchors. */
const recordsOf = Effect.fnUntraced(function* (
  context: MemoryContext,
  { tables, nodes, edges }: { tables: Tables; nodes: ReadonlyArray<NodeDraft>; edges: ReadonlyArray<EdgeDraft> },
  author: Author,
  code: Code,
): Writing<{ records: Array<NewRecord>; revisionOf: (id: string) => number }> {
  const now = yield* Clock.currentTimeMillis
  const ends = [...nodes, ...edges.flatMap(({ from, to }) => [from, to])].filter(
    ({ label }) => !code.labels.includes(label),
  )
  const all = yield* allNotesOf(context)
  const found = yield* Effect.provideService(entries.latest(ends.map(({ id }) => id)), NoteStore, all.store)
  const stored = new Map(found.map((entry) => [entry.id, entry]))
  const bodies = new Map<string, NoteBody>(stored)
  const proved: Array<Proved> = []

  const isNode = ({ label, id }: End): boolean => {
    const body = bodies.get(id)
    return (
      body !== undefined && body.state !== "retired" && (tableOf({ ...body, id }, tables)?.name ?? "Note") === label
    )
  }
  const checkWritable = ({ name, expected }: NodeDraft | EdgeDraft, id: string) => {
    const { revision = 0, state = "active" } = stored.get(id) ?? {}
    if (all.shared.has(id) || all.user.has(id))
      return refusal(`${name}: note ${id} is shared or of the scope user.`, "Change it with remember or note link.")
    if (state === "retired") return refusal(`${name}: note ${id} is retired.`, "Revive it first.")
    if (expected === undefined || expected === revision) return Effect.void
    return refusal(`${name}: note ${id} is at revision ${revision}, not ${expected}.`, "Read it again.", "stale")
  }

  for (const node of nodes) {
    yield* checkWritable(node, node.id)
    if (bodies.has(node.id) && !isNode(node))
      return yield* refusal(
        `${node.name}: another note has the id ${node.id}.`,
        "Choose another key, or erase that note.",
      )
    const before = bodies.get(node.id) ?? newBody(node, author, now)
    const anchors =
      node.anchors &&
      (yield* Effect.mapError(anchoredIn(context.snapshot, node.anchors), (error) =>
        refusal(`${node.name}: ${error.message}`, error.hint, error.code),
      ))
    proved.push(...(anchors?.proved ?? []))
    bodies.set(node.id, {
      ...before,
      properties: applied(before.properties, node.changes),
      proofs: anchors?.proofs ?? before.proofs,
    })
  }

  for (const edge of edges) {
    const { name, type, from, to } = edge
    const missing = (end: End) =>
      refusal(
        `${name}: there is no ${nameOf(end)}.`,
        code.labels.includes(end.label)
          ? "The key of code is its id: PATH, or PATH#NAME."
          : "Both ends must exist, or be among the nodes of this batch.",
      )
    const before = (isNode(from) && bodies.get(from.id)) || (yield* missing(from))
    yield* checkWritable(edge, from.id)
    const at = before.links.findIndex((link) => link.name === type && link.to === to.id)
    if (edge.remove && at < 0) return yield* refusal(`${name}: there is no such edge.`, "Leave it out.")
    if (!edge.remove && !(code.labels.includes(to.label) ? yield* code.has(context, to) : isNode(to)))
      return yield* missing(to)
    const properties = applied(before.links[at]?.properties, edge.changes)
    const link = { name: type, to: to.id, ...(Object.keys(properties).length > 0 && { properties }) }
    const links = at < 0 ? [...before.links, link] : before.links.toSpliced(at, 1, ...(edge.remove ? [] : [link]))
    if (links.length > MOST_EDGES)
      return yield* refusal(`${name}: at most ${MOST_EDGES} edges may leave a node.`, "Let these lead to it instead.")
    bodies.set(from.id, { ...before, links })
  }

  const records = [...bodies].flatMap(([id, body]) => {
    const before = stored.get(id)
    if (before && substanceOf(before) === substanceOf(body)) return []
    const trusted = withTrust(before, { ...body, action: "upsert", by: author, reason: undefined })
    return entries.record(id, (before?.revision ?? 0) + 1, Math.max(now, before?.at ?? 0), { ...body, ...trusted })
  })
  const revisions = new Map([...found, ...records].map(({ id, revision }) => [id, revision]))
  return {
    records: [...records, ...(yield* newExcerpts(yield* NoteStore, proved, now))],
    revisionOf: (id) => revisions.get(id) ?? 0,
  }
})

const attempt = Effect.fnUntraced(function* (
  context: MemoryContext,
  request: UpsertRequest,
  author: Author,
  code: Code,
): Writing<Upserted | undefined> {
  const { mask } = context
  const tables = yield* tablesOf(mask)
  const nodes = yield* Effect.forEach(request.nodes ?? [], (it, at) => nodeDraftOf(it, `nodes[${at}]`, tables, mask))
  const edges = yield* Effect.forEach(request.edges ?? [], (it, at) => edgeDraftOf(it, `edges[${at}]`, tables, mask))
  const ids = [...new Set([...nodes, ...edges.map(({ from }) => from)].map(({ id }) => id))]
  const resultOf = (revisions: ReadonlyArray<number>, replayed: boolean): Upserted => ({
    nodes: nodes.length,
    edges: edges.length,
    revisions: Object.fromEntries(ids.map((id, at) => [id, revisions[at] ?? 0])),
    warnings: [...new Set([...nodes, ...edges].flatMap(({ warnings }) => warnings))].slice(0, MOST_WARNINGS),
    replayed,
  })

  // The notes are read first: a retry that sees its first try's revisions then sees that try's result too.
  const planned = yield* Effect.result(recordsOf(context, { tables, nodes, edges }, author, code))
  const operation = request.operation_id === undefined ? [] : [hashOf(request.operation_id)]
  const asked = fingerprint({ operationId: request.operation_id, nodes, edges })
  const [first] = yield* batches.latest(operation)
  if (first?.request === asked) return resultOf(first.revisions, true)
  if (first)
    return yield* refusal("This operation id was used for another batch.", "Give each an id of its own.", "stale")

  const { records, revisionOf } = yield* Effect.fromResult(planned)
  const [revisions, at] = [ids.map(revisionOf), yield* Clock.currentTimeMillis]
  records.push(...operation.map((key) => batches.record(key, 1, at, { version: 1, request: asked, revisions })))
  return records.length === 0 || (yield* (yield* NoteStore).append(records)) ? resultOf(revisions, false) : undefined
})

export const upsert = Effect.fn("Knowledge.upsert")(function* (
  given: UpsertRequest,
  who: Author,
  code: Code,
): Writing<Upserted> {
  const request = yield* checked(UpsertRequest, given)
  const { nodes = [], edges = [], cwd } = request
  if (nodes.length + edges.length === 0) return yield* refusal("The batch is empty.", "Give nodes or edges.")
  const isOnCode =
    nodes.some(({ anchors }) => anchors?.length) ||
    edges.some(({ to_label }) => code.labels.some((label) => isSameName(label, to_label)))
  const context = yield* isOnCode
    ? contextAt({ cwd }).pipe(withRefreshOptions({ wait: Infinity }))
    : quickContextAt(cwd)
  return yield* persistently(attempt(context, request, yield* signed(who, context.mask), code))
})
