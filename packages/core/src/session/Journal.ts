import * as Effect from "effect/Effect"
import { short } from "../diff/AgentState.ts"
import type { PackEntry } from "../diff/PackDraft.ts"
import { digest } from "../Identifier.ts"
import { type Budget, priceOf } from "../pack/Budget.ts"
import { ClientProfile } from "../pack/ClientProfile.ts"
import type { PackItem } from "../pack/Pack.ts"
import { block } from "../pack/Render.ts"
import type { SoleraError } from "../SoleraError.ts"
import { type Delivery, explain } from "../turn/Delivery.ts"
import { observe } from "../turn/Metrics.ts"
import { versionOf } from "../worktree/Item.ts"
import { type Belief, changesBetween, empty, type Holdings } from "./Holdings.ts"
import { Ledger } from "./Ledger.ts"
import { Machine } from "./Machine.ts"
import type { ReplyRecord, TurnRecord } from "./Record.ts"
import { CURSOR_LIFE, DAY, type Session } from "./Session.ts"

/** Past this many, the oldest tokens of items that were only offered lapse. One search may list hundreds. */
const MOST_OFFERED = 1000
const CHECKPOINT_TURNS = 24
const CHECKPOINT_AGE = DAY / 2
// A cursor's path reaches back to a checkpoint, which may be that much older than the cursor.
const TURN_LIFE = CURSOR_LIFE + 2 * CHECKPOINT_AGE
const SESSION_LIFE = 90 * DAY

/** What the ledger may forget at this time. */
export const retention = (at: number): { turnsBefore: number; sessionsBefore: number } => ({
  turnsBefore: at - TURN_LIFE,
  sessionsBefore: at - SESSION_LIFE,
})

/** What the agent believes once it has read the pack. */
const settled = ({ session, verdicts, entries, pack, at }: Delivery, wipes: boolean, escapes: boolean): Holdings => {
  const before = wipes ? empty : session.holdings
  const beliefs = new Map(before.beliefs)
  const clock = before.clock + pack.tokens
  for (const [id, verdict] of verdicts) {
    const belief = beliefs.get(id)
    if (belief !== undefined && verdict.is === "same" && belief.fileHash !== verdict.fileHash) {
      beliefs.set(id, { ...belief, ...versionOf(verdict.item, verdict.fileHash) })
    }
  }
  for (const { shown, now } of entries) {
    const { id, state } = shown
    const old = beliefs.get(id)
    if (now === undefined) {
      beliefs.delete(id)
      continue
    }
    const fresh: Belief = { id, ...versionOf(now.item, now.fileHash), delivered: "no", at, clock }
    if (state === "RESTORE_AVAILABLE") {
      beliefs.set(id, { ...(old === undefined || old.delivered === "no" ? fresh : old), offered: true })
    } else if (shown.text !== undefined) {
      const pinned = state === "PINNED" || old?.pinned
      const escaped = (escapes && /[<>]/.test(shown.text)) || undefined
      beliefs.set(id, { ...fresh, delivered: shown.partial ? "maybe" : "yes", offered: old?.offered, pinned, escaped })
    } else if (old !== undefined && (shown.moved || shown.patch !== undefined)) {
      beliefs.set(id, { ...old, ...versionOf(now.item, now.fileHash) })
    }
  }
  const offered = [...beliefs.values()].filter(({ delivered }) => delivered === "no").sort((a, b) => b.clock - a.clock)
  for (const { id } of offered.slice(MOST_OFFERED).filter((belief) => belief.clock < clock)) beliefs.delete(id)
  return { beliefs, clock, horizon: before.horizon }
}

const savedBy = ({ shown, choice }: PackEntry, budget: Budget): number => {
  if (choice === undefined || (shown.state !== "OMIT_UNCHANGED" && shown.patch === undefined)) return 0
  return Math.round(priceOf(budget, choice.item) - (shown.patch === undefined ? 0 : budget.cost(block(shown))))
}

