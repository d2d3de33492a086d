import { existsSync } from "node:fs"
import { clients, decodeHook, type Hook } from "@solera/clients/internal"
import { SoleraError } from "@solera/core"
import { ClientProfile, IndexPutOff, IndexWait, Turns } from "@solera/core/internal"
import { locate } from "@solera/indexer/internal"
import * as Cause from "effect/Cause"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common } from "../../Flags.ts"
import { standardInput } from "../../Input.ts"
import { print, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { syncInBackground } from "./BackgroundSync.ts"

/** Nobody asked for this text, so it stays small. */
const TOKEN_BUDGET = 2000
/** Less than any client allows, so that the client never reports a time-out. */
const DEADLINE = "15 seconds"
/** A pack may reach a model that has seen neither Solera's tools nor its instructions. */
const PREFACE = "Solera: exact repository text, no need to read it again. Pass this cursor to Solera's tools.\n"

const WITH_HOOKS = clients.filter(({ hooks }) => hooks !== undefined)

const withRoomForPreface = ({ maxBytes, ...reader }: ClientProfile): ClientProfile => ({
  ...reader,
  maxBytes: maxBytes && maxBytes - PREFACE.length,
})

const respond = Effect.fnUntraced(function* ({ phase, session, heard, prompt, answer }: Hook, cwd: string) {
  if (phase === "lost") yield* Turns.compacted(session)
  if (!heard) return
  const reply = yield* Turns.prompt(
    { sessionId: session, cwd, tokenBudget: TOKEN_BUDGET },
    phase === "prompt" ? prompt : "",
  )
  if (reply === undefined) return
  yield* print(answer(PREFACE + reply.text))
  // A subagent's compaction can carry its parent's id, and the parent must still hear of what went stale.
  if (phase !== "lost" || reply.pack.items.every(({ state }) => state === "PINNED")) yield* reply.confirm
})

const run = Effect.fnUntraced(function* (id: string, repo: string | undefined) {
  const client = WITH_HOOKS.find((one) => one.id === id)
  if (client === undefined) {
    const hint = `Name one of ${WITH_HOOKS.map((one) => one.id).join(", ")}.`
    return yield* new SoleraError({ code: "usage", message: `There are no hooks for "${id}".`, hint })
  }
  const hook = decodeHook(client, yield* standardInput)
  if (hook === undefined) return
  const place = yield* locate(repo ?? hook.folder ?? ".")
  const { root, checkout, indexFolder } = place
  // A user's hook runs in every folder, and must not index one that is no project.
  if (checkout === undefined && !existsSync(indexFolder)) return
  yield* inRepository(root, respond(hook, root)).pipe(
    Effect.provideService(ClientProfile, withRoomForPreface(hook.reader)),
    // The user is waiting. With no server running, nothing else would build a large index.
    Effect.provideService(IndexWait, 0),
    Effect.provideService(IndexPutOff, () => syncInBackground(place)),
  )
})

const reasonOf = (error: unknown): string =>
  error instanceof SoleraError ? `${error.message} ${error.hint}` : String(error)

export const hook = Command.make(
  "hook",
  {
    client: Argument.String("client").pipe(Argument.withDescription(WITH_HOOKS.map(({ id }) => id).join(", "))),
    repo: common.repo,
  },
  ({ client, repo }) =>
    run(client, repo).pipe(
      Effect.timeout(DEADLINE),
      // Any other exit code than 0 would show as an error, or block the user's prompt.
      Effect.catchCause((cause) => warn(reasonOf(Cause.squash(cause)))),
    ),
).pipe(Command.withDescription("Answer a client's hook event, read from standard input"))
