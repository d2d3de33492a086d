import { resolve } from "node:path"
import type { SoleraError } from "@solera/core"
import { withRefreshOptions } from "@solera/core/internal"
import { layerServices, type Services } from "@solera/node/internal"
import * as Effect from "effect/Effect"
import { Invocation } from "./Invocation.ts"

/** Runs a command's work with the services of the repository at `--repo`, or around the current folder, and `--with`. */
export const inRepository = <A, E, R>(
  repo: string | undefined,
  work: Effect.Effect<A, E, R>,
  further: ReadonlyArray<string> = [],
): Effect.Effect<A, E | SoleraError, Exclude<R, Services>> =>
  Invocation.use(({ streams, served }) =>
    work.pipe(
      withRefreshOptions({
        onProgress: ({ indexed, files }) =>
          streams.progress(indexed < files ? `Indexing ${indexed} of ${files} files` : ""),
      }),
      Effect.provide(
        served
          ? served.servicesAt(resolve(served.cwd, repo ?? "."), further)
          : layerServices({ root: repo, with: further }),
      ),
    ),
  )
