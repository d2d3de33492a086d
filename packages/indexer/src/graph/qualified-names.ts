import * as Effect from "effect/Effect"
import { nearest } from "../basics/paths.ts"
import { ownNameOf } from "../basics/terms.ts"
import type { Codebase } from "./Codebase.ts"

/**
 * The declaration whose qualified name a use begins with, in a family that reaches declarations so. The name is written in
 * full, from the modules around it, or through an alias. For one whose import `leadsOutside`, only the alias counts.
 */
export const byQualifiedName = Effect.fnUntraced(function* (
  codebase: Codebase,
  path: string,
  within: string | undefined,
  use: string,
  leadsOutside: boolean,
) {
  const modules = yield* codebase.modulesOf(path)
  const where = modules?.family.qualifiedNames
  if (where === undefined || (where === "constants" && !/^[A-Z]/.test(use))) return undefined
  const [{ imports }, names] = [yield* codebase.symbols(path), use.split(".")]
  const through = (local: string) => imports.flatMap((it) => (it.names[0]?.local === local ? it.specifier : []))
  const outers = (within ?? "").split(".").map((_, at, all) => all.slice(0, all.length - at).join("."))
  const prefixes = leadsOutside ? [] : [...outers, "", ...through("*")]
  const siblings = where === "siblings" ? yield* codebase.symbolsOfAll(modules?.siblings?.(path) ?? []) : undefined
  for (let count = names.length; count > 0; count--) {
    const written = names.slice(0, count).join(".")
    const spellings = [
      ...through(names[0] ?? "").map((alias) => [alias, ...names.slice(1, count)].join(".")),
      ...prefixes.map((prefix) => (prefix ? `${prefix}.${written}` : written)),
    ]
    for (const spelling of spellings) {
      const name = ownNameOf(spelling)
      const named =
        siblings?.flatMap(([path, { byName }]) =>
          (byName.get(name) ?? []).map((declaration) => ({ path, declaration })),
        ) ?? (yield* codebase.declarationsNamed(path, name))
      const all = named.filter(({ declaration: { owner } }) => (owner === "" ? name : `${owner}.${name}`) === spelling)
      const paths = [...new Set(all.map((it) => it.path))]
      const node = all.find((it) => it.path === nearest(path, paths))
      if (node) return { binding: { ...node, guessed: paths.length > 1 }, rest: names.slice(count) }
    }
  }
  return undefined
})
