import type { IndexedText, Part, Postings, WordIndex } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { lastAnswer, memo } from "../basics/memo.ts"

/** Several word indexes as one. A text's id there is its own id and the number of its index. */
export function makeJoinedWords(): (main: WordIndex, parts: ReadonlyArray<Part>) => WordIndex {
  const lastTexts = lastAnswer<ReadonlyMap<string, IndexedText>>()

  return ({ recall, keep }, parts) => {
    const joinedId = (id: number, at: number): number => id * parts.length + at
    const fromEach = <A, E>(ask: (words: WordIndex, at: number) => Effect.Effect<A, E>) =>
      Effect.forEach(parts, ({ snapshot }, at) => ask(snapshot.index.words, at))

    // An index also lists texts that it has since dropped, so each text is taken from one that has it as a file.
    const textsOfFiles = (all: ReadonlyArray<ReadonlyMap<string, IndexedText>>) => {
      const texts = new Map<string, IndexedText>()
      for (const [at, { snapshot }] of parts.entries())
        for (const hash of snapshot.files.values()) {
          const text = texts.has(hash) ? undefined : all[at]?.get(hash)
          if (text) texts.set(hash, { ...text, id: joinedId(text.id, at) })
        }
      return texts
    }

    const postings: WordIndex["postings"] = Effect.fnUntraced(function* (terms) {
      const joined = new Map<string, Record<keyof Postings, Array<number>>>()
      for (const [at, found] of (yield* fromEach((words) => words.postings(terms))).entries())
        for (const [term, { texts, spans, counts }] of found) {
          const all = memo(joined, term, () => ({ texts: [], spans: [], counts: [] }))
          for (const id of texts) all.texts.push(joinedId(id, at))
          for (const span of spans) all.spans.push(span)
          for (const count of counts) all.counts.push(count)
        }
      return joined
    })

    const pairs: WordIndex["pairs"] = Effect.fnUntraced(function* (ids) {
      const byIndex = Map.groupBy(ids, (id) => id % parts.length)
      const found = yield* fromEach((words, at) => {
        const own = byIndex.get(at)?.map((id) => Math.floor(id / parts.length))
        return own ? words.pairs(own) : Effect.succeed(new Map<number, Uint32Array>())
      })
      return new Map(found.flatMap((one, at) => Array.from(one, ([id, pairs]) => [joinedId(id, at), pairs] as const)))
    })

    const texts = Effect.flatMap(
      fromEach((words) => words.texts),
      (all) =>
        lastTexts(
          [parts.length, ...all, ...parts.map(({ snapshot }) => snapshot.files)],
          Effect.sync(() => textsOfFiles(all)),
        ),
    )
    return { texts, postings, pairs, recall, keep }
  }
}
