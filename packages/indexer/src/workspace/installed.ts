import { Masker, type SoleraError } from "@solera/core"
import { isDependency, RefreshOptions, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"

/** Gives a function that lets a snapshot open `dep:` paths. Nothing is loaded or looked up until a turn asks. */
export const makeInstalled = Effect.gen(function* () {
  const masker = yield* Masker
  const loaded = yield* Effect.cached(
    Effect.promise(async () => (await import("../dependencies/index.ts")).makeDependencies()),
  )

  return Effect.fnUntraced(function* (snapshot: Snapshot): Effect.fn.Return<Snapshot, SoleraError> {
    const { variables = process.env } = yield* RefreshOptions
    const installed = yield* Effect.cached(
      Effect.zipWith(Effect.uninterruptible(loaded), masker.current, (of, masking) => of(snapshot, masking, variables)),
    )
    const fileAt = (path: string) => Effect.flatMap(installed, (it) => it.fileAt(path))
    // A repository's own file may have such a name.
    const isInstalled = (path: string): boolean => isDependency(path) && !snapshot.files.has(path)
    return {
      ...snapshot,
      open: (path) => (isInstalled(path) ? Effect.orElseSucceed(fileAt(path), () => undefined) : snapshot.open(path)),
      relative: (path) => (isInstalled(path) ? Effect.succeed(path) : snapshot.relative(path)),
      whyAbsent: (path) =>
        isInstalled(path)
          ? Effect.match(fileAt(path), {
              onFailure: ({ message }) => ({ is: "ignored", reason: message.slice(path.length + 1, -1) }),
              onSuccess: () => ({ is: "ignored", reason: "is a dependency's file, which is read but never ranked" }),
            })
          : snapshot.whyAbsent(path),
      dependencies: {
        expand: (target, characters) => Effect.flatMap(installed, (it) => it.expand(target, characters)),
        namedIn: (query, paths) => Effect.flatMap(installed, (it) => it.namedIn(query, paths)),
      },
    }
  })
})
