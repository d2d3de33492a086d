// Notes as the items of a pack.
import type { NoteStore, SoleraError } from "@solera/core"
import { type Item, oneLine } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { hashOf } from "../Hash.ts"
import type { MemoryContext } from "../MemoryContext.ts"
import { type CheckedNote, noteOf } from "./CheckedNote.ts"
import { hunksOf } from "./CodeChange.ts"
import { label, shortened } from "./Text.ts"

const MOST_CHANGED_LINES = 10
const LONGEST_CHANGED_LINE = 160

export const itemOf = (kind: "note" | "run", name: string, text: string, symbol?: string): Item.Item => ({
  kind,
  path: "",
  name,
  symbol,
  lines: [1, text.split("\n").length],
  text,
  hash: hashOf(text),
})

/** A stale note is another item than the current one, so an agent that holds either is told to drop it. */
export const nameOf = (id: string, isStale: boolean): string => `${isStale ? "stale" : "note"} ${id}`

/** What was decided, or is left to do, outlives an edit. What was observed about the old code does not. */
export const isOffered = ({ status, entry: { kind } }: CheckedNote): boolean =>
  status === "current" || (status === "stale" && (kind === "decision" || kind === "task"))

/** It has no line numbers, so that a shift does not resend it. */
const whatChanged = Effect.fnUntraced(function* (context: MemoryContext, { anchors }: CheckedNote) {
  const hunks = (yield* Effect.forEach(anchors, (anchor) => hunksOf(context, anchor, 0))).flat()
  const lines = hunks.flatMap((hunk) => hunk.lines)
  // Half for each side, or a rewrite would show only what was removed.
  const firstOf = (sign: string) =>
    lines.flatMap((line, at) => (line[0] === sign ? at : [])).slice(0, MOST_CHANGED_LINES / 2)
  const wanted = new Set([...firstOf("-"), ...firstOf("+")])
  const shown = lines.filter((_, at) => lines.length <= MOST_CHANGED_LINES || wanted.has(at))
  const rest = lines.length - shown.length
  return [
    ...(lines.length > 0 ? ["Changed since it was written:"] : []),
    ...shown.map((line) => shortened(`${line[0]} ${line.slice(1).trim()}`, LONGEST_CHANGED_LINE)),
    ...(rest > 0 ? [`[${rest} more lines differ]`] : []),
  ]
})

export const noteItem = Effect.fnUntraced(function* (
  context: MemoryContext,
  checkedNote: CheckedNote,
): Effect.fn.Return<Item.Item, SoleraError, NoteStore> {
  const note = noteOf(checkedNote, context)
  const isStale = note.status === "stale"
  const mark = isStale ? `STALE, may no longer be true (${oneLine(shortened(note.reason ?? "", 160))}): ` : ""
  const lines = [mark + label(note), note.text, ...(isStale ? yield* whatChanged(context, checkedNote) : [])]
  return itemOf("note", nameOf(checkedNote.entry.id, isStale), lines.join("\n"), note.id)
})
