import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { findersFor } from "./masking/Detectors.ts"
import { cover, type Detector, find } from "./masking/Span.ts"
import { locate, minimal } from "./script/Environment.ts"
import * as ProcessGroup from "./script/ProcessGroup.ts"
import * as Python from "./script/Python.ts"
import type { Vault } from "./Vault.ts"

export interface Script {
  readonly code: string
  /** Python by default. */
  readonly language?: "python" | "node" | "shell" | undefined
  readonly cwd: string
  /** All of its values are masked in the result, whether or not the script got them. */
  readonly vault: Vault
  /** The names that the script gets as environment variables. */
  readonly secrets: ReadonlyArray<string>
  /** Python packages, which uv installs under `.solera/python` in `cwd`. */
  readonly dependencies?: ReadonlyArray<string> | undefined
  /** 60 by default. */
  readonly timeoutSeconds?: number | undefined
  /** For each of the two streams; 16,000 by default. */
  readonly maxCharacters?: number | undefined
}

export interface Outcome {
  /** Null when a signal ended the script. */
  readonly exitCode: number | null
  /** The limit at which it was stopped. */
  readonly stopped: "time" | "output" | null
  /** Masked. One that was cut ends with a line that says so. */
  readonly stdout: string
  readonly stderr: string
  readonly warnings: ReadonlyArray<string>
}

/** The output is masked whole and cut afterwards, since half a secret would no longer be recognised. */
const present = ({ head, bytes }: ProcessGroup.Captured, finders: ReadonlyArray<Detector>, limit: number): string => {
  const text = head.toString()
  const spans = find(text, finders).filter(({ from }) => from < limit)
  const kept = text.slice(0, Math.max(limit, spans.at(-1)?.to ?? 0))
  const shown = cover(kept, spans).text.toWellFormed()
  const whole = kept.length === text.length && head.length === bytes
  return whole ? shown : `${shown}\n[cut: ${bytes - Buffer.byteLength(kept)} more bytes]`
}

const scriptFile = (name: string, code: string) =>
  Effect.gen(function* () {
    const folder = yield* Effect.acquireRelease(
      Effect.try(() => mkdtempSync(join(tmpdir(), "solera-script-"))),
      (made) => Effect.ignore(Effect.try(() => rmSync(made, { recursive: true, force: true }))),
    )
    yield* Effect.try(() => writeFileSync(join(folder, name), code))
    return join(folder, name)
  }).pipe(
    Effect.mapError(
      () =>
        new SoleraError({ code: "storage", message: `Cannot write in ${tmpdir()}.`, hint: "Check its free space." }),
    ),
  )

type Interpreter = Pick<ProcessGroup.Launch, "program" | "args" | "input"> &
  Partial<Pick<ProcessGroup.Launch, "env"> & Pick<Outcome, "warnings">>

const interpreter = Effect.fnUntraced(function* ({ code, language, dependencies = [] }: Script, cwd: string) {
  const using = (chosen: Interpreter) => chosen
  // From standard input, Node resolves imports against the working folder and takes either module syntax.
  if (language === "node") return using({ program: process.execPath, args: ["-"], input: code })
  if (language === "shell") {
    const program = locate("bash", "sh")
    if (program !== undefined) return using({ program, args: [yield* scriptFile("script.sh", code)] })
    const hint = "Install bash, or write the script for python or node."
    return yield* new SoleraError({ code: "setup", message: "Neither bash nor sh is on PATH.", hint })
  }
  return using({
    ...(yield* Python.prepare(cwd, join(cwd, ".solera", "python"), dependencies)),
    args: ["-u", "-B", "-X", "utf8", yield* scriptFile("script.py", code)],
    env: { PYTHONPATH: cwd },
  })
})

/**
 * Runs code with a minimal environment and the named secrets. A script that fails is an outcome, not an error.
 * The masking stops accidents. It is no sandbox: a script that means to leak a secret can.
 */
export const run = (script: Script): Effect.Effect<Outcome, SoleraError> => {
  const { timeoutSeconds = 60, maxCharacters = 16_000 } = script
  const values = Array.from(script.vault, ([name, value]) => [name, Redacted.value(value)] as const)
  const finders = findersFor(values)
  const mask = (text: string) => cover(text, find(text, finders)).text
  // Room for a secret that starts just before the cut, in its longest encoding.
  const keep = 4 * maxCharacters + 65_536 + 10 * Math.max(0, ...values.map(([, value]) => value.length))
  const cwd = resolve(script.cwd)
  return Effect.gen(function* () {
    const { warnings = [], ...launch } = yield* interpreter(script, cwd)
    const granted = Object.fromEntries(values.filter(([name]) => script.secrets.includes(name)))
    const env = { ...minimal(), ...launch.env, ...granted }
    const ended = yield* ProcessGroup.run({ ...launch, cwd, env, timeoutSeconds, keep })
    const missing = script.secrets.filter((name) => !script.vault.has(name))
    return {
      ...ended,
      stdout: present(ended.stdout, finders, maxCharacters),
      stderr: present(ended.stderr, finders, maxCharacters),
      warnings: [...warnings, ...(missing.length > 0 ? [`Not filled: ${missing.join(", ")}.`] : [])].map(mask),
    }
  }).pipe(
    Effect.scoped,
    Effect.mapError(({ code, message, hint }) => new SoleraError({ code, message: mask(message), hint })),
  )
}
