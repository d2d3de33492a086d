import type { SoleraError } from "@solera/core"
import { derivation, type Item } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { folderOf } from "../../basics/paths.ts"
import { ownNameOf } from "../../basics/terms.ts"
import { isSameNode, type Node, oncePerNode } from "../Codebase.ts"
import { BUILT_IN } from "../calls.ts"
import { distinct, type Edge, edgeOf, inOrder, type Site, sitesOn } from "../edges.ts"
import type { CodeGraph } from "../graph.ts"
import { isDeclared } from "../scopes.ts"
import type { Place } from "./checker.ts"
import { hierarchyOf, isSameSymbol } from "./hierarchy.ts"
import { inferenceOf, isFunction, isType } from "./inference.ts"
import { type Meaning, type Meanings, meaningsOf } from "./meanings.ts"
import * as Signature from "./signatures.ts"
import { sourcesOf } from "./sources.ts"

/** A line whose receiver could not be inferred, with what its name alone would give. */
interface Doubt extends Place {
  readonly site: Site
  readonly guesses: ReadonlyArray<Edge>
}

interface Callers {
  readonly edges: ReadonlyArray<Edge>
  readonly unsettled: number
}

/** Any file may become a caller, so these hold for one revision. */
const knownCallers = derivation("graph callers", () => new LRUCache<string, Callers>({ maxSize: 100_000 }))

const onLine = (site: Site, line: number): Site => ({ ...site, lines: [line] })

