import type { Declaration, Symbols } from "@solera/core/internal"
import { stemOf } from "../basics/paths.ts"
import { pascalCase } from "../basics/terms.ts"
import { lookupsOf } from "../outline/symbols.ts"

const COMPONENT = /\.(?:vue|svelte|astro)$/i

export const isComponent = (path: string): boolean => COMPONENT.test(path)

export const componentNameOf = (path: string): string => pascalCase(stemOf(path))

/** The declaration that `withComponent` adds. */
export const componentOf = (path: string, { declarations }: Symbols): Declaration | undefined =>
  isComponent(path) ? declarations[0] : undefined

/** A component is its whole file and has the file's name, which the index does not know. It is the default export. */
export function withComponent(path: string, symbols: Symbols): Symbols {
  if (!isComponent(path)) return symbols
  const symbol = componentNameOf(path)
  const isTaken =
    symbols.byName.has(symbol) || symbols.imports.some(({ names }) => names.some((it) => it.local === symbol))
  const name = isTaken ? "(component)" : symbol
  const component: Declaration = {
    ...{ id: name, symbol, name, owner: "", role: "class", lines: [1, Math.max(symbols.lineCount, 1)] },
    ...{ exported: true, isLocal: false, isAbstract: false, aliasOf: undefined },
  }
  const declarations = [component, ...symbols.declarations]
  return {
    ...symbols,
    declarations,
    ...lookupsOf(declarations),
    imports: [{ specifier: "", names: [{ imported: name, local: "default" }], reexport: true }, ...symbols.imports],
    byName: new Map([...symbols.byName, [name, [component]]]),
  }
}
