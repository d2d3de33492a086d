import { SoleraError } from "@solera/core"
import { type Declaration, type Item, type Span, type Symbols, spansNamed } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { fileOf, stemOf } from "../../basics/paths.ts"
import { isTest } from "../../basics/purpose.ts"
import { ownNameOf } from "../../basics/terms.ts"
import type { Codebase } from "../Codebase.ts"
import { familyOf } from "../families/index.ts"
import type { CodeGraph } from "../graph.ts"
import type { Vertex } from "./nodes.ts"

const MOST_SUGGESTIONS = 10

const unknown = (message: string, alike: Iterable<string>, otherwise: string): SoleraError => {
  const some = [...new Set(alike)].slice(0, MOST_SUGGESTIONS)
  return new SoleraError({
    code: "usage",
    message,
    hint: some.length > 0 ? `Did you mean ${some.join(", ")}?` : otherwise,
  })
}

/** By qualified name or id, else by the end of the name. Those that code can name hide the rest, such as an `impl`. */
export function declarationsNamed({ declarations }: Symbols, wanted: string): ReadonlyArray<Declaration> {
  const exact = declarations.filter(({ id, symbol }) => symbol === wanted || id === wanted)
  const isEnd = ({ symbol, name }: Declaration) =>
    name === wanted || symbol?.endsWith(`.${wanted}`) || symbol?.endsWith(` > ${wanted}`)
  const found = exact.length > 0 ? exact : declarations.filter(isEnd)
  const named = found.filter(({ name }) => name !== "")
  return named.length > 0 ? named : found.slice(0, 1)
}

/** The innermost declarations on these lines. */
export function declarationsOn({ at, lineCount }: Symbols, [first, last]: Item.Lines): ReadonlyArray<Declaration> {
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
  return yield* unknown(`${path} has no ${name ?? `line ${from}`}.`, known, "Name the file alone.")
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

/** Every declaration of a name, less those in tests where there are others. */
const everywhere = Effect.fnUntraced(function* ({ codebase, names }: CodeGraph, target: string) {
  const symbol = target.replaceAll("::", ".").replace(/\(\)$/, "")
  const files = yield* codebase.symbolsOfAll(yield* names.declaring(ownNameOf(symbol)))
  const definers = files.filter(([, { byName }]) => byName.has(ownNameOf(symbol)))
  const declared = definers.flatMap(([path, symbols]) =>
    declarationsNamed(symbols, symbol).map((declaration): Vertex => ({ path, declaration })),
  )
  const all = declared.length > 0 ? declared : inModules(definers, symbol)
  const outsideTests = all.filter(({ path }) => !isTest(path))
  return outsideTests.length > 0 ? outsideTests : all
})

const notFound = Effect.fnUntraced(function* ({ paths, snapshot, symbolsOfAll }: Codebase, target: string) {
  const wanted = ownNameOf(target.replaceAll("::", ".").replace(/\(\)$/, "")).toLowerCase()
  const files = yield* symbolsOfAll(target.includes("/") ? [] : paths.all().filter(familyOf))
  const names = files.flatMap(([, { byName }]) => [...byName.keys()].filter((it) => it.toLowerCase().includes(wanted)))
  const alike = [...paths.endingIn(fileOf(target)), ...names.sort((a, b) => a.length - b.length)]
  const skipped = snapshot.skipped.find(({ path }) => path === target)
  const message = skipped ? `${target} is left out: ${skipped.reason}.` : `No file or symbol is named ${target}.`
  return yield* unknown(message, alike, "Give a path from the root, or search for the name.")
})

/** What `SYMBOL`, `PATH`, `PATH#SYMBOL` or `PATH:LINE` names. A folder stands for the code in it. */
export const verticesOf = Effect.fnUntraced(function* (
  graph: CodeGraph,
  target: string,
): Effect.fn.Return<ReadonlyArray<Vertex>, SoleraError> {
  const { paths, snapshot } = graph.codebase
  const cuts = [target.length, ...Array.from(target.matchAll(/:\d+(?:-\d+)?$|#(?=.)/g), ({ index }) => index)]
  for (const cut of cuts) {
    const path = yield* snapshot.relative(target.slice(0, cut))
    if (paths.has(path)) return yield* inFile(graph.codebase, path, target.slice(cut))
  }
  const folder = yield* snapshot.relative(target)
  const inside = paths.all().filter((path) => (folder === "" || path.startsWith(`${folder}/`)) && familyOf(path))
  const named = inside.length > 0 && /[/\\]|^\.$/.test(target) ? [] : yield* everywhere(graph, target)
  if (named.length > 0) return named
  return inside.length > 0 ? inside.map((path) => ({ path })) : yield* notFound(graph.codebase, target)
})
