// Rust modules that `#[path]` puts elsewhere than their names say. A resolver sees only paths, and so cannot know.
import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { stemOf } from "../basics/paths.ts"
import type { Codebase } from "./Codebase.ts"

/** The Rust file that takes this one for a module with `#[path]`, and so is its `super`. */
const adopterOf = Effect.fnUntraced(function* (codebase: Codebase, path: string) {
  const modules = yield* codebase.modulesOf(path)
  const [parent] = modules?.resolve(path, "super")?.files ?? []
  const stem = stemOf(path)
  const imports = parent === undefined ? [] : (yield* codebase.symbols(parent)).imports
  if (stem === "mod" || imports.some((it) => it.specifier === "self" && it.names[0]?.imported === stem))
    return undefined
  const naming = yield* codebase.languages.code(yield* codebase.names.using(stem), modules?.family)
  for (const [other, { imports }] of yield* codebase.symbolsOfAll(naming))
    if (
      imports.some(
        ({ specifier }) => specifier.startsWith("./") && modules?.resolve(other, specifier)?.files[0] === path,
      )
    )
      return other
  return undefined
})

/** The file and the specifier by which the resolver finds a module. */
export const relocated = Effect.fnUntraced(function* (
  codebase: Codebase,
  from: string,
  specifier: string,
): Effect.fn.Return<{ readonly from: string; readonly specifier: string }, SoleraError> {
  const adopter = /^super\b/.test(specifier) ? yield* adopterOf(codebase, from) : undefined
  if (adopter) return yield* relocated(codebase, adopter, specifier.replace("super", "self"))
  const modules = yield* codebase.modulesOf(from)
  if (specifier.startsWith("./") || modules?.resolve(from, specifier)) return { from, specifier }
  const [, before, name] = /^(?:(.*)::)?(.*)$/.exec(specifier) ?? []
  const place = before ? yield* relocated(codebase, from, before) : undefined
  const outer = place ? modules?.resolve(place.from, place.specifier)?.files[0] : from
  const imports = outer === undefined ? [] : (yield* codebase.symbols(outer)).imports
  const moved = imports.find((it) => it.specifier.startsWith("./") && it.names[0]?.local === name)
  return outer && moved ? { from: outer, specifier: moved.specifier } : { from, specifier }
})
