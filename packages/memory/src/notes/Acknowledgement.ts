import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { type Mask, safeName } from "../Alias.ts"
import { contradictionsOf, unresolved } from "../conflicts/Resolutions.ts"
import { type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import type { Written } from "../Note.ts"
import { type AllNotes, withAllNotes } from "./AllNotes.ts"
import { judge } from "./CheckedNote.ts"
import { existing } from "./Transaction.ts"

const MOST_NAMED = 3

const warningsOn = Effect.fnUntraced(function* (
  all: AllNotes,
  id: string,
): Effect.fn.Return<ReadonlyArray<string>, SoleraError, MemoryServices> {
  const { context } = all
  const checkedNote = yield* judge(context, yield* existing(all, id))
  if (checkedNote.entry.copyOf) return [`The note is not offered: ${checkedNote.reason}.`]
  // A partial index does not find code that has moved.
  if (checkedNote.status === "stale" && context.snapshot.warnings.length === 0)
    return [
      `The note is stale: ${checkedNote.reason}. If it is true, confirm it, with new anchors for code that is gone.`,
    ]
  const open = yield* unresolved(yield* contradictionsOf(context, [checkedNote]))
  return open.slice(0, MOST_NAMED).map(({ id, statements: [, { rule, note, statement }] }) => {
    const other = rule ? rule.item.path : `note ${safeName(note.entry.id, context.mask)}`
    const cause = `It seems to oppose ${other} ("${context.mask(statement.sentence)}")`
    return `${cause}, so packs leave ${rule ? "it" : "both"} out until one changes or conflict ${id} is resolved.`
  })
})

/** Tells a writer what would keep its note out of packs. The note is stored by now, so this cannot fail. */
export const acknowledged = (
  written: Written,
  cwd: string | undefined,
  mask: Mask,
): Effect.Effect<Written, never, MemoryServices> =>
  Effect.map(
    quickContextAt(cwd).pipe(
      Effect.flatMap((context) => withAllNotes(context, (all) => warningsOn(all, written.id))),
      Effect.orElseSucceed(() => []),
    ),
    (warnings) => ({ ...written, id: safeName(written.id, mask), ...(warnings.length > 0 && { warnings }) }),
  )
