import type { Item, Match, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { RUN, split, termsIn, wordsIn } from "../basics/terms.ts"
import { isTelling, STOP_WORDS } from "../ranking/vocabulary.ts"

const MOST_CHECKED = 20

const MOST_LINES = 5

/** The first few lines of an item that hold the most of these words. */
export const linesWith = Effect.fnUntraced(function* (snapshot: Snapshot, ref: Item.ItemRef, words: string) {
  const terms = new Set(termsIn(words).filter((term) => !STOP_WORDS.has(term)))
  const item = (yield* snapshot.open(ref.path))?.items.find(({ name }) => name === ref.name)
  if (item === undefined) return []
  const counts = item.text.split("\n").map((line) => new Set(termsIn(line).filter((term) => terms.has(term))).size)
  const most = counts.reduce((a, b) => Math.max(a, b), 1)
  return counts
    .flatMap((count, at): ReadonlyArray<Match> => (count === most ? [{ line: item.lines[0] + at, column: 0 }] : []))
    .slice(0, MOST_LINES)
})

/**
 * Names in a query, such as `weighCart`, that these files do not have. Their words still find hits, which a reader would
 * take for the name.
 */
export const absentNames = Effect.fnUntraced(function* (snapshot: Snapshot, paths: ReadonlySet<string>, query: string) {
  const isName = (run: string) => /^\w+$/.test(run) && split(run).wholes.length > 0 && wordsIn(run).some(isTelling)
  const names = [...new Set(query.match(RUN))].filter(isName).slice(0, MOST_CHECKED)
  if (names.length === 0) return []
  const postings = yield* snapshot.index.words.postings(names.flatMap((name) => split(name).wholes))
  const texts = yield* snapshot.index.words.texts
  const ids = new Set(Array.from(paths, (path) => texts.get(snapshot.files.get(path) ?? "")?.id))
  return names.filter((name) => !split(name).wholes.some((term) => postings.get(term)?.texts.some((id) => ids.has(id))))
})
