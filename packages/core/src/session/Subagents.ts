// A client tells a hook what a subagent is to do in one event, and that it starts or ends in another. Marks in the
// parent's session join the two.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import { Masker } from "../worktree/Masker.ts"
import { makeBlobs } from "./Journal.ts"
import { Ledger } from "./Ledger.ts"
import type { Machine } from "./Machine.ts"
import { readTurn } from "./Record.ts"
import { DAY, mark } from "./Session.ts"

/** Marks are looked for this far behind the newest turn. */
const LOOK_BACK = 8

export const open = Effect.fnUntraced(function* (
  sessionId: string,
  task: string,
): Effect.fn.Return<void, SoleraError, Ledger | Machine | Masker> {
  const [{ mask }, { blobs, store }] = [yield* (yield* Masker).current, makeBlobs()]
  yield* mark(sessionId, { subagent: { task: yield* store(mask(task).text) } }, blobs)
})

/** The blob keys of the tasks that are not accounted for, oldest first. */
export const opened = Effect.fnUntraced(function* (
  sessionId: string,
): Effect.fn.Return<ReadonlyArray<string>, SoleraError, Ledger> {
  const [ledger, now] = [yield* Ledger, yield* Clock.currentTimeMillis]
  const from = Math.max(0, ((yield* ledger.newest(sessionId))?.sequence ?? 0) - LOOK_BACK)
  const tasks: Array<string> = []
  for (const { body, createdAt } of yield* ledger.turns(sessionId, from)) {
    const subagent = now - createdAt < DAY && body.includes('"subagent":') ? readTurn(body)?.subagent : undefined
    if (typeof subagent === "object") tasks.push(subagent.task)
    else if (subagent !== undefined) tasks.splice(0, subagent === "one" ? 1 : tasks.length)
  }
  return tasks
})

/** Accounts for one subagent, or for all. It gives the task where there was just one, since nothing says which is whose. */
export const close = Effect.fnUntraced(function* (
  sessionId: string,
  which: "one" | "all",
): Effect.fn.Return<string | undefined, SoleraError, Ledger | Machine> {
  const [key, ...others] = yield* opened(sessionId)
  if (key === undefined) return undefined
  yield* mark(sessionId, { subagent: which })
  return others.length === 0 ? (yield* (yield* Ledger).blobs([key])).get(key) : undefined
})
