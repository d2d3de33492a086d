import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { random } from "../Identifier.ts"
import { ClientProfile } from "../pack/ClientProfile.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Handle } from "../turn/Request.ts"
import * as Holdings from "./Holdings.ts"
import { Ledger, type StoredTurn } from "./Ledger.ts"
import { Machine } from "./Machine.ts"
import { reader, readTurn, type TurnRecord } from "./Record.ts"

export const DAY = 86_400_000
export const CURSOR_LIFE = 7 * DAY
// Far more than a context window holds. Past it, one `*` is cheaper than tracking on.
export const MOST_BELIEFS = 2000

/** Where a turn starts from. */
export interface Session {
  readonly id: string
  readonly parent?: { readonly cursor: string; readonly createdAt: number; readonly record: TurnRecord } | undefined
  /** At the parent, by its path alone. */
  readonly inherited: Holdings.Holdings
  /** The same, with the doubt that other branches cast. */
  readonly holdings: Holdings.Holdings
  readonly parallelTurns: ReadonlyArray<TurnRecord>
  readonly seen: number
  /** The worktree that the handle remembers, which outlasts a reset. */
  readonly worktree?: string | undefined
  readonly pending?: TurnRecord["pending"]
  /** Why the pack must open with `*`, if it must. */
  readonly reset?: string | undefined
  /** What the ledger has lately lost. A session hears of it on its first turn after that. */
  readonly losses: ReadonlyArray<string>
}

const blank = (id: string, reset?: string): Session => ({
  id,
  inherited: Holdings.empty,
  holdings: Holdings.empty,
  parallelTurns: [],
  seen: 0,
  reset,
  losses: [],
})

const readBeliefs = reader(Schema.Array(Holdings.Belief))

/** Replays a turn's path from its last checkpoint. Undefined when a part of it is lost. */
const holdingsAt = Effect.fnUntraced(function* (
  record: TurnRecord,
  turns: ReadonlyArray<StoredTurn>,
): Effect.fn.Return<Holdings.Holdings | undefined, SoleraError, Ledger> {
  const bodies = new Map(turns.map((turn) => [turn.cursor, turn.body]))
  const path: Array<TurnRecord> = []
  let first: TurnRecord | undefined = record
  while (first !== undefined && first.checkpoint === undefined && first.parent !== null) {
    path.unshift(first)
    first = readTurn(bodies.get(first.parent) ?? "")
  }
  if (first === undefined) return undefined
  const key = first.checkpoint
  const start = key === undefined ? first.set : readBeliefs((yield* (yield* Ledger).blobs([key])).get(key))
  if (start === undefined) return undefined
  const beliefs = new Map(start.map((belief) => [belief.id, belief]))
  for (const turn of path) Holdings.applyTo(beliefs, turn)
  return { beliefs, clock: record.clock, horizon: record.horizon }
})

const replay = Effect.fnUntraced(function* (
  handle: Handle,
  conversation?: string,
): Effect.fn.Return<Session, SoleraError, Ledger | Machine> {
  const ledger = yield* Ledger
  const byCursor = handle.cursor ? yield* ledger.turn(handle.cursor.trim()) : undefined
  const id = byCursor?.sessionId ?? (handle.sessionId || (yield* random))
  const from = byCursor ?? (handle.sessionId ? yield* ledger.newest(id) : undefined)
  const record = from && readTurn(from.body)
  const turns = from || handle.sessionId ? yield* ledger.turns(id, record?.base.seen ?? 0) : []
  const seen = turns.at(-1)?.sequence ?? 0
  const anew = (reset: string): Session => ({ ...blank(id, reset), seen, worktree: record?.worktree })

  if (handle.resetSession) return anew("reset")
  if (handle.cursor && byCursor === undefined) return anew("unknown cursor")
  if (!handle.cursor && handle.sessionId && (yield* Machine).unrecorded.has(id))
    return anew("the last turn was not stored")
  if (from && (yield* Clock.currentTimeMillis) - from.createdAt > CURSOR_LIFE) return anew("cursor older than 7 days")

  const inherited = from === undefined ? Holdings.empty : record && (yield* holdingsAt(record, turns))
  const others = turns.filter((turn) => turn.sequence > (record?.seen ?? 0) && turn.cursor !== from?.cursor)
  const parallelTurns = others.flatMap((turn) => readTurn(turn.body) ?? [])
  if (inherited === undefined || parallelTurns.length < others.length) return anew("earlier turns cannot be read")
  const isObserved = id === conversation || !handle.cursor
  const holdings = Holdings.withParallelTurns(inherited, parallelTurns, isObserved)
  if (holdings.beliefs.size > MOST_BELIEFS) return anew("too much to keep track of")
  const parent = from && record && { cursor: from.cursor, createdAt: from.createdAt, record }
  // A hook knows where the agent is now, which may not be where its cursor was made.
  const { worktree, pending } =
    (isObserved ? parallelTurns.findLast(({ observed }) => observed) : undefined) ?? record ?? {}
  return { id, parent, inherited, holdings, parallelTurns, seen, worktree, pending, losses: [] }
})

