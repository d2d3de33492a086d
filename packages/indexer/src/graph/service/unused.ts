import type { Declaration, Symbols } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../../basics/memo.ts"
import { purposeOf } from "../../basics/purpose.ts"
import { ownNameOf } from "../../basics/terms.ts"
import { encloses, type Node } from "../Codebase.ts"
import { isComponent } from "../components.ts"
import { type Site, sitesOf } from "../edges.ts"
import { isFunction, isType } from "../types/File.ts"
import type { Vertex } from "./nodes.ts"
import { isConstructor } from "./steps.ts"
import type { TypedGraph } from "./typed.ts"
import { wordPattern } from "./warnings.ts"

/** What a language or its library calls by itself. */
const CALLED_FOR_YOU =
  /^(?:main|Main|init|default|__\w+|toString|ToString|toJSON|valueOf|then|equals|Equals|hashCode|GetHashCode|finalize|String|Error|Unwrap|(?:Un)?[Mm]arshal\w*|to_s|inspect|deinit|_)$|^[([]/
/** Owners whose members a tool looks for: an unnamed or default object, and Rust's tests. */
const FOUND_BY_TOOLS = /^\(|^default$|(?:^|\.)tests?$/
const DECORATOR = /^\s*(?:@|#\[|\[[A-Z])/
const OVERRIDE = /\boverride\b|@Override|@impl\b|^impl\b.* for /

/** Fields, callbacks, what stands in a function, and Terraform's resources are not judged. */
function isJudged(path: string, declaration: Declaration, { byName }: Symbols): boolean {
  const { name, owner, role, isLocal, aliasOf } = declaration
  if (name === "" || isLocal || aliasOf || role === "test" || isConstructor(path, declaration)) return false
  if (CALLED_FOR_YOU.test(name) || FOUND_BY_TOOLS.test(owner)) return false
  if (/\.(?:tf|tofu)$/.test(path)) return /^(?:var|local|data\..*)$/.test(owner)
  const holders = byName.get(ownNameOf(owner)) ?? []
  return holders.length === 0 || (holders.every(isType) && (isFunction(declaration) || isType(declaration)))
}

/**
 * The judged declarations that a site may use. A member counts as used where any member of its name is, a name that
 * cannot be followed uses all of that name, and of those that a build picks from, one stands for all.
 */
const usedBy = Effect.fnUntraced(function* (
  graph: TypedGraph,
  site: Site,
  judged: ReadonlyMap<string, ReadonlySet<Node>>,
) {
  const { sure, rest, unresolved } = yield* graph.resolve(site)
  const { symbol, name = "", owner = "" } = sure?.declaration ?? {}
  const hasVariants =
    sure?.guessed ||
    (yield* graph.codebase.modulesOf(site.path))?.family.importsEveryName !== true ||
    site.path.endsWith(".go")
  const parts = site.name.split(".")
  const isUsed = ({ path, declaration: it }: Node): boolean => {
    if (path === site.path && encloses(it.symbol ?? "", site.declaration.symbol)) return false
    if (encloses(it.symbol ?? "", symbol) && (path === sure?.path || hasVariants)) return true
    return it.owner === "" ? unresolved !== undefined && rest.includes(it.name) : parts.includes(it.name)
  }
  return [...new Set([...parts, name, ownNameOf(owner)])].flatMap((it) => [...(judged.get(it) ?? [])].filter(isUsed))
})

/** Undefined for an override. Else whether something that leaves no edge is likely to use it. */
const doubtAbout = Effect.fnUntraced(function* ({ codebase, hierarchy, sources }: TypedGraph, node: Node) {
  const { path, declaration } = node
  const { name, owner, lines, exported } = declaration
  const source = yield* sources.sourceOf(path)
  const head = [lines[0] - 1, lines[0]].map((line) => source.line(line))
  if (owner !== "" && [...head, source.line(Math.min(lines[0] + 1, lines[1]))].some((it) => OVERRIDE.test(it)))
    return undefined
  const word = wordPattern(name)
  if (exported || isComponent(path) || head.some((it) => DECORATOR.test(it))) return true
  if (word.test(source.text.slice(0, source.offsetOf(lines[0])) + source.text.slice(source.offsetOf(lines[1] + 1))))
    return true
  if (owner !== "" && (yield* hierarchy.lineageOf(node)).some((it) => it?.is !== "instance")) return true
  for (const other of yield* codebase.names.mentioning(name)) {
    const isOwn = other === path || purposeOf(other) === "doc" || (yield* codebase.symbols(other)).byName.has(name)
    if (!isOwn && word.test((yield* sources.sourceOf(other)).text)) return true
  }
  return false
})

/** In one pass over all references, since asking for each declaration's callers would take minutes. */
export const unusedIn = Effect.fnUntraced(function* (graph: TypedGraph, targets: ReadonlyArray<Vertex>) {
  const { codebase } = graph
  const files = new Map(yield* codebase.symbolsOfAll(yield* codebase.languages.code(codebase.paths.all())))
  const judged = new Map<string, Set<Node>>()
  for (const { path, declaration: within } of targets) {
    const symbols = targets.length === 1 || purposeOf(path) === "source" ? files.get(path) : undefined
    for (const declaration of symbols?.declarations ?? [])
      if (
        symbols &&
        (!within || encloses(within.symbol ?? "", declaration.symbol)) &&
        isJudged(path, declaration, symbols)
      )
        memo(judged, declaration.name, () => new Set()).add({ path, declaration })
  }
  for (const [path, symbols] of files) {
    const renamed = new Set(
      symbols.imports.flatMap(({ names }) => names.flatMap((it) => (it.imported === it.local ? [] : it.local))),
    )
    const mayUse = (name: string, at: number) => (judged.get(name)?.size ?? 0) > 0 || (at === 0 && renamed.has(name))
    for (const reference of symbols.references)
      for (const site of reference.name.split(".").some(mayUse) ? sitesOf(path, symbols, reference) : [])
        for (const node of yield* usedBy(graph, site, judged)) judged.get(node.declaration.name)?.delete(node)
  }

  const unused = [...judged.values()].flatMap((nodes) => [...nodes])
  const owners = new Set(unused.map(({ path, declaration }) => `${path}\0${declaration.symbol}`))
  const found: Array<Node & { readonly guessed: boolean }> = []
  unused.sort((a, b) =>
    a.path === b.path ? a.declaration.lines[0] - b.declaration.lines[0] : a.path < b.path ? -1 : 1,
  )
  for (const node of unused.filter(({ path, declaration }) => !owners.has(`${path}\0${declaration.owner}`))) {
    const guessed = yield* doubtAbout(graph, node)
    if (guessed !== undefined) found.push({ ...node, guessed })
  }
  return found.sort((a, b) => Number(a.guessed) - Number(b.guessed))
})
