import type { NoteStore, SoleraError } from "@solera/core"
import type { RuleFiles } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { collection } from "../Collection.ts"
import type { MemoryContext } from "../MemoryContext.ts"
import { Author } from "../Note.ts"
import { type CheckedNote, judge } from "../notes/CheckedNote.ts"
import { entries, statementsOf } from "../notes/NoteRecord.ts"
import {
  type Contradiction,
  contradictions,
  rarestFirst,
  type SourcedStatement,
  statementsOfNote,
} from "./Contradiction.ts"
import { statementsOfRules } from "./RuleStatements.ts"
import { oppose, rivalKeys } from "./Statement.ts"

export const Resolution = Schema.Literals(["coexists_with", "variant_of"])

/** By the id of the conflict. */
export const resolutions = collection(
  "resolution",
  Schema.Struct({ version: Schema.Literal(1), as: Resolution, by: Author }),
)

export const unresolved = (
  all: ReadonlyArray<Contradiction>,
): Effect.Effect<ReadonlyArray<Contradiction>, SoleraError, NoteStore> =>
  Effect.map(resolutions.latest(all.map(({ id }) => id)), (resolved) =>
    all.filter((contradiction) => !resolved.some(({ id }) => id === contradiction.id)),
  )

/** The clashes of these notes with any rule or current note. They are worked out when asked for, and never stored. */
export const contradictionsOf = Effect.fnUntraced(function* (
  context: MemoryContext,
  notes: ReadonlyArray<CheckedNote>,
): Effect.fn.Return<ReadonlyArray<Contradiction>, SoleraError, NoteStore | RuleFiles> {
  const statements = notes.flatMap(statementsOfNote)
  if (statements.length === 0) return []
  const keys = statements.map(({ statement }) => rivalKeys(statement))
  const found = yield* entries.find(keys.flat())
  const suspects = new Map<string, Array<SourcedStatement>>()
  for (const [at, sourced] of statements.entries()) {
    for (const id of new Set(rarestFirst((keys[at] ?? []).map((key) => found.get(key) ?? []))))
      if (id !== sourced.note?.entry.id) suspects.set(id, [...(suspects.get(id) ?? []), sourced])
  }
  const others = [...(yield* statementsOfRules(context.snapshot))]
  for (const entry of yield* entries.latest(suspects.keys())) {
    const own = statementsOf(entry)
    if (suspects.get(entry.id)?.some((sourced) => own.some((one) => oppose(one, sourced.statement))))
      others.push(...statementsOfNote(yield* judge(context, entry)))
  }
  return contradictions(context.snapshot, statements, others)
})

/** The ids of each note's open conflicts. */
export const openConflicts = Effect.fnUntraced(function* (
  context: MemoryContext,
  notes: ReadonlyArray<CheckedNote>,
): Effect.fn.Return<ReadonlyMap<string, ReadonlyArray<string>>, SoleraError, NoteStore | RuleFiles> {
  const byNote = new Map<string, ReadonlyArray<string>>()
  for (const { id, statements } of yield* unresolved(yield* contradictionsOf(context, notes)))
    for (const { note } of statements) if (note) byNote.set(note.entry.id, [...(byNote.get(note.entry.id) ?? []), id])
  return byNote
})
