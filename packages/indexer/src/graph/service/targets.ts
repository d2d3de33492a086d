import { SoleraError } from "@solera/core"
import { type Declaration, type Item, type Span, type Symbols, spansNamed } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { distance as editDistance } from "fastest-levenshtein"
import { fileOf, stemOf } from "../../basics/paths.ts"
import { isTest } from "../../basics/purpose.ts"
import { ownNameOf, pascalCase } from "../../basics/terms.ts"
import type { Codebase } from "../Codebase.ts"
import { componentNameOf, componentOf, isComponent } from "../components.ts"
import type { Vertex } from "./nodes.ts"
import { unparsedWith } from "./warnings.ts"

const MOST_SUGGESTIONS = 10

const unknown = (message: string, alike: Iterable<string>, otherwise: string): SoleraError => {
  const some = [...new Set(alike)].slice(0, MOST_SUGGESTIONS)
  return new SoleraError({
    code: "usage",
    message,
    hint: some.length > 0 ? `Did you mean ${some.join(", ")}?` : otherwise,
  })
}

/** The names that hold this one or are a few typos from it, the nearest first. */
function nearNames(wanted: string, names: Iterable<string>): Array<string> {
  const lower = wanted.toLowerCase()
  const most = Math.max(1, Math.min(3, Math.round(lower.length / 4)))
  const isShuffled = (name: string) =>
    name.length === lower.length && [...name].sort().join() === [...lower].sort().join()
  return Array.from(new Set(names))
    .flatMap((name) => {
      const own = (wanted.includes(".") ? name : ownNameOf(name)).toLowerCase()
      const isPart = own.includes(lower)
      const gap = isPart || Math.abs(own.length - lower.length) <= most ? editDistance(own, lower) : Infinity
      return isPart || gap <= most || (gap === 2 && isShuffled(own)) ? { name, gap } : []
    })
    .sort((a, b) => a.gap - b.gap)
    .map(({ name }) => name)
}

/** What is only a function's own, a field of a type, or another name for something counts when nothing else does. */
function foremost<A>(all: ReadonlyArray<A>, declarationOf: (one: A) => Declaration | undefined): ReadonlyArray<A> {
  const rank = (one: A): number => {
    const { aliasOf, isLocal, role, owner } = declarationOf(one) ?? {}
    return aliasOf ? 2 : isLocal || (role === "variable" && owner !== "") ? 1 : 0
  }
  const best = all.reduce((least, one) => Math.min(least, rank(one)), 2)
  return all.filter((one) => rank(one) === best)
}

/** By qualified name or id, else by the end of the name. Those that code can name hide the rest, such as an `impl`. */
export function declarationsNamed({ declarations }: Symbols, wanted: string): ReadonlyArray<Declaration> {
  const exact = declarations.filter(({ id, symbol }) => symbol === wanted || id === wanted)
  const isEnd = ({ symbol, name }: Declaration) =>
    name === wanted || symbol?.endsWith(`.${wanted}`) || symbol?.endsWith(` > ${wanted}`)
  const found = exact.length > 0 ? exact : declarations.filter(isEnd)
  const named = found.filter(({ name }) => name !== "")
  return named.length > 0 ? foremost(named, (it) => it) : found.slice(0, 1)
}

/** The innermost declarations on these lines. */
export function declarationsOn(
  { at, lineCount, declarations }: Symbols,
  [first, last]: Item.Lines,
): ReadonlyArray<Declaration> {
  // What is written on the line of a signature is credited to its type.
  const signature =
    first === last && declarations.find((it) => it.isAbstract && it.lines[0] === first && at(first)?.lines[0] !== first)
  if (signature) return [signature]
  const found = Array.from({ length: Math.min(last, lineCount) - first + 1 }, (_, offset) => at(first + offset) ?? [])
  return [...new Set(found.flat())]
}

/** For a comment, a blank line, or the name of an item that opens no declaration. */
function declarationOf(symbols: Symbols, span: Span): ReadonlyArray<Declaration> {
  const alike = symbols.declarations.filter(({ symbol }) => symbol !== undefined && symbol === span.symbol)
  const own = alike.find(({ lines }) => lines[1] >= span.lines[0])
  return own ? [own] : declarationsOn(symbols, span.lines)
}

const inFile = Effect.fnUntraced(function* ({ snapshot, symbols: symbolsOf }: Codebase, path: string, part: string) {
  if (part === "") return [{ path }]
  const [symbols, name] = [yield* symbolsOf(path), part.startsWith("#") ? part.slice(1) : undefined]
  const [from = 0, to = from] = part.slice(1).split("-").map(Number)
  let found = name === undefined ? declarationsOn(symbols, [from, to]) : declarationsNamed(symbols, name)
  const outline = found.length === 0 ? yield* snapshot.index.outline(path) : undefined
  if (outline) {
    const isOn = ({ lines }: Span) => lines[0] <= to && from <= lines[1]
    const [span] = name === undefined ? outline.spans.filter(isOn) : spansNamed(outline, name)
    found = span ? declarationOf(symbols, span) : []
  }
  if (found.length > 0) return found.map((declaration): Vertex => ({ path, declaration }))
  const known = symbols.declarations.flatMap(({ symbol }) => symbol ?? [])
  const near = name === undefined ? [] : nearNames(name, known)
  return yield* unknown(
    `${path} has no ${name ?? `line ${from}`}.`,
    near.length > 0 ? near : known,
    "Name the file alone.",
  )
})

