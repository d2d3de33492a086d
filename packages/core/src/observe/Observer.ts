// Enters into the ledger what an agent read and wrote with tools of its own.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { saltOf } from "../diff/AgentState.ts"
import { judge } from "../diff/Verdict.ts"
import { derive, random } from "../Identifier.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Memories } from "../select/Memories.ts"
import { type Belief, changesBetween as beliefChanges, type Holdings, withMaybeHeld } from "../session/Holdings.ts"
import { append } from "../session/Journal.ts"
import { Ledger } from "../session/Ledger.ts"
import type { Machine } from "../session/Machine.ts"
import type { DeclarationChange, FileAccess, PendingEdits } from "../session/Record.ts"
import * as Session from "../session/Session.ts"
import { type Item, isInFile, keyOf, type Lines, versionOf } from "../worktree/Item.ts"
import { Masker } from "../worktree/Masker.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import { changesBetween } from "./Declarations.ts"
import { isExact, itemBehind, type Origin, originOf, traceLines } from "./Edits.ts"
import type { Edit, NumberedRead, Observation, Output } from "./Observation.ts"
import { inNumbered, inOutput } from "./Reads.ts"

/** More than a context window holds, and well under the number of beliefs at which a session is reset. */
const MOST_OBSERVED = 1200
const MOST_PENDING = { changes: 20, written: 2000 }
const BYTES_PER_TOKEN = 4

export const lineKey = (path: string, line: string): string => derive(`${path}\0${line.trim()}`)

/** Joins lines that adjoin. */
const runsOf = (ranges: ReadonlyArray<Lines>): ReadonlyArray<Lines> =>
  ranges.reduce<Array<Lines>>((runs, [first, last]) => {
    const before = runs.at(-1)
    if (before?.[1] === first - 1) runs[runs.length - 1] = [before[0], last]
    else runs.push([first, last])
    return runs
  }, [])

/** What the observations of one event add up to. */
interface Tally {
  readonly snapshot: Snapshot
  readonly salt: string
  /** Of what the agent has only now seen or written. */
  readonly fresh: Origin
  readonly beliefs: Map<string, Belief>
  readonly accesses: Array<FileAccess>
  readonly changes: Array<DeclarationChange>
  readonly written: Array<string>
}

/** By name. One that was delivered goes before one that was only offered. */
const beliefsIn = ({ beliefs }: Tally, path: string): ReadonlyMap<string, Belief> => {
  const all = [...beliefs.values()].filter((belief) => belief.path === path)
  const inOrder = all.toSorted((a, b) => Number(b.delivered === "no") - Number(a.delivered === "no"))
  return new Map(inOrder.map((belief) => [belief.name, belief]))
}

function believe({ beliefs, salt }: Tally, item: Item, fileHash: string, origin: Origin, old?: Belief): void {
  let id = old?.id
  for (let attempt = 0; id === undefined || (!old && beliefs.has(id)); attempt++)
    id = derive(`${salt}\0${keyOf(item)}\0${attempt}`)
  const kept = old && { kind: old.kind, pinned: old.pinned, offered: old.offered }
  beliefs.set(id, { id, ...versionOf(item, fileHash), ...origin, ...kept, observed: true })
}

const pathIn = (snapshot: Snapshot, path: string): Effect.Effect<string | undefined> =>
  Effect.orElseSucceed(snapshot.relative(path), () => undefined)

const read = Effect.fnUntraced(function* (tally: Tally, observation: NumberedRead | Output, isSure: boolean) {
  const { snapshot, fresh } = tally
  const extentOf =
    observation.kind === "lines" ? (item: Item) => inNumbered(item, observation.lines) : inOutput(observation.text)
  for (const given of observation.kind === "lines" ? [observation.path] : observation.paths) {
    const path = yield* pathIn(snapshot, given)
    const file = path === undefined ? undefined : yield* snapshot.open(path)
    if (file === undefined) continue
    const known = beliefsIn(tally, file.path)
    const seen: Array<Lines> = []
    for (const item of file.items) {
      const [extent, old] = [extentOf(item), known.get(item.name)]
      // A client may decode such a file in another way.
      if (extent === undefined || (extent === "other" && snapshot.index.encoding(file.path))) continue
      seen.push(item.lines)
      const origin: Origin = { ...fresh, delivered: extent === "whole" && isSure ? "yes" : "maybe" }
      // Having seen a part, it keeps what it believed of the rest.
      const isNews = !old || old.delivered === "no" || (extent === "whole" && (isSure || old.hash !== item.hash))
      if (extent === "other") believe(tally, { ...item, hash: "" }, "", origin, old)
      else if (isNews) believe(tally, item, file.hash, origin, old)
    }
    if (seen.length > 0) tally.accesses.push({ action: "read", path: file.path, lines: runsOf(seen) })
  }
})

