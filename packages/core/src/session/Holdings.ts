import * as Schema from "effect/Schema"
import { Kind, keyOf, Lines } from "../worktree/Item.ts"
import type { Settings } from "../worktree/Settings.ts"

/** What the agent was last told about one id. */
export const Belief = Schema.Struct({
  id: Schema.String,
  kind: Kind,
  path: Schema.String,
  name: Schema.String,
  symbol: Schema.optional(Schema.String),
  lines: Lines,
  /** Of the text. Empty when branches told different versions, since then one of them is surely false. */
  hash: Schema.String,
  /** Of the file, when the item was last found true in it. */
  fileHash: Schema.String,
  /** Whether the text reached the agent. It did not if the item was only offered. */
  delivered: Schema.Literals(["yes", "maybe", "no"]),
  offered: Schema.optional(Schema.Boolean),
  pinned: Schema.optional(Schema.Boolean),
  /** The agent read or wrote it with a tool of its own. */
  observed: Schema.optional(Schema.Boolean),
  /** It arrived with HTML escapes in place of some characters. */
  escaped: Schema.optional(Schema.Boolean),
  /** The time and the session's clock when the whole text was sent. A patch renews neither. */
  at: Schema.Number,
  clock: Schema.Number,
})
export type Belief = typeof Belief.Type

/** What an agent holds at one cursor. */
export interface Holdings {
  readonly beliefs: ReadonlyMap<string, Belief>
  /** Tokens delivered in the session so far, on any branch. */
  readonly clock: number
  /** What was sent up to this clock may be lost: a compaction, or a reset on another branch. */
  readonly horizon: number
}

export const empty: Holdings = { beliefs: new Map(), clock: 0, horizon: 0 }

/** How one turn changed the beliefs of the turn that it went on from. */
export interface BeliefChanges {
  readonly set: ReadonlyArray<Belief>
  readonly drop: ReadonlyArray<string>
}

export const applyTo = (beliefs: Map<string, Belief>, changes: BeliefChanges): void => {
  for (const id of changes.drop) beliefs.delete(id)
  for (const belief of changes.set) beliefs.set(belief.id, belief)
}

export const changesBetween = (before: Holdings, after: Holdings): BeliefChanges => ({
  set: [...after.beliefs.values()].filter((belief) => before.beliefs.get(belief.id) !== belief),
  drop: [...before.beliefs.keys()].filter((id) => !after.beliefs.has(id)),
})

/** Only what is surely held may be omitted or patched. */
export const surelyHeld =
  (holdings: Holdings, settings: Settings, now: number) =>
  (belief: Belief): boolean =>
    belief.delivered === "yes" &&
    belief.clock > holdings.horizon &&
    holdings.clock - belief.clock < settings.expireAfterTokens &&
    // After the clock was set back, its age is unknown. Machines that share a ledger may differ by a little.
    belief.at - now < 60_000 &&
    now - belief.at < settings.expireAfterMinutes * 60_000

/** A turn of the same session that is not on the cursor's path. The agent may or may not have read it. */
export interface ParallelTurn extends BeliefChanges {
  /** The ids that its pack spoke of. */
  readonly told: ReadonlyArray<string>
  readonly tokens: number
  /** It was a reset or a compaction. */
  readonly wipes: boolean
  /** Set where it is no reply, but what a hook saw the agent read or write. */
  readonly observed?: unknown
}

export const sameVersion = (a: Pick<Belief, "hash" | "path" | "lines">, b: typeof a): boolean =>
  a.hash === b.hash && a.path === b.path && a.lines[0] === b.lines[0] && a.lines[1] === b.lines[1]

const combined = (ours: Belief | undefined, theirs: Belief | undefined): Belief | undefined => {
  if (theirs === undefined) return ours?.delivered === "yes" ? { ...ours, delivered: "maybe" } : ours
  if (theirs.delivered === "no") return ours ?? { ...theirs, offered: false }
  if (ours === undefined || ours.delivered === "no") return { ...theirs, delivered: "maybe", offered: ours?.offered }
  return sameVersion(ours, theirs) ? ours : { ...ours, delivered: "maybe", hash: "", fileHash: "" }
}

/**
 * Takes in the doubt that other branches cast. An observation has no cursor for the agent to pass, so it counts as seen
 * when the caller is known to be the agent that was observed.
 */
export const withParallelTurns = (
  holdings: Holdings,
  parallelTurns: ReadonlyArray<ParallelTurn>,
  isObserved: boolean,
): Holdings => {
  const beliefs = new Map(holdings.beliefs)
  let { clock, horizon } = holdings
  for (const aside of parallelTurns) {
    if (aside.wipes) horizon = clock
    clock += aside.tokens
    const said = new Map(aside.set.map((belief) => [belief.id, belief]))
    for (const id of aside.told) {
      const belief = isObserved && aside.observed ? said.get(id) : combined(beliefs.get(id), said.get(id))
      if (belief === undefined) beliefs.delete(id)
      else beliefs.set(id, belief)
    }
  }
  return { beliefs, clock, horizon }
}

/** Adds what the agent may also hold from another session, whose ids are not these. */
export const withMaybeHeld = (holdings: Holdings, other: Holdings): Holdings => {
  const beliefs = new Map(holdings.beliefs)
  const byKey = new Map(Array.from(beliefs.values(), (belief) => [keyOf(belief), belief]))
  for (const theirs of other.beliefs.values()) {
    const ours = byKey.get(keyOf(theirs))
    const belief = theirs.delivered === "no" ? undefined : combined(ours, theirs)
    const id = ours?.id ?? theirs.id
    if (belief !== undefined) beliefs.set(id, { ...belief, id })
  }
  return { ...holdings, beliefs }
}
