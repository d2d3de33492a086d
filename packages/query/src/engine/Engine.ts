// The engine's process, as Solera sees it.
import { spawn } from "node:child_process"
import * as Effect from "effect/Effect"
import type { Fault, Reply, Request } from "./Protocol.ts"
import { SCRIPT } from "./Script.ts"

/** An open file that holds an image from `offset` on. */
export interface ImageFile {
  readonly descriptor: number
  readonly offset: number
}

export interface Engine {
  /** Sends at once, so that the engine works while the caller does. The effect waits for the reply. */
  readonly send: (request: Request) => Effect.Effect<Reply, Fault>
  /** Waits until all that was sent has left. A large request hardly moves while its sender is busy. */
  readonly flush: Effect.Effect<void>
  readonly isRunning: () => boolean
  readonly stop: Effect.Effect<void>
}

/** The process inherits no variable and no standard stream. It opens the image while its caller does other work. */
export function startEngine(image?: ImageFile): Engine {
  const child = spawn(process.execPath, ["--max-old-space-size=1024", SCRIPT, String(image?.offset ?? "")], {
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc", image?.descriptor ?? "ignore"],
    serialization: "advanced",
    windowsHide: true,
  })
  const closed = new Promise<void>((settle) => child.once("exit", () => settle()).once("error", () => settle()))
  const waiting: Array<(reply: Reply) => void> = []
  let ended: Fault | undefined
  let sending: Promise<unknown> = Promise.resolve()
  const end = (fault: Fault): void => {
    ended ??= fault
    child.kill("SIGKILL")
    for (const settle of waiting.splice(0)) settle({ fault: ended })
  }
  child.on("message", (reply: Reply) => waiting.shift()?.(reply))
  child.on("error", ({ message }) => end({ kind: "crash", message }))
  // V8 aborts when its heap is full.
  child.on("exit", (code, signal) =>
    end({ kind: signal === "SIGABRT" ? "size" : "crash", message: `Its process ended with ${signal ?? code}.` }),
  )

  return {
    send(request) {
      const reply = new Promise<Reply>((settle) => {
        if (ended) return settle({ fault: ended })
        waiting.push(settle)
        // A request that cannot be sent is answered by the end of the process.
        sending = new Promise((sent) => child.send(request, sent))
      })
      return Effect.flatMap(
        Effect.promise(() => reply),
        (it) => (it.fault ? Effect.fail(it.fault) : Effect.succeed(it)),
      )
    },
    flush: Effect.promise(() => Promise.race([sending, closed])),
    isRunning: () => ended === undefined,
    stop: Effect.promise(() => {
      end({ kind: "crash", message: "It was stopped." })
      return closed
    }),
  }
}