const edit = Effect.fnUntraced(function* (tally: Tally, { whole, ...observation }: Edit, isSure: boolean) {
  const { snapshot, beliefs } = tally
  const path = yield* pathIn(snapshot, observation.path)
  if (path === undefined) return
  const now = yield* snapshot.text(path)
  // What is hidden from agents is not looked at. A file that was deleted is not there to be hidden.
  if (now === undefined && (yield* snapshot.whyAbsent(path)).is !== "missing") return
  const versions = observation.versions(now === undefined ? "" : `${now}\n`)
  if (versions === undefined) return
  const { mask } = yield* (yield* Masker).current
  const asIndexed = (text: string): string => mask(text.replace(/\r\n?/g, "\n").replace(/^\uFEFF|\n$/g, "")).text
  const committed = Effect.map(snapshot.git.compare({ from: "HEAD" }), ({ files }) =>
    files.find((it) => it.path === path),
  )
  const deleted = now === undefined ? yield* Effect.orElseSucceed(committed, () => undefined) : undefined
  const [before, after] = [asIndexed(versions.before ?? deleted?.before ?? ""), asIndexed(versions.after)]

  // Where a formatter has been at the file since, the agent believes a version that is no longer there.
  const file = after === now ? yield* snapshot.open(path) : undefined
  const symbols = file && (yield* snapshot.index.symbols([path])).get(path)
  const edited = file && symbols ? { items: file.items, symbols } : yield* snapshot.index.parse(path, after)
  const original = yield* snapshot.index.parse(path, before)

  const [known, ofOldLine] = [beliefsIn(tally, path), new Map<number, Origin>()]
  const untold = new Set<string>()
  for (const belief of [...beliefs.values()].filter((one) => one.path === path && one.delivered !== "no")) {
    const item = itemBehind(belief, original.items)
    // It was false before the edit, and the agent must still hear of that.
    if (item === undefined && !whole) untold.add(belief.name)
    else beliefs.delete(belief.id)
    if (item !== undefined)
      for (let line = item.lines[0]; line <= item.lines[1]; line++) ofOldLine.set(line - 1, belief)
  }
  const trace = traceLines(before, after)
  const own: Origin = { ...tally.fresh, delivered: isSure && (whole || isExact(trace)) ? "yes" : "maybe" }
  const ofLine = (index: number): Origin | undefined => {
    const from = trace[index]
    return whole || from === undefined ? own : ofOldLine.get(from)
  }
  for (const item of edited.items.filter(({ name }) => !untold.has(name))) {
    const origin = originOf(item, ofLine)
    if (origin !== undefined) believe(tally, item, file?.hash ?? "", origin, known.get(item.name))
  }

  const lines = after.split("\n")
  const written = trace.flatMap((from, index) => (from === undefined && after !== "" ? index + 1 : []))
  tally.accesses.push({ action: "edit", path, lines: runsOf(written.map((line) => [line, line])) })
  tally.written.push(...written.slice(0, MOST_PENDING.written).map((line) => lineKey(path, lines[line - 1] ?? "")))
  tally.changes.push(...changesBetween(path, { ...original, lines: before.split("\n") }, { ...edited, lines }))
})

const sizeOf = (observation: Observation): number => {
  if (observation.kind === "edit") return 0
  return observation.kind === "output" ? observation.text.length : [...observation.lines.values()].join("\n").length
}

