import type { Import } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo, oncePer } from "../basics/memo.ts"
import { type Codebase, distinctFiles, type FileEdge } from "./Codebase.ts"
import type { Modules } from "./Modules.ts"
import type { QueryCache, Reads } from "./QueryCache.ts"
import { isDeclared, narrowed, scopesOf } from "./scopes.ts"

/** One import, seen from a file that it leads to. */
interface Link extends FileEdge {
  readonly names: Import["names"]
  /** Those that the importer hands on, each `local` as its own importers know it. */
  readonly passedOn: Import["names"]
}

/** Of the names that a file imports, those that it exports in a statement of their own. */
const exportedAgain = (names: Import["names"], exported: Import["names"]): Import["names"] =>
  exported.flatMap((out) => names.flatMap((it) => (it.local === out.imported ? [{ ...it, local: out.local }] : [])))

/** The files that an import names, as far as paths alone can tell. Each comes with the names that it gives. */
function targetsOf(
  { family, resolve }: Modules,
  from: string,
  { specifier, names }: Import,
): Array<Omit<Link, "passedOn">> {
  const target = specifier === "" ? undefined : resolve(from, specifier)
  if (specifier === "" || (family.submodule === undefined && (target?.files.length ?? 0) <= 1)) {
    return target?.files.map((path) => ({ path, guessed: target.guessed, names })) ?? []
  }
  return names.flatMap(({ imported, local }) => {
    const inner =
      family.submodule && imported !== "*" ? resolve(from, family.submodule(specifier, imported)) : undefined
    const { files = [], guessed = false } = inner ?? target ?? {}
    return narrowed(from, files, imported).map((path) => ({ path, guessed, names: [{ imported, local }] }))
  })
}

/** By the path of the file that has the imports. */
export interface FileEdgeCache {
  readonly imports: QueryCache<ReadonlyArray<FileEdge>>
  readonly links: QueryCache<ReadonlyArray<readonly [target: string, link: Link]>>
  /** The links of one revision, by the file that is imported. */
  linksTo?: ReadonlyMap<string, ReadonlyArray<Link>>
}

const usedFiles = Effect.fnUntraced(function* (codebase: Codebase, path: string, wanted: (use: string) => boolean) {
  const [{ references, at }, scopes] = [yield* codebase.symbols(path), scopesOf(codebase)]
  const edges: Array<FileEdge> = []
  for (const { name, lines } of references.filter(({ name, kind }) => kind !== "read" && wanted(name))) {
    const { binding } = yield* scopes.follow(path, at(lines[0] ?? 0)?.symbol, name)
    if (isDeclared(binding)) edges.push({ path: binding.path, guessed: binding.guessed })
  }
  return edges
})

const importsOf = Effect.fnUntraced(function* (codebase: Codebase, path: string) {
  const modules = yield* codebase.modulesOf(path)
  if (modules === undefined) return []
  const scopes = scopesOf(codebase)
  const edges: Array<FileEdge> = modules.siblings ? yield* usedFiles(codebase, path, (use) => use[0] !== ".") : []
  for (const it of (yield* codebase.symbols(path)).imports) {
    const targets = targetsOf(modules, path, it)
    if (modules.siblings && (targets.length > 1 || it.names[0]?.imported === "*") && it.specifier[0] !== ".") continue
    edges.push(...targets.map(({ path, guessed }) => ({ path, guessed })))
    for (const { imported } of targets.length > 0 ? it.names : []) {
      const binding = yield* scopes.imported(path, it.specifier, imported)
      if (typeof binding !== "object") continue
      const file = isDeclared(binding) ? binding.path : binding.files[0]
      if (file !== undefined) edges.push({ path: file, guessed: binding.guessed })
    }
  }
  return distinctFiles(edges).filter((edge) => edge.path !== path)
})

function linksOf(modules: Modules, path: string, imports: ReadonlyArray<Import>) {
  const isPackage = path.endsWith("__init__.py")
  const exported = imports.flatMap(({ specifier, names }) => (specifier === "" ? names : []))
  return imports.flatMap((it) =>
    targetsOf(modules, path, it).map(({ path: target, guessed, names }) => {
      const passedOn = it.reexport || isPackage ? names : exportedAgain(names, exported)
      return [target, { path, guessed, names, passedOn }] as const
    }),
  )
}

