// The lines that answer `#SYMBOL`.
import { type Item, type Span, spansNamed } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { folderOf, stemOf } from "../basics/paths.ts"
import { purposeOf } from "../basics/purpose.ts"
import { filesOf } from "./contents.ts"
import { metadataAt } from "./Ecosystem.ts"
import {
  type Declared,
  declaresAtTop,
  declaring,
  type Exports,
  escaped,
  isDeclared,
  type Module,
  type OpenFile,
} from "./exports.ts"

/** A declaration in one file. */
export interface Site {
  readonly source: OpenFile
  /** With its doc comment. */
  readonly spans: ReadonlyArray<Span>
  readonly members: ReadonlyArray<Span>
}

const MOST_SEARCHED = 3000
const MOST_GUESSES = 4
const LEADS_IN = /^\s*(?:\/\/|\/?\*|#\[|@)/

export function siteOf({ source, symbol }: Declared): Site {
  const { spans } = source.outline
  const own = spans.filter((span) => declaresAtTop(span, symbol))
  const members = spans.filter((span) => span.symbol?.startsWith(`${symbol}.`))
  return { source, spans: own.length > 0 ? own : spansNamed(source.outline, symbol), members }
}

/** A declaration inside a macro is only text to a parser. These are its first lines, from the top of its comment. */
function spansByText({ items, outline }: OpenFile, name: string): ReadonlyArray<Span> {
  const lines = items.flatMap(({ text }) => text.split("\n"))
  const pattern = declaring(name)
  const last = lines.findIndex((line) => pattern.test(line)) + 1
  const first = lines.findLastIndex((line, at) => at < last - 1 && !LEADS_IN.test(line)) + 2
  const overlaps = ([from, to]: Item.Lines): boolean => from <= last && first <= to
  return outline.spans.filter((span) => overlaps(span.lines))
}

/** The package's files in the same form as the module's, such as all `.d.ts`, those beside it or in a folder of this name first. */
function around({ installed, files: [near = ""] }: Module, folder?: string): Module {
  const ending = /(?:\.d)?\.\w+$/.exec(near)?.[0] ?? ".py"
  const all = filesOf(installed).filter((file) => file.endsWith(ending) && !/test|example/.test(purposeOf(file)))
  const isNear = (file: string): number =>
    Number(file.startsWith(folderOf(near))) + Number(file.includes(`/${folder}/`))
  return { installed, files: all.sort((a, b) => isNear(b) - isNear(a)).slice(0, MOST_SEARCHED) }
}

/** The files that seem to declare a name, the likeliest first: in public, with any keyword, or as a method does. */
function likelyFiles({ installed, files }: Module, name: string): ReadonlyArray<string> {
  const patterns = [
    declaring(name, "(?:pub|export) "),
    declaring(name),
    new RegExp(String.raw`^[ \t]*(?:\w+ )*${escaped(name)}\?? *[(<:=]`, "m"),
  ]
  const ranked = files.flatMap((file) => {
    const text = metadataAt(installed.folder, file) ?? ""
    const rank = text.includes(name) ? patterns.findIndex((pattern) => pattern.test(text)) : -1
    const isNamesake = stemOf(file).toLowerCase() === name.toLowerCase()
    return rank < 0 ? [] : [{ file, rank: rank - (isNamesake ? 0.5 : 0) }]
  })
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file }) => file)
}

const search = Effect.fnUntraced(function* (
  exports: Exports,
  near: Module,
  name: string,
  siteIn: (source: OpenFile) => Site,
  most: number,
) {
  const sites: Array<Site> = []
  for (const file of likelyFiles(near, name)) {
    const source = sites.length < most ? yield* exports.open(near.installed, file) : undefined
    const site = source && siteIn(source)
    if (site?.spans.length) sites.push(site)
  }
  return sites
})

/** Go and Rust let a method lie in another file than its type. An interface is one item, with all its members. */
const memberOf = Effect.fnUntraced(function* (exports: Exports, owner: Declared, names: ReadonlyArray<string>) {
  const [{ source, spans }, symbol, name] = [siteOf(owner), [owner.symbol, ...names].join("."), names.at(-1) ?? ""]
  const siteIn = (source: OpenFile): Site => siteOf({ source, symbol })
  if (siteIn(source).spans.length > 0) return siteIn(source)
  const field = new RegExp(String.raw`^[ \t]*(?:\w+ )*${escaped(name)}\b`, "m")
  const holding = spans.filter((span) => field.test(source.items[source.outline.spans.indexOf(span)]?.text ?? ""))
  if (holding.length > 0) return { source, spans: holding, members: [] }
  return (yield* search(exports, around({ installed: source.installed, files: [source.file] }), name, siteIn, 1))[0]
})

/** What the module exports under these names: a declaration, or a module of its own. */
export const exported = Effect.fnUntraced(function* (
  exports: Exports,
  module: Module,
  names: ReadonlyArray<string>,
): Effect.fn.Return<Module | Site | undefined> {
  const { binding, rest } = yield* exports.follow(module, names)
  if (!isDeclared(binding)) return rest.length === 0 ? binding : undefined
  return rest.length === 0 ? siteOf(binding) : yield* memberOf(exports, binding, rest)
})

/** For what no export leads to, such as an inherited method, or a name that a macro or a lazy import makes. Best first. */
export const guessed = Effect.fnUntraced(function* (exports: Exports, module: Module, names: ReadonlyArray<string>) {
  const { binding } = yield* exports.follow(module, names)
  const near = isDeclared(binding) ? { installed: binding.source.installed, files: [binding.source.file] } : binding
  const name = names.at(-1) ?? ""
  const siteIn = (source: OpenFile): Site => {
    const site = siteOf({ source, symbol: name })
    return site.spans.length > 0 ? site : { source, spans: spansByText(source, name), members: [] }
  }
  // A name that is asked of a module is sooner a function than a method.
  const isMethod = ({ spans }: Site): number =>
    Number(!isDeclared(binding) && spans.some(({ role }) => role === "member"))
  return (yield* search(exports, around(near, names.at(-2)), name, siteIn, MOST_GUESSES)).sort(
    (a, b) => isMethod(a) - isMethod(b),
  )
})
