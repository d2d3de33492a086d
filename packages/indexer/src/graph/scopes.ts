import type { SoleraError } from "@solera/core"
import type { Declaration, Import } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { distance, stemOf } from "../basics/paths.ts"
import { type Codebase, encloses, type FileEdge, type Node } from "./Codebase.ts"
import type { Target } from "./Family.ts"
import { byQualifiedName } from "./qualified-names.ts"
import { relocated } from "./relocated.ts"

export interface Module extends Target {
  readonly from: string
  readonly specifier: string
}

export interface Declared extends Node, FileEdge {}

/** What a name stands for. `outside` is an import from beyond the repository. */
export type Binding = Module | Declared | "outside" | undefined

/** How far a use such as `a.b.c` can be followed: the last thing reached, and the names that were left. */
export interface Followed {
  readonly binding: Binding
  readonly rest: ReadonlyArray<string>
}

export const isDeclared = (binding: Binding): binding is Declared =>
  typeof binding === "object" && "declaration" in binding

const doubted = (binding: Binding, guessed: boolean): Binding =>
  guessed && typeof binding === "object" ? { ...binding, guessed } : binding

const innermost = (declarations: ReadonlyArray<Declaration> = []): Declaration | undefined =>
  declarations.toSorted((a, b) => b.owner.length - a.owner.length)[0]

/** A Java or PHP package holds each class in a file of its name, which spares reading the others. */
export function narrowed(from: string, files: ReadonlyArray<string>, name: string): ReadonlyArray<string> {
  if (files.length <= 1) return files
  const named = files.filter((path) => stemOf(path) === name && !path.endsWith(".go"))
  return named.length > 0 ? named.sort((a, b) => distance(from, a) - distance(from, b)) : files
}

