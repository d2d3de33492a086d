// What Solera does when a client's hook fires. `@solera/clients` knows how each client words its events.
import { existsSync } from "node:fs"
import { clients, decodeHook, type Hook } from "@solera/clients/internal"
import { type Reply, SoleraError } from "@solera/core"
import {
  ClientProfile,
  type Graph,
  Observer,
  Session,
  Subagents,
  Turns,
  Worktrees,
  withRefreshOptions,
} from "@solera/core/internal"
import { locate, type Place } from "@solera/indexer/internal"
import type { Notes } from "@solera/memory"
import { framesOf } from "@solera/memory/internal"
import * as Effect from "effect/Effect"
import { withRoom, wording } from "./hooks/Wording.ts"

/** Nobody asked for this text, so it stays small. */
export const TOKEN_BUDGET = 2000
/** Less than any client allows, so that the client never reports a time-out. */
export const DEADLINE_MS = 15_000
/** After a tool, which may be many times for one prompt. */
const TOOL_BUDGET = 1000

const WITH_HOOKS = clients.filter(({ hooks }) => hooks !== undefined)

export const CLIENT_IDS: ReadonlyArray<string> = WITH_HOOKS.map(({ id }) => id)

/** Reads a client's events. One that is malformed, or that Solera has no use for, is undefined. */
export function decoderFor(id: string): Effect.Effect<(json: string) => Hook | undefined, SoleraError> {
  const client = WITH_HOOKS.find((one) => one.id === id)
  if (client !== undefined) return Effect.succeed((json) => decodeHook(client, json))
  const hint = `Name one of ${CLIENT_IDS.join(", ")}.`
  return new SoleraError({ code: "usage", message: `There are no hooks for "${id}".`, hint })
}

/** A user's hook runs in every folder, and must not index one that is no project. */
export const isProject = ({ checkout, indexFolder }: Place): boolean =>
  checkout !== undefined || existsSync(indexFolder)

export interface Options {
  /** A folder of the worktree to answer from. */
  readonly cwd: string | undefined
  /** Hands the hook's output to the client. Only once that succeeds does the turn count as seen. */
  readonly write: (output: string) => Effect.Effect<void, SoleraError>
  /** For a process that ends with the hook: has a large index built by another. By default this one goes on with it. */
  readonly indexElsewhere?: (() => void) | undefined
}

const say = Effect.fnUntraced(function* (hook: Hook, { write }: Options, reply: Reply | undefined, notice?: string) {
  const text = wording(hook.reader, reply, notice)
  if (text !== "") yield* write(hook.answer(text))
  // A subagent's compaction can carry its parent's id, and the parent must still hear of what went stale.
  const isForParent = hook.phase === "lost" && reply?.pack.items.some(({ state }) => state !== "PINNED")
  if (reply !== undefined && !hook.mayBeDropped && !isForParent) yield* reply.confirm
})

/** The agent's session. While subagents run that look like their parent, an event may be of any of them, and has none. */
const sessionOf = Effect.fnUntraced(function* ({ session, sharesIds }: Hook) {
  return sharesIds && session !== undefined && (yield* Subagents.opened(session)).length > 0 ? undefined : session
})

/** At a start, a prompt or a compaction: what went stale, the pins, and the code for the task. */
const beforeModel = Effect.fnUntraced(function* (hook: Hook, options: Options) {
  const { phase, session: sessionId, conversation } = hook
  if (phase === "lost") yield* Turns.compacted(sessionId)
  if (!hook.heard) return
  let task = phase === "prompt" ? hook.prompt : ""
  if (sessionId !== undefined && conversation !== undefined) {
    // A subagent that was cancelled never returns.
    if (phase === "prompt" && hook.sharesIds) yield* Subagents.close(conversation, "all")
    if (phase === "subagent") task = (yield* Subagents.close(conversation, "all")) ?? ""
    if (hook.copiedFrom.length > 0) yield* Observer.inherit(sessionId, hook.copiedFrom)
  }
  yield* say(hook, options, yield* Turns.prompt({ sessionId, cwd: options.cwd, tokenBudget: TOKEN_BUDGET }, task))
})

