// Follows a name through a package's re-exports to its declaration, opening only the files on the way.
import type { SoleraError } from "@solera/core"
import type { Import, SourceFile, Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { familyOf } from "../graph/families/index.ts"
import { metadataAt } from "./Ecosystem.ts"
import type { Files } from "./files.ts"
import { type Installed, isMatch, type Packages } from "./packages.ts"

/** One file, or all the files of a Go package. */
export interface Module {
  readonly installed: Installed
  readonly files: ReadonlyArray<string>
}

export interface OpenFile extends SourceFile {
  readonly installed: Installed
  /** From the package's folder. */
  readonly file: string
}

export interface Declared {
  readonly source: OpenFile
  readonly symbol: string
}

export type Binding = Module | Declared | undefined

export const isDeclared = (binding: Binding): binding is Declared => binding !== undefined && "source" in binding

const KEYWORDS = "function|class|interface|type|enum|const|let|var|namespace|def|func|fn|struct|trait|macro_rules!"

export const escaped = (name: string): string => name.replace(/\W/g, "\\$&")

/** Matches a line that seems to declare a name, where a parser has not said so. */
export const declaring = (name: string, before = ""): RegExp =>
  new RegExp(
    String.raw`^[ \t]*(?:\w+! *\{)?${before}(?:[\w()]+ )*(?:${KEYWORDS}) +(?:\([^)\n]*\) *)?${escaped(name)}\b`,
    "m",
  )

/** A short item may hold several declarations, and has the symbol of the first. */
export const declaresAtTop = (span: Span, name: string): boolean =>
  span.symbol === name || (span.defines.includes(name) && (name === "default" || !span.symbol?.includes(".")))

export type Exports = ReturnType<typeof exportsOf>

/** For one request. After `mostFiles` it opens no other, and so finds no more. */
export function exportsOf(
  packages: Packages,
  files: Files,
  mostFiles: number,
  onFailure?: (failure: SoleraError) => void,
) {
  const opened = new Map<string, OpenFile | undefined>()
  /** Each `seen` holds the files and names already tried, since imports may form a circle. */
  type Seen = Set<string>

  const open = Effect.fnUntraced(function* (installed: Installed, file: string) {
    const key = `${installed.folder}\0${file}`
    if (opened.has(key) || opened.size >= mostFiles) return opened.get(key)
    const read = yield* Effect.result(files.open(installed, file, `${packages.addressFor(installed)}/${file}`))
    if (read._tag === "Failure") onFailure?.(read.failure)
    opened.set(key, read._tag === "Success" ? { ...read.success, installed, file } : undefined)
    return opened.get(key)
  })

  /** Reading is much cheaper than parsing, so of several files only those with the word are opened. */
  const mentioning = ({ installed, files }: Module, name: string): ReadonlyArray<string> =>
    files.length < 2 ? files : files.filter((file) => metadataAt(installed.folder, file)?.includes(name))

  function importedBy({ installed, file }: OpenFile, specifier: string): Module | undefined {
    const { ecosystem } = installed
    const own = ecosystem.imported(installed, file, specifier)
    const modules = own
      ? [{ installed, files: own }]
      : packages
          .importedIn(installed, specifier)
          .filter(isMatch)
          .map((one) => ({ installed: one.package, files: ecosystem.module(one.package, one.subpath) }))
    return modules.find(({ files }) => files.length > 0)
  }

  /** The imports that a file hands on. */
  const passedOn = ({ outline, file }: OpenFile): ReadonlyArray<Import> =>
    outline.imports.filter(
      ({ specifier, reexport }) => specifier !== "" && (reexport || familyOf(file)?.passesImportsOn),
    )

  const throughImport = Effect.fnUntraced(function* (
    source: OpenFile,
    specifier: string,
    name: string,
    seen: Seen,
  ): Effect.fn.Return<Binding> {
    const module = importedBy(source, specifier)
    if (name === "*") return module
    const found = module && (yield* inModule(module, name, seen))
    const submodule = familyOf(source.file)?.submodule?.(specifier, name)
    return found ?? (submodule === undefined ? undefined : importedBy(source, submodule))
  })

  const inFile = Effect.fnUntraced(function* (source: OpenFile, name: string, seen: Seen): Effect.fn.Return<Binding> {
    if (seen.has(`${source.path}\0${name}`)) return undefined
    seen.add(`${source.path}\0${name}`)
    const { spans, imports } = source.outline
    const aliases = imports.flatMap(({ specifier, names }) => (specifier === "" ? names : []))
    const alias = aliases.find(({ local }) => local === name)?.imported
    const inner = alias ?? name
    if (spans.some((span) => declaresAtTop(span, inner))) return { source, symbol: inner }

    const taken = alias === undefined ? passedOn(source) : imports.filter(({ specifier }) => specifier !== "")
    let module: Binding
    for (const { specifier, names } of taken) {
      const imported = names.find(({ local }) => local === inner)?.imported
      const found = imported === undefined ? undefined : yield* throughImport(source, specifier, imported, seen)
      // In `mod sleep; pub use sleep::sleep;` it is the function that is meant.
      if (isDeclared(found)) return found
      module ??= found
    }
    if (module) return module
    for (const { specifier, names } of taken) {
      const found = names[0]?.local === "*" && (yield* throughImport(source, specifier, inner, seen))
      if (found) return found
    }
    // With `export = e`, all that the module has lies in that namespace or object.
    const main = aliases.find(({ local }) => local === "default")?.imported
    const symbol = `${main}.${name}`
    if (spans.some((span) => span.symbol === symbol)) return { source, symbol }
    // A short one is a single item.
    const isInside = source.items.some((item) => item.symbol === main && declaring(name).test(item.text))
    return main !== undefined && isInside ? { source, symbol: main } : undefined
  })

  const inModule = Effect.fnUntraced(function* (
    module: Module,
    name: string,
    seen: Seen = new Set(),
  ): Effect.fn.Return<Binding> {
    for (const file of mentioning(module, name)) {
      const source = yield* open(module.installed, file)
      const found = source && (yield* inFile(source, name, seen))
      if (found) return found
    }
    return undefined
  })

  /** How far names such as `z.object` or `Hono.get` lead through modules: the last thing reached, and the names left. */
  const follow = Effect.fnUntraced(function* (
    module: Module,
    names: ReadonlyArray<string>,
  ): Effect.fn.Return<{ readonly binding: Module | Declared; readonly rest: ReadonlyArray<string> }> {
    const [{ installed, files }, [name, ...rest]] = [module, names]
    if (name === undefined) return { binding: module, rest }
    const found = yield* inModule(module, name)
    if (found) return isDeclared(found) ? { binding: found, rest } : yield* follow(found, rest)
    const inner = installed.ecosystem.submodule?.(installed, files[0] ?? "", name) ?? []
    return inner.length > 0 ? yield* follow({ installed, files: inner }, rest) : { binding: module, rest: names }
  })

  return { open, follow, inModule, importedBy }
}