/** Callers and callees with the types of their receivers worked out. It reads files, so no turn waits for it. */
export function typedCallsOf(graph: CodeGraph) {
  const { codebase, scopes } = graph
  const sources = sourcesOf(codebase)
  const inference = inferenceOf(codebase, scopes, sources.fileAt)
  const hierarchy = hierarchyOf(graph, inference, sources)
  const { inferred, settled, isScript, unsettled, isFresh } = meaningsOf(codebase, inference, sources)
  const known = codebase.snapshot.derive(knownCallers)

  const isExtension = oncePerNode(
    Effect.fnUntraced(function* (node: Node) {
      const file = isFunction(node.declaration) ? yield* sources.fileAt(node.path) : undefined
      if (file === undefined || file.tokens.dialect.isDynamic) return false
      const isOfOutsideType = node.declaration.owner !== "" && !(yield* inference.ownerOf(node))?.declaration.name
      return (
        (isOfOutsideType && file.tokens.dialect.hasOpenTypes === true) ||
        Signature.isExtension(file.tokens, node.declaration)
      )
    }),
  )

  const edgeTo = Effect.fnUntraced(function* (target: Node, site: Site, { member, openType, isForeign }: Meaning) {
    if (member && isSameSymbol(member, target)) return edgeOf(site, site, false)
    // One of several that a build picks from, such as one for each platform.
    const isVariant =
      member?.declaration.symbol === target.declaration.symbol && folderOf(member?.path ?? "") === folderOf(target.path)
    if (
      (isVariant && (yield* codebase.modulesOf(target.path))?.siblings) ||
      (isForeign && (yield* isExtension(target)))
    )
      return edgeOf(site, site, true)
    const isOverride = openType && target.declaration.owner !== "" && (yield* hierarchy.belongsTo(target, openType))
    return isOverride ? { ...edgeOf(site, site, true), through: member } : undefined
  })

  const edgesTo = (target: Node, site: Site, meanings: Meanings) =>
    Effect.map(
      Effect.forEach(
        meanings.filter((it) => it !== undefined),
        (it) => edgeTo(target, site, it),
      ),
      (edges) => edges.filter((it) => it !== undefined),
    )

  /** A member that is read on an unknown value is guessed at only when nothing else has its name. */
  const isTelling = oncePerNode(
    Effect.fnUntraced(function* (target: Node) {
      const { name } = target.declaration
      const namesakes = (yield* codebase.declarationsNamed(target.path, name)).filter(
        (it) => it.declaration.owner !== "",
      )
      return isFunction(target.declaration) && !BUILT_IN.has(name) && namesakes.every((it) => isSameSymbol(it, target))
    }),
  )

  const byName = Effect.fnUntraced(function* (site: Site, target: Node) {
    const isGuessable = site.kind !== "read" || (site.name.includes(".") && (yield* isTelling(target)))
    const how = yield* graph.reaches(isGuessable && site.kind === "read" ? { ...site, kind: "use" } : site, target)
    const isExtended =
      !how && site.kind === "call" && site.name.endsWith(`.${target.declaration.name}`) && (yield* isExtension(target))
    return how || isExtended ? [edgeOf(site, site, how !== "sure")] : []
  })

  /** The properties that hand on the target, as `{ ping }` does, among the lines that use it. */
  const aliasesAmong = Effect.fnUntraced(function* (edges: ReadonlyArray<Edge>, { declaration: { name } }: Node) {
    const aliases: Array<Node> = []
    for (const [path, own] of Map.groupBy(
      edges.filter((it) => it.kind !== "call"),
      (it) => it.path,
    ))
      for (const declaration of (yield* codebase.symbols(path)).declarations)
        if (declaration.aliasOf && own.some((it) => it.lines.includes(declaration.lines[0]))) {
          const { binding, rest } = yield* scopes.follow(path, declaration.owner, declaration.aliasOf)
          if (isDeclared(binding) && rest.length === 0 && binding.declaration.name === name)
            aliases.push({ path, declaration })
        }
    return aliases
  })

  const findCallers = Effect.fnUntraced(function* (
    target: Node,
    seen: Set<unknown>,
  ): Effect.fn.Return<Array<Edge>, SoleraError> {
    const { path, declaration } = target
    const { name } = declaration
    const [edges, doubts]: [Array<Edge>, Array<Doubt>] = [[], []]
    const isExact = yield* isScript(path)
    const isMember = (declaration.owner !== "" && !declaration.isLocal) || (yield* isExtension(target))
    seen.add(declaration)
    for (const site of name === "" ? [] : yield* graph.candidates(path, name)) {
      if (isSameNode(site, target)) continue
      const place = site.name.split(".").lastIndexOf(name)
      const guesses = yield* byName(site, target)
      const isProved = guesses[0]?.guessed === false && (isExact || place > 0 || isType(declaration))
      if (isProved || place < 0 || (isMember ? isExact && place === 0 : guesses.length === 0 || isExact))
        edges.push(...guesses)
      else
        for (const line of site.lines) {
          const own = onLine(site, line)
          const meanings = yield* inferred({ path: site.path, line, name }, place > 0)
          const found = yield* edgesTo(target, own, meanings)
          edges.push(...found)
          if (found.length === 0 && meanings.includes(undefined) && guesses.length > 0)
            doubts.push({
              path: site.path,
              line,
              name,
              site: own,
              guesses: guesses.map((it) => ({ ...it, lines: [line] })),
            })
        }
    }
    const answers = yield* settled(path, doubts)
    for (const doubt of doubts) {
      const meanings = answers.get(doubt) ?? [undefined]
      const found = yield* edgesTo(target, doubt.site, meanings)
      edges.push(...(found.length === 0 && meanings.includes(undefined) ? doubt.guesses : found))
    }
    for (const through of yield* aliasesAmong(edges, target))
      for (const edge of seen.has(through.declaration) ? [] : yield* findCallers(through, seen))
        if (!isSameNode(edge, target)) edges.push({ ...edge, through: edge.through ?? through })
    return edges
  })

  const callers = Effect.fnUntraced(function* (target: Node) {
    const key = `${target.path}\0${target.declaration.id}`
    const kept = known.get(key)
    if (kept) unsettled.count += kept.unsettled
    if (kept) return kept.edges
    const [before, hadAllTime] = [unsettled.count, isFresh()]
    const edges = inOrder(yield* findCallers(target, new Set()))
    if (hadAllTime || unsettled.count === before)
      known.set(key, { edges, unsettled: unsettled.count - before }, { size: edges.length + 5 })
    return edges
  })

  /** The declaration that a property hands on, in its place. */
  const unaliased = Effect.fnUntraced(function* (edge: Edge) {
    const { aliasOf, owner } = edge.declaration
    const { binding } = aliasOf ? yield* scopes.follow(edge.path, owner, aliasOf) : { binding: undefined }
    return isDeclared(binding) ? { ...edge, ...binding, guessed: edge.guessed || binding.guessed, through: edge } : edge
  })

  /** What the code on these lines of a file uses. Fields are left out. */
  const callees = Effect.fnUntraced(function* (path: string, lines: Item.Lines) {
    if ((yield* codebase.languages.familyOf(path)) === undefined) return []
    const [edges, doubts]: [Array<Edge>, Array<Doubt>] = [[], []]
    const isExact = yield* isScript(path)
    const isWanted = (site: Site, { declaration }: Node) =>
      site.kind !== "read" || isFunction(declaration) || declaration.owner === ""
    const membersIn = (site: Site, meanings: Meanings) =>
      meanings.flatMap((it) => (it?.member && isWanted(site, it.member) ? edgeOf(it.member, site, false) : []))
    for (const site of sitesOn(path, yield* codebase.symbols(path), lines, () => true)) {
      const { sure, rest, unresolved } = yield* graph.resolve(site)
      const [name, isMember] = [ownNameOf(site.name), site.name.includes(".")]
      const proved =
        sure && isWanted(site, sure)
          ? [edgeOf(sure, rest.length > 0 ? { ...site, kind: "use" } : site, sure.guessed)]
          : []
      if (isMember || isExact) edges.push(...proved)
      if (isMember ? unresolved === undefined : isExact && unresolved === undefined) continue
      const named = unresolved && site.kind !== "read" ? yield* graph.guessesFor(path, unresolved, true) : []
      for (const line of site.lines) {
        const own = onLine(site, line)
        const meanings = yield* inferred({ path, line, name }, isMember)
        const guesses = named.map((it) => edgeOf(it, own, true))
        edges.push(...membersIn(own, meanings))
        if (meanings.includes(undefined) && !isMember) edges.push(...proved.map((it) => ({ ...it, lines: [line] })))
        if (meanings.includes(undefined) && guesses.length > 0) doubts.push({ path, line, name, site: own, guesses })
        else if (meanings.some((it) => it?.isForeign) && site.kind === "call")
          for (const it of yield* codebase.declarationsNamed(path, name))
            if (yield* isExtension(it)) edges.push(edgeOf(it, own, true))
      }
    }
    const answers = yield* settled(path, doubts)
    for (const doubt of doubts) {
      const meanings = answers.get(doubt) ?? [undefined]
      edges.push(...membersIn(doubt.site, meanings), ...(meanings.includes(undefined) ? doubt.guesses : []))
    }
    const all = yield* Effect.forEach(edges, unaliased)
    return distinct(all.sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0)))
  })

  return { callers, callees, hierarchy, sources, unsettled }
}