/** Notes a subagent's task for its start, or tells Solera's server who is calling, and from where. */
const beforeTool = Effect.fnUntraced(function* (hook: Hook, { cwd, write }: Options) {
  const { call, conversation, prompt } = hook
  // Codex may hand over a task encrypted, as one long word.
  if (call === undefined)
    return yield* conversation ? Subagents.open(conversation, /\s/.test(prompt) ? prompt : "") : Effect.void
  const [sessionId, place] = [yield* sessionOf(hook), cwd === undefined ? undefined : yield* locate(cwd)]
  // A rewind takes reads and edits out of the model's sight, and leaves it the cursor from before them.
  if (sessionId !== undefined && call.rewoundAt !== undefined) yield* Session.expireOnce(sessionId, call.rewoundAt)
  const isLinked = place?.checkout?.gitFolder !== place?.checkout?.commonFolder
  // Elsewhere the folder may be of another repository than the server's, which would refuse it.
  const hasMoved = isLinked || (sessionId !== undefined && Boolean((yield* Session.resume({ sessionId })).worktree))
  const output = call.amend({
    ...(sessionId !== undefined && call.givesPack && { soleraSession: sessionId }),
    ...(place !== undefined && hasMoved && { cwd: place.root }),
  })
  if (output !== "") yield* write(output)
})

/** Records what the agent's own tools did. It mostly has nothing to say, and then loads no tokenizer and ranks nothing. */
const afterTool = Effect.fnUntraced(function* (hook: Hook, options: Options) {
  const { activity, conversation, heard: isHeard } = hook
  if (hook.delegates && hook.sharesIds && conversation !== undefined) yield* Subagents.close(conversation, "one")
  const [sessionId, worktrees, { cwd }] = [yield* sessionOf(hook), yield* Worktrees, options]
  const snapshot = yield* (cwd ? yield* worktrees.at(cwd) : worktrees.home).workspace
  const observations = activity.filter((one) => one.kind !== "command")
  const { edits, isStale, record } = yield* Observer.observe(snapshot, observations, {
    sessionId,
    sure: hook.sure ?? [],
    isHeard,
  })
  if (!isHeard) return yield* record

  const commands = activity.filter((one) => one.kind === "command")
  const places = (yield* Effect.forEach(commands, (command) => framesOf(snapshot, command))).flat()
  const notices = Effect.promise(() => import("./hooks/EditNotice.ts"))
  const notice = edits.changes.length > 0 ? yield* (yield* notices).editNotice(snapshot, edits) : ""
  // Only now, since a caller whose server is slow does the work again, and must still find the edits waiting.
  yield* record
  const handle = { sessionId, cwd, tokenBudget: TOOL_BUDGET }
  yield* say(hook, options, isStale || places.length > 0 ? yield* Turns.afterTool(handle, places) : undefined, notice)
})

type Services = Turns.PackServices | Graph.Graph | Notes

const respond = (hook: Hook, options: Options): Effect.Effect<void, SoleraError, Services> =>
  hook.phase === "call"
    ? beforeTool(hook, options)
    : hook.phase === "tool"
      ? afterTool(hook, options)
      : beforeModel(hook, options)

/** Answers one event. The user is waiting, so it waits for no large index. */
export const answer = (hook: Hook, options: Options): Effect.Effect<void, SoleraError, Services> =>
  respond(hook, options).pipe(
    Effect.provideService(ClientProfile, withRoom(hook.reader, hook.phase === "tool")),
    // Any wait above 0 starts the work here.
    withRefreshOptions({ wait: options.indexElsewhere ? 0 : 1, onDeferred: () => options.indexElsewhere?.() }),
  )