/** The blobs of one turn. `store` gives a text's key. */
export function makeBlobs(): { blobs: Map<string, string>; store: (text: string) => Effect.Effect<string> } {
  const blobs = new Map<string, string>()
  const store = (text: string): Effect.Effect<string> =>
    Effect.map(digest(text), (key) => {
      blobs.set(key, text)
      return key
    })
  return { blobs, store }
}

/** A turn that takes a session to new holdings. */
interface Step extends Pick<TurnRecord, "worktree" | "told" | "tokens" | "wipes" | "pack" | "observed" | "pending"> {
  readonly cursor: string
  readonly at: number
  readonly after: Holdings
}

/** Stores a turn in one transaction, as its changes to the parent's beliefs. */
export const append = Effect.fnUntraced(function* (
  session: Session,
  { cursor, at, after, ...own }: Step,
  { blobs, store } = makeBlobs(),
): Effect.fn.Return<void, SoleraError, Ledger | Machine> {
  const ledger = yield* Ledger
  const parent = own.wipes ? undefined : session.parent
  const base = parent?.record.base
  const isBase = base === undefined || base.depth >= CHECKPOINT_TURNS || at - base.at > CHECKPOINT_AGE
  const body: TurnRecord = {
    version: 1,
    parent: parent?.cursor ?? null,
    machine: (yield* Machine).name,
    seen: session.seen,
    clock: after.clock,
    horizon: after.horizon,
    ...changesBetween(parent === undefined ? empty : session.inherited, after),
    checkpoint: isBase && parent ? yield* store(JSON.stringify([...after.beliefs.values()])) : undefined,
    base: isBase ? { seen: session.seen, at, depth: 0 } : { ...base, depth: base.depth + 1 },
    ...own,
  }
  yield* ledger.append({ cursor, sessionId: session.id, createdAt: at, body: JSON.stringify(body) }, blobs)
  if (isBase) yield* Effect.ignore(ledger.prune(retention(at)))
})

/** Stores a reply. */
export const record = Effect.fnUntraced(function* (
  delivery: Delivery,
): Effect.fn.Return<void, SoleraError, Ledger | Machine> {
  const { session, artifact, pack, entries, at } = delivery
  const { blobs, store } = makeBlobs()

  const items: Array<ReplyRecord["items"][number]> = []
  for (const entry of entries) {
    const { text, ...shown } = entry.shown
    // A patched item's new text is what the next patch starts from.
    if (shown.patch !== undefined && entry.now !== undefined) yield* store(entry.now.item.text)
    items.push({ shown, textKey: text === undefined ? undefined : yield* store(text), why: explain(entry) })
  }
  const reply: ReplyRecord = {
    branch: pack.branch,
    commit: pack.commit,
    risks: pack.risks,
    warnings: pack.warnings,
    items,
  }
  blobs.set(pack.artifactId, JSON.stringify(delivery.manifest))

  const wipes = pack.items[0]?.id === "*"
  const count = (...states: ReadonlyArray<PackItem["state"]>): number =>
    pack.items.filter(({ state }) => states.includes(state)).length
  const step: Step = {
    cursor: pack.cursor,
    at,
    after: settled(delivery, wipes, (yield* ClientProfile).escapes ?? false),
    worktree: pack.worktree ?? "",
    told: pack.items.filter(({ state, moved }) => state !== "OMIT_UNCHANGED" || moved).map(({ id }) => id),
    tokens: pack.tokens,
    wipes,
    pending: session.pending,
    pack: {
      purpose: artifact.purpose,
      request: delivery.request,
      artifact: pack.artifactId,
      weighed: yield* store(artifact.weighed.map(short).sort().join(" ")),
      reply: yield* store(JSON.stringify(reply)),
      sent: count("NEW", "CHANGED", "PINNED"),
      omitted: count("OMIT_UNCHANGED"),
      invalidated: count("INVALIDATE_PREVIOUS"),
      complete: delivery.complete,
      saved: entries.reduce((total, entry) => total + savedBy(entry, delivery.budget), 0),
    },
  }
  yield* append(session, step, { blobs, store })
  yield* observe(artifact.purpose, pack)
})
