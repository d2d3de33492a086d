import { randomBytes } from "node:crypto"
import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname } from "node:path"
import { SoleraError } from "@solera/core"
import { ServerFiles } from "@solera/node/internal"
import * as Effect from "effect/Effect"

const VALID = /^[\w.~+/=-]{16,}$/

export const { folderOf: homeOf, tokenOf: fileOf } = ServerFiles

/** Of two processes that start at once, both end with the same token, and neither sees half of it. */
const create = (file: string): void => {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  const draft = `${file}.${process.pid}`
  try {
    writeFileSync(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true })
    linkSync(draft, file)
  } catch (cause) {
    if (!existsSync(file)) throw cause
  } finally {
    rmSync(draft, { force: true })
  }
}

/** The token for the folder or repository at `root`, made on first use. */
export const load = (root: string): Effect.Effect<string, SoleraError> => {
  const file = fileOf(root)
  return Effect.try({
    try: () => {
      if (!existsSync(file)) create(file)
      chmodSync(file, 0o600)
      const token = readFileSync(file, "utf8").trim()
      if (!VALID.test(token)) throw new Error("it must be 16 or more letters and digits")
      return token
    },
    catch: (cause) =>
      new SoleraError({
        code: "setup",
        message: `Cannot use the token in ${file}: ${cause instanceof Error ? cause.message : cause}`,
        hint: "Delete that file to get a new token, or set XDG_STATE_HOME to a folder where you may write.",
      }),
  })
}
