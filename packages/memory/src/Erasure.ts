// Works out which records must go or change, for a note or a secret to be gone for good.
import type { SoleraError, StoredRecord } from "@solera/core"
import type { Redaction } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { aliasOf, isAlias, type Mask, safeName } from "./Alias.ts"
import { excerpts } from "./anchors/Excerpt.ts"
import { historiesOf } from "./backup/Merge.ts"
import { redacted } from "./backup/Redaction.ts"
import { hashOf } from "./Hash.ts"
import { type MemoryServices, quickContextAt } from "./MemoryContext.ts"
import { brokenFileOf, withAllNotes } from "./notes/AllNotes.ts"
import { entries, storedId, unknown } from "./notes/NoteRecord.ts"
import { operations } from "./notes/Transaction.ts"
import { type Rewrite, withKeys } from "./Records.ts"
import { remove } from "./shared/Saving.ts"

/** Where a note lies. */
export interface Location {
  readonly scope: "repo" | "user"
  /** In the store of that scope. */
  readonly id: string
  /** A shared note as it reads now, which the store may never have had. */
  readonly file?: {
    readonly path: string
    readonly records: ReadonlyArray<StoredRecord>
    readonly remove: Effect.Effect<void, SoleraError>
  }
}

export const locate = Effect.fnUntraced(function* (
  given: string,
): Effect.fn.Return<Location, SoleraError, MemoryServices> {
  const context = yield* quickContextAt()
  return yield* withAllNotes(
    context,
    Effect.fnUntraced(function* (all): Effect.fn.Return<Location, SoleraError, MemoryServices> {
      const id = yield* storedId(given)
      const [note, userId] = [all.shared.get(id), all.user.get(id)]
      if (userId !== undefined) return { scope: "user", id: userId }
      const records = yield* all.store.latest(entries.name, [id])
      const broken = records.length === 0 ? brokenFileOf(all, id) : undefined
      if (broken) return yield* broken
      return {
        scope: "repo",
        id,
        ...(note && { file: { path: note.path, records, remove: remove(context.snapshot.root, note) } }),
      }
    }),
  )
})

export interface NoteErasure extends Rewrite {
  /** As it may be shown. */
  readonly id: string
  readonly note: Redaction.ErasedNote
  readonly revisions: number
  readonly excerpts: number
  readonly linkedFrom: ReadonlyArray<string>
}

/** A note's history, its operations, and the excerpts that no other note has. */
export function ofNote(
  records: ReadonlyArray<StoredRecord>,
  { id: given, file }: Location,
  mask: Mask,
): NoteErasure | SoleraError {
  const notes = [...records, ...(file?.records ?? [])].filter(({ collection }) => collection === entries.name)
  // On one side or the other, the id may have given way to its alias.
  const isAliased = ({ id }: StoredRecord): boolean => (isAlias(id) || isAlias(given)) && aliasOf(id) === aliasOf(given)
  const id = (notes.find((note) => note.id === given) ?? notes.find(isAliased))?.id
  if (id === undefined) return unknown(safeName(given, mask))

  const history = notes.filter((note) => note.id === id)
  const own = history.flatMap((record) => entries.read(record) ?? [])
  const others = notes.filter((note) => note.id !== id).flatMap((record) => entries.read(record) ?? [])
  const hashesIn = (all: typeof own) => new Set(all.flatMap(({ proofs }) => proofs.map((proof) => proof.excerptHash)))
  const [anchored, shared] = [hashesIn(own), hashesIn(others)]
  const texts = records.filter((one) => one.collection === excerpts.name && anchored.has(one.id) && !shared.has(one.id))
  const retries = records.filter((one) => one.collection === operations.name && operations.read(one)?.result.id === id)
  const linking = others.filter(({ links, supersededBy }) => supersededBy === id || links.some(({ to }) => to === id))
  return {
    remove: [...history, ...texts, ...retries],
    add: [],
    id: safeName(id, mask),
    note: { id, alias: aliasOf(id), texts: [...new Set(own.flatMap(({ text }) => [text, mask(text)]))] },
    revisions: new Set(history.map(({ revision }) => revision)).size,
    excerpts: texts.length,
    linkedFrom: [...new Set(linking.map((note) => safeName(note.id, mask)))],
  }
}

export interface SecretErasure extends Rewrite {
  readonly records: number
  readonly notes: ReadonlyArray<string>
}

/** Stores each record as it is read today, through the mask. */
export function ofSecrets(records: ReadonlyArray<StoredRecord>, mask: Mask): SecretErasure {
  const histories = historiesOf(records)
  const changed = [...histories.values()].flatMap((history) => {
    const safe = history.map((record) => {
      const one = redacted(record, mask)
      // The alias may be taken, by a copy that came from a backup.
      const isTaken = one.id !== record.id && histories.has(`${one.collection} ${one.id}`)
      return isTaken ? { ...one, id: aliasOf(hashOf(record.id)) } : one
    })
    const count = safe.filter(({ id, body }, at) => id !== history[at]?.id || body !== history[at].body).length
    return count > 0 ? { history, safe, count } : []
  })
  const add = changed.flatMap(({ safe }) => safe).map((record) => withKeys(record) ?? { ...record, keys: [] })
  return {
    remove: changed.flatMap(({ history }) => history),
    add,
    records: changed.reduce((total, { count }) => total + count, 0),
    notes: add.filter(({ collection, revision }) => collection === entries.name && revision === 1).map(({ id }) => id),
  }
}
