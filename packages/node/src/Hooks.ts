// What Solera does when a client's hook fires. `@solera/clients` knows how each client words its events.
import { existsSync } from "node:fs"
import { clients, decodeHook, type Hook } from "@solera/clients/internal"
import { SoleraError } from "@solera/core"
import { ClientProfile, Turns, withRefreshOptions } from "@solera/core/internal"
import type { Place } from "@solera/indexer/internal"
import * as Effect from "effect/Effect"

/** Nobody asked for this text, so it stays small. */
export const TOKEN_BUDGET = 2000
/** Less than any client allows, so that the client never reports a time-out. */
export const DEADLINE_MS = 15_000
/** A pack may reach a model that has seen neither Solera's tools nor its instructions. */
const PREFACE = "Solera: exact repository text, no need to read it again. Pass this cursor to Solera's tools.\n"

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

const withRoomForPreface = ({ maxBytes, ...reader }: ClientProfile): ClientProfile => ({
  ...reader,
  maxBytes: maxBytes && maxBytes - PREFACE.length,
})

const respond = Effect.fnUntraced(function* ({ phase, session, heard, prompt, answer }: Hook, { cwd, write }: Options) {
  if (phase === "lost") yield* Turns.compacted(session)
  if (!heard) return
  const reply = yield* Turns.prompt(
    { sessionId: session, cwd, tokenBudget: TOKEN_BUDGET },
    phase === "prompt" ? prompt : "",
  )
  if (reply === undefined) return
  yield* write(answer(PREFACE + reply.text))
  // A subagent's compaction can carry its parent's id, and the parent must still hear of what went stale.
  if (phase !== "lost" || reply.pack.items.every(({ state }) => state === "PINNED")) yield* reply.confirm
})

/** Answers one event. The user is waiting, so it waits for no large index. */
export const answer = (hook: Hook, options: Options): Effect.Effect<void, SoleraError, Turns.PackServices> =>
  respond(hook, options).pipe(
    Effect.provideService(ClientProfile, withRoomForPreface(hook.reader)),
    // Any wait above 0 starts the work here.
    withRefreshOptions({ wait: options.indexElsewhere ? 0 : 1, onDeferred: () => options.indexElsewhere?.() }),
  )
