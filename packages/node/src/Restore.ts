import { statSync } from "node:fs"
import { NoteStore, SoleraError, type StoredRecord } from "@solera/core"
import { Backup, maskOfAll } from "@solera/memory/internal"
import { describeRecords, hasLostRecords, loadRepair, rewriteRecords } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import { inScope } from "./UserState.ts"
import type { Services } from "./Wiring.ts"

/** The records of a backup or, failing that, all that can be read of a state file. */
const load = (file: string) =>
  Backup.load(file).pipe(
    Effect.map((records) => ({ records, warnings: [] })),
    Effect.catch(
      Effect.fnUntraced(function* (refusal) {
        const { salvage } = yield* loadRepair
        const found = yield* Effect.try({
          try: () => (statSync(file).isFile() ? salvage(file) : undefined),
          catch: (cause) => (cause instanceof SoleraError ? cause : refusal),
        })
        if (!found?.isState) return yield* refusal
        const warnings = hasLostRecords(found.loss) ? [`${file} is damaged. ${describeRecords(found.loss)}`] : []
        return { records: found.histories.flat(), warnings }
      }),
    ),
  )

const restoreHere = Effect.fn("restore")(function* (
  file: string,
  keepBoth: boolean,
  scope: "repo" | "user",
): Effect.fn.Return<Backup.Restored & { readonly warnings: ReadonlyArray<string> }, SoleraError, Services> {
  const { records, warnings } = yield* load(file)
  yield* Backup.checkScope(file, records, scope)
  const mask = yield* maskOfAll
  const store = yield* NoteStore
  const plan = (stored: ReadonlyArray<StoredRecord>) => Backup.restoring(stored, { file, records }, keepBoth, mask)
  const planned = plan(yield* store.everything)
  if (planned instanceof SoleraError) return yield* planned
  // Filling in a lost revision takes more than a note store can do.
  const { outcome } = planned.remove.length > 0 ? yield* rewriteRecords(plan) : planned
  if (planned.remove.length === 0 && !(yield* store.append(planned.add))) {
    const message = "One of the notes was written to during the restore."
    return yield* new SoleraError({ code: "stale", message, hint: "Nothing was changed. Restore again." })
  }
  return { ...outcome, warnings: warnings.map(mask) }
})

/** Adds what a file has and the notes of this scope lack, all of it or nothing. */
export const restore = (file: string, keepBoth: boolean, scope: "repo" | "user" = "repo") =>
  inScope(scope)(restoreHere(file, keepBoth, scope))
