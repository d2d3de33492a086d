// What a file's types extend or implement, and what its members override.
import type { Declaration } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { oncePer } from "../../basics/memo.ts"
import { ownNameOf } from "../../basics/terms.ts"
import type { Node } from "../Codebase.ts"
import { familyOf } from "../families/index.ts"
import { script } from "../families/script.ts"
import type { CodeGraph } from "../graph.ts"
import { idOf } from "../service/nodes.ts"
import { classesOf } from "../types/classes.ts"
import { isFunction, isType } from "../types/File.ts"
import { hierarchyOf } from "../types/hierarchy.ts"
import { inferenceOf } from "../types/inference.ts"
import * as Signature from "../types/signatures.ts"
import { sourcesOf } from "../types/sources.ts"
import { instanceOf, type Value } from "../types/Values.ts"

export interface Heritage {
  readonly edges: ReadonlyArray<readonly [from: Declaration, to: Node]>
  /** By name, what the heritage of other files can rest on. */
  readonly traits: ReadonlyArray<readonly [name: string, trait: unknown]>
}

const typesAmong = (values: ReadonlyArray<Value | undefined>): Array<Node> =>
  values.flatMap((it) => (it?.is === "instance" ? it.type : []))

const isMember = (declaration: Declaration): boolean =>
  declaration.name !== "" && declaration.owner !== "" && !declaration.isLocal && isFunction(declaration)

export function heritageOver(graph: CodeGraph) {
  const { codebase, scopes } = graph
  const sources = sourcesOf(codebase)
  const classes = classesOf(codebase, scopes, sources.fileAt)
  const { lineageOf, belongsTo } = hierarchyOf(graph, classes, inferenceOf(classes, scopes, sources.fileAt), sources)

  /** The namesakes of a member in the types that its own is declared to be. */
  const overridden = Effect.fnUntraced(function* (member: Node) {
    const { name, owner } = member.declaration
    const found: Array<Node> = []
    for (const { path, declaration: type } of typesAmong(yield* lineageOf(member)))
      for (const declaration of (yield* codebase.symbols(path)).byName.get(name) ?? [])
        if (
          declaration.owner === type.symbol &&
          !declaration.isLocal &&
          (path !== member.path || type.symbol !== owner)
        )
          found.push({ path, declaration })
    return found
  })

  const abstractsNamed = oncePer(
    Effect.fnUntraced(function* (name: string) {
      return (yield* codebase.symbolsOfAll(yield* graph.names.declaringAnywhere(name))).flatMap(([path, { byName }]) =>
        (byName.get(name) ?? []).flatMap((declaration) => (declaration.isAbstract ? { path, declaration } : [])),
      )
    }),
  )

  /** The methods of interfaces that a method stands for, where a type has an interface by having its methods. */
  const satisfied = Effect.fnUntraced(function* (method: Node) {
    const found: Array<{ readonly wanted: Node; readonly type: Node }> = []
    for (const wanted of yield* abstractsNamed(method.declaration.name)) {
      const type = familyOf(wanted.path) === familyOf(method.path) ? yield* classes.ownerOf(wanted) : undefined
      if (type && (yield* belongsTo(method, type)) === "structural") found.push({ wanted, type })
    }
    return found
  })

  /** A type's methods may lie in any file of its package. */
  const methodsOf = Effect.fnUntraced(function* (path: string, { symbol }: Declaration) {
    const siblings = (yield* codebase.modulesOf(path))?.siblings?.(path) ?? []
    return (yield* codebase.symbolsOfAll(new Set([path, ...siblings]))).flatMap(([path, { declarations }]) =>
      declarations.flatMap((declaration) =>
        declaration.owner === symbol && isMember(declaration) && !declaration.isAbstract ? { path, declaration } : [],
      ),
    )
  })

  return Effect.fnUntraced(function* (path: string) {
    const { declarations } = yield* codebase.symbols(path)
    const types = declarations.filter(isType)
    // In a script, the methods of mere objects are legion, and seldom of a declared type.
    const owners = familyOf(path) === script ? new Set(types.map(({ symbol }) => symbol)) : undefined
    const members = declarations.filter((it) => isMember(it) && (owners?.has(it.owner) ?? true))
    const { tokens } = (types.length + members.length > 0 ? yield* sources.fileAt(path) : undefined) ?? {}
    const [edges, traits]: [Array<Heritage["edges"][number]>, Array<Heritage["traits"][number]>] = [[], []]
    if (tokens === undefined) return { edges, traits } satisfies Heritage
    // TypeScript's structural types would only be guesses.
    const isStructural = tokens.dialect.isStructural && !tokens.dialect.isDynamic
    const nameAt = (declaration: Declaration): number => Signature.namesOf(tokens, declaration)[0] ?? -1

    for (const declaration of types) {
      // An alias is no subtype, but others may inherit through it.
      if (tokens.dialect.isDynamic && tokens.text(nameAt(declaration) - 1) === "type") {
        const head = Signature.basesOf(tokens, declaration, () => false).map(({ name }) => name)
        traits.push([declaration.name, head])
        continue
      }
      const lineage = typesAmong(yield* classes.lineageOf(instanceOf({ path, declaration }))).map(idOf)
      traits.push([declaration.name, lineage])
      const bases = lineage.length > 1 ? yield* classes.basesIn(path, declaration.symbol ?? "") : []
      for (const base of typesAmong(bases.flat())) edges.push([declaration, base])
      if (!isStructural) continue
      for (const method of yield* methodsOf(path, declaration))
        for (const { type } of yield* satisfied(method)) edges.push([declaration, type])
      const wanted = members.filter(({ owner, isAbstract }) => isAbstract && owner === declaration.symbol)
      for (const { name } of wanted) traits.push([name, [lineage, wanted.map((it) => it.name)]])
    }
    for (const declaration of members) {
      for (const other of yield* overridden({ path, declaration })) edges.push([declaration, other])
      if (!isStructural) continue
      for (const { wanted } of declaration.isAbstract ? [] : yield* satisfied({ path, declaration }))
        edges.push([declaration, wanted])
      const shape = [declaration.name, Signature.arityOf(tokens, nameAt(declaration))]
      traits.push([ownNameOf(declaration.owner), shape], [declaration.name, shape])
    }
    return { edges, traits } satisfies Heritage
  })
}
