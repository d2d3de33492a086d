import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"
import type { Purpose } from "../pack/Artifact.ts"
import type { Pack } from "../pack/Pack.ts"

const turns = Metric.counter("solera.turns", { incremental: true, description: "Packs made" })
const tokens = Metric.counter("solera.tokens", { incremental: true, description: "Tokens in packs" })
const items = Metric.counter("solera.items", { incremental: true, description: "Items in packs, by state" })

/** Counts a pack. Neither a metric nor a span carries a task or any code. */
export const observe = Effect.fnUntraced(function* (purpose: Purpose, pack: Pack): Effect.fn.Return<void> {
  yield* Effect.annotateCurrentSpan({ purpose, tokens: pack.tokens, items: pack.items.length })
  yield* Metric.update(Metric.withAttributes(turns, { purpose }), 1)
  yield* Metric.update(Metric.withAttributes(tokens, { purpose }), pack.tokens)
  for (const [state, members] of Map.groupBy(pack.items, ({ state }) => state)) {
    yield* Metric.update(Metric.withAttributes(items, { state }), members.length)
  }
})
