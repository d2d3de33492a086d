import { NoteStore, type SoleraError } from "@solera/core"
import { checked } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as TextDiff from "effect/TextDiff"
import { excerpts } from "../anchors/Excerpt.ts"
import { openConflicts } from "../conflicts/Resolutions.ts"
import { contextAt, type MemoryContext, type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import type { Note, Recalled, Revision } from "../Note.ts"
import { Name, RecallRequest, ShowRequest } from "../Requests.ts"
import { termsOf } from "../Terms.ts"
import { type CheckedNote, judge, noteOf, revisionOf } from "./CheckedNote.ts"
import { having, matches } from "./Matches.ts"
import { entries, INACTIVE, kindKey, stateKey, storedId, unknown } from "./NoteRecord.ts"
import { existing } from "./Transaction.ts"

type Reading<A> = Effect.fn.Return<A, SoleraError, MemoryServices>

/** How many matches are checked against the tree at a time, and so the fewest that stale ones are counted among. */
const BATCH = 100

const notesOf = Effect.fnUntraced(function* (context: MemoryContext, checkedNotes: ReadonlyArray<CheckedNote>) {
  const conflicts = yield* openConflicts(context, checkedNotes)
  return checkedNotes.map((checkedNote) => noteOf(checkedNote, context, conflicts.get(checkedNote.entry.id)))
})

/** The ids that may answer a request, best first, going by keys alone. */
const candidates = Effect.fnUntraced(function* ({ query = "", kind, status, all }: RecallRequest) {
  let ids = yield* entries.ids()
  const narrow = (those: ReadonlySet<string>, wanted: boolean) =>
    those.size === 0 && !wanted ? ids : ids.filter((id) => those.has(id) === wanted)
  if (kind !== undefined) ids = narrow(yield* having([kindKey(kind)]), true)
  if (status === "closed" || status === "superseded" || status === "retired")
    ids = narrow(yield* having([stateKey(status)]), true)
  else if (status !== undefined || !all) ids = narrow(yield* having(INACTIVE), false)
  if (query.trim() === "") return ids
  const { words, names } = termsOf(query)
  const found = yield* matches(ids, new Map([...words, ...names].map((term) => [term, 1])), query)
  return ids.includes(query.trim()) ? [...new Set([query.trim(), ...found])] : found
})

export const recall = Effect.fn("Notes.recall")(function* (input: RecallRequest): Reading<Recalled> {
  const request = yield* checked(RecallRequest, input)
  const { limit = 20, status = request.all ? undefined : "current" } = request
  const ids = yield* candidates(request)
  const { losses } = yield* NoteStore
  if (ids.length === 0) return { notes: [], stale: 0, elsewhere: 0, more: false, warnings: yield* losses }

  const context = yield* contextAt(request)
  const wanted: Array<CheckedNote> = []
  let [stale, elsewhere, unread] = [0, 0, 0]
  for (let from = 0; from < ids.length && wanted.length <= limit; from += BATCH) {
    const batch = ids.slice(from, from + BATCH)
    const found = yield* entries.latest(batch)
    unread += batch.length - found.length
    for (const entry of found) {
      const checkedNote = yield* judge(context, entry)
      if (checkedNote.status === "stale") stale++
      if (checkedNote.status === "elsewhere") elsewhere++
      if (status === undefined || checkedNote.status === status) wanted.push(checkedNote)
    }
  }
  const notes = yield* notesOf(context, wanted.slice(0, limit))
  // Last, since any read may come across damage.
  const warnings = (yield* losses).map(context.mask)
  if (unread > 0)
    warnings.push(`${unread} of the notes cannot be read. A later release of Solera may have written them.`)
  return { notes, stale, elsewhere, more: wanted.length > limit, warnings: [...warnings, ...context.snapshot.warnings] }
})

const SIGNS = { Equal: " ", Delete: "-", Insert: "+" }

function hunks(before: string, from: number, after: string, to: number): string {
  const edits = TextDiff.diff(before.split("\n"), after.split("\n"), { maxEdits: 1000 })
  const lines = TextDiff.hunks(edits, { context: 2 }).flatMap((hunk) => [
    `@@ -${from + hunk.beforeStart},${hunk.beforeLines} +${to + hunk.afterStart},${hunk.afterLines} @@`,
    ...hunk.lines.map(({ _tag, text }) => SIGNS[_tag] + text),
  ])
  return lines.join("\n")
}

export const show = Effect.fn("Notes.show")(function* (input: ShowRequest): Reading<Note> {
  const request = yield* checked(ShowRequest, input)
  const entry = yield* existing(request.id)
  const context = yield* contextAt(request)
  const checkedNote = yield* judge(context, entry)
  const note = noteOf(checkedNote, context, (yield* openConflicts(context, [checkedNote])).get(entry.id))
  // Code that is gone shows no text, since its file may be ignored by now.
  const changes = yield* Effect.forEach(checkedNote.anchors, ({ proof, finding }) =>
    finding.is !== "changed"
      ? Effect.undefined
      : Effect.map(
          excerpts.latest([proof.excerptHash]),
          ([old]) => old && hunks(context.mask(old.text), proof.lines[0], finding.now.text, finding.now.lines[0]),
        ),
  )
  return { ...note, anchors: note.anchors.map((anchor, at) => ({ ...anchor, change: changes[at] })) }
})

export const history = Effect.fn("Notes.history")(function* (id: string): Reading<ReadonlyArray<Revision>> {
  const records = yield* (yield* NoteStore).history(entries.name, yield* storedId(yield* checked(Name, id)))
  if (records.length === 0) return yield* unknown(id)
  const { mask } = yield* quickContextAt()
  return records
    .flatMap((record) => entries.read(record) ?? [])
    .map((entry) => revisionOf(entry, mask))
    .reverse()
})
