import { NoteStore, SoleraError } from "@solera/core"
import { type Item, oneLine } from "@solera/core/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { safeName } from "../Alias.ts"
import { contextAt, type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import type { Author } from "../Note.ts"
import { withAllNotes } from "../notes/AllNotes.ts"
import { judge } from "../notes/CheckedNote.ts"
import { entries } from "../notes/NoteRecord.ts"
import { signed } from "../Signature.ts"
import { contradictions, type SourcedStatement, statementsOfNote } from "./Contradiction.ts"
import { type Resolution, resolutions } from "./Resolutions.ts"
import { statementsOfRules } from "./RuleStatements.ts"

export { Resolution } from "./Resolutions.ts"

export type Side =
  | { readonly kind: "rule"; readonly path: string; readonly lines: Item.Lines; readonly text: string }
  | { readonly kind: "note"; readonly id: string; readonly text: string }

export interface Conflict {
  readonly id: string
  readonly status: "open" | "resolved"
  readonly resolution?: typeof Resolution.Type | undefined
  /** Each with the sentence that seems to oppose the other. */
  readonly sides: ReadonlyArray<Side>
}

interface Where {
  readonly cwd?: string | undefined
}

/** Every conflict among the rules and the current notes, the open ones first. */
export const list = Effect.fn("Conflicts.list")(function* (
  request: Where = {},
): Effect.fn.Return<ReadonlyArray<Conflict>, SoleraError, MemoryServices> {
  const context = yield* contextAt(request)
  const notes = yield* Effect.forEach(yield* withAllNotes(context, () => entries.recent()), (entry) =>
    judge(context, entry),
  )
  const [ofRules, ofNotes] = [yield* statementsOfRules(context.snapshot), notes.flatMap(statementsOfNote)]
  const all = [
    ...contradictions(context.snapshot, [...ofRules, ...ofNotes], ofRules),
    ...contradictions(context.snapshot, ofNotes, ofNotes),
  ]
  const resolved = new Map((yield* resolutions.latest(all.map(({ id }) => id))).map(({ id, as }) => [id, as]))
  const sideOf = ({ rule, note, statement }: SourcedStatement): Side => {
    const text = context.mask(statement.sentence)
    return rule
      ? { kind: "rule", path: rule.item.path, lines: rule.item.lines, text }
      : { kind: "note", id: safeName(note.entry.id, context.mask), text }
  }
  return all
    .map(({ id, statements }): Conflict => {
      const resolution = resolved.get(id)
      return { id, status: resolution ? "resolved" : "open", resolution, sides: statements.map(sideOf) }
    })
    .sort((a, b) => a.status.localeCompare(b.status))
})

/** Says that both sides may stand. To end a conflict in favour of one, correct or retire the other. */
export const resolve = Effect.fn("Conflicts.resolve")(function* (
  request: Where & { readonly id: string; readonly as: typeof Resolution.Type },
  author: Author,
): Effect.fn.Return<Conflict, SoleraError, MemoryServices> {
  const { id, as } = request
  const hint = "`solera conflicts` lists them as they stand."
  const conflict = (yield* list(request)).find((one) => one.id === id)
  if (conflict === undefined)
    return yield* new SoleraError({ code: "stale", message: `There is no conflict ${id}.`, hint })
  const [before] = yield* resolutions.latest([id])
  const body = { version: 1, as, by: yield* signed(author, (yield* quickContextAt(request.cwd)).mask) } as const
  const record = resolutions.record(id, (before?.revision ?? 0) + 1, yield* Clock.currentTimeMillis, body)
  if (before?.as === as || (yield* (yield* NoteStore).append([record])))
    return { ...conflict, status: "resolved", resolution: as }
  return yield* new SoleraError({ code: "stale", message: `Someone else has just resolved conflict ${id}.`, hint })
})

export const asText = (conflicts: ReadonlyArray<Conflict>): string =>
  conflicts
    .flatMap(({ id, resolution, sides }) => [
      `${id} ${resolution === undefined ? "open" : `resolved as ${resolution}`}`,
      ...sides.map((side) => {
        const name = side.kind === "rule" ? `${side.path}:${side.lines.join("-")}` : side.id
        return `  ${side.kind} ${oneLine(`${name}: ${side.text}`)}`
      }),
    ])
    .join("\n") || "No rules or notes seem to oppose each other."
