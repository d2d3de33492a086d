import type { NoteStore, SoleraError } from "@solera/core"
import type { Item } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { fileKey, itemKey } from "../anchors/Declaration.ts"
import { type MemoryContext, whyElsewhere } from "../MemoryContext.ts"
import { termsOf } from "../Terms.ts"
import { type CheckedNote, judge } from "./CheckedNote.ts"
import { having, matches } from "./Matches.ts"
import { nearnessTo } from "./Nearness.ts"
import { entries, INACTIVE, type NoteRecord, termsIn } from "./NoteRecord.ts"

const MOST_NOTES = 8
/** Bounds what a turn spends on notes, however many there are. */
const MOST_WEIGHED = 100
const MOST_TASK_TERMS = 400

/** The share of its words that the shorter of a task and a note must have in common with the other. */
const ENOUGH_IN_COMMON = 0.25

/** Nobody asked for the notes of a pack, so they must be nearer in meaning than those of a recall. */
const NEAR_ENOUGH = 0.35

/** The stems of words that any task and any note may have, whatever they are about. */
const VAGUE = new Set(
  `about add after all also alway any befor bug but call chang cod could each error fil fix funct get just mak mor must
  need never new no not now only other pleas sam set should som test use way work`.split(/\s+/),
)

const telling = (words: ReadonlyArray<string>): ReadonlySet<string> => new Set(words.filter((word) => !VAGUE.has(word)))

const isOn = ({ anchors }: CheckedNote, code: ReadonlyArray<Item.Item>): boolean =>
  anchors.some(({ finding: { now } }) =>
    code.some((item) => item.path === now?.file.path && now.items.some(({ name }) => name === item.name)),
  )

/** The current and the stale notes that are anchored to this code, name a declaration of it, or are about the task. */
export const relevantTo = Effect.fnUntraced(function* (
  context: MemoryContext,
  task: string,
  code: ReadonlyArray<Item.Item>,
): Effect.fn.Return<{ notes: ReadonlyArray<CheckedNote>; warnings: ReadonlyArray<string> }, SoleraError, NoteStore> {
  const all = yield* entries.ids()
  if (all.length === 0) return { notes: [], warnings: [] }
  const inactive = yield* having(INACTIVE)
  const ids = all.filter((id) => !inactive.has(id))

  const asked = termsOf(task)
  const words = new Set([...telling(asked.words)].slice(0, MOST_TASK_TERMS))
  const declared = termsOf(code.map(({ symbol }) => symbol ?? "").join(" ")).names
  const names = new Set([...asked.names.slice(0, MOST_TASK_TERMS), ...declared])
  const speaksOfIt = (entry: NoteRecord): boolean => {
    const own = termsIn(entry)
    const ownWords = telling(own.words)
    const shared = [...ownWords].filter((word) => words.has(word)).length
    const enough = Math.max(1, ENOUGH_IN_COMMON * Math.min(words.size, ownWords.size))
    return shared >= enough || own.names.some((name) => names.has(name))
  }

  // Code comes best first, and so do the notes on it.
  const places = code.flatMap((item, rank) => [
    [itemKey(item), 3 / (1 + rank / 4)] as const,
    [fileKey(item.path), 1 / (1 + rank / 4)] as const,
  ])
  const onCode = yield* matches(ids, new Map(places.reverse()))
  const onTask = yield* matches(ids, new Map([...words, ...names].map((term) => [term, 1])), task)
  const share = (ranked: ReadonlyArray<string>): ReadonlyMap<string, number> =>
    new Map(ranked.slice(0, MOST_WEIGHED).map((id, rank) => [id, 1 / (rank + 10)]))
  const { byId, warnings } = yield* nearnessTo(task, context.mask)
  const nearness = (id: string): number => byId.get(id) ?? 0
  const near = ids.filter((id) => nearness(id) >= NEAR_ENOUGH).sort((a, b) => nearness(b) - nearness(a))
  const [byCode, byTask, byMeaning] = [share(onCode), share(onTask), share(near)]
  const score = (id: string): number => (byCode.get(id) ?? 0) + (byTask.get(id) ?? 0) + (byMeaning.get(id) ?? 0)
  const best = [...new Set([...byCode.keys(), ...byTask.keys(), ...byMeaning.keys()])].sort(
    (a, b) => score(b) - score(a),
  )

  const found = new Map<string, CheckedNote>()
  const stale: Array<CheckedNote> = []
  for (const entry of yield* entries.latest(best.slice(0, MOST_WEIGHED))) {
    const speaks = byMeaning.has(entry.id) || speaksOfIt(entry)
    if (found.has(entry.text) || whyElsewhere(entry, context) || !(speaks || byCode.has(entry.id))) continue
    const checkedNote = yield* judge(context, entry)
    if (!speaks && !isOn(checkedNote, code)) continue
    if (checkedNote.status === "current") found.set(entry.text, checkedNote)
    if (checkedNote.status === "stale") stale.push(checkedNote)
    if (found.size === MOST_NOTES) break
  }
  return { notes: [...found.values(), ...stale.filter(({ entry }) => !found.has(entry.text))], warnings }
})
