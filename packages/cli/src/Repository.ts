import { resolve } from "node:path"
import type { SoleraError } from "@solera/core"
import { FillOptions, withRefreshOptions } from "@solera/core/internal"
import { layerServices, type Services } from "@solera/node/internal"
import * as Effect from "effect/Effect"
import { syncInBackground } from "./commands/clients/BackgroundSync.ts"
import { Invocation } from "./Invocation.ts"
import { progressBar } from "./Output.ts"

function once(action: () => void): () => void {
  let isDone = false
  return () => {
    if (!isDone) action()
    isDone = true
  }
}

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
      Effect.provideService(FillOptions, {
        // A server goes on by itself.
        onUnfinished: served ? () => {} : once(() => syncInBackground({ root: resolve(repo ?? ".") }, further)),
        onProgress: (collection, done, all) =>
          streams.progress(done < all ? `${progressBar(done / all)} Embedding ${done} of ${all} ${collection}` : ""),
      }),
      Effect.provide(
        served
          ? served.servicesAt(resolve(served.cwd, repo ?? "."), further)
          : layerServices({ root: repo, with: further }),
      ),
    ),
  )
