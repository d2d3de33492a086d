import { type NewRecord, NoteStore, SoleraError } from "@solera/core"
import { Identifier } from "@solera/core/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { excerpts } from "../anchors/Excerpt.ts"
import type { Proved } from "../anchors/Proving.ts"
import { collection } from "../Collection.ts"
import { hashOf } from "../Hash.ts"
import { Written } from "../Note.ts"
import { entries, type NoteBody, type NoteRecord, storedId, unknown } from "./NoteRecord.ts"

/** The first result of each operation id, by a hash of that id. */
export const operations = collection(
  "operation",
  Schema.Struct({ version: Schema.Literal(1), request: Schema.String, result: Written }),
)

const MOST_TRIES = 8
const LONGEST_KEPT_EXCERPT = 64_000

export interface WriteGuard {
  readonly id?: string | undefined
  readonly expectedRevision?: number | undefined
  readonly operationId?: string | undefined
  readonly cwd?: string | undefined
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
      : `Nothing was written. Read the note, then ask again with expected revision ${entry.revision}${expected ? "" : ", or give a new note another id"}.`
  return new SoleraError({ code: "stale", message, hint })
}

/** The same for the same request, in whatever order its fields come and from whichever folder. */
const fingerprint = ({ cwd: _cwd, ...request }: WriteGuard): string =>
  hashOf(
    JSON.stringify(request, (_, value: unknown) =>
      typeof value === "object" && value !== null && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value,
    ),
  )

/**
 * Stores the next revision of a note, with its excerpts and its operation id, or nothing. The store refuses the lot
 * when another writer got there first, and the next try then meets that writer's revision or its result.
 */
export const commit = Effect.fnUntraced(function* <R>(
  request: WriteGuard,
  draft: (before: NoteRecord | undefined) => Effect.Effect<NewRevision, SoleraError, R>,
): Effect.fn.Return<Written, SoleraError, R | NoteStore> {
  const store = yield* NoteStore
  const operation = request.operationId === undefined ? [] : [hashOf(request.operationId)]
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const id = request.id ?? `n${(yield* Identifier.random).slice(1, 9)}`
    // The note is read first: a retry that sees its first try's revision then sees that try's result too.
    const [before] = yield* entries.latest([id])
    const [first] = yield* operations.latest(operation)
    if (first?.request === fingerprint(request)) return first.result
    if (first !== undefined) {
      const message = `This operation id was used for another write, to note ${first.result.id}.`
      return yield* new SoleraError({ code: "stale", message, hint: "Give each write an operation id of its own." })
    }
    if (request.id === undefined && before !== undefined) continue
    const refusal = mismatch(id, before, request.expectedRevision)
    if (refusal !== undefined) return yield* refusal

    const { body, proved } = yield* draft(before)
    const at = Math.max(yield* Clock.currentTimeMillis, before?.at ?? 0)
    const result = { id, revision: (before?.revision ?? 0) + 1 }
    const texts = new Map(proved.map(({ proof, text }) => [proof.excerptHash, text]))
    for (const kept of yield* store.latest(excerpts.name, [...texts.keys()])) texts.delete(kept.id)
    const records: ReadonlyArray<NewRecord> = [
      entries.record(id, result.revision, at, { ...body, version: 1, createdAt: before?.createdAt ?? at }),
      ...[...texts]
        .filter(([, text]) => text.length <= LONGEST_KEPT_EXCERPT)
        .map(([hash, text]) => excerpts.record(hash, 1, at, { version: 1, text })),
      ...operation.map((key) => operations.record(key, 1, at, { version: 1, request: fingerprint(request), result })),
    ]
    if (yield* store.append(records)) return result
  }
  return yield* new SoleraError({
    code: "storage",
    message: `The note could not be written in ${MOST_TRIES} tries.`,
    hint: "Try again. If a later release of Solera wrote this note, upgrade.",
  })
})

export const existing = Effect.fnUntraced(function* (id: string): Effect.fn.Return<NoteRecord, SoleraError, NoteStore> {
  const [entry] = yield* entries.latest([yield* storedId(id)])
  return entry ?? (yield* unknown(id))
})
