import { SoleraError } from "@solera/core"
import { IndexLost } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import { type Database, discard, identityOf, openInMemory, openOnDisk } from "./file.ts"
import { causeOf, LOCK_WAIT_SECONDS, patiently, troubleOf } from "./trouble.ts"

/**
 * The index database that is open now. A query that finds it damaged or unwritable fails, and the next `check` opens
 * another in its place: a new file, or one in memory. Without a folder it is in memory from the start.
 */
export const makeConnection = Effect.fnUntraced(function* (folder: string | undefined) {
  const oneAtATime = yield* Semaphore.make(1)
  let current: (Database & { readonly identity?: bigint | undefined }) | undefined
  let unwritable: string | undefined
  let failed = false
  yield* Effect.addFinalizer(() => current?.close ?? Effect.void)

  const open = Effect.fnUntraced(function* (version: string) {
    if (folder !== undefined && unwritable === undefined) {
      // Two versions that each replaced the other's index would build it again on every turn.
      const opened = yield* Effect.result(openOnDisk(folder, version, current ? "leave" : "replace"))
      if (opened._tag === "Success") return opened.success
      unwritable = typeof opened.failure === "string" ? opened.failure : causeOf(opened.failure)
    }
    return yield* openInMemory(version)
  })

  const check = Effect.fnUntraced(
    function* (version: string) {
      const moved = folder !== undefined && unwritable === undefined && identityOf(folder) !== current?.identity
      if (!current || failed || moved) {
        const previous = current
        current = yield* open(version)
        failed = false
        if (previous) yield* previous.close
      }
      return unwritable ? [`The index is kept in memory, since ${folder} cannot be written: ${unwritable}.`] : []
    },
    oneAtATime.withPermits(1),
    Effect.uninterruptible,
  )

  const explain = Effect.fnUntraced(function* (used: typeof current, error: SqlError) {
    const trouble = troubleOf(error)
    if (trouble === "busy")
      return yield* new SoleraError({
        code: "storage",
        message: `Another process has kept the index in ${folder} locked for ${LOCK_WAIT_SECONDS} seconds.`,
        hint: "Resume or end that Solera process, or delete index.db there; it is only a cache.",
      })
    if (used === current) {
      failed = true
      if (folder !== undefined && used?.identity !== undefined) {
        if (trouble === "unwritable") unwritable = causeOf(error)
        else yield* Effect.ignore(discard(folder, used.identity))
      }
    }
    return yield* new IndexLost(`The index is ${trouble}: ${causeOf(error)}.`)
  })

  const run = <A>(query: Effect.Effect<A, SqlError, SqlClient>): Effect.Effect<A, SoleraError> =>
    Effect.suspend(() => {
      const used = current
      if (!used) return Effect.die(new Error("The index was used before it was checked."))
      return patiently(Effect.provideService(query, SqlClient, used.sql)).pipe(
        Effect.catch((error) => explain(used, error)),
      )
    })

  return { check, run }
})