/** A name as its users write it, such as `Effect.retry` or `flask.url_for`: after its file's name, else a folder's. */
function inModules(definers: ReadonlyArray<readonly [string, Symbols]>, symbol: string): Array<Vertex> {
  const [name, module = ""] = [ownNameOf(symbol), symbol.split(".").at(-2)]
  const tops = definers.flatMap(([path, { byName }]) =>
    (byName.get(name) ?? []).flatMap((declaration) => (declaration.owner === "" ? { path, declaration } : [])),
  )
  const named = tops.filter(({ path }) => stemOf(path) === module)
  return named.length > 0 ? named : tops.filter(({ path }) => `/${path}`.includes(`/${module}/`))
}

const symbolIn = (target: string): string => target.replaceAll("::", ".").replace(/\(\)$/, "")

/** Every declaration of a name, less those in tests where there are others. */
const everywhere = Effect.fnUntraced(function* ({ names, paths, symbolsOfAll }: Codebase, target: string) {
  const symbol = symbolIn(target)
  const name = ownNameOf(symbol)
  const files = yield* symbolsOfAll(yield* names.declaringAnywhere(name))
  // Some languages take a name in any case, or with characters that its uses are not known by.
  const spellings = [name, name.toLowerCase(), name.replace(/[?!=]$/, "")]
  const definers = files.filter(([, { byName }]) => spellings.some((it) => byName.has(it)))
  const components = yield* symbolsOfAll(
    paths
      .all()
      .filter((it) => isComponent(it) && componentNameOf(it) === pascalCase(symbol) && /^[A-Z]|-/.test(symbol)),
  )
  const declared = [
    ...definers.flatMap(([path, symbols]) =>
      declarationsNamed(symbols, symbol).map((declaration): Vertex => ({ path, declaration })),
    ),
    ...components.map(([path, symbols]) => ({ path, declaration: componentOf(path, symbols) })),
  ]
  const distinct = [...new Map(declared.map((it) => [it.declaration, it])).values()]
  const all = foremost(distinct.length > 0 ? distinct : inModules(definers, symbol), (it) => it.declaration)
  const outsideTests = all.filter(({ path }) => !isTest(path))
  return outsideTests.length > 0 ? outsideTests : all
})

const notFound = Effect.fnUntraced(function* (codebase: Codebase, target: string) {
  const { paths, snapshot, languages, symbolsOfAll } = codebase
  const [symbol, isPath] = [symbolIn(target), target.includes("/")]
  const files = yield* symbolsOfAll(isPath ? [] : yield* languages.code(paths.all()))
  const declarations = files.flatMap(([, it]) => it.declarations.filter(({ name, isLocal }) => name !== "" && !isLocal))
  const qualified = symbol.includes(".")
    ? nearNames(
        symbol,
        declarations.map((it) => it.symbol ?? ""),
      )
    : []
  const alike = [
    ...paths.endingIn(fileOf(target)),
    ...(isPath ? nearNames(target, paths.all()) : []),
    ...(qualified.length > 0
      ? qualified
      : nearNames(
          ownNameOf(symbol),
          declarations.map(({ name }) => name),
        )),
  ]
  const skipped = snapshot.skipped.find(({ path }) => path === target)
  const unparsed = skipped || isPath ? undefined : yield* unparsedWith(codebase, ownNameOf(symbol))
  const message = skipped ? `${target} is left out: ${skipped.reason}.` : `No file or symbol is named ${target}.`
  return yield* unknown(
    [message, unparsed ?? []].flat().join(" "),
    alike,
    "Give a path from the root, or search for the name.",
  )
})

/** What `SYMBOL`, `PATH`, `PATH#SYMBOL` or `PATH:LINE` names. A folder stands for the code in it. */
export const verticesOf = Effect.fnUntraced(function* (
  { codebase }: { readonly codebase: Codebase },
  target: string,
): Effect.fn.Return<ReadonlyArray<Vertex>, SoleraError> {
  const { paths, snapshot } = codebase
  const cuts = [target.length, ...Array.from(target.matchAll(/:\d+(?:-\d+)?$|#(?=.)/g), ({ index }) => index)]
  for (const cut of cuts) {
    const path = yield* snapshot.relative(target.slice(0, cut))
    if (paths.has(path)) return yield* inFile(codebase, path, target.slice(cut))
  }
  const folder = yield* snapshot.relative(target)
  const inside = yield* codebase.languages.code(
    paths.all().filter((path) => folder === "" || path.startsWith(`${folder}/`)),
  )
  const named = inside.length > 0 && /[/\\]|^\.$/.test(target) ? [] : yield* everywhere(codebase, target)
  if (named.length > 0) return named
  return inside.length > 0 ? inside.map((path) => ({ path })) : yield* notFound(codebase, target)
})
