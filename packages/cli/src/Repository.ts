import type { SoleraError } from "@solera/core"
import { type Status, withRefreshOptions } from "@solera/core/internal"
import { layerServices, type Services } from "@solera/node/internal"
import * as Effect from "effect/Effect"

const showProgress = ({ indexed, files }: Status["index"]): void => {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${indexed < files ? `Indexing ${indexed} of ${files} files` : ""}`)
}

/** Runs a command's work with the services of the repository at `--repo`, or around the current folder. */
export const inRepository = <A, E, R>(
  repo: string | undefined,
  work: Effect.Effect<A, E, R>,
): Effect.Effect<A, E | SoleraError, Exclude<R, Services>> =>
  work.pipe(withRefreshOptions({ onProgress: showProgress }), Effect.provide(layerServices({ root: repo })))
