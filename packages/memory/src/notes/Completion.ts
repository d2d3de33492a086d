import type { SoleraError } from "@solera/core"
import { fold } from "@solera/text/internal/words"
import * as Effect from "effect/Effect"
import { type MemoryServices, quickContextAt } from "../MemoryContext.ts"
import { withAllNotes } from "./AllNotes.ts"
import { entries } from "./NoteRecord.ts"

const MOST_WORDS = 50

/** A query that is still being typed, with the words of notes that its last one is the start of. */
export const completed = Effect.fnUntraced(function* (
  query: string,
  cwd: string | undefined,
): Effect.fn.Return<string, SoleraError, MemoryServices> {
  const start = fold(/[\p{L}\p{M}\p{N}]*$/u.exec(query.slice(-100))?.[0] ?? "")
  if (start === "") return query
  const context = yield* quickContextAt(cwd)
  const words = new Set<string>()
  for (const { text, kind, properties, proofs } of yield* withAllNotes(context, () => entries.recent())) {
    const said = [text, kind, ...Object.values(properties), ...proofs.flatMap(({ path, symbol }) => [path, symbol])]
    if (!fold(said.join("\n")).includes(start)) continue
    for (const name of context.mask(said.join("\n")).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
      for (const word of [name, ...name.split(/(?<=\p{Ll})(?=\p{Lu})/u)])
        if (fold(word).startsWith(start)) words.add(word)
    if (words.size >= MOST_WORDS) break
  }
  return [query, ...words].join(" ")
})
