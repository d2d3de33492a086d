// What `read` does with a `dep:` target.
import { relative, sep } from "node:path"
import { SoleraError } from "@solera/core"
import { type Expansion, partsOf, type Snapshot, type Span, Target } from "@solera/core/internal"
import { takeWhile } from "effect/Array"
import * as Effect from "effect/Effect"
import { listOf } from "../ranking/requests/folders.ts"
import { within } from "../tree/place.ts"
import { isOwnFile } from "./contents.ts"
import { exported, guessed, type Site } from "./declarations.ts"
import type { Refusal } from "./Ecosystem.ts"
import { type Exports, exportsOf, type Module } from "./exports.ts"
import type { Files } from "./files.ts"
import { exportedNames, linesOf, outlineOf, signaturesIn } from "./outline.ts"
import { type Address, addressOf, type Installed, isMatch, type Packages } from "./packages.ts"

export interface Turn {
  readonly snapshot: Snapshot
  readonly packages: Packages
  readonly files: Files
}

/** That one target may open. */
const MOST_FILES = 60
/** In characters. Past it, a class comes with an outline of its members in place of their text. */
const MOST_WITH_MEMBERS = 5000

const NOT_FOUND =
  "Install it, or check its name. Solera looks in node_modules, a Python virtual environment, Go's module cache and Cargo's registry, and reads no standard library."

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })
const titleOf = ({ name, version }: Installed): string => [name, version()].filter(Boolean).join(" ")

function refusalOf({ snapshot }: Turn, { specifier }: Address, refusal: Refusal | undefined): SoleraError {
  if (refusal === undefined) return usage(`No installed package is named "${specifier}".`, NOT_FOUND)
  const { reason, linkedTo } = refusal
  if (linkedTo === undefined) return usage(`${specifier} ${reason}.`, "Nothing was read.")
  const path = relative(snapshot.root, linkedTo).replaceAll(sep, "/") || "."
  const isServed = partsOf(snapshot).some((part) => within(part.snapshot.root, linkedTo) !== undefined)
  return usage(`${specifier} ${reason}.`, isServed ? `Read ${path}.` : `Add its repository with --with ${path}.`)
}

/** The file at a path that spells its package's own name. */
export const fileAt = Effect.fnUntraced(function* (turn: Turn, path: string) {
  const address = addressOf(path)
  const found = turn.packages.at(address)
  const matches = found.filter(isMatch).filter((one) => address.specifier === `${one.package.name}/${one.subpath}`)
  const match = matches.find((one) => isOwnFile(one.package, one.subpath)) ?? matches[0]
  if (match) return yield* turn.files.open(match.package, match.subpath, path)
  return yield* usage(`${path} is no file of an installed package.`, NOT_FOUND)
})

/** A large class comes as its head, with the signatures of its members. */
function expansionOf({ source, spans, members }: Site, characters: number): Expansion {
  const { path, items, outline } = source
  const placesOf = (sent: ReadonlyArray<Span>) =>
    outline.spans.filter((span) => sent.includes(span)).map(({ lines }) => `${path}:${lines.join("-")}`)
  const size = members.reduce((sum, span) => sum + (items[outline.spans.indexOf(span)]?.text.length ?? 0), 0)
  if (size <= MOST_WITH_MEMBERS) return { targets: placesOf([...spans, ...members]), summaries: [], warnings: [] }
  const start = outline.spans.findIndex((span) => spans.includes(span))
  const head = takeWhile(outline.spans.slice(start), (span) => spans.includes(span))
  const rows = members
    .flatMap((span) => (span.exported ? signaturesIn(source, span) : []))
    .map((signature) => ({ ...signature, path }))
  const summary = { title: `Members of ${spans[0]?.symbol}`, lines: linesOf(rows, [], characters / 2) }
  return { targets: placesOf(head), summaries: rows.length > 0 ? [summary] : [], warnings: [] }
}

const modulesOf = ({ files }: Turn, installed: Installed, characters: number): string =>
  listOf(
    [...new Set(installed.ecosystem.subpaths(installed))].filter((subpath) => !files.hiderOf(installed, subpath)),
    characters,
  )

interface Start {
  readonly module: Module
  /** To look for in it. */
  readonly names: ReadonlyArray<string>
}

/** The ways to read a subpath and a symbol, best first. */
function startsOf(installed: Installed, subpath: string, symbol: string): ReadonlyArray<Start> {
  const { module, separator } = installed.ecosystem
  const names = symbol.replace(/\(\)$/, "").split(/\.|::/).filter(Boolean)
  const files = isOwnFile(installed, subpath) ? [subpath] : module(installed, subpath)
  const direct = files.length > 0 || subpath === "" ? [{ module: { installed, files }, names }] : []
  if (separator === "/" || !/^\w+(?:(?:\.|::)\w+)*$/.test(subpath)) return direct
  // As in `requests.get` and `tokio::time::sleep`.
  const fromTop = {
    module: { installed, files: module(installed, "") },
    names: [...subpath.split(separator), ...names],
  }
  return symbol === "" ? [fromTop, ...direct] : [...direct, fromTop]
}