/**
 * A call whose conversation is known goes on in that conversation's session, so that its hooks keep the reply true. Only
 * a cursor of that session justifies an omission. Another may be a parent's, which a subagent never saw.
 */
const replayIn = Effect.fnUntraced(function* (
  conversation: string,
  handle: Handle,
): Effect.fn.Return<Session, SoleraError, Ledger | Machine> {
  const given = yield* replay(handle, conversation)
  if (given.id === conversation) return given
  const own = yield* replay({ sessionId: conversation })
  const reset = given.reset ?? own.reset
  const holdings = reset ? Holdings.empty : Holdings.withMaybeHeld(inDoubt(given).holdings, own.holdings)
  return { ...blank(conversation, reset), holdings, seen: own.seen, worktree: given.worktree, pending: own.pending }
})

/** Works out what the caller holds from its handle, and from nothing else. Where the ledger fails, that is nothing. */
export const resume = Effect.fnUntraced(function* (handle: Handle): Effect.fn.Return<Session, never, Ledger | Machine> {
  const { conversation } = yield* ClientProfile
  const replayed = conversation && !handle.sessionId ? replayIn(conversation, handle) : replay(handle)
  const session = yield* Effect.orElseSucceed(replayed, () => undefined)
  const losses = yield* (yield* Ledger).losses
  if (session !== undefined && (losses.length === 0 || session.parent !== undefined)) return { ...session, losses }
  const reset = session?.reset ?? (handle.cursor || handle.sessionId ? "earlier turns are lost" : undefined)
  return { ...blank(session?.id ?? (handle.sessionId || (yield* random)), reset), seen: session?.seen ?? 0, losses }
})

/** The same session for a reader who may have seen none of it. */
export const inDoubt = (session: Session): Session => ({
  ...session,
  holdings: { ...session.holdings, horizon: session.holdings.clock },
})

/** Stores a turn that no other goes on from. */
export const mark = Effect.fnUntraced(function* (
  sessionId: string,
  what: Partial<Pick<TurnRecord, "wipes" | "subagent">>,
  blobs: ReadonlyMap<string, string> = new Map(),
): Effect.fn.Return<void, SoleraError, Ledger | Machine> {
  const at = yield* Clock.currentTimeMillis
  const record: TurnRecord = {
    version: 1,
    parent: null,
    machine: (yield* Machine).name,
    worktree: "",
    seen: 0,
    clock: 0,
    horizon: 0,
    set: [],
    drop: [],
    told: [],
    tokens: 0,
    wipes: false,
    base: { seen: 0, at, depth: 0 },
    ...what,
  }
  const turn = { cursor: yield* random, sessionId, createdAt: at, body: JSON.stringify(record) }
  yield* (yield* Ledger).append(turn, blobs)
})

/** Records a compaction: all that was sent in the session before now is only maybe held. */
export const expire = (sessionId: string): Effect.Effect<void, SoleraError, Ledger | Machine> =>
  mark(sessionId, { wipes: true })

/** Does so for a loss at a past time, unless that has been done since. */
export const expireOnce = Effect.fnUntraced(function* (
  sessionId: string,
  lostAt: number,
): Effect.fn.Return<void, SoleraError, Ledger | Machine> {
  const later = (yield* (yield* Ledger).turns(sessionId, 0)).filter(({ createdAt }) => createdAt >= lostAt)
  if (!later.some(({ body }) => readTurn(body)?.wipes)) yield* expire(sessionId)
})

/** Records a compaction for every session that this machine has served from the worktree since a time. */
export const expireWorktree = Effect.fnUntraced(function* (
  worktree: string,
  since: number,
  among: (sessionId: string) => boolean,
): Effect.fn.Return<void, SoleraError, Ledger | Machine> {
  const ledger = yield* Ledger
  const { name: machine } = yield* Machine
  for (const { sessionId } of (yield* ledger.sessions).filter(
    (one) => one.updatedAt >= since && among(one.sessionId),
  )) {
    const recent = (yield* ledger.turns(sessionId, 0)).filter(({ createdAt }) => createdAt >= since)
    const wasHere = recent.some(({ body }) => {
      const record = readTurn(body)
      return (
        (record?.pack ?? record?.observed) !== undefined && record?.worktree === worktree && record.machine === machine
      )
    })
    if (wasHere) yield* expire(sessionId)
  }
})
