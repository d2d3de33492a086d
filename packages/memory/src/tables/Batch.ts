import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import * as Schema from "effect/Schema"
import { collection } from "../Collection.ts"

/** What came of each operation id, by a hash of that id. It names no note, so an erased one leaves nothing here. */
export const batches = collection(
  "batch",
  Schema.Struct({ version: Schema.Literal(1), request: Schema.String, revisions: Schema.Array(Schema.Int) }),
)

export const refusal = (message: string, hint: string, code: SoleraError["code"] = "usage"): SoleraError =>
  new SoleraError({ code, message, hint: `Nothing was written. ${hint}` })

const MOST_TRIES = 8

/** The store refuses a whole batch when another writer got there first. `attempt` then gives undefined, and runs again. */
export const persistently = Effect.fnUntraced(function* <A, R>(attempt: Effect.Effect<A | undefined, SoleraError, R>) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const result = yield* attempt
    if (result !== undefined) return result
    yield* Effect.sleep((yield* Random.next) * 10 * 2 ** tries)
  }
  const hint = "Try again. If a later release of Solera wrote these, upgrade."
  return yield* refusal(`The batch could not be written in ${MOST_TRIES} tries.`, hint, "storage")
})
