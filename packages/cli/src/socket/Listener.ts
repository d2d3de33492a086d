import { once } from "node:events"
import { chmodSync, mkdirSync, rmSync } from "node:fs"
import { createServer, type Socket } from "node:net"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import { addressesIn, isPrivate, socketFolder, socketPath } from "./Address.ts"

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch {
    // The folder is this user's, so a process of another user has only inherited the id.
    return true
  }
}

/** Undefined where only this user could not be made sure of. It removes the sockets that killed servers have left. */
function freePath(root: string): string | undefined {
  const folder = socketFolder()
  if (folder === undefined) return undefined
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  if (!isPrivate(folder)) return undefined
  for (const { path, pid } of addressesIn(folder)) if (pid === process.pid || isGone(pid)) rmSync(path, { force: true })
  return socketPath(folder, root, process.pid)
}

/** Listens for the worktree at `root` until the scope closes. Each `answer` is interrupted when its caller hangs up. */
export const listen = Effect.fnUntraced(function* <R>(
  root: string,
  answer: (socket: Socket) => Effect.Effect<void, never, R>,
) {
  const path = yield* Effect.try(() => freePath(root))
  if (path === undefined) return
  const fork = yield* FiberSet.makeRuntime<R>()
  const server = createServer((socket) => {
    socket.on("error", () => {})
    const fiber = fork(answer(socket))
    socket.on("close", () => fiber.interruptUnsafe())
    fiber.addObserver(() => socket.end(() => socket.destroy()))
  })
  // Closing removes the file.
  yield* Effect.addFinalizer(() => Effect.sync(() => server.close()))
  yield* Effect.tryPromise(async () => {
    await once(server.listen(path), "listening")
    chmodSync(path, 0o600)
  })
  // Such as too many open files. That caller does the work itself.
  server.on("error", () => {})
})