/** Which files import which. Where imports name whole packages, as in Go, only the files whose names are used count. */
export function fileEdgesOf(codebase: Codebase, cache: FileEdgeCache, recording: (reads: Reads) => Codebase) {
  const imports = Effect.fnUntraced(function* (path: string) {
    const reads = new Set([path])
    return cache.imports.get(path) ?? cache.imports.set(path, yield* importsOf(recording(reads), path), reads)
  })

  const links = Effect.gen(function* () {
    if (cache.linksTo) return cache.linksTo
    const code = yield* codebase.languages.code(codebase.paths.all())
    const known = new Map(code.map((path) => [path, cache.links.get(path)]))
    const unknown = [...known.keys()].filter((path) => known.get(path) === undefined)
    for (const [path, imports] of yield* codebase.snapshot.index.imports(unknown)) {
      const reads = new Set([path])
      const modules = imports.length > 0 ? yield* recording(reads).modulesOf(path) : undefined
      known.set(path, cache.links.set(path, modules ? linksOf(modules, path, imports) : [], reads))
    }
    const linksTo = new Map<string, Array<Link>>()
    for (const [path, links = []] of known)
      for (const [target, link] of links) if (target !== path) memo(linksTo, target, () => []).push(link)
    cache.linksTo = linksTo
    return linksTo
  })

  /** The file, and all that import it or a file which hands on some of it. */
  const reaching = Effect.fnUntraced(function* (path: string) {
    const [all, found, barrels] = [yield* links, new Set([path]), new Set([path])]
    for (const barrel of barrels)
      for (const link of all.get(barrel) ?? []) {
        found.add(link.path)
        if (link.passedOn.length > 0) barrels.add(link.path)
      }
    return [...found].sort()
  })

  /** Of the files that can see a package's names, those that use one of this file's. */
  const usersInPackages = Effect.fnUntraced(function* (
    path: string,
    { family, siblings }: Modules,
    defined: ReadonlySet<string>,
  ) {
    const importing = (yield* links).get(path)?.map((link) => link.path) ?? []
    const seeing = (yield* codebase.languages.code(codebase.paths.all(), family)).filter((it) =>
      siblings?.(it).includes(path),
    )
    const names = (use: string): boolean => use[0] !== "." && use.split(".").some((name) => defined.has(name))
    const edges: Array<FileEdge> = []
    for (const [other] of yield* codebase.symbolsOfAll(new Set([...importing, ...seeing]))) {
      const edge = (yield* usedFiles(codebase, other, names)).find((it) => it.path === path)
      if (edge) edges.push({ path: other, guessed: edge.guessed })
    }
    return edges
  })

  /** Whether a file takes one of these names from a barrel: by name, or as in `import shop` and then `shop.Cart`. */
  const takes = Effect.fnUntraced(function* ({ path, names }: Link, offered: ReadonlySet<string>) {
    if (names.some(({ imported }) => offered.has(imported))) return true
    const prefixes = names.flatMap(({ imported, local }) => (imported !== "*" ? [] : local === "*" ? "" : `${local}.`))
    const isOffered = (use: string): boolean =>
      prefixes.some((prefix) => use.startsWith(prefix) && offered.has(use.slice(prefix.length).split(".")[0] ?? ""))
    return prefixes.length > 0 && (yield* codebase.symbols(path)).references.some(({ name }) => isOffered(name))
  })

  /** Each barrel on the way is visited with the names under which it offers what the file defines. */
  const usersThroughBarrels = Effect.fnUntraced(function* (path: string, defined: ReadonlySet<string>) {
    const all = yield* links
    const edges: Array<FileEdge> = []
    const offers = [{ by: path, offered: defined }]
    const seen = new Set<Link>()
    for (const { by, offered } of offers) {
      for (const link of all.get(by) ?? []) {
        if (by === path || (yield* takes(link, offered))) edges.push({ path: link.path, guessed: link.guessed })
        const passed = link.passedOn.filter((it) => it.imported === "*" || by === path || offered.has(it.imported))
        if (passed.length === 0 || seen.has(link)) continue
        seen.add(link)
        offers.push({
          by: link.path,
          offered: passed[0]?.local === "*" ? offered : new Set(passed.map((it) => it.local)),
        })
      }
    }
    return edges
  })

  const importers = oncePer(
    Effect.fnUntraced(function* (path: string) {
      const modules = yield* codebase.modulesOf(path)
      const defined = new Set((yield* codebase.symbols(path)).byName.keys())
      const edges = yield* modules?.siblings
        ? usersInPackages(path, modules, defined)
        : usersThroughBarrels(path, defined)
      return distinctFiles(edges).filter((edge) => edge.path !== path)
    }),
  )

  return { imports, importers, reaching }
}

export type FileEdges = ReturnType<typeof fileEdgesOf>
