// What it costs to get to the code of a fix with a pack, as a share of an unaided search. It is a model.
import { rounded, sum } from "../figures.ts"
import { packOf, solera } from "../solera.ts"
import { tokensIn } from "../tokens.ts"
import type { Case } from "./Case.ts"

export const WORTH_FIGURES = ["cost", "hunks", "reach", "overhead", "tokens"] as const
export type Worth = Readonly<Record<(typeof WORTH_FIGURES)[number], number>>

interface Stretch {
  readonly path?: string | undefined
  readonly lines?: readonly [number, number] | undefined
}

// In input tokens. A token of a reply is written to the cache once and read twice more, and a call reads all the context.
const TOKEN = 1.45
const CALL = 2300
const LINE = 10 * TOKEN
const UNAIDED = 2 * CALL + 7000 * TOKEN
const MOST_OFFERS = 20
const LONGEST_OFFER = 120

const lengthOf = ({ lines = [1, 0] }: Stretch): number => lines[1] - lines[0] + 1

/** The pack, then one read of its offers down to the last that is needed, then a search for the share that it missed. */
export function costOf(
  spans: Case["spans"],
  pack: { readonly tokens: number; readonly sent: ReadonlyArray<Stretch>; readonly offered: ReadonlyArray<Stretch> },
): Pick<Worth, "cost" | "hunks" | "reach"> {
  const offers = pack.offered.slice(0, MOST_OFFERS).filter((offer) => lengthOf(offer) <= LONGEST_OFFER)
  const rankIn = (list: ReadonlyArray<Stretch>, { path, start }: Case["spans"][number]): number =>
    list.findIndex(({ lines, ...it }) => it.path === path && lines && lines[0] <= start && start <= lines[1])
  const ranks = spans.filter((span) => rankIn(pack.sent, span) < 0).map((span) => rankIn(offers, span))
  const [unsent, missed] = [ranks.length / spans.length, ranks.filter((rank) => rank < 0).length / spans.length]
  const lines = sum(offers.slice(0, Math.max(-1, ...ranks) + 1).map(lengthOf))
  const read = lines > 0 ? CALL + Math.min(LINE * lines, UNAIDED * (unsent - missed)) : 0
  const cost = (TOKEN * pack.tokens + read) / UNAIDED + missed
  return { cost: rounded(cost), hunks: rounded(1 - unsent), reach: rounded(1 - missed) }
}

const FRAMING = /^(?:cursor:|branch:|NEW |RESTORE_AVAILABLE|`{3,}$).*\n/gm

export async function worthOf({ text, spans }: Case, root: string): Promise<Worth> {
  const ask = ["compile", "--task", "-"]
  const source = (await packOf(root, ask, text)).items.filter(({ kind }) => kind === "source")
  const printed = await solera(root, ask, text)
  const tokens = tokensIn(printed)
  const sent = source.filter((item) => item.text !== undefined)
  const offered = source.filter(({ state }) => state === "RESTORE_AVAILABLE")
  const overhead = rounded(1 - tokensIn(printed.replace(FRAMING, "")) / tokens)
  return { ...costOf(spans, { tokens, sent, offered }), overhead, tokens }
}
