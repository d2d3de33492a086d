import { accessSync, constants, existsSync, realpathSync } from "node:fs"
import { dirname, join } from "node:path"
import type { Diagnostic } from "@solera/clients/internal/setup"
import { Ledger, NoteStore, type SoleraError } from "@solera/core"
import { Worktrees } from "@solera/core/internal"
import { describeDamage, loadRepair, StateDb } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Services } from "./Wiring.ts"

const canWrite = (path: string): boolean =>
  existsSync(path) ? Option.isSome(Option.liftThrowable(accessSync)(path, constants.W_OK)) : canWrite(dirname(path))

/** State files with notes that this repository lacks, from when a folder on the way to the root was its own project. */
const strandedIn = Effect.fnUntraced(function* (start: string, root: string) {
  const stranded: Array<string> = []
  for (let folder = start; folder.length > root.length; folder = dirname(folder)) {
    const file = join(folder, ".solera", "state.db")
    if (!existsSync(file)) continue
    const found = Option.getOrUndefined(Option.liftThrowable((yield* loadRepair).salvage)(file))
    const ids = found?.histories.flatMap(([first]) => (first?.collection === "note" ? first.id : [])) ?? []
    if ((yield* (yield* NoteStore).latest("note", ids)).length < ids.length) stranded.push(file)
  }
  return stranded
})

/** Reads all of the state, and repairs it if need be. `folder` is where the user is. */
export const state = Effect.fnUntraced(function* (
  folder: string,
): Effect.fn.Return<Omit<Diagnostic, "name">, SoleraError, Services> {
  const { files, damage } = yield* StateDb
  const { root, stateFolder, indexFolder } = yield* (yield* Worktrees).home.status
  if (files !== undefined && !canWrite(stateFolder)) {
    const message = `${stateFolder} cannot be written, so every turn is sent in full`
    return { status: "fail", message, hint: "Mend its permissions." }
  }
  if (files !== undefined) yield* files.verify
  const { length } = yield* (yield* Ledger).sessions
  const damaged = (yield* damage).filter(({ file }) => existsSync(file))
  if (damaged.length > 0) {
    const hint = "Check the disk. Once you have what you need, delete the damaged file."
    return { status: "warn", message: damaged.map(describeDamage).join(" "), hint }
  }
  const [stranded] = yield* strandedIn(realpathSync.native(folder), root)
  if (stranded !== undefined) {
    const message = `${stranded} has notes from before this folder was part of ${root}, and git clean would delete them`
    return { status: "warn", message, hint: `\`solera restore ${stranded}\` brings them in.` }
  }
  const where = files === undefined ? "PostgreSQL" : stateFolder
  const caution = where === indexFolder ? ", which also holds the notes: do not delete it" : ""
  return { status: "pass", message: `${length} sessions, in ${where}${caution}` }
})

/** How well the connection to a shared database is protected, if there is one. */
export const connection: Effect.Effect<ReadonlyArray<Diagnostic>, never, StateDb> = StateDb.useSync(({ tls }) => {
  if (tls === undefined) return []
  const [name, mode] = ["database TLS", `sslmode=${tls.mode}`]
  if (tls.checks === "issuer and host")
    return [{ name, status: "pass", message: `${mode} checks the server's certificate and host name` }]
  const weakness =
    tls.checks === "issuer"
      ? "does not check the certificate's host name"
      : tls.mode === "require"
        ? "checks no certificate"
        : `${tls.mode === "disable" ? "encrypts nothing" : "may encrypt nothing"} and checks no certificate`
  const message = `${mode} ${weakness}, so another machine could pose as the server`
  return [
    { name, status: "warn", message, hint: "Use sslmode=verify-full, with sslrootcert=FILE for a private authority." },
  ]
})
