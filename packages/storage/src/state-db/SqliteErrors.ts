import { SoleraError } from "@solera/core"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { isSqlError } from "effect/sql/SqlError"

const [BUSY, LOCKED, CORRUPT, NOTADB] = [5, 6, 11, 26]

const causeOf = (error: unknown): unknown => (isSqlError(error) ? error.reason.cause : error)

const hasCode = (error: unknown, ...codes: ReadonlyArray<number>): boolean => {
  const cause = causeOf(error)
  return Predicate.hasProperty(cause, "errcode") && codes.includes(Number(cause.errcode) & 0xff)
}

/** The files changed under an attempt, which is then made again. */
export const CHANGED: Error = Object.assign(new Error("another process keeps changing it"), { errcode: BUSY })
export const BROKEN: Error = Object.assign(new Error("it fails SQLite's integrity check"), { errcode: CORRUPT })

export const isBusy = (error: unknown): boolean => hasCode(error, BUSY, LOCKED)

/** SQLite has no checksums, so some damage shows only as a row that cannot be decoded. */
export const isDamage = (error: unknown): boolean => Schema.isSchemaError(error) || hasCode(error, CORRUPT, NOTADB)

export const failure = (file: string, error: unknown): SoleraError => {
  if (error instanceof SoleraError) return error
  const cause = causeOf(error)
  return new SoleraError({
    code: "storage",
    message: `${file} cannot be used: ${cause instanceof Error ? cause.message : String(cause)}.`,
    hint: "Check that its folder is writable, that the disk has room, and that no other program holds it locked.",
  })
}
