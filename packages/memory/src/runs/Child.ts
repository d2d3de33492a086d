import { createHash } from "node:crypto"
import { constants } from "node:os"
import type { Readable, Writable } from "node:stream"
import { SoleraError } from "@solera/core"
import spawn from "cross-spawn"
import * as Effect from "effect/Effect"
import type { FailureParser } from "./FailureParser.ts"

export interface Ended {
  /** 128 plus the signal's number when one ended it, as in a shell. */
  readonly exitCode: number
  readonly stdoutHash: string
  readonly stderrHash: string
  /** Whoever read our output left before the end, which may be what ended the command. */
  readonly cutOff: boolean
}

export interface Launch {
  readonly command: ReadonlyArray<string>
  readonly cwd: string
  readonly stdout: Writable
  readonly stderr: Writable
  readonly failure?: FailureParser | undefined
}

/** How long a pipe that a background process still holds may be silent after the command has ended. */
const QUIET_MILLISECONDS = 300

function relay(from: Readable | null, to: Writable, failure: FailureParser | undefined) {
  const [hash, read] = [createHash("sha256"), failure?.reader()]
  let [active, cutOff] = [true, false]
  from?.on("data", (chunk: Buffer) => {
    active = true
    hash.update(chunk)
    read?.(chunk)
  })
  from?.pipe(to, { end: false })
  // When our reader has left, so must the command's.
  const hangUp = (): void => {
    cutOff = true
    from?.destroy()
  }
  to.once("error", hangUp)
  return {
    isCutOff: (): boolean => cutOff,
    dropIfQuiet(): void {
      if (!active && !from?.isPaused()) from?.destroy()
      active = false
    },
    end(): string {
      to.off("error", hangUp)
      read?.()
      return hash.digest("hex")
    },
  }
}

/** Runs a command without a shell, on our standard input, and passes its output on byte for byte. */
export const run = ({ command, cwd, stdout, stderr, failure }: Launch): Effect.Effect<Ended, SoleraError> =>
  Effect.callback((resume) => {
    const [program = "", ...args] = command
    const child = spawn(program, args, { cwd, stdio: ["inherit", "pipe", "pipe"] })
    const [out, err] = [relay(child.stdout, stdout, failure), relay(child.stderr, stderr, failure)]
    let timer: NodeJS.Timeout | undefined
    child.on("error", (error) => {
      const hint = "Check its name. It is run without a shell, so for pipes or built-ins use `sh -c`."
      resume(new SoleraError({ code: "usage", message: `${program} cannot be started: ${error.message}.`, hint }))
    })
    child.on("exit", () => {
      timer = setInterval(() => [out, err].map((stream) => stream.dropIfQuiet()), QUIET_MILLISECONDS)
    })
    child.on("close", (code, signal) => {
      clearInterval(timer)
      const exitCode = code ?? 128 + (signal === null ? 0 : constants.signals[signal])
      resume(
        Effect.succeed({
          exitCode,
          cutOff: out.isCutOff() || err.isCutOff(),
          stdoutHash: out.end(),
          stderrHash: err.end(),
        }),
      )
    })
    // A terminal sends Ctrl-C to the command too, so it gets a moment to end by itself.
    return Effect.callback<void>((done) => {
      const stop = setTimeout(() => child.kill(), QUIET_MILLISECONDS)
      child.on("close", () => done(Effect.sync(() => clearTimeout(stop))))
    })
  })
