import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Postgres } from "./PostgresPool.ts"
import type { StateDb } from "./StateDb.ts"

export type { Postgres }

/** A server that is down fails only the calls that need it. The driver loads only for those who use it. */
export const layerStatePostgres = (options: Postgres): Layer.Layer<StateDb, SoleraError> =>
  Layer.unwrap(Effect.promise(async () => (await import("./PostgresPool.ts")).layerPool(options)))
