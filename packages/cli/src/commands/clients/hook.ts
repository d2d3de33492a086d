import { resolve } from "node:path"
import { SoleraError } from "@solera/core"
import { locate } from "@solera/indexer/internal"
import { Hooks } from "@solera/node/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { repoFlag, withFlag } from "../../Flags.ts"
import { standardInput } from "../../Input.ts"
import { Invocation } from "../../Invocation.ts"
import { print } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { syncInBackground } from "./BackgroundSync.ts"

const run = Effect.fnUntraced(function* (client: string, repo: string | undefined, further: ReadonlyArray<string>) {
  const { served } = yield* Invocation
  const decode = yield* Hooks.decoderFor(client)
  const hook = decode(yield* standardInput)
  if (hook === undefined) return
  const place = yield* locate(resolve(served?.cwd ?? "", repo ?? hook.folder ?? "."))
  if (!Hooks.isProject(place)) return
  const indexElsewhere = served ? undefined : () => syncInBackground(place, further)
  yield* inRepository(place.root, Hooks.answer(hook, { cwd: place.root, write: print, indexElsewhere }), further)
})

const tooLate = () =>
  new SoleraError({
    code: "failure",
    message: `The hook had no answer within ${Hooks.DEADLINE_MS / 1000} seconds.`,
    hint: "If it persists, run `solera doctor`.",
  })

export const hook = Command.make(
  "hook",
  {
    client: Argument.String("client").pipe(Argument.withDescription(Hooks.CLIENT_IDS.join(", "))),
    repo: repoFlag,
    with: withFlag,
  },
  ({ client, repo, with: further }) =>
    Invocation.use(({ served }) => {
      // The client's clock has run since this process started, through any wait for a server.
      const duration = Hooks.DEADLINE_MS - (served ? 0 : performance.now())
      return Effect.timeoutOrElse(run(client, repo, further), { duration, orElse: tooLate })
    }),
).pipe(Command.withDescription("Answer a client's hook event, read from standard input"))
