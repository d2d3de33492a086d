// Which files' facts a change can alter. It needs only what `Exposure` keeps, so another process can go on from that.
import type { ChangeSet, Declaration } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { fileOf, folderOf, stemOf } from "../../basics/paths.ts"
import { isTest } from "../../basics/purpose.ts"
import { kindOf } from "../../outline/index.ts"
import { FAMILIES, familyOf } from "../families/index.ts"
import { script } from "../families/script.ts"
import type { CodeGraph } from "../graph.ts"
import { topicOf } from "../tests.ts"
import { digestOf, type Exposure, handsOn, targetsOf } from "./exposure.ts"
import { type Facts, factsOver } from "./facts.ts"
import { isDocument } from "./rows.ts"

type Before = (path: string) => Exposure | undefined

function namesThatDiffer(before: Exposure | undefined, after: Exposure | undefined): Array<string> {
  const [old, now] = [new Map(before?.names), new Map(after?.names)]
  return [...new Set([...old.keys(), ...now.keys()])].filter((name) => old.get(name) !== now.get(name))
}

/** The files whose imports may lead elsewhere now, and the tests that are named after a file which came or went. */
const redirected = Effect.fnUntraced(function* (
  graph: CodeGraph,
  { added, modified, removed }: ChangeSet,
  before: Before,
) {
  const { snapshot, languages } = graph.codebase
  const moved = [...added, ...removed]
  const found: Array<string> = []
  const all = [...snapshot.files.keys()]
  // Where a name needs no import, a config bears on more than imports.
  for (const family of FAMILIES.filter(({ importsEveryName, hasGlobalPaths }) => hasGlobalPaths || !importsEveryName))
    if ([...moved, ...modified].some((path) => family.configs?.test(fileOf(path))))
      found.push(...(yield* languages.code(all, family)))
  // A config may extend a file of any name.
  if (moved.length === 0 && modified.every((path) => kindOf(path) === "code" || isDocument(path))) return found
  for (const [path, imports] of yield* snapshot.index.imports(yield* languages.code(all))) {
    const targets = yield* targetsOf(graph, path, imports)
    if (digestOf(targets.filter(Boolean)) !== before(path)?.targets) found.push(path)
  }
  const topics = new Set(moved.map(topicOf))
  return [...found, ...all.filter((path) => topics.size > 0 && isTest(path) && topics.has(topicOf(path)))]
})

/** The files of code that a name bears on, and the names that they hand it on as. */
const usersOf = Effect.fnUntraced(function* (graph: CodeGraph, name: string) {
  const { symbolsOfAll, languages } = graph.codebase
  const [users, aliases]: [Array<string>, Array<string>] = [[], []]
  const isNamed = (use: string) => use.includes(name) && use.split(".").includes(name)
  for (const [path, symbols] of yield* symbolsOfAll(yield* graph.names.using(name))) {
    const family = yield* languages.familyOf(path)
    // It may override the name. Or it is a type, or has methods of one, and the rest of that type lies in another file.
    const isPart = ({ name: own, owner, isLocal }: Declaration) =>
      family === script ? own === name && owner !== "" && !isLocal : own === name || isNamed(owner)
    if (symbols.references.some((it) => isNamed(it.name)) || symbols.declarations.some(isPart)) users.push(path)
    const isHandedOn = handsOn(family, symbols)
    for (const it of symbols.imports)
      for (const { local } of it.names.filter(({ imported }) => imported === name)) {
        users.push(path)
        if (!isHandedOn(it, local)) continue
        if (local === "default") users.push(...(yield* graph.reaching(path)))
        else aliases.push(local)
      }
  }
  return { users, aliases }
})

/** The new facts of each present file that these changes may bear on. Undefined if there are more than `most`. */
export const factsAfter = Effect.fnUntraced(function* (
  graph: CodeGraph,
  changes: ChangeSet,
  before: Before,
  most: number,
) {
  const { snapshot, symbolsOfAll } = graph.codebase
  const moved = [...changes.added, ...changes.removed]
  if (moved.length + changes.modified.length > most) return undefined
  const affected = new Set([...moved, ...changes.modified, ...(yield* redirected(graph, changes, before))])
  const names = new Set<string>()
  const affect = (paths: Iterable<string>): void => {
    for (const path of paths) affected.add(path)
  }
  const follow = Effect.fnUntraced(function* (changed: ReadonlyArray<string>) {
    const queue = [...changed]
    for (const name of queue) {
      if (names.has(name) || affected.size > most) continue
      names.add(name)
      const { users, aliases } = yield* usersOf(graph, name)
      affect(users)
      queue.push(...aliases)
    }
  })

  // A module may be named as a member of its package.
  const modules = moved.filter((path) => familyOf(path)?.submodule || familyOf(path)?.hasGlobalPaths)
  yield* follow(modules.flatMap((path) => [stemOf(path), fileOf(folderOf(path))]).filter(Boolean))
  const { all: factsOf } = yield* factsOver(graph)
  const found: Array<Facts> = []
  for (const path of affected) {
    if (affected.size > most) return undefined
    const facts = snapshot.files.has(path) ? yield* factsOf(path) : undefined
    if (facts) found.push(facts)
    const changed = namesThatDiffer(before(path), facts?.exposure)
    // These are taken without being named.
    const isUnnamed = (name: string): boolean => name === "*" || name === "default"
    if (changed.some(isUnnamed)) affect(yield* graph.reaching(path))
    yield* follow(changed.filter((name) => !isUnnamed(name)))
  }

  const words = new Set([...names, ...moved.map(fileOf)])
  const isMentioned = ({ name }: { readonly name: string }) =>
    words.has(fileOf(name)) || name.split(".").some((it) => words.has(it))
  const documents =
    words.size > 0 ? [...snapshot.files.keys()].filter((path) => isDocument(path) && !affected.has(path)) : []
  for (const [path, { references }] of yield* symbolsOfAll(documents))
    if (references.some(isMentioned)) found.push(yield* factsOf(path))
  return found
})
