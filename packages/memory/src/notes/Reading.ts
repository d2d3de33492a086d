import type { SoleraError } from "@solera/core"
import { checked, withRefreshOptions } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { openConflicts } from "../conflicts/Resolutions.ts"
import { contextAt, type MemoryContext, type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import type { Note, Recalled, Revision } from "../Note.ts"
import { Name, RecallRequest, ShowRequest } from "../Requests.ts"
import { type AllNotes, brokenFileOf, withAllNotes } from "./AllNotes.ts"
import { type CheckedNote, judge, noteOf, revisionOf, scopeOf } from "./CheckedNote.ts"
import { hunksOf } from "./CodeChange.ts"
import { answersTo, having } from "./Matches.ts"
import { entries, INACTIVE, kindKey, stateKey, storedId, unknown } from "./NoteRecord.ts"
import { existing } from "./Transaction.ts"

type Reading<A> = Effect.fn.Return<A, SoleraError, MemoryServices>

/** How many matches are checked against the tree at a time, and so the fewest that stale ones are counted among. */
const BATCH = 100

const notesOf = Effect.fnUntraced(function* (context: MemoryContext, checkedNotes: ReadonlyArray<CheckedNote>) {
  const conflicts = yield* openConflicts(context, checkedNotes)
  return checkedNotes.map((checkedNote) => noteOf(checkedNote, context, conflicts.get(checkedNote.entry.id)))
})

/** The ids that may answer a request, best first, before any is checked. */
const candidates = Effect.fnUntraced(function* (notes: AllNotes, request: RecallRequest) {
  const { query = "", kind, status, all, scope, shared } = request
  let ids = yield* entries.ids()
  if (scope !== undefined) ids = ids.filter((id) => notes.user.has(id) === (scope === "user"))
  if (shared) ids = ids.filter((id) => notes.shared.has(id))
  const narrow = (those: ReadonlySet<string>, wanted: boolean) =>
    those.size === 0 && !wanted ? ids : ids.filter((id) => those.has(id) === wanted)
  if (kind !== undefined) ids = narrow(yield* having([kindKey(kind)]), true)
  if (status === "closed" || status === "superseded" || status === "retired")
    ids = narrow(yield* having([stateKey(status)]), true)
  else if (status !== undefined || !all) ids = narrow(yield* having(INACTIVE), false)
  if (query.trim() === "") return { ids, warnings: [] }
  const found = yield* answersTo(ids, query, notes.context.mask)
  return ids.includes(query.trim()) ? { ...found, ids: [...new Set([query.trim(), ...found.ids])] } : found
})

const recallFrom = Effect.fnUntraced(function* (all: AllNotes, request: RecallRequest): Reading<Recalled> {
  const { limit = 20, status = request.all ? undefined : "current" } = request
  const { ids, warnings: ofMeaning } = yield* candidates(all, request)
  // Only a note that matches is worth the wait for a partial index.
  const context = ids.length > 0 && all.context.snapshot.warnings.length > 0 ? yield* contextAt(request) : all.context
  const wanted: Array<CheckedNote> = []
  let [stale, elsewhere, unread] = [0, 0, 0]
  for (let from = 0; from < ids.length && wanted.length <= limit; from += BATCH) {
    const batch = ids.slice(from, from + BATCH)
    const found = yield* entries.latest(batch)
    unread += batch.length - found.length
    for (const entry of found.filter((one) => (request.scope ?? scopeOf(one)) === scopeOf(one))) {
      const checkedNote = yield* judge(context, entry)
      if (checkedNote.status === "stale") stale++
      if (checkedNote.status === "elsewhere") elsewhere++
      if (status === undefined || checkedNote.status === status) wanted.push(checkedNote)
    }
  }
  const notes = yield* notesOf(context, wanted.slice(0, limit))
  // Last, since any read may come across damage.
  const warnings = [...(yield* all.store.losses), ...all.warnings, ...ofMeaning].map(context.mask)
  if (unread > 0)
    warnings.push(`${unread} of the notes cannot be read. A later release of Solera may have written them.`)
  if (ids.length > 0) warnings.push(...context.snapshot.warnings)
  const broken = all.broken.length > 0 && { broken: all.broken }
  return { notes, stale, elsewhere, more: wanted.length > limit, ...broken, warnings }
})

export const recall = Effect.fn("Notes.recall")(function* (input: RecallRequest): Reading<Recalled> {
  const request = yield* checked(RecallRequest, input)
  const context = yield* contextAt(request).pipe(withRefreshOptions({ wait: 0 }))
  return yield* withAllNotes(context, (all) => recallFrom(all, request))
})

const showFrom = Effect.fnUntraced(function* (all: AllNotes, id: string): Reading<Note> {
  const { context } = all
  const entry = yield* existing(all, id)
  const checkedNote = yield* judge(context, entry)
  const note = noteOf(checkedNote, context, (yield* openConflicts(context, [checkedNote])).get(entry.id))
  const hunks = yield* Effect.forEach(checkedNote.anchors, (anchor) => hunksOf(context, anchor, 2))
  const changes = hunks.map((some) => some.flatMap(({ header, lines }) => [header, ...lines]).join("\n") || undefined)
  return { ...note, anchors: note.anchors.map((anchor, at) => ({ ...anchor, change: changes[at] })) }
})

export const show = Effect.fn("Notes.show")(function* (input: ShowRequest): Reading<Note> {
  const request = yield* checked(ShowRequest, input)
  return yield* withAllNotes(yield* contextAt(request), (all) => showFrom(all, request.id))
})

const historyFrom = Effect.fnUntraced(function* (all: AllNotes, id: string): Reading<ReadonlyArray<Revision>> {
  const records = yield* all.store.history(entries.name, yield* storedId(id))
  if (records.length === 0) return yield* brokenFileOf(all, id) ?? unknown(id)
  return records
    .flatMap((record) => entries.read(record) ?? [])
    .map((entry) => revisionOf(entry, all.context.mask))
    .reverse()
})

export const history = Effect.fn("Notes.history")(function* (
  id: string,
  cwd?: string,
): Reading<ReadonlyArray<Revision>> {
  yield* checked(Name, id)
  return yield* withAllNotes(yield* quickContextAt(cwd), (all) => historyFrom(all, id))
})
