import { closeSync, constants, existsSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs"
import { SoleraError } from "@solera/core"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import * as Effect from "effect/Effect"
import { isBackup } from "./Format.ts"

export const onDisk = <A>(file: string, code: SoleraError["code"], action: () => A): Effect.Effect<A, SoleraError> =>
  Effect.try({
    try: action,
    catch: (cause) =>
      new SoleraError({
        code,
        message: `${file} cannot be used: ${cause instanceof Error ? cause.message : cause}.`,
        hint: "Name a file in a folder that exists, and check its permissions.",
      }),
  })

export const read = (file: string): string => {
  if (!statSync(file).isFile()) throw new Error("it is not a file")
  return readFileSync(file, "utf8")
}

/** Whether a file begins as a backup does. */
export function isBackupAt(file: string): boolean {
  try {
    const [descriptor, start] = [openSync(file, constants.O_RDONLY | constants.O_NONBLOCK), Buffer.alloc(64)]
    try {
      return isBackup(start.toString("utf8", 0, readSync(descriptor, start)))
    } finally {
      closeSync(descriptor)
    }
  } catch {
    return false
  }
}

/** Only the user can read it, whatever was there before. */
export const replace = (file: string, text: string): void =>
  writeAtomically(existsSync(file) ? realpathSync(file) : file, text, 0o600)
