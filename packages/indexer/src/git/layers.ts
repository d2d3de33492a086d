import { findGit } from "@solera/git/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Git } from "./Git.ts"
import { makeGitProgram } from "./program.ts"

export const layerGitIsomorphic: Layer.Layer<Git> = Layer.effect(
  Git,
  Effect.promise(async () => (await import("./isomorphic.ts")).isomorphicGit),
)

/** The git on PATH, or isomorphic-git where there is none. */
export const layerGit: Layer.Layer<Git> = Layer.suspend(() => {
  const program = findGit()
  return program ? Layer.succeed(Git, makeGitProgram(program)) : layerGitIsomorphic
})
