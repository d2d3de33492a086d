import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type { Found, Node } from "../Codebase.ts"
import { isDeclared, type Scopes } from "../scopes.ts"
import { annotationAt } from "./annotations.ts"
import { bindingAt } from "./bindings.ts"
import { type Classes, type Context, contextOf, deeper, isSpent } from "./classes.ts"
import { type Expression, expressionAt, receiverBefore } from "./expressions.ts"
import { type File, isFunction, isType, localOf } from "./File.ts"
import { fieldIn, narrowedBefore } from "./locals.ts"
import * as Platform from "./platform.ts"
import * as Signature from "./signatures.ts"
import { type Callable, either, instanceOf, outside, type Value, type Values } from "./Values.ts"

const MOST_OVERLOADS = 4

const each = (values: Values, infer: (value: Value) => Found<Values>) =>
  Effect.map(Effect.forEach(values, infer), either)

/** Works out what values are from annotations, constructors, fields and results. What it cannot tell stays unknown. */
export function inferenceOf(classes: Classes, scopes: Scopes, fileAt: (path: string) => Found<File | undefined>) {
  type Inferred = Effect.fn.Return<Values, SoleraError>

  /** The context in a member's own file. */
  const inside = (context: Context, file: File, { receiver, owner }: Omit<Callable, "is" | "node">): Context => ({
    ...deeper(context),
    ...file,
    receiver: receiver && { ...receiver, isExact: false, isBase: false },
    owner,
  })

  /** What a declaration's name stands for in an expression. */
  const ofDeclaration = Effect.fnUntraced(function* (context: Context, callable: Callable): Inferred {
    const { node, owner } = callable
    const { declaration } = node
    const file = isType(declaration) ? undefined : yield* fileAt(node.path)
    if (file === undefined) return [callable]
    const { tokens, symbols } = file
    const [name = -1] = Signature.namesOf(tokens, declaration)
    if (isFunction(declaration))
      return Signature.isGetter(tokens, declaration, name) ? yield* ofCall(context, callable, 0) : [callable]
    const bound = bindingAt(tokens, name, true)?.value
    const hasMembers = symbols.withOwner(declaration.symbol).some((it) => !it.isLocal)
    if (hasMembers && bound?.is !== "call") return [instanceOf(node, true)]
    const values = bound ? yield* ofExpression(inside(context, file, callable), bound) : []
    const isUntyped = values.length === 0 && owner?.type.path === node.path
    const assigned = isUntyped ? fieldIn(tokens, declaration.name, owner.type.declaration.lines) : undefined
    return assigned ? yield* ofExpression(inside(context, file, callable), assigned) : values
  })

  const ofMember = Effect.fnUntraced(function* (
    context: Context,
    value: Value,
    name: string,
    isCalled: boolean,
  ): Inferred {
    if (value.is === "outside") return isCalled ? [{ ...value, method: name }] : Platform.fieldOf(value, name)
    if (value.is === "callable" && !isType(value.node.declaration)) return []
    const receiver = value.is === "instance" ? value : instanceOf(value.node, true)
    const found = yield* classes.lookUp(receiver, name, isCalled)
    // Ruby's `Cart.new`.
    if (value.is === "callable" && name === "new" && !(found && "owner" in found)) return [value]
    if (found === undefined) return []
    if ("is" in found) return found.is === "outside" ? yield* ofMember(context, found, name, isCalled) : [found]
    const { owner } = found
    if ("field" in found) return yield* ofExpression(inside(context, found.file, { receiver, owner }), found.field)
    const values = yield* ofDeclaration(context, { is: "callable", node: found.node, receiver, owner })
    // A constant of an enum has no type of its own.
    const isConstant = value.is === "callable" && /^[A-Z]/.test(name) && !context.tokens.dialect.isDynamic
    return values.length === 0 && isConstant ? [instanceOf(receiver.type)] : values
  })

  /** Where a call needs no parentheses, a method that is named is called. */
  const called = (context: Context, values: Values): Found<Values> =>
    context.tokens.dialect.hasBareCalls
      ? each(values, (it) =>
          it.is === "callable" && !isType(it.node.declaration) ? ofCall(context, it, 0) : Effect.succeed([it]),
        )
      : Effect.succeed(values)

  const ofMembers = Effect.fnUntraced(function* (
    context: Context,
    of: Values,
    names: ReadonlyArray<string>,
    isCalled: boolean,
  ): Inferred {
    let values = of
    for (const [at, name] of names.entries())
      values = yield* each(yield* called(context, values), (it) =>
        ofMember(deeper(context), it, name, isCalled && at === names.length - 1),
      )
    return values
  })

  const ofCall = Effect.fnUntraced(function* (context: Context, callee: Callable, arity: number): Inferred {
    const { node } = callee
    if (isType(node.declaration)) return [instanceOf(node, node.declaration.role === "class")]
    const file = yield* fileAt(node.path)
    if (file === undefined) return []
    const { tokens, symbols } = file
    const overloads = (symbols.byName.get(node.declaration.name) ?? [])
      .filter((it) => it.symbol === node.declaration.symbol && isFunction(it))
      .flatMap((declaration) => Signature.namesOf(tokens, declaration).map((at) => ({ declaration, at })))
    const fitting = overloads.filter(({ at }) => Signature.arityOf(tokens, at) === arity)
    const results: Array<Values> = []
    for (const { declaration, at } of (fitting.length > 0 ? fitting : overloads).slice(0, MOST_OVERLOADS)) {
      const result = Signature.resultOf(tokens, declaration, at, (line) => symbols.at(line) === declaration)
      const all = result.is === "either" ? result.all : [result]
      const isFactory = all.length > 0 && all.every((it) => it.is === "object")
      results.push(isFactory ? [instanceOf(node, true)] : yield* ofExpression(inside(context, file, callee), result))
    }
    return either(results)
  })

  /** The instance around a bare name that has it for a member. */
  const implicitSelf = Effect.fnUntraced(function* (context: Context, at: number) {
    const { tokens } = context
    for (const self of tokens.dialect.hasImplicitSelf ? yield* classes.selvesAt(context, tokens.line(at)) : []) {
      const found = yield* classes.lookUp(self, tokens.text(at).replace(/^@/, ""), tokens.text(at + 1) === "(")
      if (found && "owner" in found) return self
    }
    return undefined
  })

  /** Names that begin with one of the file's, of an import or of the platform. */
  const ofScoped = Effect.fnUntraced(function* (
    context: Context,
    names: ReadonlyArray<string>,
    line: number,
    isCalled: boolean,
  ): Inferred {
    const { path, symbols } = context
    const head = names[0] ?? ""
    const { binding, rest } = yield* scopes.follow(path, symbols.at(line)?.symbol, names.join("."))
    const isGlobal = /^[A-Z]\w*[a-z]|^JSON$|^URL$/.test(head) || Platform.GLOBALS.has(head)
    if (binding === "outside" || (binding === undefined && isGlobal && (yield* classes.isPlatform(path, head))))
      return [{ is: "outside", name: names.at(-1) ?? "", args: [], isStatic: true }]
    const node: Node | undefined = isDeclared(binding)
      ? binding
      : binding
        ? undefined
        : yield* classes.onlyType(context, head)
    if (node === undefined) return []
    const members = binding ? rest : names.slice(1)
    // A member that scopes reach is taken again from its owner, which decides what `Self` is.
    const owner = names.length - members.length > 1 ? yield* classes.ownerOf(node) : undefined
    if (owner && isType(owner.declaration))
      return yield* ofMembers(context, [{ is: "callable", node: owner }], [node.declaration.name, ...members], isCalled)
    return yield* ofMembers(context, yield* ofDeclaration(context, { is: "callable", node }), members, isCalled)
  })

  const ofPath = Effect.fnUntraced(function* (
    context: Context,
    names: ReadonlyArray<string>,
    at: number,
    isCalled: boolean,
  ): Inferred {
    const { tokens } = context
    const [[head = "", ...rest], line] = [names, tokens.line(at)]
    const { selves, base } = tokens.dialect
    if (selves.includes(head) || head === base) {
      const [self] = yield* classes.selvesAt(context, line)
      const own = self && head === base ? { ...self, isExact: true, isBase: true } : self
      return yield* ofMembers(context, own ? [own] : [], rest, isCalled)
    }
    const local =
      isCalled && rest.length === 0 && tokens.dialect.annotation === "before" ? undefined : localOf(context, at)
    if (local) return yield* ofMembers(context, yield* ofExpression(deeper(context), local), rest, isCalled)
    const self = yield* implicitSelf(context, at)
    if (self) return yield* ofMembers(context, [self], [head.replace(/^@/, ""), ...rest], isCalled)
    return yield* ofScoped(context, names, line, isCalled)
  })

  const ofElement = Effect.fnUntraced(function* ({ tokens }: Context, value: Value): Inferred {
    const lineage = value.is === "instance" ? yield* classes.lineageOf(value) : [value]
    const holder = lineage.find((it) => it?.is === "outside" && it.args.length > 0)
    if (holder?.is === "outside") return Platform.elementOf(holder)
    return value.is === "outside" && tokens.dialect.annotation === "after" ? outside() : []
  })

  /** Whether the arguments could make a function from outside give a value of the repository. */
  function isGiven({ tokens }: Context, callee: Value, open: number): boolean {
    const { annotation, isDynamic } = tokens.dialect
    const given = tokens.entries(open).filter((at) => !/^["0]$/.test(tokens.text(at)))
    if (annotation === "after") return given.some((at) => tokens.text(at) === "func")
    const isType = (at: number) => tokens.text(at) === "typeof" || tokens.text(at + 2) === "class"
    return (
      tokens.text(open - 1) === ">" ||
      given.some((at) => isDynamic || (callee.is === "outside" && callee.isStatic) || isType(at))
    )
  }

  const ofCalling = Effect.fnUntraced(function* (context: Context, of: Expression, open: number): Inferred {
    const { tokens } = context
    // Python's `super()` and `cls()`.
    const head = of.is === "path" && of.names.length === 1 ? (of.names[0] ?? "") : ""
    if (head === tokens.dialect.base || tokens.dialect.selves.includes(head)) return yield* ofExpression(context, of)
    const [first] = tokens.entries(open)
    const argument = () =>
      first === undefined ? Effect.succeed([]) : ofExpression(context, expressionAt(tokens, first).value)
    if (head === "enumerate")
      return outside("[]", [outside("()", [[], yield* each(yield* argument(), (it) => ofElement(context, it))])])
    return yield* each(yield* ofExpression(context, of, true), (callee) => {
      const name = callee.is === "outside" && callee.isStatic && first !== undefined ? callee.name : ""
      if (Platform.PASSING.has(name)) return argument()
      if (name === "cast") return classes.ofType(context, annotationAt(tokens, open + 1))
      if (callee.is === "callable") return ofCall(context, callee, tokens.entries(open).length)
      const isPassedOn = isGiven(context, callee, open)
      const isGo = tokens.dialect.annotation === "after"
      return Effect.succeed(
        callee.is !== "outside" || (isGo && isPassedOn) ? [] : Platform.resultOf(callee, isPassedOn),
      )
    })
  })

  const ofExpression = Effect.fnUntraced(function* (
    outer: Context,
    expression: Expression,
    isCalled = false,
  ): Inferred {
    if (isSpent(outer)) return []
    const context = deeper(outer)
    switch (expression.is) {
      case "literal":
        return outside("literal")
      case "operated": {
        const values = yield* ofExpression(context, expression.of)
        return values.every((it) => it.is === "outside" && it.args.length === 0) ? values : []
      }
      case "path":
        return yield* ofPath(context, expression.names, expression.at, isCalled)
      case "member":
        return yield* ofMembers(context, yield* ofExpression(context, expression.of), [expression.name], isCalled)
      case "call":
        return yield* ofCalling(context, expression.of, expression.open)
      case "element":
        return yield* each(yield* ofExpression(context, expression.of), (it) => ofElement(context, it))
      case "either": {
        const all = expression.all.filter((it) => it.is !== "either" || it.all.length > 0)
        return either(yield* Effect.forEach(all, (it) => ofExpression(context, it)))
      }
      case "typed": {
        const values = yield* classes.ofType(context, expression.type)
        return expression.isExact ? values.map((it) => (it.is === "instance" ? { ...it, isExact: true } : it)) : values
      }
      case "result": {
        const { place } = expression
        const partOf = (it: Value): Values => {
          if (it.is === "outside" && /^(?:\(\)|[Tt]uple)$/.test(it.name)) return it.args[place] ?? []
          return context.tokens.dialect.annotation === "after" && (place === 0 || it.is === "outside") ? [it] : []
        }
        return either((yield* ofExpression(context, expression.of)).map(partOf))
      }
      default:
        return []
    }
  })

  /** What the name at a token is a member of. It has no values where that is not known, or where it is no member. */
  const receiverOf = Effect.fnUntraced(function* (
    file: File,
    at: number,
  ): Effect.fn.Return<Values | "variable", SoleraError> {
    const [{ tokens, symbols }, context] = [file, contextOf(file)]
    const dot = tokens.text(at - 1) === ">" ? tokens.angle(at - 1) - 1 : at - 1
    if (tokens.text(dot) === "." && !/^[(,=]$/.test(tokens.text(dot - 1))) {
      const from = symbols.around(tokens.line(at)).find(isFunction)?.lines[0] ?? tokens.line(at)
      const all = [receiverBefore(tokens, dot), ...narrowedBefore(tokens, dot, from)]
      return yield* called(context, yield* ofExpression(context, { is: "either", all }))
    }
    const isInBraces = tokens.dialect.isStructural && tokens.text(tokens.parent(at)) === "{"
    const taken = isInBraces ? bindingAt(tokens, tokens.text(at + 1) === ":" ? at + 2 : at)?.value : undefined
    if (taken?.is === "member" && taken.name === tokens.text(at)) return yield* ofExpression(context, taken.of)
    // Java and its like keep the names of methods apart from those of variables.
    const isMethod = tokens.text(at + 1) === "(" && tokens.dialect.annotation === "before"
    if (!isMethod && localOf(file, at)) return "variable"
    const self = yield* implicitSelf(context, at)
    return self ? [self] : []
  })

  return { receiverOf, ofExpression }
}

export type Inference = ReturnType<typeof inferenceOf>
