import { NoteStore, SoleraError } from "@solera/core"
import { Redaction, Worktrees } from "@solera/core/internal"
import { locate } from "@solera/indexer/internal"
import { Erasure, maskOfAll } from "@solera/memory/internal"
import { eraseVectors, rewriteBlobs, rewriteRecords, rewriteTurns, StateDb } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import { inScope } from "./UserState.ts"
import type { Services } from "./Wiring.ts"

/** Texts go before what refers to them, so that a run that is cut short can be made again. */
const editLedger = Effect.fnUntraced(function* ({ turn, blob }: Redaction.LedgerEdit, apply: boolean) {
  const deleted = (text: string, key: string) => (blob(text, key) === undefined ? undefined : text)
  const turns = yield* rewriteTurns(turn, false)
  if (turns + (yield* rewriteBlobs(blob, false)) === 0) return 0
  if (!apply) return turns + (yield* rewriteBlobs(blob, false))
  return (yield* rewriteBlobs(deleted, true)) + (yield* rewriteBlobs(blob, true)) + (yield* rewriteTurns(turn, true))
})

const asides = StateDb.use(({ files }) => files?.asides ?? Effect.succeed([]))

const shrink = StateDb.use(({ files }) => files?.shrink ?? Effect.void)
const removeAsides = StateDb.use(({ files }) => files?.removeAsides ?? Effect.void)
/** Damage that came to light later would set a whole copy aside. */
const verify = StateDb.use(({ files }) => files?.verify ?? Effect.void)

/** A vector says much of its text. Those of the other notes are made again. */
const eraseNoteVectors = Effect.gen(function* () {
  for (const { root } of yield* (yield* Worktrees).list)
    yield* eraseVectors((yield* locate(root, { exact: true })).indexFolder, "notes")
})

export interface Erased {
  readonly applied: boolean
  readonly id: string
  readonly revisions: number
  readonly excerpts: number
  /** Turns, packs and texts that had the note. */
  readonly turnParts: number
  /** The notes whose links keep its id. */
  readonly linkedFrom: ReadonlyArray<string>
  /** Damaged databases that were set aside, and go too. */
  readonly files: ReadonlyArray<string>
  /** The file of a shared note, which goes too. */
  readonly shared?: string | undefined
  /** Only this repository's turns are reached. */
  readonly scope?: "user" | undefined
}

/** Previews, or removes for good, one note. */
export const erase = Effect.fn("erase")(function* (
  id: string,
  apply: boolean,
): Effect.fn.Return<Erased, SoleraError, Services> {
  const mask = yield* maskOfAll
  const location = yield* Erasure.locate(id)
  const { scope, file } = location
  const atHome = inScope(scope)
  /** The note lies in one database, and the turns that delivered it may lie in another. */
  const inBoth = <A>(work: Effect.Effect<A, SoleraError, StateDb>) =>
    Effect.all(scope === "user" ? [work, atHome(work)] : [work])
  if (apply) yield* inBoth(verify)
  const preview = Erasure.ofNote(yield* atHome(NoteStore.use(({ everything }) => everything)), location, mask)
  if (preview instanceof SoleraError) return yield* preview
  // Turns know a note by the id that it is shown under.
  const inTurns = ({ note }: Erasure.NoteErasure) =>
    Redaction.ofNote(scope === "user" && id === `user:${note.id}` ? { ...note, id } : note)
  if (apply && file) yield* file.remove
  const turnParts = yield* editLedger(inTurns(preview), apply)
  const files = (yield* inBoth(asides)).flat()
  if (apply) yield* inBoth(removeAsides)
  const erasure = apply ? yield* atHome(rewriteRecords((records) => Erasure.ofNote(records, location, mask))) : preview
  if (apply) {
    // Until now, a turn could still deliver it.
    yield* editLedger(inTurns(erasure), true)
    yield* eraseNoteVectors
    yield* Effect.mapError(inBoth(shrink), ({ code, message }) => {
      const hint = "Run `solera compact --confirm` once that is mended."
      return new SoleraError({ code, message: `The note is erased, but its bytes may remain. ${message}`, hint })
    })
  }
  const { revisions, excerpts, linkedFrom } = erasure
  const where = { ...(file && { shared: file.path }), ...(scope === "user" && { scope }) }
  return { applied: apply, id: erasure.id, revisions, excerpts, turnParts, linkedFrom, files, ...where }
})

export interface Scrubbed {
  /** Revisions of notes, excerpts and runs. */
  readonly records: number
  readonly notes: ReadonlyArray<string>
  readonly turnParts: number
  readonly files: ReadonlyArray<string>
}

/** Previews, or masks for good, the secrets that became known after they were stored. Deleted rows leave the disk. */
export const scrub = Effect.fnUntraced(function* (apply: boolean): Effect.fn.Return<Scrubbed, SoleraError, Services> {
  const mask = yield* maskOfAll
  if (apply) yield* verify
  const preview = Erasure.ofSecrets(yield* (yield* NoteStore).everything, mask)
  const { records, notes } =
    apply && preview.records > 0 ? yield* rewriteRecords((all) => Erasure.ofSecrets(all, mask)) : preview
  if (apply && records > 0) yield* eraseNoteVectors
  const turnParts = yield* editLedger(Redaction.ofSecrets(mask), apply)
  const files = records + turnParts > 0 ? yield* asides : []
  if (apply && files.length > 0) yield* removeAsides
  if (apply) yield* shrink
  return { records, notes, turnParts, files }
})
