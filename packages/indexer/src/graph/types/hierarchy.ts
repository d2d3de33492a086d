import * as Effect from "effect/Effect"
import { type Node, oncePerNode } from "../Codebase.ts"
import type { CodeGraph } from "../graph.ts"
import { type Classes, contextOf } from "./classes.ts"
import { isFunction, isType } from "./File.ts"
import type { Inference } from "./inference.ts"
import * as Signature from "./signatures.ts"
import type { Sources } from "./sources.ts"
import { instanceOf, type Value } from "./Values.ts"

/** In TypeScript, fewer methods than this fit too much by chance. */
const TELLING_METHODS = 3

/** Overloads and the parts of a type are one, and a field is not the method of its name. */
export const isSameSymbol = (a: Node, b: Node): boolean =>
  a.path === b.path &&
  a.declaration.symbol === b.declaration.symbol &&
  isFunction(a.declaration) === isFunction(b.declaration)

const typesAmong = (values: ReadonlyArray<Value | undefined>): Array<Node> =>
  values.flatMap((it) => (it?.is === "instance" ? it.type : []))

/** Which types extend or implement which, and which methods override which. */
export function hierarchyOf(
  { codebase, names, candidates }: CodeGraph,
  classes: Classes,
  inference: Inference,
  { fileAt }: Sources,
) {
  const basesIn = (path: string, symbol: string) =>
    Effect.map(classes.basesIn(path, symbol), (all) => typesAmong(all.flat()))

  /** What the place of a member says besides its owner: an `impl`, an anonymous class, or the type of an object. */
  const typesAround = Effect.fnUntraced(function* (member: Node) {
    const [file, owner] = [yield* fileAt(member.path), yield* classes.ownerOf(member)]
    if (file === undefined) return []
    const { tokens } = file
    const [name = -1] = Signature.namesOf(tokens, member.declaration)
    const found = owner?.path === member.path ? [] : yield* basesIn(member.path, member.declaration.owner)
    if (owner && isType(owner.declaration)) return found
    const written = Signature.typesAround(tokens, name).map((type) => ({ is: "typed", type }) as const)
    const [outer] = owner && isFunction(owner.declaration) ? Signature.namesOf(tokens, owner.declaration) : []
    const isReturned = [1, 2].some((back) => /^(?:return|=>)$/.test(tokens.text(tokens.parent(name) - back)))
    const result =
      owner && outer !== undefined && isReturned
        ? [Signature.resultOf(tokens, owner.declaration, outer, () => false)]
        : []
    for (const expression of [...written, ...result])
      found.push(...typesAmong(yield* inference.ofExpression(contextOf(file), expression)))
    return found
  })

  /** The type that has a member, and all that it is declared to be. An entry that is no instance lies outside. */
  const lineageOf = oncePerNode(
    Effect.fnUntraced(function* (member: Node) {
      const owner = yield* classes.ownerOf(member)
      return (yield* Effect.forEach([...(owner ? [owner] : []), ...(yield* typesAround(member))], (it) =>
        classes.lineageOf(instanceOf(it)),
      )).flat()
    }),
  )

  const methodsOf = oncePerNode(
    Effect.fnUntraced(function* (type: Node) {
      const methods: Array<Node> = []
      for (const { path, declaration } of typesAmong(yield* classes.lineageOf(instanceOf(type))))
        for (const it of (yield* codebase.symbols(path)).declarations)
          if (it.owner === declaration.symbol && it.isAbstract && it.role === "member")
            methods.push({ path, declaration: it })
      return methods
    }),
  )

  const arityOf = Effect.fnUntraced(function* ({ path, declaration }: Node) {
    const file = yield* fileAt(path)
    return file && Signature.arityOf(file.tokens, Signature.namesOf(file.tokens, declaration)[0] ?? -1)
  })

  /** Whether a type has an interface by having its methods, as in Go. */
  const conforms = Effect.fnUntraced(function* (type: Node, wanted: Node) {
    const file = wanted.declaration.role === "type" ? yield* fileAt(wanted.path) : undefined
    const methods = file?.tokens.dialect.isStructural ? yield* methodsOf(wanted) : []
    const isScript = file?.tokens.dialect.isDynamic === true
    const isNamed = () =>
      Effect.map(codebase.symbols(type.path), (it) =>
        it.references.some(({ name }) => name.split(".").includes(wanted.declaration.name)),
      )
    if (methods.length === 0 || (isScript && methods.length < TELLING_METHODS && !(yield* isNamed()))) return false
    for (const method of methods) {
      const found = yield* classes.lookUp(instanceOf(type), method.declaration.name, true)
      if (found === undefined || !("node" in found)) {
        if (isScript || found === undefined) return false
      } else if (!isScript && (yield* arityOf(found.node)) !== (yield* arityOf(method))) return false
    }
    return true
  })

  /** Whether a value of this type may be one that has the member. */
  const belongsTo = Effect.fnUntraced(function* (member: Node, type: Node) {
    const owner = yield* classes.ownerOf(member)
    // What a Go struct embeds never stands for it.
    const isEmbedded =
      (yield* fileAt(type.path))?.tokens.dialect.annotation === "after" && !member.declaration.isAbstract
    const lineage = isEmbedded ? [owner ?? []].flat() : typesAmong(yield* lineageOf(member))
    if (lineage.some((it) => isSameSymbol(it, type))) return "declared"
    return owner && (yield* conforms(owner, type)) ? "structural" : undefined
  })

  const membersNamed = Effect.fnUntraced(function* ({ path, declaration: { name } }: Node) {
    const files = yield* codebase.languages.code(
      yield* names.declaringAnywhere(name),
      yield* codebase.languages.familyOf(path),
    )
    return (yield* codebase.symbolsOfAll(files)).flatMap(([path, { byName }]) =>
      (byName.get(name) ?? []).flatMap((declaration) =>
        declaration.owner === "" || declaration.isLocal ? [] : { path, declaration },
      ),
    )
  })

  /** Go's rule proves a type's interfaces, where TypeScript's would need the types of the methods too. */
  const isGuess = (how: "declared" | "structural", { path }: Node) =>
    Effect.map(fileAt(path), (file) => how === "structural" && file?.tokens.dialect.isDynamic === true)

  /** At any depth. */
  const overridesOf = Effect.fnUntraced(function* (member: Node) {
    const type = yield* classes.ownerOf(member)
    const found: Array<Node & { readonly guessed: boolean }> = []
    for (const other of type ? yield* membersNamed(member) : []) {
      const how = type && !isSameSymbol(other, member) ? yield* belongsTo(other, type) : undefined
      if (how === "declared" || (how && !other.declaration.isAbstract))
        found.push({ ...other, guessed: yield* isGuess(how, other) })
    }
    return found
  })

  /** Those that name the type as their base, and those that have its methods. An object is known by its holder. */
  const subtypesOf = Effect.fnUntraced(function* (type: Node) {
    const found: Array<Node & { readonly guessed: boolean }> = []
    const isWanted = (it: Node) => isSameSymbol(it, type)
    const holders = new Map(
      (yield* candidates(type.path, type.declaration.name)).map((it) => [it.declaration, it.path]),
    )
    for (const [declaration, path] of holders) {
      const { symbol, owner } = declaration
      const own = isType(declaration) ? symbol : owner
      const named = own && (yield* basesIn(path, own)).some(isWanted)
      const subtype = named && (yield* classes.ownerOf({ path, declaration: { ...declaration, owner: own } }))
      if (subtype) found.push({ ...subtype, guessed: false })
      for (const member of isType(declaration) ? [] : (yield* codebase.symbols(path)).declarations)
        if (
          member.owner === symbol &&
          !member.isLocal &&
          (yield* typesAround({ path, declaration: member })).some(isWanted)
        )
          found.push({ path, declaration, guessed: false })
    }
    const [method] = (yield* methodsOf(type)).sort((a, b) => b.declaration.name.length - a.declaration.name.length)
    for (const member of method ? yield* membersNamed(method) : []) {
      const owner = member.declaration.isAbstract ? undefined : yield* classes.ownerOf(member)
      if (owner && (yield* belongsTo(member, type)) === "structural")
        found.push({ ...owner, guessed: yield* isGuess("structural", owner) })
    }
    return found.filter((it) => !isWanted(it))
  })

  return { lineageOf, belongsTo, overridesOf, subtypesOf }
}

export type Hierarchy = ReturnType<typeof hierarchyOf>
