import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { type Mask, safeName } from "../Alias.ts"
import { contradictionsOf, unresolved } from "../conflicts/Resolutions.ts"
import { type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import type { Written } from "../Note.ts"
import { judge } from "./CheckedNote.ts"
import { existing } from "./Transaction.ts"

const MOST_NAMED = 3

const warningsOn = Effect.fnUntraced(function* (
  id: string,
  cwd: string | undefined,
): Effect.fn.Return<ReadonlyArray<string>, SoleraError, MemoryServices> {
  const context = yield* quickContextAt(cwd)
  const checkedNote = yield* judge(context, yield* existing(id))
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
  { id, revision }: Written,
  cwd: string | undefined,
  mask: Mask,
): Effect.Effect<Written, never, MemoryServices> =>
  Effect.map(
    Effect.orElseSucceed(warningsOn(id, cwd), () => []),
    (warnings) => ({ id: safeName(id, mask), revision, ...(warnings.length > 0 && { warnings }) }),
  )
