import { type NewRecord, NoteStore, SoleraError } from "@solera/core"
import { Identifier } from "@solera/core/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { excerpts } from "../anchors/Excerpt.ts"
import type { Proved } from "../anchors/Proving.ts"
import { collection } from "../Collection.ts"
import { hashOf } from "../Hash.ts"
import { type MemoryContext, type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import { Written } from "../Note.ts"
import { type AllNotes, brokenFileOf, withAllNotes } from "./AllNotes.ts"
import { entries, type NoteBody, type NoteRecord, storedId, unknown } from "./NoteRecord.ts"
import { asCopy, placed, userStore } from "./Placement.ts"

/** The first result of each operation id, by a hash of that id. */
export const operations = collection(
  "operation",
  Schema.Struct({ version: Schema.Literal(1), request: Schema.String, result: Written }),
)

const MOST_TRIES = 8

export interface WriteGuard {
  readonly id?: string | undefined
  readonly expectedRevision?: number | undefined
  readonly operationId?: string | undefined
  readonly cwd?: string | undefined
  readonly action?: string | undefined
  readonly scope?: string | undefined
  /** Moves the note to a file, if it is in none. */
  readonly shared?: true | undefined
}

export interface NewRevision {
  readonly body: Omit<NoteBody, "version" | "createdAt">
  /** The anchors that this revision proves anew. */
  readonly proved: ReadonlyArray<Proved>
}

function mismatch(id: string, entry: NoteRecord | undefined, expected: number | undefined): SoleraError | undefined {
  if ((entry?.revision ?? 0) === (expected ?? 0)) return undefined
  const message =
    entry === undefined
      ? `There is no note ${id}, so it is not at revision ${expected}.`
      : expected === undefined
        ? `Note ${id} is at revision ${entry.revision}, and a change needs the revision that it read.`
        : `Note ${id} is at revision ${entry.revision}, not ${expected}.`
  const hint =
    entry === undefined
      ? "Check the id, or leave out the expected revision to write a new note."
      : `Nothing was written. Read the note, then ask again with expected revision ${entry.revision} (--expected-revision).${expected ? "" : " A new note needs another id."}`
  return new SoleraError({ code: "stale", message, hint })
}

/** The same for the same request, in whatever order its fields come and from whichever folder. */
export const fingerprint = <Request extends WriteGuard>({ cwd: _cwd, ...request }: Request): string =>
  hashOf(
    JSON.stringify(request, (_, value: unknown) =>
      typeof value === "object" && value !== null && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value,
    ),
  )

/** The records of those anchored texts that a store lacks. */
export const newExcerpts = Effect.fnUntraced(function* (
  store: NoteStore["Service"],
  proved: ReadonlyArray<Proved>,
  at: number,
) {
  const texts = new Map(proved.map(({ proof, text }) => [proof.excerptHash, text]))
  for (const kept of yield* store.latest(excerpts.name, [...texts.keys()])) texts.delete(kept.id)
  return [...texts].map(([hash, text]) => excerpts.record(hash, 1, at, { version: 1, text }))
})

type Draft = (before: NoteRecord | undefined, all: AllNotes) => Effect.Effect<NewRevision, SoleraError, MemoryServices>

/** The revision that a write builds on, if the writer may. */
function startingPoint(
  all: AllNotes,
  { id, action, shared, expectedRevision }: WriteGuard & { readonly id: string },
  found: NoteRecord | undefined,
  isFirstTry: boolean,
): Effect.Effect<NoteRecord | undefined, SoleraError> {
  const meansFile = shared || (found === undefined ? expectedRevision : found.copyOf)
  const broken = meansFile ? brokenFileOf(all, id, found?.copyOf?.path) : undefined
  if (broken) return broken
  if (shared && expectedRevision === undefined) {
    // Sharing changes nothing that a note says.
    if (action === "share") return Effect.succeed(found)
    // The id of a deleted file is free again. On a later try, the copy may be of a file that is being written.
    if (found?.copyOf && isFirstTry) return Effect.undefined
  }
  return mismatch(id, found, expectedRevision) ?? Effect.succeed(found)
}

/** A shared note's file is written after its result is stored, and that write may have failed. */
const isInEffect = Effect.fnUntraced(function* (all: AllNotes, { id, revision, shared }: Written) {
  const [record] = shared === undefined ? [] : yield* all.repository.latest(entries.name, [id])
  const copyOf = record?.revision === revision ? entries.read(record)?.copyOf : undefined
  return copyOf === undefined || copyOf.contentHash === all.shared.get(id)?.contentHash
})

const notInEffect = ({ id, shared }: Written): SoleraError =>
  new SoleraError({
    code: "stale",
    message: `${shared} does not hold what this operation wrote: it could not be written, or has changed since.`,
    hint: `What you wrote is in the history of note ${id}. Read the note, and write again with a new operation id.`,
  })

/** Undefined when another writer got there first. */
const attempt = Effect.fnUntraced(function* (
  all: AllNotes,
  request: WriteGuard,
  draft: Draft,
  isFirstTry: boolean,
): Effect.fn.Return<Written | undefined, SoleraError, MemoryServices> {
  const id = request.id ?? `n${(yield* Identifier.random).slice(1, 9)}`
  const store = all.user.has(id) || request.scope === "user" ? yield* userStore : all.repository
  // The note is read first: a retry that sees its first try's revision then sees that try's result too.
  const [head] = yield* store.latest(entries.name, [all.user.get(id) ?? id])
  const [found] = yield* entries.latest([id])
  const operation = request.operationId === undefined ? [] : [hashOf(request.operationId)]
  const [first] = yield* Effect.provideService(operations.latest(operation), NoteStore, store)
  if (first?.request === fingerprint(request)) {
    if (yield* isInEffect(all, first.result)) return first.result
    // The files may have been read just before that write.
    return isFirstTry ? undefined : yield* notInEffect(first.result)
  }
  if (first !== undefined) {
    const message = `This operation id was used for another write, to note ${first.result.id}.`
    return yield* new SoleraError({ code: "stale", message, hint: "Give each write an operation id of its own." })
  }
  if (request.id === undefined && found !== undefined) return undefined
  // A later release wrote it, or someone has just made it.
  if (head !== undefined && found === undefined) return undefined
  const before = yield* startingPoint(all, { ...request, id }, found, isFirstTry)

  const { body, proved } = yield* draft(before, all)
  const at = Math.max(yield* Clock.currentTimeMillis, head?.createdAt ?? 0)
  const whole = { ...body, version: 1, createdAt: before?.createdAt ?? at } as const
  const { file, ...stored } = yield* placed(all, id, whole, request.shared === true)
  const read = all.shared.get(id)
  // What was written by hand may be in no commit, so it is kept as a revision of its own.
  const bodies = [...(read && before?.action === "file" ? [asCopy(before, read)] : []), stored.body]
  const last = head?.revision ?? 0
  const result = { id, revision: last + bodies.length, ...(file && { shared: file.path }) }
  const records: ReadonlyArray<NewRecord> = [
    ...bodies.map((one, step) => entries.record(stored.id, last + 1 + step, at, one)),
    ...(yield* newExcerpts(store, proved, at)),
    ...operation.map((key) => operations.record(key, 1, at, { version: 1, request: fingerprint(request), result })),
  ]
  if (!(yield* store.append(records))) return undefined
  if (file)
    yield* Effect.mapError(
      file.write,
      (error) => new SoleraError({ ...error, hint: `${error.hint} What you wrote is in the history of note ${id}.` }),
    )
  return result
})

/**
 * Stores the next revision of a note, with its excerpts and its operation id, or nothing. The store refuses the lot
 * when another writer got there first, and the next try then meets that writer's revision or its result.
 */
export const commit = Effect.fnUntraced(function* (
  context: MemoryContext,
  request: WriteGuard,
  draft: Draft,
): Effect.fn.Return<Written, SoleraError, MemoryServices> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const now = tries === 0 ? context : yield* quickContextAt(request.cwd)
    const written = yield* withAllNotes(now, (all) => attempt(all, request, draft, tries === 0))
    if (written !== undefined) return written
  }
  return yield* new SoleraError({
    code: "storage",
    message: `The note could not be written in ${MOST_TRIES} tries.`,
    hint: "Try again. If a later release of Solera wrote this note, upgrade.",
  })
})

/** The note that is shown under this id. */
export const existing = Effect.fnUntraced(function* (
  all: AllNotes,
  id: string,
): Effect.fn.Return<NoteRecord, SoleraError, NoteStore> {
  const [entry] = yield* entries.latest([yield* storedId(id)])
  const broken = entry === undefined || entry.copyOf ? brokenFileOf(all, id, entry?.copyOf?.path) : undefined
  return broken ? yield* broken : (entry ?? (yield* unknown(id)))
})
