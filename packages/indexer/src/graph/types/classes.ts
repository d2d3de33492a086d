import type { SoleraError } from "@solera/core"
import type { Declaration } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { oncePer } from "../../basics/memo.ts"
import { ownNameOf } from "../../basics/terms.ts"
import { type Codebase, encloses, type Found, type Node, oncePerNode } from "../Codebase.ts"
import { isDeclared, type Scopes } from "../scopes.ts"
import type { Annotation } from "./annotations.ts"
import type { Expression } from "./expressions.ts"
import { type File, isFunction, isType, localOf } from "./File.ts"
import { fieldIn } from "./locals.ts"
import { KEYWORD_TYPES, UNTYPED, WRAPPERS } from "./platform.ts"
import * as Signature from "./signatures.ts"
import { either, type Instance, instanceOf, outside, type Value, type Values } from "./Values.ts"

/** Where an expression or a type is read, and in a member, of which instance and of which of its bases. */
export interface Context extends File {
  /** The steps that led here. */
  readonly depth: number
  /** The steps that the question may still take, on all its branches. */
  readonly budget: { left: number }
  readonly receiver?: Instance | undefined
  readonly owner?: Instance | undefined
}

/** A member of a type: a declaration, or a field that is only assigned. */
export type Member = { readonly owner: Instance } & (
  | { readonly node: Node }
  | { readonly field: Expression; readonly file: File }
)

/** An instance and its bases, nearest first. A base that is not known is undefined. */
export type Lineage = ReadonlyArray<Value | undefined>

/** A long chain of calls takes a few steps for each. */
const MOST_DEPTH = 60
const MOST_STEPS = 600
const MOST_BASES = 60
const NO_BASE = /^(?:object|Generic|Protocol|ABC)$/

export const contextOf = (file: File): Context => ({ ...file, depth: 0, budget: { left: MOST_STEPS } })
export const deeper = (context: Context): Context => ({ ...context, depth: context.depth + 1 })
export const isSpent = ({ depth, budget }: Context): boolean => depth > MOST_DEPTH || budget.left-- < 0

