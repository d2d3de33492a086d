import { SoleraError } from "@solera/core"
import { locate } from "@solera/indexer/internal"
import { Hooks } from "@solera/node/internal"
import * as Cause from "effect/Cause"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common } from "../../Flags.ts"
import { standardInput } from "../../Input.ts"
import { print, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { syncInBackground } from "./BackgroundSync.ts"

const run = Effect.fnUntraced(function* (client: string, repo: string | undefined) {
  const decode = yield* Hooks.decoderFor(client)
  const hook = decode(yield* standardInput)
  if (hook === undefined) return
  const place = yield* locate(repo ?? hook.folder ?? ".")
  if (!Hooks.isProject(place)) return
  const indexElsewhere = () => syncInBackground(place)
  yield* inRepository(place.root, Hooks.answer(hook, { cwd: place.root, write: print, indexElsewhere }))
})

const reasonOf = (error: unknown): string =>
  error instanceof SoleraError ? `${error.message} ${error.hint}` : String(error)

export const hook = Command.make(
  "hook",
  {
    client: Argument.String("client").pipe(Argument.withDescription(Hooks.CLIENT_IDS.join(", "))),
    repo: common.repo,
  },
  ({ client, repo }) =>
    run(client, repo).pipe(
      Effect.timeout(Hooks.DEADLINE_MS),
      // Any other exit code than 0 would show as an error, or block the user's prompt.
      Effect.catchCause((cause) => warn(reasonOf(Cause.squash(cause)))),
    ),
).pipe(Command.withDescription("Answer a client's hook event, read from standard input"))