/** Follows names through scopes, imports and re-exports to their declarations. It knows nothing of types. */
export function scopesOf(codebase: Codebase) {
  /** Each `seen` holds the files and names already tried, since imports may form a circle. */
  type Seen = Set<string>

  const moduleOf = Effect.fnUntraced(function* (from: string, specifier: string) {
    const modules = yield* codebase.modulesOf(from)
    const place = modules?.family.hasGlobalPaths ? yield* relocated(codebase, from, specifier) : { from, specifier }
    const target = modules?.resolve(place.from, place.specifier)
    return target && { ...target, ...place }
  })

  const declaredIn = Effect.fnUntraced(function* (
    files: ReadonlyArray<string>,
    name: string,
    fits: (declaration: Declaration) => boolean,
  ) {
    for (const [path, { byName }] of yield* codebase.symbolsOfAll(files)) {
      const all = byName.get(name)?.filter(fits)
      // A type and a value may share a name, and it is the value that gets called.
      const declaration = all?.find(({ role }) => role !== "type") ?? all?.[0]
      if (declaration) return { path, declaration, guessed: false }
    }
    return undefined
  })

  const atTop = ({ owner }: Declaration): boolean => owner === ""

  const inModule = Effect.fnUntraced(function* (
    module: Module,
    name: string,
    seen: Seen,
  ): Effect.fn.Return<Binding, SoleraError> {
    const { from, specifier } = module
    const files = narrowed(from, module.files, name)
    if (files.length > 1) yield* codebase.symbolsOfAll(files)
    for (const path of files) {
      const found = yield* exportOf(path, name, seen)
      if (found) return doubted(found, module.guessed)
    }
    const modules = yield* codebase.modulesOf(from)
    const inner = modules?.family.submodule?.(specifier, name)
    if (inner !== undefined) return yield* moduleOf(from, inner)
    // A static import takes a member of a class.
    return modules?.siblings && files.length === 1 ? yield* declaredIn(files, name, () => true) : undefined
  })

  const imported = Effect.fnUntraced(function* (
    from: string,
    specifier: string,
    name: string,
    seen: Seen,
  ): Effect.fn.Return<Binding, SoleraError> {
    const module = yield* moduleOf(from, specifier)
    if (module === undefined) {
      const inner = (yield* codebase.modulesOf(from))?.family.submodule?.(specifier, name)
      return (inner === undefined ? undefined : yield* moduleOf(from, inner)) ?? "outside"
    }
    if (name === "*") return module
    return (yield* inModule(module, name, seen)) ?? (name === "default" ? module : undefined)
  })

  const byName = Effect.fnUntraced(function* (
    path: string,
    imports: ReadonlyArray<Import>,
    name: string,
    seen: Seen,
  ): Effect.fn.Return<Binding, SoleraError> {
    for (const { specifier, names } of imports) {
      const binding = specifier === "" ? undefined : names.find(({ local }) => local === name)
      const found = binding && (yield* imported(path, specifier, binding.imported, seen))
      if (found) return found
    }
    return undefined
  })

  const byStar = Effect.fnUntraced(function* (
    path: string,
    imports: ReadonlyArray<Import>,
    name: string,
    seen: Seen,
  ): Effect.fn.Return<Binding, SoleraError> {
    for (const { specifier, names } of imports) {
      const module = names[0]?.local === "*" ? yield* moduleOf(path, specifier) : undefined
      const found = module && (yield* inModule(module, name, seen))
      if (found) return found
    }
    return undefined
  })

  const exportOf = Effect.fnUntraced(function* (
    path: string,
    name: string,
    seen: Seen,
  ): Effect.fn.Return<Binding, SoleraError> {
    const key = `${path}\0${name}`
    if (seen.has(key)) return undefined
    seen.add(key)
    const { imports } = yield* codebase.symbols(path)
    const own = imports.find(({ specifier, names }) => specifier === "" && names.some(({ local }) => local === name))
    const inner = own?.names.find(({ local }) => local === name)?.imported ?? name
    const passesAll = own !== undefined || (yield* codebase.modulesOf(path))?.family.passesImportsOn
    const passed = passesAll ? imports : imports.filter(({ reexport }) => reexport)
    return (
      (yield* declaredIn([path], inner, atTop)) ??
      (yield* byName(path, passed, inner, seen)) ??
      (yield* byStar(path, passed, inner, seen))
    )
  })

  /** A name as the code within one symbol sees it. */
  const inScope = Effect.fnUntraced(function* (
    path: string,
    within: string | undefined,
    name: string,
  ): Effect.fn.Return<Binding, SoleraError> {
    const { imports, withSymbol, byName: named } = yield* codebase.symbols(path)
    const modules = yield* codebase.modulesOf(path)
    const taken = modules?.family.passesImportsOn ? imports : imports.filter(({ reexport }) => !reexport)
    const scopes = modules?.family.scopes
    const isAround = ({ owner }: Declaration): boolean =>
      encloses(owner, within) && (!scopes || withSymbol(owner).some((it) => scopes.includes(it.role)))
    const local = innermost(named.get(name)?.filter((it) => it.isLocal && encloses(it.owner, within)))
    return (
      (local && { path, declaration: local, guessed: false }) ??
      (yield* declaredIn([path], name, atTop)) ??
      (yield* byName(path, taken, name, new Set())) ??
      (yield* declaredIn([path], name, isAround)) ??
      (yield* declaredIn(narrowed(path, modules?.siblings?.(path) ?? [], name), name, atTop)) ??
      (yield* byStar(path, taken, name, new Set())) ??
      (modules?.family.hasGlobalPaths ? yield* moduleOf(path, name) : undefined)
    )
  })

  /** Go, Swift and C# let a type's members lie in other files of its package. */
  const memberOf = Effect.fnUntraced(function* (path: string, owner: string, name: string) {
    const isMember = (it: Declaration): boolean => it.owner === owner && !it.isLocal
    const siblings = (yield* codebase.modulesOf(path))?.siblings?.(path) ?? []
    return (yield* declaredIn([path], name, isMember)) ?? (yield* declaredIn(siblings, name, isMember))
  })

  /** A member of the innermost class or object around a symbol. A function is not its own `this`. */
  const onThis = Effect.fnUntraced(function* (path: string, within: string | undefined, name: string) {
    const { byName, withSymbol } = yield* codebase.symbols(path)
    const isSelf = (owner: string): boolean =>
      owner !== within ? encloses(owner, within) : withSymbol(owner).some((it) => it.role === "class")
    const isMember = ({ owner, isLocal }: Declaration): boolean => owner !== "" && !isLocal && isSelf(owner)
    const declaration = innermost(byName.get(name)?.filter(isMember))
    const siblings = (yield* codebase.modulesOf(path))?.siblings?.(path) ?? []
    return declaration ? { path, declaration, guessed: false } : yield* declaredIn(siblings, name, isMember)
  })

  const step = Effect.fnUntraced(function* (
    outer: Module | Declared,
    name: string,
  ): Effect.fn.Return<Binding, SoleraError> {
    if (isDeclared(outer)) {
      const { owner, name: own } = outer.declaration
      return doubted(yield* memberOf(outer.path, owner === "" ? own : `${owner}.${own}`, name), outer.guessed)
    }
    const found = yield* inModule(outer, name, new Set())
    // What `require` gives may be one object.
    const whole = found || name === "default" || outer.files.length > 1 ? undefined : yield* step(outer, "default")
    return found ?? (isDeclared(whole) ? yield* step(whole, name) : undefined)
  })

  const followAnew = Effect.fnUntraced(function* (
    path: string,
    within: string | undefined,
    use: string,
  ): Effect.fn.Return<Followed, SoleraError> {
    const names = use.split(".")
    const [head = "", second = ""] = names
    if (head === "") return { binding: undefined, rest: [second] }
    if (head === "this") {
      const binding: Binding = yield* onThis(path, within, second)
      return { binding, rest: binding ? [] : [second] }
    }
    // Python's `import a.b` binds a name with a dot in it, and `a` too.
    const { imports } = yield* codebase.symbols(path)
    const dotted = imports.find(({ names: [it] }) => it?.local.includes(".") && encloses(it.local, use))?.names[0]
      ?.local
    let binding = yield* inScope(path, within, dotted ?? head)
    if (binding === undefined && imports.some(({ names: [it] }) => it?.local.startsWith(`${head}.`)))
      binding = yield* imported(path, head, "*", new Set())
    let at = binding === undefined ? 0 : (dotted?.split(".").length ?? 1)
    // Java's `org.shop.Cart` needs no import.
    const [, specifier, type = ""] = (binding === undefined && /^((?:[a-z]\w*\.)+[a-z]\w*)\.([A-Z]\w*)/.exec(use)) || []
    if (specifier && (yield* codebase.modulesOf(path))?.siblings)
      [binding, at] = [yield* imported(path, specifier, type, new Set()), specifier.split(".").length + 1]
    for (; typeof binding === "object" && at < names.length; at++) {
      const inner: Binding = yield* step(binding, names[at] ?? "")
      if (inner === undefined) break
      binding = inner
    }
    // What `require` gives may be a function or a class.
    if (typeof binding === "object" && !isDeclared(binding)) binding = (yield* step(binding, "default")) ?? binding
    const isWhole = isDeclared(binding) && at === names.length
    const byItself = isWhole ? undefined : yield* byQualifiedName(codebase, path, within, use, binding === "outside")
    return byItself && byItself.rest.length < names.length - (isDeclared(binding) ? at : 0)
      ? byItself
      : { binding, rest: names.slice(at) }
  })

  const followed = new Map<string, Followed>()
  /** Most names mean the same all through their file. */
  const follow = Effect.fnUntraced(function* (path: string, within: string | undefined, use: string) {
    const head = use.split(".", 1)[0] ?? ""
    const [{ byName }, modules] = [yield* codebase.symbols(path), yield* codebase.modulesOf(path)]
    const isNested =
      head === "this" || modules?.family.qualifiedNames || byName.get(head)?.some((it) => it.owner !== "")
    const key = `${path}\0${use}\0${isNested ? within : ""}`
    const known = followed.get(key) ?? (yield* followAnew(path, within, use))
    followed.set(key, known)
    return known
  })

  return {
    follow,
    memberOf,
    imported: (from: string, specifier: string, name: string) => imported(from, specifier, name, new Set()),
  }
}

export type Scopes = ReturnType<typeof scopesOf>
