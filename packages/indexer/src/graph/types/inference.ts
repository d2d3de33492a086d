import type { SoleraError } from "@solera/core"
import type { Declaration, Symbols } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { oncePer } from "../../basics/memo.ts"
import { ownNameOf } from "../../basics/terms.ts"
import { type Codebase, encloses, type Found, type Node } from "../Codebase.ts"
import { isDeclared, type Scopes } from "../scopes.ts"
import type { Annotation } from "./annotations.ts"
import { type Expression, receiverBefore } from "./expressions.ts"
import * as Signature from "./signatures.ts"
import { type Tokens, wordsOf } from "./Tokens.ts"
import * as Value from "./Values.ts"
import { either, type Instance, outside, type Values } from "./Values.ts"
import { bindingAt, fieldIn, localAt } from "./variables.ts"

export interface File {
  readonly path: string
  readonly tokens: Tokens
  readonly symbols: Symbols
}

/** Where an expression or a type is read: how many steps led there, and in a member, of which instance. */
interface Context extends File {
  readonly depth: number
  readonly receiver?: Instance | undefined
  readonly owner?: Instance | undefined
}

/** A member of a type: a declaration, or a field that is only assigned. */
type Member = { readonly owner: Instance } & (
  | { readonly node: Node }
  | { readonly field: Expression; readonly file: File }
)

/** A long chain of calls takes a few steps for each. */
const MOST_STEPS = 60
/** For one name, however its steps branch. */
const MOST_WORK = 600
const SELF = wordsOf("this $this self cls Self static")
const SUPER = wordsOf("super base parent")
const PLATFORM = wordsOf("console document window process navigator crypto dict list set str tuple std")

export const isType = ({ role }: Declaration): boolean => role === "class" || role === "type"
export const isFunction = ({ role }: Declaration): boolean =>
  role === "function" || role === "member" || role === "test"

/** The declarations around a line, innermost first. */
const around = ({ declarations }: Symbols, line: number): Array<Declaration> =>
  declarations.filter(({ symbol, lines }) => symbol !== undefined && lines[0] <= line && line <= lines[1]).reverse()

