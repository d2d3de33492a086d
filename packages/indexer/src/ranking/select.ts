// The third stage: each item is sent, offered or left out.
import { Item, MOST_OFFERS, type Query, type Ranked } from "@solera/core/internal"
import { SELECTION } from "./constants.ts"
import type { ScoredFile, ScoredItem } from "./rerank.ts"

const TOKENS_PER_WORD = 2.1
const HEADER_TOKENS = 22
const TYPICAL_TOKENS = 200
const USUAL_BUDGET = 6000

/** A guess from the index, since no file is opened for ranking. */
export const tokensOf = (words: number, items = 1): number => HEADER_TOKENS * items + TOKENS_PER_WORD * words

/** An item's chance, for what it costs. */
const worthOf = ({ chance, words }: ScoredItem): number =>
  chance / (tokensOf(words) / TYPICAL_TOKENS) ** SELECTION.sizePower

export const rankedOf = (item: ScoredItem, weak = false): Ranked => ({
  path: item.file.path,
  name: item.span.name,
  score: item.chance,
  signals: item.shares(),
  weak,
})

/** Items by their worth, except that each file's likeliest item comes early enough to keep the files in rank order. */
function queueOf(files: ReadonlyArray<ScoredFile>, isWorthy: (item: ScoredItem) => boolean) {
  const queue: Array<{ item: ScoredItem; priority: number; rank: number; isLead: boolean }> = []
  let lead = 0
  for (const [rank, { items, isHinted }] of [...files.entries()].reverse()) {
    const isLead = (at: number) => at === 0 && (rank < SELECTION.named || isHinted)
    const worthy = items.filter((item, at) => isWorthy(item) || isLead(at))
    lead = worthy.reduce((most, item) => Math.max(most, worthOf(item)), lead)
    for (const [at, item] of worthy.entries())
      queue.push({ item, rank, isLead: isLead(at), priority: at === 0 ? lead : worthOf(item) })
  }
  return queue.sort((a, b) => b.priority - a.priority || a.rank - b.rank).slice(0, SELECTION.items)
}

/**
 * The likeliest items, then a lead into each of the best files, then the supporting items, then the rest. It stops where items
 * are no longer worth their tokens, so a precise task gets a short pack. A larger budget lowers that bar.
 * The `chance` is that of all that is to be sent, supporting items aside.
 */
export function select(
  files: ReadonlyArray<ScoredFile>,
  supporting: ReadonlyArray<Ranked>,
  { tokenBudget: budget, byWorth }: Query,
): { readonly items: Array<Ranked>; readonly chance: number } {
  const best = files[0]?.items[0]
  const elsewhere = Math.max(SELECTION.least, SELECTION.leastBesideSure * (best?.chance ?? 0) ** 2)
  const lowering = Math.min(1, USUAL_BUDGET / budget) ** 2
  const isWorthy = (item: ScoredItem) =>
    worthOf(item) >= lowering * (item.file === best?.file ? SELECTION.least : elsewhere)
  const promised = new Set([best, ...files.filter((file) => file.isHinted).map((file) => file.items[0])])
  const queue = queueOf(files, isWorthy).map(({ item, isLead }) => {
    const pays = !byWorth || item.chance * SELECTION.saving >= tokensOf(item.words)
    return { item, isLead, ranked: rankedOf(item, !promised.has(item) && !(isWorthy(item) && pays)) }
  })

  // Only so many offers are listed, and the leads, the callers and the test must be among them.
  const reserved = [...supporting, ...queue.filter((entry) => entry.isLead).map((entry) => entry.ranked)]
  let offersLeft = MOST_OFFERS - reserved.filter((item) => item.weak).length
  let left = budget * SELECTION.early
  const early: Array<Ranked> = []
  const late: Array<Ranked> = []
  for (const { item, isLead, ranked } of queue) {
    if (!ranked.weak) left -= tokensOf(item.words)
    else if (!isLead) offersLeft--
    const isEarly = isLead || (left >= 0 && (!ranked.weak || offersLeft >= 0))
    if (isEarly) early.push(ranked)
    else late.push(ranked)
  }

  // An item that comes twice keeps its first place and its line of a call, and is sent if either asks for that.
  const chosen = new Map<string, Ranked>()
  for (const item of [...early, ...supporting, ...late]) {
    const known = chosen.get(Item.keyOf(item))
    chosen.set(Item.keyOf(item), known ? { ...item, ...known, weak: known.weak && item.weak } : item)
  }
  const chance = queue.reduce((sum, { ranked }) => (ranked.weak ? sum : sum + ranked.score), 0)
  return { items: [...chosen.values()], chance }
}

/** For a poor match: the best item is sent, and one of each next file is offered. */
export const selectFew = (files: ReadonlyArray<ScoredFile>): Array<Ranked> =>
  files
    .slice(0, SELECTION.named)
    .flatMap(({ items }, rank) => items.slice(0, 1).map((item) => rankedOf(item, rank > 0)))
