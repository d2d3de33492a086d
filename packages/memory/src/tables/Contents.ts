import { NoteStore, type SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { hashOf } from "../Hash.ts"
import type { MemoryContext, MemoryServices } from "../MemoryContext.ts"
import type { Note } from "../Note.ts"
import { allNotesOf } from "../notes/AllNotes.ts"
import { judge, noteOf } from "../notes/CheckedNote.ts"
import { entries } from "../notes/NoteRecord.ts"
import { type NodeTable, type Tables, tablesOf } from "./Table.ts"
import { respelled } from "./Value.ts"

/** The id of the note that is this node: `LABEL:KEY`, or with a hash where the key would not do in an id. */
export function noteIdOf(label: string, key: string): string {
  const plain = key.replace(/[^\p{L}\p{M}\p{N}._:/-]+/gu, "-")
  const fits = plain === key && label.length + key.length < 100
  return `${label}:${fits ? key : `${[...plain].slice(0, 20).join("")}.${hashOf(key).slice(0, 12)}`}`
}

/** The table that a note is a node of. One whose kind or key was changed by other means is a plain note again. */
export function tableOf(
  { id, kind, properties }: Pick<Note, "id" | "kind" | "properties">,
  { nodes }: Tables,
): NodeTable | undefined {
  const table = nodes.find(({ name }) => name === kind)
  const { name = "", type = "STRING" } = table?.properties.find((it) => it.name === table.primaryKey) ?? {}
  const key = Object.hasOwn(properties, name) ? properties[name] : undefined
  return key !== undefined && respelled(type, key) === key && noteIdOf(kind, key) === id ? table : undefined
}

/** All of the user's that a query can see: masked, judged against the tree, and without what is retired. */
export const contentsOf = Effect.fnUntraced(function* (
  context: MemoryContext,
): Effect.fn.Return<
  { tables: Tables; notes: ReadonlyArray<Note>; warnings: ReadonlyArray<string> },
  SoleraError,
  MemoryServices
> {
  const { store, warnings } = yield* allNotesOf(context)
  const kept = (yield* Effect.provideService(entries.recent(), NoteStore, store)).filter(
    ({ state }) => state !== "retired",
  )
  const notes = yield* Effect.forEach(kept, (entry) => Effect.map(judge(context, entry), (one) => noteOf(one, context)))
  return {
    tables: yield* tablesOf(context.mask),
    notes,
    warnings: [...warnings, ...(yield* store.losses)].map(context.mask),
  }
})
