import { execFileSync } from "node:child_process"
import { dirname } from "node:path"
import type { Machine } from "@solera/clients/internal"
import type { Diagnostic } from "@solera/clients/internal/setup"
import type { SoleraError } from "@solera/core"
import { Worktrees, withRefreshOptions } from "@solera/core/internal"
import * as Library from "@solera/model/internal/library"
import { StateHealth } from "@solera/node/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { tryOut } from "../model/Choosing.ts"
import { loadSetup } from "./Setup.ts"
import { program } from "./ThisMachine.ts"

const orFailed = <R>(
  name: string,
  check: Effect.Effect<Omit<Diagnostic, "name">, SoleraError, R>,
): Effect.Effect<Diagnostic, never, R> =>
  Effect.match(check, {
    onSuccess: (finding): Diagnostic => ({ name, ...finding }),
    onFailure: ({ message, hint }): Diagnostic => ({ name, status: "fail", message, hint }),
  })

/** Git is run only for its version, and never in the repository. */
const git = (path: string | undefined, cwd: string): Diagnostic => {
  const hint = "Install git, or mend PATH: the built-in stand-in is much slower, and cannot read every repository."
  if (path === undefined) return { name: "git", status: "warn", message: "not on PATH", hint }
  return Option.match(
    Option.liftThrowable(() => execFileSync(path, ["--version"], { cwd, timeout: 10_000, stdio: "pipe" }))(),
    {
      onSome: (version) => ({ name: "git", status: "pass", message: `${String(version).trim()}, ${path}` }),
      onNone: () => ({ name: "git", status: "fail", message: `${path} does not run`, hint: "Install git again." }),
    },
  )
}

const index = Effect.gen(function* (): Effect.fn.Return<Omit<Diagnostic, "name">, SoleraError, Worktrees> {
  const { home } = yield* Worktrees
  const { warnings } = yield* home.workspace.pipe(withRefreshOptions({ wait: 0 }))
  const { index, indexFolder, skipped } = yield* home.status
  const message = `${index.indexed} of ${index.files} files, in ${indexFolder}; ${skipped.length} left out`
  if (index.indexed < index.files)
    return { status: "warn", message, hint: "Run `solera sync`, or the next turn waits for the rest." }
  if (warnings.length === 0) return { status: "pass", message }
  return { status: "warn", message: `${message}. ${warnings.join(" ")}`, hint: "`solera status` says more." }
})

const patterns = Effect.gen(function* (): Effect.fn.Return<Omit<Diagnostic, "name">, SoleraError, Worktrees> {
  const { warnings = [] } = yield* (yield* Worktrees).home.status
  if (warnings.length === 0) return { status: "pass", message: "each one that hides or includes files matches some" }
  const hint = "Check the spelling. A pattern starts from its file's folder, as in .gitignore."
  return { status: "warn", message: warnings.join(" "), hint }
})

/** There is no line unless a local model is on. */
const model: Effect.Effect<ReadonlyArray<Diagnostic>> = Effect.gen(function* () {
  const on = process.env.SOLERA_EMBEDDINGS_URL ? undefined : yield* Library.current(process.env)
  if (on === undefined) return []
  return [{ name: "model", status: "pass", message: `${on.name}, ${yield* tryOut(on)} dimensions` } as const]
}).pipe(
  Effect.catch(({ message, hint }) => Effect.succeed([{ name: "model", status: "fail", message, hint } as const])),
)

/** Whether all that a turn needs is in order. */
export const health = Effect.fnUntraced(function* (machine: Machine, folder: string) {
  const { checkClients, which } = yield* loadSetup
  return [
    { name: "node", status: "pass", message: `${process.version}, ${process.execPath}` },
    git(which(machine, "git"), dirname(process.execPath)),
    yield* orFailed("state", StateHealth.state(folder)),
    ...(yield* StateHealth.connection),
    yield* orFailed("index", index),
    yield* orFailed("patterns", patterns),
    ...(yield* model),
    ...(yield* checkClients(machine, program())),
  ] satisfies ReadonlyArray<Diagnostic>
})
