// The stored form of `Symbols`. Rows are a third of the size of objects, and a repository has a great many.
import type { Declaration, Import, Reference, Role, Symbols } from "@solera/core/internal"
import { lazy, memo } from "../basics/memo.ts"

/** Other code shares a declaration's first or last line, and what is used there is credited to the one around it. */
export const FLAGS = { exported: 1, local: 2, abstract: 4, sharesFirst: 8, sharesLast: 16, sharesAll: 32 } as const

export const KINDS: ReadonlyArray<Reference["kind"]> = ["use", "call", "read"]

/** The symbol is left out where it is the id, and null where there is none. */
type DeclarationRow = readonly [
  id: string,
  name: string,
  role: Role,
  first: number,
  last: number,
  flags: number,
  symbol?: string | null,
  aliasOf?: string,
]
type ReferenceRow = readonly [name: string, kind: number, lines: ReadonlyArray<number>]

export interface StoredSymbols {
  readonly lineCount: number
  readonly declarations: ReadonlyArray<DeclarationRow>
  readonly references: ReadonlyArray<ReferenceRow>
  readonly imports: ReadonlyArray<Import>
}

const OWNER = /^(.*)(?:\.| > )[^.]*$/s

/** The methods of `module.exports = { … }` are known by their names alone, as the file's own are. */
const ownerOf = (symbol: string, name: string): string =>
  symbol === name || symbol === "module.exports" ? "" : (OWNER.exec(symbol)?.[1] ?? "")

function declarationOf([id, name, role, first, last, flags, stored = id, aliasOf]: DeclarationRow): Declaration {
  const symbol = stored ?? undefined
  return {
    id,
    symbol,
    name,
    owner: ownerOf(symbol ?? "", name),
    role,
    lines: [first, last],
    exported: (flags & FLAGS.exported) > 0,
    isLocal: (flags & FLAGS.local) > 0,
    isAbstract: (flags & FLAGS.abstract) > 0,
    aliasOf,
  }
}

/** For each line, 1 more than the place of its innermost declaration. Of those on the same lines, the first counts. */
function holdersOf({ declarations: rows, lineCount }: StoredSymbols): Uint32Array {
  const holders = new Uint32Array(lineCount + 1)
  for (const isNamed of [false, true])
    for (const [at, [, , , first, last, flags, symbol]] of rows.entries()) {
      const outer = rows[(holders[first] ?? 0) - 1]
      const isTwin = outer !== undefined && outer[6] !== null && outer[3] === first && outer[4] === last
      if ((symbol !== null) !== isNamed || isTwin || flags & FLAGS.sharesAll) continue
      holders.fill(at + 1, first + (flags & FLAGS.sharesFirst ? 1 : 0), last + (flags & FLAGS.sharesLast ? 0 : 1))
    }
  return holders
}

const LINES_A_BLOCK = 64

/** Each is made when first used. Without them, the work on a long file grows with the square of its length. */
export function lookupsOf(
  declarations: ReadonlyArray<Declaration>,
): Pick<Symbols, "withSymbol" | "withOwner" | "around"> {
  const bySymbol = lazy(() => Map.groupBy(declarations, ({ symbol }) => symbol))
  const byOwner = lazy(() => Map.groupBy(declarations, ({ owner }): string | undefined => owner))
  const blocks = lazy(() => new Map<number, ReadonlyArray<Declaration>>())
  const meeting = (among: ReadonlyArray<Declaration>, first: number, last: number) =>
    among.filter(({ symbol, lines }) => symbol !== undefined && lines[0] <= last && first <= lines[1])
  return {
    withSymbol: (symbol) => bySymbol().get(symbol) ?? [],
    withOwner: (owner) => byOwner().get(owner) ?? [],
    around(line) {
      const first = line - (line % LINES_A_BLOCK)
      const near = memo(blocks(), first, () => meeting(declarations, first, first + LINES_A_BLOCK))
      return meeting(near, line, line).reverse()
    },
  }
}

export function symbolsFrom(stored: StoredSymbols): Symbols {
  const declarations = stored.declarations.map(declarationOf)
  const references = stored.references.map(([name, kind, lines]) => ({ name, kind: KINDS[kind] ?? "use", lines }))
  const holders = lazy(() => holdersOf(stored))
  const named = declarations.filter(({ name }) => name !== "")
  return {
    declarations,
    references,
    imports: stored.imports,
    lineCount: stored.lineCount,
    byName: Map.groupBy(named, ({ name }) => name),
    ...lookupsOf(declarations),
    at: (line) => declarations[(holders()[line] ?? 0) - 1],
  }
}

export const NO_SYMBOLS: Symbols = symbolsFrom({ lineCount: 0, declarations: [], references: [], imports: [] })