interface Asked {
  readonly target: string
  readonly characters: number
}

/** Undefined when no export is found. A module that is one function is answered with that. */
const outlined = Effect.fnUntraced(function* (
  turn: Turn,
  exports: Exports,
  module: Module,
  { target, characters }: Asked,
): Effect.fn.Return<Expansion | undefined> {
  const { installed, files } = module
  const isTop = files.join() === installed.ecosystem.module(installed, "").join()
  const modules = isTop ? modulesOf(turn, installed, characters / 6) : ""
  const names = yield* exportedNames(exports, module)
  if (modules === "" && names.every((name) => name === "default")) {
    const only = yield* exported(exports, module, ["default"])
    return only && "source" in only ? expansionOf(only, characters) : undefined
  }
  const lines = yield* outlineOf(exports, module, names, characters - modules.length)
  const title = `Outline of ${target} (${titleOf(installed)})`
  return {
    targets: [],
    summaries: [{ title, lines: modules ? [...lines, `Modules: ${modules}`] : lines }],
    warnings: [],
  }
})

type Answer = Expansion & { readonly installed: Installed }

/** A package may have its types in another, so each start is tried in turn. Undefined when none leads anywhere. */
const answerFrom = Effect.fnUntraced(function* (
  turn: Turn,
  starts: ReadonlyArray<Start>,
  asked: Asked,
): Effect.fn.Return<Answer | undefined, SoleraError> {
  const { target, characters } = asked
  const failures: Array<SoleraError> = []
  const newExports = () => exportsOf(turn.packages, turn.files, MOST_FILES, (failure) => failures.push(failure))
  for (const { module, names } of starts) {
    const [{ installed }, exports] = [module, newExports()]
    const found = yield* exported(exports, module, names)
    const answer =
      found && ("source" in found ? expansionOf(found, characters) : yield* outlined(turn, exports, found, asked))
    if (answer) return { installed, ...answer }
  }
  // Or a name that is hidden would be answered with its namesake.
  if (failures[0]) return yield* failures[0]
  for (const { module, names } of starts) {
    const { installed, files } = module
    if (names.length === 0 && files[0] !== undefined)
      return { installed, targets: [`${turn.packages.addressFor(installed)}/${files[0]}`], summaries: [], warnings: [] }
    const [best, ...others] = names.length > 0 ? yield* guessed(newExports(), module, names) : []
    const also = others.length > 0 ? ` It is also in ${others.map(({ source }) => source.path).join(", ")}.` : ""
    const warnings = [`No export leads to ${target}, so it is matched by its name alone.${also}`]
    if (best) return { installed, ...expansionOf(best, characters), warnings }
  }
  return undefined
})

const lookUp = Effect.fnUntraced(function* (
  turn: Turn,
  target: string,
  characters: number,
): Effect.fn.Return<Answer, SoleraError> {
  const [path = "", symbol = ""] = target.split(/#(.*)/s)
  const address = addressOf(path.replace(/\/$/, ""))
  const found = turn.packages.at(address)
  const matches = found.filter(isMatch)
  const [first] = matches
  if (first === undefined) return yield* refusalOf(turn, address, found.flatMap((one) => (isMatch(one) ? [] : one))[0])
  const file = symbol === "" ? matches.find((one) => isOwnFile(one.package, one.subpath)) : undefined
  if (file) {
    const targets = [`${turn.packages.addressFor(file.package)}/${file.subpath}`]
    return { installed: file.package, targets, summaries: [], warnings: [] }
  }

  const starts = matches.flatMap((one) => startsOf(one.package, one.subpath, symbol))
  const answer = yield* answerFrom(turn, starts, { target, characters })
  if (answer) return answer
  const name = starts[0]?.names.join(".")
  const modules = name ? "" : modulesOf(turn, first.package, 300)
  return yield* usage(
    `${titleOf(first.package)} has no ${name || `module or file ${first.subpath || "to import"}`}.`,
    modules ? `It has ${modules}.` : `Read ${turn.packages.addressFor(first.package)} for its outline.`,
  )
})

/** The places and outlines that a target stands for. */
export const expand = Effect.fnUntraced(function* (
  turn: Turn,
  target: string,
  characters: number,
): Effect.fn.Return<Expansion, SoleraError> {
  if (Target.RANGE.test(target)) return { targets: [target], summaries: [], warnings: [] }
  const { installed, ...expansion } = yield* lookUp(turn, target, characters)
  const others = addressOf(target).project === undefined ? turn.packages.otherVersions(installed) : []
  const listed = others.map((other) => `${turn.packages.addressFor(other)} is ${other.version()}`)
  const warning = `This is ${titleOf(installed)}. Other folders have other versions: ${listOf(listed, 400)}.`
  return others.length > 0 ? { ...expansion, warnings: [...expansion.warnings, warning] } : expansion
})
