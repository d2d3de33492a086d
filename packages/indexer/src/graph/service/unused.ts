import type { Declaration } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../../basics/memo.ts"
import { folderOf } from "../../basics/paths.ts"
import { purposeOf } from "../../basics/purpose.ts"
import { ownNameOf } from "../../basics/terms.ts"
import { encloses, type Node } from "../Codebase.ts"
import { componentOf } from "../components.ts"
import { type Site, sitesOf } from "../edges.ts"
import { isDeclared } from "../scopes.ts"
import { isFunction, isType } from "../types/inference.ts"
import type { Vertex } from "./nodes.ts"
import { isConstructor } from "./steps.ts"
import type { TypedGraph } from "./typed.ts"
import { wordPattern } from "./warnings.ts"

/** What a language or its library calls by itself. */
const CALLED_FOR_YOU =
  /^(?:main|Main|init|default|__\w+|toString|ToString|toJSON|valueOf|then|equals|Equals|hashCode|GetHashCode|finalize|String|Error|Unwrap|(?:Un)?[Mm]arshal\w*|to_s|inspect|deinit|_)$|^\W/
const DECORATOR = /^\s*(?:@|#\[|\[[A-Z])/

/** Fields, callbacks and what stands in a function are not judged. */
function isJudged(declaration: Declaration, all: ReadonlyArray<Declaration>): boolean {
  const { name, owner, role, isLocal, aliasOf } = declaration
  if (name === "" || isLocal || aliasOf || role === "test" || CALLED_FOR_YOU.test(name) || isConstructor(declaration))
    return false
  const holders = all.filter(({ symbol }) => symbol === owner)
  if (owner.startsWith("(") || /^(?:default|output|provider)$|(?:^|\.)tests?$/.test(owner) || !holders.every(isType))
    return false
  return owner === "" || holders.length === 0 || isFunction(declaration) || isType(declaration)
}

/** Whether a site lies in the declaration itself, as a recursive call does. */
const isWithin = (site: Site, { path, declaration }: Node): boolean =>
  site.path === path && encloses(declaration.symbol ?? "", site.declaration.symbol)

/**
 * A method counts as used where any member of its name is. Other names are followed to their declarations, and one that
 * cannot be followed uses all of that name.
 */
export const unusedIn = Effect.fnUntraced(function* (graph: TypedGraph, targets: ReadonlyArray<Vertex>) {
  const { codebase, scopes, names, hierarchy, sources } = graph
  const files = new Map(yield* codebase.symbolsOfAll(yield* codebase.languages.code(codebase.paths.all())))
  const judged = new Map<string, Set<Node>>()
  for (const { path, declaration: within } of targets) {
    const symbols = files.get(path)
    if (symbols === undefined || (targets.length > 1 && purposeOf(path) !== "source")) continue
    for (const declaration of symbols.declarations)
      if ((!within || encloses(within.symbol ?? "", declaration.symbol)) && isJudged(declaration, symbols.declarations))
        memo(judged, declaration.name, () => new Set()).add({ path, declaration })
  }
  const drop = (name: string, isUsed: (node: Node) => boolean): void => {
    const nodes = judged.get(name)
    for (const node of nodes ?? []) if (isUsed(node)) nodes?.delete(node)
    if (nodes?.size === 0) judged.delete(name)
  }

  for (const [path, symbols] of files) {
    const renamed = new Set(
      symbols.imports.flatMap(({ names }) => names.flatMap((it) => (it.imported === it.local ? [] : it.local))),
    )
    for (const reference of symbols.references) {
      const parts = reference.name.split(".")
      if (!parts.some((it) => judged.has(it)) && !renamed.has(parts[0] ?? "")) continue
      for (const site of sitesOf(path, symbols, reference)) {
        const { binding, rest } = yield* scopes.follow(path, site.declaration.symbol, site.name)
        const found = isDeclared(binding) ? binding : undefined
        const isSure = (node: Node) =>
          node.path === found?.path && encloses(node.declaration.symbol ?? "", found.declaration.symbol)
        const isOpen =
          binding !== "outside" &&
          !(
            found === undefined &&
            parts.length === 1 &&
            (yield* codebase.modulesOf(path))?.family.passesImportsOn === undefined &&
            (yield* codebase.modulesOf(path))?.family.importsEveryName
          )
        for (const name of new Set([
          ...parts,
          found?.declaration.name ?? "",
          ownNameOf(found?.declaration.owner ?? ""),
        ])) {
          const isMember = (node: Node) =>
            node.declaration.owner !== "" && parts.includes(name) && binding !== "outside"
          const isTwin = (node: Node) =>
            found !== undefined &&
            (found.guessed || folderOf(node.path) === folderOf(found.path)) &&
            node.declaration.symbol === found.declaration.symbol &&
            node.path !== found.path &&
            !/\.[cm]?[jt]sx?$|\.py$/.test(node.path)
          drop(
            name,
            (node) =>
              !isWithin(site, node) &&
              (isSure(node) || isMember(node) || isTwin(node) || (isOpen && rest.includes(name))),
          )
        }
      }
    }
  }

  const unused = [...judged.values()].flatMap((nodes) => [...nodes])
  const isReported = (node: Node) =>
    !unused.some((it) => it.path === node.path && it !== node && it.declaration.symbol === node.declaration.owner)
  const found: Array<Node & { readonly guessed: boolean }> = []
  for (const [path, own] of Map.groupBy(unused, (it) => it.path)) {
    const symbols = yield* codebase.symbols(path)
    const source = yield* sources.sourceOf(path)
    for (const node of own.filter(isReported)) {
      const { name, owner, lines, exported } = node.declaration
      const head = [lines[0] - 1, lines[0], lines[0] + 1].map((line) => source.line(line))
      if (owner !== "" && head.some((line) => /\boverride\b|@Override|^impl\b.* for /.test(line))) continue
      const isInherited = owner !== "" && (yield* hierarchy.lineageOf(node)).some((it) => it?.is !== "instance")
      const word = wordPattern(name)
      const isQuoted = new RegExp(`["'\`:]${word.source}`).test(source.text)
      let isNamed =
        exported ||
        isInherited ||
        isQuoted ||
        head.slice(0, 2).some((it) => DECORATOR.test(it)) ||
        componentOf(path, symbols) !== undefined
      for (const other of isNamed ? [] : yield* names.mentioning(name))
        isNamed ||=
          other !== path &&
          !files.get(other)?.byName.has(name) &&
          purposeOf(other) !== "doc" &&
          word.test((yield* sources.sourceOf(other)).text)
      found.push({ ...node, guessed: isNamed })
    }
  }
  return found.sort(
    (a, b) =>
      Number(a.guessed) - Number(b.guessed) ||
      (a.path === b.path ? a.declaration.lines[0] - b.declaration.lines[0] : a.path < b.path ? -1 : 1),
  )
})
