import type { Declaration } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../basics/memo.ts"
import { fileOf } from "../basics/paths.ts"
import { isTest, purposeOf } from "../basics/purpose.ts"
import { ownNameOf } from "../basics/terms.ts"
import { kindOfLanguage } from "../outline/index.ts"
import type { Codebase, Node } from "./Codebase.ts"

/** A document's section that names a declaration, or a file. */
export interface Mention {
  readonly from: Node
  readonly to: Pick<Node, "path"> & Partial<Node>
  readonly lines: ReadonlyArray<number>
  /** The name alone leaves it open which declaration is meant, or whether any is. */
  readonly guessed: boolean
}

/** Past this, a bare name is a common word of the repository. */
const MOST_MEANINGS = 5

/** A field of an interface or a function's own helper is seldom what a document means, and would hide what is. */
const isDocumented = ({ isLocal, isAbstract, role, aliasOf }: Declaration): boolean =>
  !isLocal && aliasOf === undefined && !(isAbstract && role === "variable")

/**
 * A qualifier proves a name by being its owner or a word of its path. One in lower case may be any variable, and
 * another type of the repository may inherit the member.
 */
function meant(
  use: string,
  byName: ReadonlyMap<string, ReadonlyArray<Node>>,
): { all: ReadonlyArray<Node>; guessed: boolean } {
  const definers = byName.get(ownNameOf(use)) ?? []
  const qualifier = use.split(".").at(-2)
  const qualified = definers.filter(({ path, declaration: { owner } }) =>
    owner === "" ? path.split(/[/.]/).includes(qualifier ?? "/") : ownNameOf(owner) === qualifier,
  )
  if (qualified.length > 0) return { all: qualified, guessed: qualified.length > 1 }
  const members = definers.filter(({ declaration }) => declaration.owner !== "")
  if (qualifier !== undefined)
    return { all: /^[a-z]/.test(qualifier) || byName.has(qualifier) ? members : [], guessed: true }
  const top = definers.filter(({ declaration }) => declaration.owner === "")
  // An example's `app` or `login` is seldom the one that a document means.
  const isPublic = top.every(({ path, declaration }) => declaration.exported && purposeOf(path) === "source")
  return top.length > 0 ? { all: top, guessed: definers.length > 1 || !isPublic } : { all: members, guessed: true }
}

/** All the mentions in a repository. */
export const mentionsIn = Effect.fnUntraced(function* ({ paths, languages, symbolsOfAll }: Codebase) {
  const ofKind = (kind: string) => languages.among(paths.all(), (it) => kindOfLanguage(it) === kind)
  const definers = new Map<string, Array<Node>>()
  for (const [path, { byName }] of yield* symbolsOfAll((yield* ofKind("code")).filter((it) => !isTest(it))))
    for (const [name, declarations] of byName)
      for (const [declaration] of Map.groupBy(declarations.filter(isDocumented), ({ owner }) => owner).values())
        if (declaration) memo(definers, name, () => []).push({ path, declaration })

  const targets = new Map<string, ReadonlyArray<Pick<Mention, "to" | "guessed">>>()
  const targetsOf = (use: string) => {
    const files = fileOf(use).includes(".") ? paths.endingIn(use) : []
    const named = meant(use, definers)
    const found = files.length > 0 ? { all: files.map((path) => ({ path })), guessed: files.length > 1 } : named
    return found.all.length > MOST_MEANINGS ? [] : found.all.map((to) => ({ to, guessed: found.guessed }))
  }
  const mentions: Array<Mention> = []
  for (const [path, { references, at }] of yield* symbolsOfAll(yield* ofKind("document")))
    for (const reference of references)
      for (const target of memo(targets, reference.name, () => targetsOf(reference.name)))
        for (const [declaration, lines] of Map.groupBy(reference.lines, at))
          if (declaration) mentions.push({ ...target, from: { path, declaration }, lines })
  return mentions
})
