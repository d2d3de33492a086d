import type { Item, Ranked, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { distance } from "../basics/paths.ts"
import { ownNameOf, split } from "../basics/terms.ts"
import { graphOf } from "../graph/index.ts"
import { SUPPORTING } from "./constants.ts"
import type { Corpus, File } from "./corpus.ts"
import type { ScoredItem } from "./rerank.ts"
import { bestOf } from "./scores.ts"

/** An item that uses a name, pointing at the first line that has it. */
export const userOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  ref: Item.ItemRef,
  name: string,
  reason: string,
  weak: boolean,
) {
  const item = (yield* snapshot.open(ref.path))?.items.find((it) => it.name === ref.name)
  const lines = item?.text.split("\n") ?? []
  const at = [`${name}(`, name].map((text) => lines.findIndex((line) => line.includes(text))).find((at) => at >= 0)
  const line = item && at !== undefined ? item.lines[0] + at : undefined
  return { path: ref.path, name: ref.name, score: 0.5, signals: { user: 1 }, reason, line, weak } satisfies Ranked
})

/**
 * A few of the items that call a declaration, nearest first. The graph's own list of callers reads every outline, which
 * no turn has time for, so this asks the graph only about the nearest files that have the word.
 */
export const nearCallers = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  corpus: Corpus,
  { file: home, span: { symbol = "" } }: ScoredItem,
) {
  const name = ownNameOf(symbol)
  const { words, wholes } = split(name)
  const term = wholes[0] ?? words[0]
  const found: Array<Item.ItemRef & { readonly file: File; readonly guessed: boolean }> = []
  if (term === undefined) return found
  const ids = new Set((yield* snapshot.index.words.postings([term])).get(term)?.texts)
  const holders = [...ids].flatMap((id) => corpus.byText.get(id) ?? []).filter(({ purpose }) => purpose === "source")
  const graph = graphOf(snapshot)
  const nearness = (file: File) => Number(file === home) - distance(home.path, file.path)
  for (const { one: file } of bestOf(holders, SUPPORTING.callerFiles, nearness)) {
    const { spans = [] } = (yield* snapshot.index.outline(file.path)) ?? {}
    for (const span of spans.filter(({ role, uses }) => role !== "test" && uses.some((it) => ownNameOf(it) === name))) {
      const ref = { path: file.path, name: span.name }
      const edges = yield* graph.items.callees(ref, { only: name })
      const edge = edges.find((it) => it.path === home.path && it.span.symbol === symbol)
      if (edge && found.push({ ...ref, file, guessed: edge.guessed }) === SUPPORTING.callers) return found
    }
  }
  return found
})
