import type { NoteStore, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type { MemoryContext } from "../MemoryContext.ts"
import { type CheckedNote, judge } from "./CheckedNote.ts"
import { isOffered } from "./Items.ts"
import { having } from "./Matches.ts"
import { entries, INACTIVE, kindKey } from "./NoteRecord.ts"

const [MOST_TASKS, MOST_DECISIONS] = [6, 3]
/** Bounds what a turn spends on notes of other branches. */
const MOST_WEIGHED = 100

/** The last changed first. `more` is whether there are others. */
const latestOf = Effect.fnUntraced(function* (context: MemoryContext, ids: ReadonlyArray<string>, most: number) {
  const notes: Array<CheckedNote> = []
  for (const entry of yield* entries.latest(ids.slice(0, MOST_WEIGHED))) {
    const note = yield* judge(context, entry)
    if (isOffered(note) && notes.push(note) > most) break
  }
  return { notes: notes.slice(0, most), more: notes.length > most }
})

/** The open tasks and the latest decisions, mixed so that a small budget has some of each. */
export const unfinished = Effect.fnUntraced(function* (
  context: MemoryContext,
): Effect.fn.Return<{ notes: ReadonlyArray<CheckedNote>; hasMoreTasks: boolean }, SoleraError, NoteStore> {
  const [ids, inactive] = [yield* entries.ids(), yield* having(INACTIVE)]
  const ofKind = (kind: string, most: number) =>
    Effect.flatMap(having([kindKey(kind)]), (those) =>
      latestOf(
        context,
        ids.filter((id) => those.has(id) && !inactive.has(id)),
        most,
      ),
    )
  const [tasks, decisions] = [yield* ofKind("task", MOST_TASKS), yield* ofKind("decision", MOST_DECISIONS)]
  const notes = Array.from({ length: MOST_DECISIONS }, (_, round) => [
    ...tasks.notes.slice(2 * round, 2 * round + 2),
    ...decisions.notes.slice(round, round + 1),
  ])
  return { notes: notes.flat(), hasMoreTasks: tasks.more }
})