/** Stores a turn that delivers nothing, and so needs no reply to be confirmed. */
const store = Effect.fnUntraced(function* (
  session: Session.Session,
  after: Holdings,
  step: { worktree: string; at: number; observed: ReadonlyArray<FileAccess>; pending?: PendingEdits | undefined },
) {
  const { set, drop } = beliefChanges(session.holdings, after)
  const [cursor, told] = [yield* random, [...drop, ...set.map(({ id }) => id)]]
  const tokens = after.clock - session.holdings.clock
  yield* append(session, { ...step, cursor, after, told, tokens, wipes: false })
  yield* (yield* Ledger).confirm(cursor)
})

export interface Watch {
  /** Without one, nothing is stored. */
  readonly sessionId: string | undefined
  /** What this agent surely saw or did itself. The rest justifies no omission. */
  readonly sure: ReadonlyArray<FileAccess["action"]>
  /** Whether the hook can say something now. If not, the edits wait for one that can. */
  readonly isHeard: boolean
}

export interface Observed {
  /** These edits, and those that were waiting. */
  readonly edits: PendingEdits
  /** Whether something that the agent holds of a file is no longer true. */
  readonly isStale: boolean
  /** Stores it. Where the hook is heard, no edit waits any more after that. */
  readonly record: Effect.Effect<void, SoleraError, Ledger | Machine>
}

export const observe = Effect.fn("Observer.observe")(function* (
  snapshot: Snapshot,
  observations: ReadonlyArray<Observation>,
  { sessionId, sure, isHeard }: Watch,
): Effect.fn.Return<Observed, SoleraError, Ledger | Machine | Masker | Memories> {
  const [session, at] = [yield* Session.resume({ sessionId }), yield* Clock.currentTimeMillis]
  const { holdings, pending } = session
  const clock =
    holdings.clock + 1 + Math.floor(observations.reduce((all, one) => all + sizeOf(one), 0) / BYTES_PER_TOKEN)
  const tally: Tally = {
    snapshot,
    salt: saltOf(session),
    fresh: { delivered: "yes", at, clock },
    beliefs: new Map(holdings.beliefs),
    accesses: [],
    changes: [...(pending?.changes ?? [])],
    written: [...(pending?.written ?? [])],
  }
  for (const one of observations)
    yield* one.kind === "edit" ? edit(tally, one, sure.includes("edit")) : read(tally, one, sure.includes("read"))

  const { beliefs, accesses } = tally
  const newestFirst = [...beliefs.values()].filter(({ observed }) => observed).sort((a, b) => b.clock - a.clock)
  for (const { id } of newestFirst.slice(MOST_OBSERVED)) beliefs.delete(id)
  const edits = {
    changes: tally.changes.slice(0, MOST_PENDING.changes),
    written: tally.written.slice(-MOST_PENDING.written),
  }
  // A session that must be reset stays as it is, or the agent would never be told.
  if (sessionId === undefined || session.reset !== undefined)
    return { edits, isStale: session.reset !== undefined, record: Effect.void }
  const step = { worktree: snapshot.worktree, at, observed: accesses, pending: isHeard ? undefined : edits }
  const isNews = accesses.length > 0 || (isHeard && pending !== undefined)
  const record = isNews ? store(session, { ...holdings, beliefs, clock }, step) : Effect.void
  const held = [...beliefs.values()].filter((belief) => isHeard && isInFile(belief) && belief.delivered !== "no")
  return { edits, record, isStale: [...(yield* judge(snapshot, held)).values()].some(({ is }) => is !== "same") }
})

/** For a conversation that starts as a copy of one of these: it may hold all that they do. */
export const inherit = Effect.fnUntraced(function* (
  sessionId: string,
  parents: ReadonlyArray<string>,
): Effect.fn.Return<void, SoleraError, Ledger | Machine> {
  const session = yield* Session.resume({ sessionId })
  let { holdings } = session
  for (const parent of parents) {
    const merged = withMaybeHeld(holdings, (yield* Session.resume({ sessionId: parent })).holdings)
    if (merged.beliefs.size <= Session.MOST_BELIEFS) holdings = merged
  }
  if (session.reset !== undefined || holdings.beliefs.size === session.holdings.beliefs.size) return
  yield* store(session, holdings, {
    worktree: session.worktree ?? "",
    at: yield* Clock.currentTimeMillis,
    observed: [],
  })
})
