import { hash } from "node:crypto"
import type { Import, Symbols } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../../basics/memo.ts"
import type { Family } from "../Family.ts"
import type { CodeGraph } from "../graph.ts"
import { idOf } from "../service/nodes.ts"
import type { Heritage } from "./heritage.ts"
import { aliasedBy } from "./uses.ts"

/** All of a file that the edges of other files can rest on, as digests. Bodies and line numbers are no part of it. */
export interface Exposure {
  /** Of the files that its imports lead to. */
  readonly targets: string
  /** For each name that it declares or hands on. `*` stands for all those of another file. */
  readonly names: ReadonlyArray<readonly [name: string, digest: string]>
}

export const digestOf = (value: unknown): string => hash("sha1", JSON.stringify(value), "base64url").slice(0, 10)

export const targetsOf = Effect.fnUntraced(function* (graph: CodeGraph, path: string, imports: ReadonlyArray<Import>) {
  const modules = imports.length > 0 ? yield* graph.codebase.modulesOf(path) : undefined
  return imports.map(({ specifier }) => (specifier === "" ? undefined : modules?.resolve(path, specifier)))
})

/** Tells whether other files can get an imported name from this one. */
export function handsOn(family: Family | undefined, { imports }: Symbols) {
  const exported = new Set(imports.flatMap((it) => (it.specifier === "" ? it.names.map((name) => name.imported) : [])))
  const all = !family?.importsEveryName || family.passesImportsOn
  return ({ reexport, specifier }: Import, local: string) => all || reexport || specifier === "" || exported.has(local)
}

export const exposureOf = Effect.fnUntraced(function* (graph: CodeGraph, path: string, { traits }: Heritage) {
  const [symbols, family] = [yield* graph.codebase.symbols(path), yield* graph.codebase.languages.familyOf(path)]
  const targets = yield* targetsOf(graph, path, symbols.imports)
  const meanings = new Map<string, Array<unknown>>()
  const add = (name: string, meaning: unknown) => memo(meanings, name, () => []).push(meaning)
  for (const declaration of family ? symbols.declarations : []) {
    const { name, id, symbol, role, exported, isAbstract, isLocal, aliasOf } = declaration
    const aliased = aliasOf ? yield* aliasedBy(graph, { path, declaration }) : undefined
    if (name !== "" && !isLocal) add(name, [id, symbol, role, exported, isAbstract, aliasOf, aliased && idOf(aliased)])
  }
  for (const [name, trait] of traits) if (name !== "") add(name, trait)
  const isHandedOn = handsOn(family, symbols)
  for (const [at, it] of symbols.imports.entries())
    for (const { imported, local } of it.names)
      if (isHandedOn(it, local)) add(local, [it.specifier, imported, targets[at]])
  const names = Array.from(meanings, ([name, meaning]) => [name, digestOf(meaning)] as const)
  return { targets: digestOf(targets.filter(Boolean)), names } satisfies Exposure
})
