// How near a query is in meaning to each note, where a model is on.
import { NoteStore, type SoleraError } from "@solera/core"
import { byWordsAlone, type Documents, Meaning, type Snapshot, type Vectors } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Mask } from "../Alias.ts"
import { hashOf } from "../Hash.ts"
import { contextOf } from "../MemoryContext.ts"
import { withAllNotes } from "./AllNotes.ts"
import { entries } from "./NoteRecord.ts"

/** Bounds what a request spends, however many notes there are. Those that changed last are taken. */
const MOST_NOTES = 5000
const MOST_CHARACTERS = 1000

export interface Nearness {
  /** By id, as in `Likeness`, for the notes that have a vector. */
  readonly byId: ReadonlyMap<string, number>
  readonly warnings: ReadonlyArray<string>
}

const NONE: Nearness = { byId: new Map(), warnings: [] }

/** A note in a file can change without a new revision, so each is known by all that it holds. */
const noteDocuments = Effect.fnUntraced(function* (mask: Mask) {
  const ids = yield* entries.ids(MOST_NOTES)
  const stored = ids.length > 0 ? yield* (yield* NoteStore).latest(entries.name, ids) : []
  const records = new Map(stored.map((record) => [hashOf(`${record.id} ${record.body}`), record]))
  const textsOf = (key: string): ReadonlyArray<string> => {
    const record = records.get(key)
    const note = record && entries.read(record)
    return note ? [mask([note.text, ...Object.values(note.properties)].join("\n")).slice(0, MOST_CHARACTERS)] : []
  }
  const documents: Documents = {
    collection: "notes",
    keys: [...records.keys()],
    textsOf: (keys) => Effect.sync(() => new Map(keys.map((key) => [key, textsOf(key)]))),
  }
  return { documents, records }
})

/** It never fails for the model's sake: that comes as a warning. */
export const nearnessTo = Effect.fnUntraced(
  function* (query: string, mask: Mask, patient = false): Effect.fn.Return<Nearness, SoleraError, NoteStore> {
    const vectors = yield* Effect.flatten(Meaning)
    if (vectors === undefined) return NONE
    const { documents, records } = yield* noteDocuments(mask)
    const { nearness, warnings } = yield* vectors.compare(mask(query), documents, { patient })
    const byId = new Map<string, number>()
    for (const [key, { id }] of records) {
      const near = nearness.get(key)?.[0]
      if (near !== undefined) byId.set(id, near)
    }
    return { byId, warnings }
  },
  Effect.catch((error) => Effect.succeed({ ...NONE, warnings: [byWordsAlone(error)] })),
)

/** Makes the vectors of all notes, and gives warnings. */
export const embedNotes = Effect.fnUntraced(function* (vectors: Vectors, snapshot: Snapshot) {
  const context = yield* contextOf(snapshot)
  const { documents } = yield* withAllNotes(context, () => noteDocuments(context.mask))
  return yield* vectors.fill(documents)
})
