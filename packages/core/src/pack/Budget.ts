import type { Item } from "../worktree/Item.ts"
import { isInFile } from "../worktree/Item.ts"
import { DEFAULT_BUDGET } from "../worktree/Settings.ts"
import type { ClientProfile } from "./ClientProfile.ts"
import type { PackItem } from "./Pack.ts"
import { block } from "./Render.ts"
import type { Count } from "./Tokenizer.ts"

/** A limit on the text form of a pack. */
export interface Budget {
  readonly limit: number
  /** The caller or `solera.json` named it. Otherwise it is only a ceiling, and a pack is sized by what it is worth. */
  readonly isGiven: boolean
  /** Tokens, or more for a text that is heavy in bytes or lines where the client limits those. */
  readonly cost: Count
  readonly tokens: Count
}

export const make = (asked: number | undefined, reader: ClientProfile, count: Count): Budget => {
  const limit = Math.min(asked ?? DEFAULT_BUDGET, reader.maxTokens ?? Infinity)
  const counts = new Map<string, number>()
  const encoder = new TextEncoder()
  const tokens: Count = (text) => {
    // Far past any budget the exact count does not matter, and would be slow.
    const known = counts.get(text) ?? (text.length > limit * 32 ? Math.ceil(text.length / 4) : count(text))
    counts.set(text, known)
    return known
  }
  const { maxBytes, maxLines } = reader
  const cost: Count = (text) =>
    Math.max(
      tokens(text),
      maxBytes === undefined ? 0 : (encoder.encode(text).length * limit) / maxBytes,
      maxLines === undefined ? 0 : ((text.split("\n").length - 1) * limit) / maxLines,
    )
  return { limit, isGiven: asked !== undefined, cost, tokens }
}

export const sum = (count: Count, texts: ReadonlyArray<string>): number =>
  texts.reduce((total, text) => total + count(text), 0)

/** How a pack points at an item. */
export const pointer = (
  id: string,
  item: Pick<Item, "kind" | "path" | "name" | "lines" | "symbol">,
): Omit<PackItem, "state"> => ({
  id,
  kind: item.kind,
  ...(isInFile(item) && { path: item.path, lines: item.lines }),
  ...(item.symbol !== undefined && { symbol: item.symbol }),
})

// An id and a cursor are random, so their cost is reckoned at its worst: a token for each character.
export const COSTLIEST_ID = "q1q1q1"
export const COSTLIEST_CURSOR = "q1q1q1q1q1q1q"

/** What it takes to send an item in full, whatever its id. */
export const priceOf = (budget: Budget, item: Item, state: "NEW" | "PINNED" = "NEW"): number =>
  budget.cost(block({ state, ...pointer(COSTLIEST_ID, item), text: item.text }))
