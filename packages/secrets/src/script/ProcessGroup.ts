import { type ChildProcess, spawn, spawnSync } from "node:child_process"
import type { Readable } from "node:stream"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Descendants from "./Descendants.ts"
import { watch } from "./Watchdog.ts"

export interface Launch {
  readonly program: string
  readonly args: ReadonlyArray<string>
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
  /** All that the program can read on standard input. It never gets ours, which may carry a protocol. */
  readonly input?: string
  readonly timeoutSeconds: number
  /** How many bytes of each stream to keep. */
  readonly keep: number
}

export interface Captured {
  readonly head: Buffer
  readonly bytes: number
}

export interface Ended {
  /** Null when a signal ended it. */
  readonly exitCode: number | null
  readonly stopped: "time" | "output" | null
  readonly stdout: Captured
  readonly stderr: Captured
}

const FLOOD_BYTES = 32 << 20
/** How long to wait for pipes that a process which could not be found still holds. */
const DRAIN_MS = 500

/** A process may start another between being found and being killed. */
const MOST_SWEEPS = 10

/** It may have ended already. */
const kill = Option.liftThrowable((pid: number) => process.kill(pid, "SIGKILL"))

const killFamily = (family: Descendants.ProcessMarks | undefined): void => {
  if (family === undefined) return
  if (process.platform === "win32")
    return void spawnSync("taskkill", ["/pid", String(family.pid), "/t", "/f"], { windowsHide: true })
  const killed = new Set<number>()
  // They are found first, while each still has its parent.
  let strays = Descendants.find(family)
  kill(-family.pid)
  for (let sweep = 0; strays.length > 0 && sweep < MOST_SWEEPS; sweep++) {
    for (const pid of strays) {
      kill(pid)
      killed.add(pid)
    }
    strays = Descendants.find(family).filter((pid) => !killed.has(pid))
  }
}

const running = new Map<ChildProcess, Descendants.ProcessMarks | undefined>()
const killAll = (): void => running.forEach(killFamily)

const capture = (stream: Readable, keep: number, flooded: () => void): (() => Captured) => {
  const chunks: Array<Buffer> = []
  let bytes = 0
  stream.on("data", (chunk: Buffer) => {
    if (bytes < keep) chunks.push(chunk)
    bytes += chunk.length
    if (bytes > Math.max(keep, FLOOD_BYTES)) flooded()
  })
  return () => ({ head: Buffer.concat(chunks), bytes })
}

/** Runs a program in a session of its own. All that it starts ends with it, at a limit, on interruption, or with us. */
export const run = (launch: Launch): Effect.Effect<Ended, SoleraError> =>
  Effect.callback((resume) => {
    const { cwd } = launch
    const { program, args, env, familyOf } = Descendants.marked(launch.program, launch.args, launch.env)
    // Node's own message can quote the environment.
    const fail = (cause: unknown) => {
      const code = cause instanceof Error && "code" in cause ? cause.code : "unknown error"
      const hint = "Check that it can be run, and that no secret holds a NUL character."
      resume(
        Effect.fail(new SoleraError({ code: "setup", message: `Cannot start ${launch.program} (${code}).`, hint })),
      )
    }
    try {
      const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32", windowsHide: true })
      if (running.size === 0) process.once("exit", killAll)
      const family = child.pid === undefined ? undefined : familyOf(child.pid)
      const unwatch = family && watch(family)
      running.set(child, family)
      let stopped: Ended["stopped"] = null
      const end = (limit: Ended["stopped"]) => {
        if (!running.delete(child)) return
        if (running.size === 0) process.off("exit", killAll)
        stopped = limit
        clearTimeout(timer)
        killFamily(family)
        unwatch?.()
        setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), DRAIN_MS).unref()
      }
      const timer = setTimeout(end, launch.timeoutSeconds * 1000, "time")
      child.on("error", (cause) => {
        end(null)
        fail(cause)
      })
      const stdout = capture(child.stdout, launch.keep, () => end("output"))
      const stderr = capture(child.stderr, launch.keep, () => end("output"))
      child.stdin.on("error", () => {}).end(launch.input)
      child.on("exit", () => end(null))
      child.on("close", (exitCode) => resume(Effect.succeed({ exitCode, stopped, stdout: stdout(), stderr: stderr() })))
      return Effect.sync(() => end(null))
    } catch (cause) {
      return fail(cause)
    }
  })