/** What annotations mean, what types inherit, and where their members are. */
export function classesOf(codebase: Codebase, scopes: Scopes, fileAt: (path: string) => Found<File | undefined>) {
  type Inferred = Effect.fn.Return<Values, SoleraError>

  /** The type that a member belongs to, which Go and Rust declare apart from it. */
  const ownerOf = oncePerNode(
    Effect.fnUntraced(function* ({ path, declaration: { owner, lines } }: Node) {
      if (owner === "") return undefined
      const alike = (yield* codebase.symbols(path)).withSymbol(owner)
      const holding = alike.find((it) => it.name !== "" && it.lines[0] <= lines[0] && lines[1] <= it.lines[1])
      const named = holding ?? alike.find(({ name }) => name !== "")
      if (named) return { path, declaration: named }
      const { binding, rest } = yield* scopes.follow(path, undefined, owner)
      return isDeclared(binding) && rest.length === 0 ? binding : alike[0] && { path, declaration: alike[0] }
    }),
  )

  /** What `this` may be on a line, innermost first. */
  const selvesAt = Effect.fnUntraced(function* ({ path, symbols, receiver }: Context, line: number) {
    const selves: Array<Instance> = receiver ? [receiver] : []
    for (const declaration of symbols.around(line)) {
      const node = { path, declaration }
      const isMethod = isFunction(declaration) && !declaration.isLocal
      const type = isType(declaration) && declaration.name !== "" ? node : isMethod ? yield* ownerOf(node) : undefined
      if (type && selves.at(-1)?.type.declaration !== type.declaration) selves.push(instanceOf(type))
    }
    return selves
  })

  const typesNamed = (from: string, name: string) =>
    Effect.map(codebase.declarationsNamed(from, name), (all) =>
      all.filter((it) => it.declaration.owner === "" || isType(it.declaration)),
    )

  /** Whether a name that scopes cannot follow is the platform's. Where all names are imported, only `.d.ts` files add any. */
  const isPlatform = Effect.fnUntraced(function* (from: string, name: string) {
    const importsAll = (yield* codebase.modulesOf(from))?.family.importsEveryName
    return !(yield* typesNamed(from, name)).some(({ path }) => !importsAll || path.endsWith(".d.ts"))
  })

  /** A class nested in a base class, or the only type of its name where imports do not tell. */
  const onlyType = Effect.fnUntraced(function* ({ path, tokens, symbols }: File, name: string) {
    const isImported = symbols.imports.some(({ names }) => names.some(({ local }) => encloses(local, name)))
    if (!tokens.dialect.hasImplicitSelf || !/^[A-Z]\w/.test(name) || isImported) return undefined
    const alike = (yield* typesNamed(path, ownNameOf(name))).filter(({ declaration }) => isType(declaration))
    return alike.length === 1 ? alike[0] : undefined
  })

  const ofTypeParameter = Effect.fnUntraced(function* (context: Context, { name, start }: Annotation) {
    const { tokens, symbols, owner } = context
    for (const declaration of symbols.around(tokens.line(start)))
      for (const at of Signature.namesOf(tokens, declaration)) {
        const parameters = Signature.typeParametersOf(tokens, at)
        const place = parameters.findIndex((it) => it.name === name)
        if (place < 0) continue
        const given = owner?.type.declaration.symbol === declaration.symbol ? owner?.args[place] : undefined
        if (given?.length) return given
        const bound = parameters[place]?.bound
        return bound && bound.start !== start ? yield* ofType(deeper(context), { ...bound, args: [] }) : []
      }
    return undefined
  })

  /** An alias stands for what it is given, unless it has members of its own. */
  const ofDeclared = Effect.fnUntraced(function* (
    context: Context,
    named: Node,
    args: ReadonlyArray<Values>,
  ): Inferred {
    const file = yield* fileAt(named.path)
    // A value may share its name with a type, and only the type says what an annotation means.
    const declaration =
      file?.symbols.byName
        .get(named.declaration.name)
        ?.find((it) => it.symbol === named.declaration.symbol && isType(it)) ?? named.declaration
    const instance = { ...instanceOf({ path: named.path, declaration }), args }
    if (file === undefined || declaration.role === "class") return [instance]
    const aliased = Signature.aliasedBy(file.tokens, Signature.namesOf(file.tokens, declaration)[0] ?? -1)
    if (aliased === undefined || file.symbols.withOwner(declaration.symbol).length > 0)
      return isType(declaration) ? [instance] : []
    const isMade = file.tokens.text(aliased.end) === "("
    return isMade ? [] : yield* ofType({ ...deeper(context), ...file, owner: instance }, aliased)
  })

  const ofType = Effect.fnUntraced(function* (context: Context, type: Annotation): Inferred {
    const { path, symbols, tokens } = context
    const [name, line] = [ownNameOf(type.name), tokens.line(type.start)]
    if (name === "" || isSpent(context)) return []
    if (/^(?:this|self|Self|static)$/.test(name)) return (yield* selvesAt(context, line)).slice(0, 1)
    const parameter = /^[A-Z_]/.test(type.name) ? yield* ofTypeParameter(context, type) : undefined
    if (parameter) return parameter
    const args = yield* Effect.forEach(type.args, (it) => ofType(deeper(context), it))
    if (name === "|" || name === "Union") return either(args)
    if (!/^[\w$\u00c0-\ud7ff]/.test(name)) return outside(name, args)
    const { binding, rest } = yield* scopes.follow(path, symbols.at(line)?.symbol, type.name)
    const node = isDeclared(binding) && rest.length === 0 ? binding : yield* onlyType(context, type.name)
    if (node) return yield* ofDeclared(context, node, args)
    if (UNTYPED.has(name)) return []
    const { isDynamic } = tokens.dialect
    if (WRAPPERS.has(name) || (name === "Optional" && isDynamic)) return args[0] ?? []
    if (name === "Callable") return outside("=>", args.slice(-1))
    // An import that leads nowhere may still be the repository's, through an alias that a bundler sets up.
    if (binding === "outside") return isDynamic && (yield* typesNamed(path, name)).length > 0 ? [] : outside(name, args)
    const mayBeLocal = isDynamic && !KEYWORD_TYPES.has(name)
    const isUnknown = binding !== undefined || /^_?[A-Z]\d?$/.test(name) || (mayBeLocal && localOf(context, type.start))
    return isUnknown || !(yield* isPlatform(path, name)) ? [] : outside(name, args)
  })

  /** The bases that one file gives a type, each with all that it may be. */
  const basesIn = Effect.fnUntraced(function* (path: string, symbol: string, owner?: Instance) {
    const file = yield* fileAt(path)
    if (file === undefined) return []
    const { tokens, symbols } = file
    const written = symbols
      .withSymbol(symbol)
      .filter(isType)
      .flatMap((it) => Signature.basesOf(tokens, it, (line) => symbols.at(line) === it))
    const traits = tokens.dialect.hasTraits ? Signature.traitsOf(tokens, ownNameOf(symbol)) : []
    const bases = [...written, ...traits].filter(({ name }) => !NO_BASE.test(ownNameOf(name)))
    return yield* Effect.forEach(bases, (it) => ofType({ ...contextOf(file), owner }, it))
  })

  const findLineage = Effect.fnUntraced(function* (instance: Instance): Effect.fn.Return<Lineage, SoleraError> {
    const lineage: Array<Value | undefined> = [instance]
    const isNew = (base: Value | undefined) =>
      base?.is !== "instance" ||
      !lineage.some((it) => it?.is === "instance" && it.type.declaration === base.type.declaration)
    for (const next of lineage) {
      if (next?.is !== "instance" || lineage.length > MOST_BASES) continue
      for (const values of yield* basesIn(next.type.path, next.type.declaration.symbol ?? "", next))
        lineage.push(...(values.length > 0 ? values.filter(isNew) : [undefined]))
    }
    return lineage
  })
  const plainLineage = oncePerNode((type) => findLineage(instanceOf(type)))
  const lineageOf = (instance: Instance) =>
    instance.args.length === 0 ? plainLineage(instance.type) : findLineage(instance)

  /** By type and then by name, what the type itself has: each declaration, else a field that it assigns. */
  const ownMembers = oncePerNode(({ path, declaration }) =>
    Effect.succeed(
      oncePer(
        Effect.fnUntraced(function* (name: string) {
          const [file, symbol] = [yield* fileAt(path), declaration.symbol ?? ""]
          const found = yield* scopes.memberOf(path, symbol, name)
          const isOwn = (it: Declaration) => it.owner === symbol && !it.isLocal
          const alike = found ? (yield* codebase.symbols(found.path)).byName.get(name)?.filter(isOwn) : undefined
          const nodes = (alike ?? []).map((it): Node => ({ path: found?.path ?? path, declaration: it }))
          for (const node of !found && file?.tokens.dialect.hasOpenTypes
            ? yield* codebase.declarationsNamed(path, name)
            : [])
            if (ownNameOf(node.declaration.owner) === ownNameOf(symbol) && (yield* ownerOf(node))?.path === path)
              nodes.push(node)
          const field =
            file && isType(declaration) && nodes.length === 0
              ? fieldIn(file.tokens, name, declaration.lines)
              : undefined
          return { nodes, assigned: file && field && { field, file } }
        }),
      ),
    ),
  )

  /**
   * The type's own member, else the nearest that has a body, else the nearest. Where a field and a method may share a name,
   * `isCalled` chooses. Failing all, it gives a base from outside, or undefined.
   */
  const lookUp = Effect.fnUntraced(function* (
    instance: Instance,
    name: string,
    isCalled: boolean,
  ): Effect.fn.Return<Member | Value | undefined, SoleraError> {
    const lineage = yield* lineageOf(instance)
    const isDynamic = (yield* fileAt(instance.type.path))?.tokens.dialect.isDynamic
    const found: Array<Member> = []
    for (const owner of lineage.slice(instance.isBase ? 1 : 0)) {
      if (owner?.is !== "instance") continue
      const { nodes, assigned } = yield* (yield* ownMembers(owner.type))(name)
      found.push(...nodes.map((node) => ({ owner, node })), ...(assigned ? [{ owner, ...assigned }] : []))
    }
    const fitting = found.filter((it) => isDynamic || ("node" in it && isFunction(it.node.declaration)) === isCalled)
    const all = fitting.length > 0 ? fitting : found
    const member =
      all.find((it) => it.owner === lineage[0] || !("node" in it && it.node.declaration.isAbstract)) ?? all[0]
    // Go names an embedded field after its type.
    const embedded = lineage.slice(1).find((it) => it?.is === "instance" && it.type.declaration.name === name)
    return member ?? embedded ?? (lineage.includes(undefined) ? undefined : lineage.find((it) => it?.is === "outside"))
  })

  return { ownerOf, selvesAt, isPlatform, onlyType, ofType, basesIn, lineageOf, lookUp }
}

export type Classes = ReturnType<typeof classesOf>
