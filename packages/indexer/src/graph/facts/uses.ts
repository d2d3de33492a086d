// What each declaration of a file names, from the index alone. Receivers' types are not inferred, since that reads
// every file and rests on the bodies of others, so a call on a value is a guess.
import * as Effect from "effect/Effect"
import type { Node } from "../Codebase.ts"
import { type Site, sitesOf } from "../edges.ts"
import type { CodeGraph } from "../graph.ts"
import { isDeclared } from "../scopes.ts"

interface Target extends Node {
  readonly guessed: boolean
  /** In `Cart.empty()`, `Cart` is only named. */
  readonly isCallable: boolean
}

/** What a property hands on, as `{ ping }` does. */
export const aliasedBy = Effect.fnUntraced(function* ({ scopes }: CodeGraph, { path, declaration }: Node) {
  const { binding } = declaration.aliasOf ? yield* scopes.follow(path, declaration.owner, declaration.aliasOf) : {}
  return isDeclared(binding) ? binding : undefined
})

const targetsOf = Effect.fnUntraced(function* (graph: CodeGraph, site: Site) {
  const { sure, rest, unresolved } = yield* graph.resolve(site)
  const guesses = unresolved ? yield* graph.guessesFor(site.path, unresolved, true) : []
  const named: Array<Target> = guesses.map((guess) => ({ ...guess, guessed: true, isCallable: true }))
  const targets: Array<Target> = []
  for (const target of sure ? [{ ...sure, isCallable: rest.length === 0 }, ...named] : named) {
    const aliased = target.declaration.aliasOf ? yield* aliasedBy(graph, target) : undefined
    targets.push({ ...target, ...aliased, guessed: target.guessed || aliased?.guessed === true })
  }
  return targets
})

export const usesIn = Effect.fnUntraced(function* (graph: CodeGraph, path: string) {
  const symbols = yield* graph.codebase.symbols(path)
  const family = yield* graph.codebase.languages.familyOf(path)
  const uses: Array<{ readonly from: Node; readonly to: Target; readonly isCall: boolean }> = []
  for (const reference of symbols.references.filter(({ kind }) => kind !== "read")) {
    const [head = ""] = reference.name.split(".", 1)
    // Most names mean the same throughout their file.
    const isFixed = !family?.qualifiedNames && head !== "this" && !symbols.byName.get(head)?.some(({ owner }) => owner)
    let targets: ReadonlyArray<Target> | undefined
    for (const from of sitesOf(path, symbols, reference)) {
      if (targets === undefined || !isFixed) targets = yield* targetsOf(graph, from)
      for (const to of targets) uses.push({ from, to, isCall: reference.kind === "call" && to.isCallable })
    }
  }
  return uses
})
