import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { looksRandom } from "../Identifier.ts"
import { isEmpty } from "../pack/Pack.ts"
import type { Tokenizer } from "../pack/Tokenizer.ts"
import { SoleraError } from "../SoleraError.ts"
import { forTask } from "../select/compile.ts"
import type { Finder } from "../select/Finder.ts"
import { forFrames } from "../select/frames.ts"
import type { FailedRun, Memories } from "../select/Memories.ts"
import type { Ranker } from "../select/Ranker.ts"
import type { RuleFiles } from "../select/RuleFiles.ts"
import { forRead } from "../select/read.ts"
import { forSearch } from "../select/search.ts"
import { Ledger } from "../session/Ledger.ts"
import type { Machine } from "../session/Machine.ts"
import * as Session from "../session/Session.ts"
import type { Masker } from "../worktree/Masker.ts"
import { Worktrees } from "../worktree/Worktrees.ts"
import type { Reply } from "./Delivery.ts"
import { CompileRequest, checked, type Handle, ReadRequest, SearchRequest } from "./Request.ts"
import { take } from "./Turn.ts"

/** Answers an agent's requests, each with a pack. All of them go through one diff and one ledger. */
export class Packs extends Context.Service<
  Packs,
  {
    /** The code for a task. */
    readonly compile: (request: CompileRequest) => Effect.Effect<Reply, SoleraError>
    /** The best hits for a query. */
    readonly search: (request: SearchRequest) => Effect.Effect<Reply, SoleraError>
    /** Items by their place or by their token. */
    readonly read: (request: ReadRequest) => Effect.Effect<Reply, SoleraError>
    /** Says that a session's context was compacted: nothing sent so far will be omitted or patched. */
    readonly expire: (sessionId: string) => Effect.Effect<void, SoleraError>
  }
>()("@solera/core/Packs") {}

export type PackServices = Finder | Ledger | Machine | Masker | Memories | Ranker | RuleFiles | Tokenizer | Worktrees

/** What was asked, apart from who asks. */
const asked = <A extends Handle>(request: A): Omit<A, keyof Handle> => {
  const { cursor: _cursor, sessionId: _id, resetSession: _reset, tokenBudget: _budget, cwd: _cwd, ...rest } = request
  return rest
}

const taskTurn = (
  request: CompileRequest,
  purpose: "compile" | "prompt",
): Effect.Effect<Reply, SoleraError, PackServices> =>
  take(request, {
    request: asked(request),
    select: (context) => forTask({ ...request, task: context.mask(request.task ?? "") }, purpose, context),
  })

const compileTurn = Effect.fnUntraced(function* (input: CompileRequest) {
  const request = yield* checked(CompileRequest, input)
  const { task = "", diff = "" } = request
  if (diff.trim().includes("\n"))
    return yield* taskTurn({ ...request, task: `Review this. ${task}\n${diff}`, diff: undefined }, "compile")
  if (request.task !== undefined || request.diff !== undefined) return yield* taskTurn(request, "compile")
  const hint = "Give a task (query over MCP), or a diff to review."
  return yield* new SoleraError({ code: "usage", message: "There is no task.", hint })
})

const searchTurn = Effect.fnUntraced(function* (input: SearchRequest) {
  const request = yield* checked(SearchRequest, input)
  const query = request.query ?? request.exact?.pattern.join(" ")
  if (query === undefined) {
    const hint = "Give a query, or an exact pattern."
    return yield* new SoleraError({ code: "usage", message: "There is nothing to search for.", hint })
  }
  return yield* take(request, {
    request: asked(request),
    select: (context) => forSearch({ ...request, query: context.mask(query) }, context),
  })
})

const readTurn = Effect.fnUntraced(function* (input: ReadRequest, stranger: boolean) {
  const { targets = [], restore = [], outline, ...handle } = yield* checked(ReadRequest, input)
  if (targets.length + restore.length === 0) {
    return yield* new SoleraError({
      code: "usage",
      message: "There is nothing to read.",
      hint: "Give a target (PATH, PATH:FROM-TO or PATH#SYMBOL) or a token to restore.",
    })
  }
  const request = { targets, restore, ...(outline && { outline }) }
  return yield* take(handle, { request, stranger, select: (context) => forRead(request, context) })
})

/** One item by its token. Without a cursor, the pack starts from nothing held. */
export const restore = (handle: Handle, token: string): Effect.Effect<Reply, SoleraError, PackServices> =>
  readTurn({ ...handle, restore: [token] }, !handle.cursor)

/**
 * For a hook: what went stale, the pins that are not surely held, and on a prompt that clearly matches code, the best
 * items not yet held. The prompt may be empty. Undefined, with no turn stored, when there is nothing to say.
 */
export const prompt = (handle: Handle, text: string): Effect.Effect<Reply | undefined, SoleraError, PackServices> =>
  Effect.map(taskTurn({ ...handle, task: text.trim().slice(0, 200_000) }, "prompt"), (reply) =>
    isEmpty(reply.pack) ? undefined : reply,
  )

/** For a hook after one of the agent's own tools: what went stale, and the code at these places that is not held. */
export const afterTool = (
  handle: Handle,
  places: FailedRun["places"],
): Effect.Effect<Reply | undefined, SoleraError, PackServices> => {
  const request = { places: places.map(({ path, line }) => `${path}:${line}`) }
  const turn = take(handle, { request, select: (context) => forFrames(places, context) })
  return Effect.map(turn, (reply) => (isEmpty(reply.pack) ? undefined : reply))
}

/**
 * For a hook that reports a compaction. The model may have called tools with no cursor, and a subagent's compaction may
 * carry its parent's id. So besides the conversation's own session this expires its subagents' (`ID/AGENT`) and the
 * unnamed ones of this worktree on this machine, and all of them when the conversation is unknown.
 */
export const compacted = Effect.fnUntraced(function* (
  sessionId: string | undefined,
): Effect.fn.Return<void, SoleraError, Ledger | Machine | Worktrees> {
  const known = sessionId !== undefined && (yield* (yield* Ledger).turns(sessionId, 0)).length > 0
  if (known) yield* Session.expire(sessionId)
  const { worktree, settings } = yield* (yield* Worktrees).home.refresh
  const since = (yield* Clock.currentTimeMillis) - settings.expireAfterMinutes * 60_000
  const isRelated = (id: string): boolean => id.startsWith(`${sessionId}/`) || (id !== sessionId && looksRandom(id))
  yield* Session.expireWorktree(worktree, since, (id) => !known || isRelated(id))
})

export const layer: Layer.Layer<Packs, never, PackServices> = Layer.effect(
  Packs,
  Effect.map(Effect.context<PackServices>(), (services) => {
    // What the caller provides, such as its client's limits, goes before what the layer was built with.
    const run = <A>(effect: Effect.Effect<A, SoleraError, PackServices>): Effect.Effect<A, SoleraError> =>
      Effect.updateContext(effect, (own: Context.Context<never>) => Context.merge(services, own))
    return Packs.of({
      compile: (input) => run(compileTurn(input)),
      search: (input) => run(searchTurn(input)),
      read: (input) => run(readTurn(input, false)),
      expire: (sessionId) => run(Session.expire(sessionId)),
    })
  }),
)
