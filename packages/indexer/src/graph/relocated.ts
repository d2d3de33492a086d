import * as Effect from "effect/Effect"
import { stemOf } from "../basics/paths.ts"
import type { Codebase } from "./Codebase.ts"

/** The Rust file that takes this one for a module with `#[path]`, and so is its `super`. */
export const adopterOf = Effect.fnUntraced(function* (codebase: Codebase, path: string) {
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
