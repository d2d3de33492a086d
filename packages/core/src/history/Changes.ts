import * as Effect from "effect/Effect"
import { hunksBetween } from "../diff/Patch.ts"
import type { Pack } from "../pack/Pack.ts"
import type { SoleraError } from "../SoleraError.ts"
import { Ledger } from "../session/Ledger.ts"
import { readTurn } from "../session/Record.ts"
import { Masker } from "../worktree/Masker.ts"

/** By id, how each changed item that a stored pack sent whole differs from what was held: one hunk with all its lines. */
export const changesIn = Effect.fnUntraced(function* ({
  sessionId,
  cursor,
  items,
}: Pack): Effect.fn.Return<ReadonlyMap<string, string>, SoleraError, Ledger | Masker> {
  const changes = new Map<string, string>()
  const whole = items.filter(({ state, text, partial }) => state === "CHANGED" && text !== undefined && !partial)
  if (whole.length === 0) return changes

  const [ledger, { mask }] = [yield* Ledger, yield* (yield* Masker).current]
  const bodies = new Map((yield* ledger.turns(sessionId, 0)).map((turn) => [turn.cursor, turn.body]))
  const parentOf = (child: { readonly parent: string | null } | undefined) =>
    readTurn(bodies.get(child?.parent ?? "") ?? "")
  const path = []
  for (let turn = parentOf(readTurn(bodies.get(cursor) ?? "")); turn; turn = parentOf(turn)) path.push(turn)
  const beliefs = path.flatMap(({ set }) => set)

  for (const { id, path, lines, text } of whole) {
    const held = beliefs.find((belief) => belief.id === id)
    // The file that it came from may be ignored by now.
    if (held === undefined || held.path !== path || lines === undefined || text === undefined) continue
    const before = (yield* ledger.blobs([held.hash])).get(held.hash)
    const hunk =
      before &&
      hunksBetween({ text: mask(before).text, lines: held.lines }, { text, lines }, before.length + text.length)
    if (hunk) changes.set(id, hunk)
  }
  return changes
})
