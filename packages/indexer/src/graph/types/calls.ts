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
import { classesOf } from "./classes.ts"
import { DIALECTS } from "./dialects.ts"
import { isHandedOn } from "./expressions.ts"
import { isFunction, isType } from "./File.ts"
import { hierarchyOf, isSameSymbol } from "./hierarchy.ts"
import { inferenceOf } from "./inference.ts"
import { type Doubt, type Meaning, type Meanings, meaningsOf } from "./meanings.ts"
import * as Signature from "./signatures.ts"
import { sourcesOf } from "./sources.ts"

interface Callers {
  readonly edges: ReadonlyArray<Edge>
  readonly unsettled: number
}

/** Any file may become a caller, so these hold for one revision. */
const knownCallers = derivation("graph callers", () => new LRUCache<string, Callers>({ maxSize: 100_000 }))

/** The index is exact for the bare names of TypeScript and JavaScript, whose members never stand without a receiver. */
const SCRIPT = DIALECTS.typescript

const onLine = (site: Site, line: number): Site => ({ ...site, lines: [line] })

/** Callers and callees with the types of their receivers worked out. It reads files, so no turn waits for it. */
export function typedCallsOf(graph: CodeGraph) {
  const { codebase, scopes } = graph
  const sources = sourcesOf(codebase)
  const classes = classesOf(codebase, scopes, sources.fileAt)
  const inference = inferenceOf(classes, scopes, sources.fileAt)
  const hierarchy = hierarchyOf(graph, classes, inference, sources)
  const { inferred, settled, unsettled, isFresh } = meaningsOf(codebase, classes, inference, sources)
  const dialectOf = (path: string) => Effect.map(codebase.languages.of(path), (language) => DIALECTS[language])
  const known = codebase.snapshot.derive(knownCallers)

  const isExtension = oncePerNode(
    Effect.fnUntraced(function* (node: Node) {
      const mayBe = !isType(node.declaration) && !(yield* dialectOf(node.path))?.isDynamic
      const file = mayBe ? yield* sources.fileAt(node.path) : undefined
      if (file === undefined) return false
      const isOfOutsideType = node.declaration.owner !== "" && !(yield* classes.ownerOf(node))?.declaration.name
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
      member?.path !== target.path &&
      member?.declaration.symbol === target.declaration.symbol &&
      folderOf(member?.path ?? "") === folderOf(target.path)
    if (
      (isVariant && (yield* codebase.modulesOf(target.path))?.siblings) ||
      (isForeign && (yield* isExtension(target)))
    )
      return edgeOf(site, site, true)
    const isTwin = member?.path === target.path && member.declaration.symbol === target.declaration.symbol
    const isOverride =
      !isTwin &&
      openType &&
      !(yield* isStatic(target)) &&
      target.declaration.owner !== "" &&
      (yield* hierarchy.belongsTo(target, openType))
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

  const isStatic = oncePerNode(
    Effect.fnUntraced(function* (node: Node) {
      const { tokens } = (yield* sources.fileAt(node.path)) ?? {}
      const lines = tokens ? Signature.namesOf(tokens, node.declaration).map((at) => tokens.line(at)) : []
      return (
        lines.length > 0 &&
        lines.every((line) => tokens?.places("static", [line, line]).length) &&
        !(yield* isExtension(node))
      )
    }),
  )

  const isAlone = oncePerNode((target) =>
    Effect.map(codebase.declarationsNamed(target.path, target.declaration.name), (all) =>
      all.every((it) => it.declaration.owner === "" || isSameSymbol(it, target)),
    ),
  )

  /** A member that is read on an unknown value may be a method if nothing else has its name, and it is handed on. */
  const mayBeTaken = Effect.fnUntraced(function* (site: Site, target: Node) {
    const { name } = target.declaration
    if (!site.name.includes(".") || !isFunction(target.declaration) || BUILT_IN.has(name) || !(yield* isAlone(target)))
      return false
    const [home, file] = [yield* sources.fileAt(target.path), yield* sources.fileAt(site.path)]
    if (home === undefined || file === undefined) return true
    // In JavaScript a plain word on an untyped value is nearly always data.
    const isPlain = file.tokens.dialect === SCRIPT && /^[a-z]+$/.test(name) && site.path !== target.path
    if (isPlain && !(yield* graph.imports(site.path)).some(({ path }) => path === target.path)) return false
    const [own = -1] = Signature.namesOf(home.tokens, target.declaration)
    const places = site.lines.flatMap((line) => file.tokens.places(name, [line, line]))
    return Signature.isGetter(home.tokens, target.declaration, own) || places.some((at) => isHandedOn(file.tokens, at))
  })

  const byName = Effect.fnUntraced(function* (site: Site, target: Node) {
    const proved = yield* graph.reaches(site, target)
    const isTaken = !proved && site.kind === "read" && (yield* mayBeTaken(site, target))
    const how = isTaken ? yield* graph.reaches({ ...site, kind: "use" }, target) : proved
    const isExtended = !how && site.name.endsWith(`.${target.declaration.name}`) && (yield* isExtension(target))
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
    const dialect = yield* dialectOf(path)
    const isMember = (declaration.owner !== "" && !declaration.isLocal) || (yield* isExtension(target))
    const namesakes = (yield* codebase.symbols(path)).byName.get(name) ?? []
    const hasTwin = namesakes.some(
      (it) =>
        it.owner === declaration.owner && isFunction(it) !== isFunction(declaration) && !it.aliasOf && !it.isLocal,
    )
    seen.add(declaration)
    for (const site of name === "" ? [] : yield* graph.candidates(path, name)) {
      if (isSameNode(site, target)) continue
      const place = site.name.split(".").lastIndexOf(name)
      const named = yield* byName(site, target)
      const isProved =
        named[0]?.guessed === false && !hasTwin && (dialect === SCRIPT || place > 0 || isType(declaration))
      const needsNoType = isMember ? dialect === SCRIPT && place === 0 : named.length === 0 || dialect === SCRIPT
      // Members are read far more often than called, and seldom in a file that cannot see their type.
      const isFar = () => Effect.map(graph.reaches({ ...site, kind: "use" }, target), (how) => how === undefined)
      const isIdle = site.kind === "read" && site.name[0] === "." && named.length === 0
      if (isProved || place < 0 || needsNoType || (isIdle && (yield* isFar()))) {
        edges.push(...named)
        continue
      }
      // In Java and its like, a bare name is never a member of an unrelated class, nor a value's member a static one.
      const isRuledOut =
        isMember &&
        dialect?.annotation === "before" &&
        (place === 0 || (site.name[0] === "." && (yield* isStatic(target))))
      const guesses = named.filter(
        (it) => !(isRuledOut && it.guessed) && !(hasTwin && (site.kind === "call") !== isFunction(declaration)),
      )
      for (const line of site.lines) {
        const own = onLine(site, line)
        const meanings = yield* inferred({ path: site.path, line, name }, place > 0)
        const found = yield* edgesTo(target, own, meanings)
        const doubt = {
          path: site.path,
          line,
          name,
          site: own,
          guesses: guesses.map((it) => ({ ...it, lines: [line] })),
        }
        // Of a union, the checker knows which part is left.
        if (dialect === SCRIPT && found.length > 0 && found.length < meanings.length)
          doubts.push({ ...doubt, guesses: found })
        else if (found.length > 0) edges.push(...found)
        else if (meanings.includes(undefined) && (guesses.length > 0 || site.kind === "call")) doubts.push(doubt)
      }
    }
    const answers = yield* settled(doubts)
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
    const isExact = (yield* dialectOf(path)) === SCRIPT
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
    const answers = yield* settled(doubts)
    for (const doubt of doubts) {
      const meanings = answers.get(doubt) ?? [undefined]
      edges.push(...membersIn(doubt.site, meanings), ...(meanings.includes(undefined) ? doubt.guesses : []))
    }
    const all = yield* Effect.forEach(edges, unaliased)
    return distinct(all.sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0)))
  })

  return { callers, callees, hierarchy, sources, unsettled }
}
