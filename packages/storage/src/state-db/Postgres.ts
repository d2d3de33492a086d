import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { StateDb } from "./StateDb.ts"

export interface Postgres {
  /** `postgres://user:password@host:port/database`, with TLS settings as libpq takes them, such as `?sslmode=verify-full`. */
  readonly url: string
  /** Keeps this repository's rows apart from those of others. Every checkout of it must give the same. */
  readonly repository: string
}

/** A server that is down fails only the calls that need it. The driver loads only for those who use it. */
export const layerStatePostgres = (options: Postgres): Layer.Layer<StateDb, SoleraError> =>
  Layer.unwrap(Effect.promise(async () => (await import("./PostgresPool.ts")).layerPool(options)))
