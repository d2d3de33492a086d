import * as Schema from "effect/Schema"
import type { Ranking } from "../select/Ranker.ts"
import { type Item, isInFile, Kind, keyOf, Lines, versionOf } from "../worktree/Item.ts"
import { maskedJson } from "../worktree/Masked.ts"
import { DEFAULT_BUDGET } from "../worktree/Settings.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import { type Budget, COSTLIEST_CURSOR, priceOf, sum } from "./Budget.ts"
import type { Excerpt } from "./Pack.ts"
import { blocks } from "./Render.ts"
import { Risk } from "./Risk.ts"
import type { Summary } from "./Summary.ts"

export const Purpose = Schema.Literals(["compile", "search", "read", "prompt"])
export type Purpose = typeof Purpose.Type

export interface Candidate {
  readonly item: Item
  readonly fileHash: string
  /** Why it is here, in a few words. */
  readonly reason: string
  readonly score?: number | undefined
  readonly signals?: Readonly<Record<string, number>> | undefined
  /** To be offered at most. */
  readonly weak?: boolean | undefined
  /** Makes it a pointer with these lines, whatever the agent holds. */
  readonly excerpts?: ReadonlyArray<Excerpt> | undefined
  /** The excerpts are to be listed as grep would. */
  readonly listed?: boolean | undefined
  /** Its lines of an outline, should a read have no room for its text. */
  readonly outline?: (() => ReadonlyArray<string>) | undefined
  /** The line to show, should it only be offered. */
  readonly line?: number | undefined
  /** The line to start at, should only a part of it fit. */
  readonly from?: number | undefined
  /** The token that it was restored by. */
  readonly id?: string | undefined
}

export interface Choice extends Candidate {
  readonly use: "pinned" | "chosen" | "cut"
}

/** What selection knows of the one path that a request asks about. */
export interface WhyQuery {
  readonly path: string
  /** Why it is not served, if it is not. */
  readonly absence?: string | undefined
  readonly answers: Ranking["answers"]
  /** The paths of the ranked items, best first and each once. */
  readonly ranked: ReadonlyArray<string>
  /** Its best ranked item. */
  readonly best: Candidate | undefined
  readonly shared: ReadonlyArray<string>
  readonly isRuleFile: boolean
  readonly isEmpty: boolean
}

/** The items chosen for a request, best first. It does not depend on the session. */
export interface Artifact {
  readonly purpose: Purpose
  readonly choices: ReadonlyArray<Choice>
  readonly risks: ReadonlyArray<Risk>
  readonly warnings: ReadonlyArray<string>
  /** The hashes of the items that were weighed, and of their neighbours. */
  readonly weighed: ReadonlyArray<string>
  readonly summaries?: ReadonlyArray<Summary> | undefined
  /** What words such as "the failing test" stood for. When that differs, the same words are no repeated request. */
  readonly meant?: ReadonlyArray<string> | undefined
  /** Makes the turn a dry run, whose reply accounts for one path. */
  readonly whyQuery?: WhyQuery | undefined
}

/** The first of each item, or of each text. */
export const distinct = <A extends Candidate>(
  list: ReadonlyArray<A>,
  key: (item: Item) => string = keyOf,
): ReadonlyArray<A> => {
  const seen = new Set<string>()
  return list.filter(({ item }) => !seen.has(key(item)) && seen.add(key(item)))
}

export const MOST_OFFERS = 20
/** Kept free for the best few offers. The others get what the items leave. */
const OFFER_ROOM = { least: 60, most: 200 }

/** The tokens that are left for items after the heading, and after some room for offers. */
export const roomIn = (budget: Budget, snapshot: Snapshot, head: Pick<Artifact, "risks" | "warnings">): number =>
  budget.limit -
  sum(budget.cost, blocks({ ...snapshot, ...snapshot.git, ...head, cursor: COSTLIEST_CURSOR }, [])) -
  Math.min(OFFER_ROOM.most, Math.max(budget.limit / 10, OFFER_ROOM.least))

/** Takes each candidate that fits the room, in order, and keeps the best of the rest to offer. */
export const compile = (
  candidates: ReadonlyArray<Candidate>,
  budget: Budget,
  room: number,
  mostCut: number = MOST_OFFERS,
): { readonly choices: ReadonlyArray<Choice>; readonly spent: number } => {
  const choices: Array<Choice> = []
  let spent = 0
  let cut = 0
  // Items that adjoin share one header.
  const edges = new Set<string>()
  const edgesOf = ({ path, lines }: Item): ReadonlyArray<string> => [`${lines[0] - 1} ${path}`, `${lines[1]} ${path}`]
  const addedBy = (item: Item): number =>
    isInFile(item) && edgesOf(item).some((edge) => edges.has(edge))
      ? budget.cost(`${item.text}\n`)
      : priceOf(budget, item)
  for (const candidate of candidates) {
    // Hardly any text has more than ten characters a token, which spares counting what cannot fit.
    const hopeless = candidate.weak || candidate.item.text.length > (room - spent) * 10
    const price = hopeless ? Number.POSITIVE_INFINITY : addedBy(candidate.item)
    if (spent + price <= room) {
      spent += price
      for (const edge of edgesOf(candidate.item)) edges.add(edge)
      choices.push({ ...candidate, use: "chosen" })
    } else if (cut++ < mostCut) choices.push({ ...candidate, use: "cut" })
  }
  return { choices, spent }
}

/** An artifact as it is stored: all that shaped it, with hashes for proofs, and no text. */
export const Manifest = Schema.Struct({
  format: Schema.Literal("solera.artifact/1"),
  purpose: Purpose,
  request: Schema.Record(Schema.String, Schema.Unknown),
  tokenBudget: Schema.Number,
  branch: Schema.NullOr(Schema.String),
  commit: Schema.NullOr(Schema.String),
  worktree: Schema.String,
  settings: Schema.Record(Schema.String, Schema.Unknown),
  risks: Schema.Array(Risk),
  warnings: Schema.Array(Schema.String),
  items: Schema.Array(
    Schema.Struct({
      use: Schema.Literals(["pinned", "chosen", "cut"]),
      kind: Kind,
      path: Schema.String,
      name: Schema.String,
      symbol: Schema.optional(Schema.String),
      lines: Lines,
      hash: Schema.String,
      fileHash: Schema.String,
      reason: Schema.String,
    }),
  ),
})
export type Manifest = typeof Manifest.Type

export const manifestOf = (
  artifact: Artifact,
  snapshot: Snapshot,
  request: Manifest["request"],
  tokenBudget: number,
  mask: (text: string) => string,
): Manifest => ({
  format: "solera.artifact/1",
  purpose: artifact.purpose,
  request: JSON.parse(maskedJson(request, mask)),
  tokenBudget,
  branch: snapshot.git.branch,
  commit: snapshot.git.commit,
  worktree: snapshot.worktree,
  settings: { tokenBudget: DEFAULT_BUDGET, ...snapshot.settings },
  risks: artifact.risks,
  warnings: artifact.warnings,
  items: artifact.choices.map(({ use, item, fileHash, reason }) => ({ use, ...versionOf(item, fileHash), reason })),
})