/** Works out what values are from annotations, constructors, fields and results. What it cannot tell stays unknown. */
export function inferenceOf(codebase: Codebase, scopes: Scopes, fileAt: (path: string) => Found<File | undefined>) {
  type Inferred = Effect.fn.Return<Values, SoleraError>
  let work = 0

  const deeper = (context: Context): Context => ({ ...context, depth: context.depth + 1 })
  const isSpent = ({ depth }: Context): boolean => depth > MOST_STEPS || ++work > MOST_WORK
  const each = (values: Values, infer: (value: Value.Value) => Found<Values>) =>
    Effect.map(Effect.forEach(values, infer), either)

  /** The type that a member belongs to, which Go and Rust declare apart from it. */
  const ownerOf = Effect.fnUntraced(function* ({ path, declaration: { owner, lines } }: Node) {
    if (owner === "") return undefined
    const alike = (yield* codebase.symbols(path)).declarations.filter((it) => it.symbol === owner)
    const holding = alike.find((it) => it.name !== "" && it.lines[0] <= lines[0] && lines[1] <= it.lines[1])
    const named = holding ?? alike.find(({ name }) => name !== "")
    if (named) return { path, declaration: named }
    const { binding, rest } = yield* scopes.follow(path, undefined, owner)
    return isDeclared(binding) && rest.length === 0 ? binding : alike[0] && { path, declaration: alike[0] }
  })

  /** What `this` may be on a line, innermost first. */
  const selvesAt = Effect.fnUntraced(function* ({ path, symbols }: File, line: number) {
    const selves: Array<Instance> = []
    for (const declaration of around(symbols, line)) {
      const node = { path, declaration }
      const isMethod = isFunction(declaration) && !declaration.isLocal
      const type = isType(declaration) && declaration.name !== "" ? node : isMethod ? yield* ownerOf(node) : undefined
      if (type && selves.at(-1)?.type.declaration !== type.declaration) selves.push({ is: "instance", type, args: [] })
    }
    return selves
  })

  const ofTypeParameter = Effect.fnUntraced(function* (context: Context, { name, start }: Annotation) {
    const { tokens, symbols, owner } = context
    for (const declaration of around(symbols, tokens.line(start)))
      for (const at of Signature.namesOf(tokens, declaration)) {
        const parameters = Signature.typeParametersOf(tokens, at)
        const place = parameters.findIndex((it) => it.name === name)
        if (place < 0) continue
        const given = owner?.type.declaration.symbol === declaration.symbol ? owner?.args[place] : undefined
        const bound = parameters[place]?.bound
        return given?.length
          ? given
          : bound && bound.start !== start
            ? yield* ofType(deeper(context), { ...bound, args: [] })
            : []
      }
    return undefined
  })

  /** A name that nothing in the repository declares is the platform's. */
  const isDeclaredNowhere = (from: string, name: string) =>
    Effect.map(
      codebase.declarationsNamed(from, name),
      (all) => !all.some((it) => it.declaration.owner === "" || isType(it.declaration)),
    )

  const ofType = Effect.fnUntraced(function* (context: Context, type: Annotation): Inferred {
    const { path, symbols, tokens } = context
    const [name, line] = [ownNameOf(type.name), tokens.line(type.start)]
    if (name === "" || Value.UNTYPED.has(name) || isSpent(context)) return []
    if (SELF.has(name)) return context.receiver ? [context.receiver] : (yield* selvesAt(context, line)).slice(0, 1)
    const parameter = /^[A-Z_]/.test(type.name) ? yield* ofTypeParameter(context, type) : undefined
    if (parameter) return parameter
    const args = yield* Effect.forEach(type.args, (it) => ofType(deeper(context), it))
    if (name === "|" || name === "Union") return either(args)
    if (!/^[\w$\u00c0-\ud7ff]/.test(name)) return outside(name, args)
    const { binding, rest } = yield* scopes.follow(path, symbols.at(line)?.symbol, type.name)
    const node = isDeclared(binding) && rest.length === 0 ? binding : yield* inheritedType(context, type)
    if (node) return yield* instanceOf(deeper(context), node, args)
    if (Value.WRAPPERS.has(name) || (name === "Optional" && tokens.dialect.isDynamic)) return args[0] ?? []
    if (name === "Callable") return outside("=>", args.slice(-1))
    const isOutside =
      binding === "outside" ||
      (binding === undefined &&
        !/^_?[A-Z]\d?$/.test(name) &&
        ((yield* codebase.modulesOf(path))?.family.importsEveryName || (yield* isDeclaredNowhere(path, name))))
    return isOutside ? outside(name, args) : []
  })

  /** A class nested in a base class, or the only type of its name where imports do not tell. */
  const inheritedType = Effect.fnUntraced(function* ({ path, tokens }: Context, { name }: Annotation) {
    if (!tokens.dialect.hasImplicitSelf || !/^[A-Z]\w/.test(ownNameOf(name))) return undefined
    if ((yield* codebase.symbols(path)).imports.some(({ names }) => names.some(({ local }) => encloses(local, name))))
      return undefined
    const alike = (yield* codebase.declarationsNamed(path, ownNameOf(name))).filter(({ declaration }) =>
      isType(declaration),
    )
    return alike.length === 1 && !name.startsWith("std.") ? alike[0] : undefined
  })

  const instanceOf = Effect.fnUntraced(function* (context: Context, type: Node, args: ReadonlyArray<Values>): Inferred {
    const instance: Instance = { is: "instance", type, args }
    const file = yield* fileAt(type.path)
    // A value may share its name with a type, and only the type says what an annotation means.
    const alike = file?.symbols.declarations.filter((it) => it.symbol === type.declaration.symbol) ?? []
    const declaration = alike.find(isType) ?? type.declaration
    if (file === undefined || declaration.role === "class") return [instance]
    const [name = -1] = Signature.namesOf(file.tokens, declaration)
    const aliased = Signature.aliasedBy(file.tokens, name)
    const hasMembers = file.symbols.declarations.some((it) => it.owner === declaration.symbol)
    if (aliased === undefined || hasMembers)
      return isType(declaration) ? [{ ...instance, type: { ...type, declaration } }] : []
    return /TypeVar$|NewType$/.test(aliased.name)
      ? []
      : yield* ofType({ ...file, depth: context.depth, owner: instance }, aliased)
  })

  /** The bases that one file gives a type. */
  const basesIn = Effect.fnUntraced(function* (
    path: string,
    symbol: string,
    owner: Instance | undefined,
    depth: number,
  ) {
    const file = yield* fileAt(path)
    if (file === undefined) return []
    const { tokens, symbols } = file
    const written = symbols.declarations
      .filter((it) => it.symbol === symbol && isType(it))
      .flatMap((it) => Signature.basesOf(tokens, it, (line) => symbols.at(line) === it))
    const traits =
      tokens.dialect.hasLiterals && tokens.dialect.hasOpenTypes ? Signature.traitsOf(tokens, ownNameOf(symbol)) : []
    const types = yield* Effect.forEach([...written, ...traits], (it) =>
      ofType({ ...file, depth: depth + 1, owner }, it),
    )
    return types.flatMap(
      (values, at): ReadonlyArray<Values> =>
        /^(?:object|Generic|Protocol|ABC)$/.test(ownNameOf(written[at]?.name ?? "")) ? [] : [values],
    )
  })

  /** An instance and its bases, nearest first. A base that is not known is an empty entry. */
  const lineageOf = Effect.fnUntraced(function* (instance: Instance, depth: number) {
    const { path, declaration } = instance.type
    const key = instance.args.length === 0 ? `${path}\0${declaration.id}` : undefined
    const known = key === undefined ? undefined : lineages.get(key)
    if (known) return known
    const lineage: Array<Value.Value | undefined> = [instance]
    for (const next of lineage) {
      if (next?.is !== "instance" || lineage.length > MOST_STEPS) continue
      for (const values of yield* basesIn(next.type.path, next.type.declaration.symbol ?? "", next, depth))
        for (const base of values.length > 0 ? values : [undefined])
          if (
            base?.is !== "instance" ||
            !lineage.some((it) => it?.is === "instance" && it.type.declaration === base.type.declaration)
          )
            lineage.push(base)
    }
    if (key !== undefined && work <= MOST_WORK && depth < MOST_STEPS / 2) lineages.set(key, lineage)
    return lineage
  })
  const lineages = new Map<string, ReadonlyArray<Value.Value | undefined>>()

  const declaredOn = oncePer(
    Effect.fnUntraced(function* (key: string) {
      const [path = "", symbol = "", name = ""] = key.split("\0")
      const own = yield* scopes.memberOf(path, symbol, name)
      if (own || !(yield* fileAt(path))?.tokens.dialect.hasOpenTypes) return own
      const alike = (yield* codebase.declarationsNamed(path, name)).filter(
        (it) => ownNameOf(it.declaration.owner) === ownNameOf(symbol),
      )
      for (const node of alike) if ((yield* ownerOf(node))?.path === path) return node
      return undefined
    }),
  )

  /** The nearest that has a body, else the nearest. What is left when none has it: a base from outside, or doubt. */
  const lookUp = Effect.fnUntraced(function* (instance: Instance, name: string, depth: number, skipped = 0) {
    const lineage = (yield* lineageOf(instance, depth)).slice(skipped)
    let abstract: Member | undefined
    for (const owner of lineage) {
      if (owner?.is !== "instance") continue
      const { path, declaration } = owner.type
      const node = yield* declaredOn(`${path}\0${declaration.symbol}\0${name}`)
      if (node && !node.declaration.isAbstract)
        return abstract?.owner === lineage[0] && abstract ? abstract : { owner, node }
      if (node) abstract ??= { owner, node }
      const file = node || !isType(declaration) ? undefined : yield* fileAt(path)
      const field = file && fieldIn(file.tokens, name, declaration.lines)
      if (file && field) return abstract ?? { owner, field, file }
      const embedded =
        file?.tokens.dialect.annotation === "after"
          ? lineage.find((it) => it?.is === "instance" && it.type.declaration.name === name)
          : undefined
      if (embedded) return embedded
    }
    return abstract ?? (lineage.includes(undefined) ? undefined : lineage.find((it) => it?.is === "outside"))
  })

  /** What a declaration's name stands for in an expression. */
  const ofNode = Effect.fnUntraced(function* (
    node: Node,
    depth: number,
    receiver?: Instance,
    owner?: Instance,
  ): Inferred {
    const { declaration } = node
    const callable: Value.Callable = { is: "callable", node, receiver, owner }
    const file = isType(declaration) ? undefined : yield* fileAt(node.path)
    const [name] = file ? Signature.namesOf(file.tokens, declaration) : []
    if (file === undefined) return [callable]
    const { tokens, symbols } = file
    const hasMembers = () => symbols.declarations.some((it) => it.owner === declaration.symbol && !it.isLocal)
    if (isFunction(declaration) && name !== undefined)
      return Signature.isGetter(tokens, declaration, name) ? yield* ofCall(callable, depth, 0) : [callable]
    const bound = name === undefined ? undefined : bindingAt(tokens, name, true)?.value
    const context = { ...file, depth: depth + 1, receiver, owner }
    const isObject =
      hasMembers() && (bound === undefined || bound.is === "object" || bound.is === "typed" || bound.is === "call")
    if (isObject && bound?.is !== "call") return [{ is: "instance", type: node, args: [], isExact: true }]
    const values = bound ? yield* ofExpression(context, bound) : []
    const field =
      values.length === 0 && owner
        ? fieldIn(tokens, declaration.name.replace(/^\$/, ""), owner.type.declaration.lines)
        : undefined
    return field && owner?.type.path === node.path ? yield* ofExpression(context, field) : values
  })

  const ofMember = Effect.fnUntraced(function* (
    context: Context,
    value: Value.Value,
    name: string,
    skipped = 0,
  ): Inferred {
    if (value.is === "module") return []
    if (value.is === "outside")
      return Value.settled(value).flatMap((it): Values => (it.is === "outside" ? [{ ...it, member: name }] : []))
    if (value.is === "callable" && !isType(value.node.declaration)) return []
    const receiver: Instance =
      value.is === "instance" ? value : { is: "instance", type: value.node, args: [], isExact: true }
    const found = yield* lookUp(receiver, name, context.depth, skipped)
    if (found === undefined) return value.is === "callable" && name === "new" ? [value] : []
    if ("is" in found) return found.is === "outside" ? [{ ...found, member: name }] : [found]
    const { owner } = found
    if ("field" in found)
      return yield* ofExpression({ ...found.file, depth: context.depth + 1, receiver, owner }, found.field)
    const isConstant = value.is === "callable" && found.node.declaration.role === "variable"
    const values = yield* ofNode(found.node, context.depth, receiver, owner)
    // A constant of an enum has no type of its own.
    return values.length === 0 && isConstant && /^[A-Z]/.test(name) && !context.tokens.dialect.isDynamic
      ? [{ ...receiver, isExact: false }]
      : values
  })

  const ofCall = Effect.fnUntraced(function* (callee: Value.Callable, depth: number, arity: number): Inferred {
    const { node, receiver, owner } = callee
    const file = yield* fileAt(node.path)
    if (isType(node.declaration))
      return [{ is: "instance", type: node, args: [], isExact: node.declaration.role === "class" }]
    if (file === undefined) return []
    const { tokens, symbols } = file
    const overloads = (symbols.byName.get(node.declaration.name) ?? [])
      .filter((it) => it.symbol === node.declaration.symbol && isFunction(it))
      .flatMap((declaration) => Signature.namesOf(tokens, declaration).map((at) => ({ declaration, at })))
    const fitting = overloads.filter(({ at }) => Signature.arityOf(tokens, at) === arity)
    const context = { ...file, depth: depth + 1, receiver: receiver && { ...receiver, isExact: false }, owner }
    const results = yield* Effect.forEach(
      (fitting.length > 0 ? fitting : overloads).slice(0, 4),
      ({ declaration, at }) => {
        const result = Signature.resultOf(tokens, declaration, at, (line) => symbols.at(line) === declaration)
        const isFactory =
          result.is === "object" ||
          (result.is === "either" && result.all.length > 0 && result.all.every((it) => it.is === "object"))
        return isFactory
          ? Effect.succeed<Values>([{ is: "instance", type: node, args: [], isExact: true }])
          : ofExpression(context, result)
      },
    )
    return either(results)
  })

  /** The variable that a bare name is, if it is one. */
  function localOf({ tokens, symbols }: File, at: number): Expression | undefined {
    const line = tokens.line(at)
    const holders = around(symbols, line).filter((it) => !isType(it))
    const ranges = holders.length > 0 ? holders.map((it) => it.lines) : [[1, line] as const]
    const isElsewhere = (other: number): boolean => {
      const holder = symbols.at(other)
      return holder?.symbol !== undefined && !holders.includes(holder)
    }
    const name = tokens.text(at)
    // What a function declares or imports for itself is for scopes to follow.
    const isNamed = symbols.byName
      .get(name)
      ?.some(
        (it) =>
          (it.isLocal ? encloses(it.owner, holders[0]?.symbol) : holders.length === 0 || holders.includes(it)) &&
          (it.role !== "member") === !it.isLocal,
      )
    return isNamed ? undefined : localAt(tokens, at, ranges, isElsewhere)
  }

  /** The instance around a bare name that has it for a member. */
  const implicitSelf = Effect.fnUntraced(function* (context: Context, at: number) {
    const { tokens } = context
    const name = tokens.text(at).replace(/^@/, "")
    for (const self of tokens.dialect.hasImplicitSelf ? yield* selvesAt(context, tokens.line(at)) : []) {
      const found = yield* lookUp(self, name, context.depth)
      if (found && "owner" in found) return self
    }
    return undefined
  })

  const ofPath = Effect.fnUntraced(function* (context: Context, names: ReadonlyArray<string>, at: number): Inferred {
    const { path, tokens, symbols } = context
    const [head = "", line] = [names[0], tokens.line(at)]
    let [values, rest]: [Values, ReadonlyArray<string>] = [[], names.slice(1)]
    const local = SELF.has(head) ? undefined : localOf(context, at)
    const self = local || SELF.has(head) || SUPER.has(head) ? undefined : yield* implicitSelf(context, at)
    if (local) values = yield* ofExpression(deeper(context), local)
    else if (SELF.has(head))
      values = context.receiver ? [context.receiver] : (yield* selvesAt(context, line)).slice(0, 1)
    else if (SUPER.has(head)) {
      const [own] = yield* selvesAt(context, line)
      const [base] = own ? (yield* lineageOf(own, context.depth)).slice(1) : []
      values = base ? [base.is === "instance" ? { ...base, isExact: true } : base] : []
    } else if (self) [values, rest] = [[self], [head.replace(/^@/, ""), ...rest]]
    else {
      const followed = yield* scopes.follow(path, symbols.at(line)?.symbol, names.join("."))
      const { binding } = followed
      const type =
        binding === undefined ? yield* inheritedType(context, { name: head, args: [], start: at, end: at }) : undefined
      const isPlatform =
        binding === undefined &&
        (/^[A-Z]\w*[a-z]|^JSON$|^URL$/.test(head) || PLATFORM.has(head)) &&
        ((yield* codebase.modulesOf(path))?.family.importsEveryName || (yield* isDeclaredNowhere(path, head)))
      if (binding === "outside" || isPlatform)
        return [{ is: "outside", name: names.at(-1) ?? "", args: [], isStatic: true }]
      if (binding) rest = followed.rest
      const node = isDeclared(binding) ? binding : type
      // A member that scopes reach is taken again from its owner, to know what it is a member of.
      const owner = node && binding && names.length - rest.length > 1 ? yield* ownerOf(node) : undefined
      if (node && owner && isType(owner.declaration))
        [values, rest] = [[{ is: "callable", node: owner }], [node.declaration.name, ...rest]]
      else values = node ? yield* ofNode(node, context.depth + 1) : binding ? [{ is: "module" }] : []
    }
    for (const name of rest) values = yield* ofMembers(context, values, name)
    return values
  })

  const ofMembers = Effect.fnUntraced(function* (context: Context, of: Values, name: string): Inferred {
    const values = tokensAreCalled(context)
      ? yield* each(of, (it) =>
          it.is === "callable" && !isType(it.node.declaration) ? ofCall(it, context.depth, 0) : Effect.succeed([it]),
        )
      : of
    return yield* each(either(values.map(Value.settled)), (it) => ofMember(deeper(context), it, name))
  })
  const tokensAreCalled = ({ tokens }: Context): boolean => tokens.dialect.hasBareCalls === true

  const ofElement = Effect.fnUntraced(function* (context: Context, value: Value.Value): Inferred {
    const lineage = value.is === "instance" ? yield* lineageOf(value, context.depth) : Value.settled(value)
    const holder = lineage.find((it) => it?.is === "outside" && it.args.length > 0)
    return holder?.is === "outside" ? Value.elementOf(holder) : []
  })

  const ofExpression = Effect.fnUntraced(function* (context: Context, expression: Expression): Inferred {
    if (isSpent(context)) return []
    const next = deeper(context)
    const { tokens } = context
    switch (expression.is) {
      case "literal":
        return outside()
      case "path":
        return yield* ofPath(context, expression.names, expression.at)
      case "member":
        return yield* ofMembers(context, yield* ofExpression(next, expression.of), expression.name)
      case "element":
        return yield* each(yield* ofExpression(next, expression.of), (it) => ofElement(next, it))
      case "either": {
        const all = expression.all.filter((it) => it.is !== "either" || it.all.length > 0)
        return either(yield* Effect.forEach(all, (it) => ofExpression(next, it)))
      }
      case "typed": {
        const values = yield* ofType(context, expression.type)
        return expression.isExact ? values.map((it) => (it.is === "instance" ? { ...it, isExact: true } : it)) : values
      }
      case "result": {
        const { place } = expression
        const partOf = (it: Value.Value): Values => {
          if (it.is === "outside" && /^(?:\(\)|[Tt]uple)$/.test(it.name)) return it.args[place] ?? []
          return tokens.dialect.annotation === "after" && (place === 0 || it.is === "outside") ? [it] : []
        }
        return either((yield* ofExpression(next, expression.of)).map(partOf))
      }
      case "call": {
        const { of, open } = expression
        const given = open < 0 ? [] : tokens.entries(open)
        if (of.is === "path" && of.names.length === 1 && of.names[0] === "super") return yield* ofExpression(next, of)
        return yield* each(yield* ofExpression(next, of), (callee) => {
          if (callee.is === "callable") return ofCall(callee, next.depth, given.length)
          // Go's functions name their results, and those of another module cannot be the repository's.
          const mayPassOn = tokens.dialect.annotation !== "after" && given.some((at) => !/^["0]$/.test(tokens.text(at)))
          const isClass = callee.is === "instance" && of.is === "path" && /^(?:cls|Self|static)$/.test(of.names.join())
          return Effect.succeed(callee.is === "outside" ? Value.resultOf(callee, mayPassOn) : isClass ? [callee] : [])
        })
      }
      default:
        return []
    }
  })

  /** Starts afresh the count of work that one question may take. */
  const asked = <A>(question: () => Found<A>): Found<A> =>
    Effect.suspend(() => {
      work = 0
      return question()
    })

  return {
    ownerOf,
    lineageOf: (type: Node) => asked(() => lineageOf({ is: "instance", type, args: [] }, 0)),
    basesIn: (path: string, symbol: string) =>
      asked(() => Effect.map(basesIn(path, symbol, undefined, 0), (all) => all.flat())),
    ofExpression: (file: File, expression: Expression) => asked(() => ofExpression({ ...file, depth: 0 }, expression)),
    lookUp: (instance: Instance, name: string) => asked(() => lookUp(instance, name, 0)),

    /** What the name at a token is a member of: nothing for a variable, and no values where that is not known. */
    receiverOf: (file: File, at: number): Found<Values | "variable"> =>
      asked(() =>
        Effect.gen(function* () {
          const { tokens } = file
          const context = { ...file, depth: 0 }
          const dot = tokens.text(at - 1) === ">" ? tokens.angle(at - 1) - 1 : at - 1
          if (tokens.text(dot) === "." && !/^[(,=]$/.test(tokens.text(dot - 1))) {
            const values = yield* ofExpression(context, receiverBefore(tokens, dot))
            const called = tokensAreCalled(context)
              ? yield* each(values, (it) =>
                  it.is === "callable" && !isType(it.node.declaration) ? ofCall(it, 0, 0) : Effect.succeed([it]),
                )
              : values
            return either(called.map(Value.settled))
          }
          const taken =
            tokens.text(tokens.parent(at)) === "{" && tokens.dialect.isStructural
              ? bindingAt(tokens, tokens.text(at + 1) === ":" ? at + 2 : at)?.value
              : undefined
          if (taken?.is === "member" && taken.name === tokens.text(at)) return yield* ofExpression(context, taken.of)
          // Java and its like keep the names of methods apart from those of variables.
          const isMethod = tokens.text(at + 1) === "(" && tokens.dialect.annotation === "before"
          if (!isMethod && localOf(file, at)) return "variable"
          const self = yield* implicitSelf(context, at)
          return self ? [self] : []
        }),
      ),
  }
}

export type Inference = ReturnType<typeof inferenceOf>
