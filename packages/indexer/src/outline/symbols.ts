// The stored form of `Symbols`. Rows are a third of the size of objects, and a repository has a great many.
import type { Declaration, Import, Reference, Role, Symbols } from "@solera/core/internal"
import { lazy } from "../basics/memo.ts"

/** The symbol is left out where it is the id, and null where there is none. */
type DeclarationRow = readonly [
  id: string,
  name: string,
  role: Role,
  first: number,
  last: number,
  exported: 0 | 1,
  symbol?: string | null,
]
type ReferenceRow = readonly [name: string, isCall: 0 | 1, lines: ReadonlyArray<number>]

export interface StoredSymbols {
  readonly lineCount: number
  readonly declarations: ReadonlyArray<DeclarationRow>
  readonly references: ReadonlyArray<ReferenceRow>
  readonly imports: ReadonlyArray<Import>
}

const OWNER = /^(.*)(?:\.| > )[^.]*$/s

/** The methods of `export default { … }` are known by their names alone, as the file's own are. */
const ownerOf = (symbol: string, name: string): string =>
  symbol === name || symbol === "module.exports" ? "" : (OWNER.exec(symbol)?.[1] ?? "")

function declarationOf([id, name, role, first, last, exported, stored = id]: DeclarationRow): Declaration {
  const symbol = stored ?? undefined
  return { id, symbol, name, owner: ownerOf(symbol ?? "", name), role, lines: [first, last], exported: exported === 1 }
}

/** For each line, 1 more than the place of its innermost declaration. Of those on the same lines, the first counts. */
function holdersOf(declarations: ReadonlyArray<Declaration>, lineCount: number): Uint32Array {
  const holders = new Uint32Array(lineCount + 1)
  for (const isNamed of [false, true])
    for (const [at, { symbol, lines }] of declarations.entries()) {
      const outer = declarations[(holders[lines[0]] ?? 0) - 1]
      const isTwin = outer?.symbol !== undefined && outer.lines[0] === lines[0] && outer.lines[1] === lines[1]
      if ((symbol !== undefined) === isNamed && !isTwin) holders.fill(at + 1, lines[0], lines[1] + 1)
    }
  return holders
}

export function symbolsFrom(stored: StoredSymbols): Symbols {
  const declarations = stored.declarations.map(declarationOf)
  const references = stored.references.map(
    ([name, isCall, lines]): Reference => ({ name, kind: isCall ? "call" : "use", lines }),
  )
  const holders = lazy(() => holdersOf(declarations, stored.lineCount))
  const named = declarations.filter(({ name }) => name !== "")
  return {
    declarations,
    references,
    imports: stored.imports,
    lineCount: stored.lineCount,
    byName: Map.groupBy(named, ({ name }) => name),
    at: (line) => declarations[(holders()[line] ?? 0) - 1],
  }
}

export const NO_SYMBOLS: Symbols = symbolsFrom({ lineCount: 0, declarations: [], references: [], imports: [] })
