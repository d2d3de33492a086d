import type { Declaration, Item, Reference } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { oncePer } from "../basics/memo.ts"
import { folderOf } from "../basics/paths.ts"
import { isTest } from "../basics/purpose.ts"
import { ownNameOf } from "../basics/terms.ts"
import { type Codebase, isSameNode, type Node } from "./Codebase.ts"
import { isComponent } from "./components.ts"
import { distinct, type Edge, edgeOf, inOrder, type Site, sitesOf, sitesOn } from "./edges.ts"
import type { FileEdges } from "./file-edges.ts"
import { isDeclared, type Scopes } from "./scopes.ts"

/** A name with more definitions than this says too little about which one a call means. */
const MOST_GUESSES = 3
const MOST_HOLDER_STEPS = 2
/** Methods of the languages' own collections, strings and promises, which are seldom the repository's. */
export const BUILT_IN: ReadonlySet<string> = new Set(
  `add all append apply at bind call catch clear clone close collect concat contains copy count delete each entries equals
  every extend filter finally find first flatMap forEach format from get has includes indexOf insert into items iter join
  keys last len length map match new next pop push put read reduce remove replace set size slice some sort split strip
  test then to_s to_string toString trim unwrap update values write Error String decode encode exists flush mkdir resolve startswith`.split(
    /\s+/,
  ),
)

export interface CalleeOptions {
  /** Lets a guess reach files that this one does not import. */
  readonly far?: boolean | undefined
  /** Keeps to the uses of one name. */
  readonly only?: string | undefined
}

/** A name that could not be followed. A member is one called on a value whose type is not known. */
export interface Unresolved {
  readonly name: string
  readonly isMember: boolean
}

const fits = ({ owner, role, isLocal }: Declaration, { isMember }: Unresolved): boolean =>
  !isLocal && (!isMember || (owner !== "" && role !== "test" && !owner.includes(" > ")))

const mayReach = (from: string, to: string, { name }: Unresolved): boolean =>
  !BUILT_IN.has(name) && (isTest(from) || !isTest(to))

/**
 * Which declarations use which, from the index alone. What scopes cannot prove is matched by name, and marked as a
 * guess. `types/calls.ts` builds on these steps, and reads the files to settle the guesses.
 */
export function callsOf(codebase: Codebase, scopes: Scopes, files: FileEdges) {
  const { names, languages } = codebase

  const resolve = Effect.fnUntraced(function* ({ path, declaration, name: use }: Site) {
    const { binding, rest } = yield* scopes.follow(path, declaration.symbol, use)
    const name = rest.at(-1)
    const isMember = use.includes(".")
    // Where every name of another file is imported, one that is not is the platform's. A framework may import components.
    const modules = yield* codebase.modulesOf(path)
    const isBare = binding === undefined && !isMember && !(isComponent(path) && /^[A-Z]/.test(use))
    const isPlatform = (isBare && modules?.family.importsEveryName) || modules?.family.qualifiedNames === "siblings"
    const unresolved = name === undefined || binding === "outside" || isPlatform ? undefined : { name, isMember }
    return { sure: isDeclared(binding) ? binding : undefined, rest, unresolved }
  })

  const fitting = Effect.fnUntraced(function* (paths: Iterable<string>, unresolved: Unresolved) {
    return (yield* codebase.symbolsOfAll(paths)).flatMap(([path, { byName }]) =>
      (byName.get(unresolved.name) ?? []).flatMap((declaration) =>
        fits(declaration, unresolved) ? { path, declaration } : [],
      ),
    )
  })

  const inSight = (path: string) => Effect.map(files.imports(path), (edges) => [path, ...edges.map((it) => it.path)])

  const nearby = (path: string, name: Unresolved) => Effect.flatMap(inSight(path), (paths) => fitting(paths, name))

  /** What a name that could not be followed may mean. Those with a body are the better guesses. */
  const guessesFor = Effect.fnUntraced(function* (path: string, unresolved: Unresolved, far?: boolean) {
    if (BUILT_IN.has(unresolved.name)) return []
    let all = yield* nearby(path, unresolved)
    if (all.length === 0 && far) {
      const declared = yield* codebase.declarationsNamed(path, unresolved.name)
      all = declared.filter((it) => mayReach(path, it.path, unresolved) && fits(it.declaration, unresolved))
    }
    const concrete = all.filter(({ declaration }) => !declaration.isAbstract && declaration.aliasOf === undefined)
    const guesses = concrete.length > 0 ? concrete : all
    return guesses.length <= MOST_GUESSES ? guesses : []
  })

  /** What the code on these lines of a file uses. */
  const callees = Effect.fnUntraced(function* (path: string, lines: Item.Lines, { far, only }: CalleeOptions = {}) {
    if ((yield* languages.familyOf(path)) === undefined) return []
    const isWanted = ({ name, kind }: Reference) => kind !== "read" && (only === undefined || ownNameOf(name) === only)
    const edges: Array<Edge> = []
    for (const site of sitesOn(path, yield* codebase.symbols(path), lines, isWanted)) {
      const { sure, unresolved } = yield* resolve(site)
      if (sure) edges.push(edgeOf(sure, site, sure.guessed))
      for (const guess of unresolved ? yield* guessesFor(path, unresolved, far) : [])
        edges.push(edgeOf(guess, site, true))
    }
    return distinct(edges)
  })

  /** The uses that may mean a name of this file, under any name that it is exported or imported by. */
  const candidates = Effect.fnUntraced(function* (home: string, name: string) {
    const exports = (yield* codebase.symbols(home)).imports.flatMap((it) => it.names)
    const isDefault = exports.some(({ imported, local }) => local === "default" && imported === name)
    const aliases = new Set(isDefault ? [name, "default"] : [name])
    const family = yield* languages.familyOf(home)
    const sites: Array<Site> = []
    for (const alias of aliases) {
      // A default export is taken without being named.
      const paths = yield* alias === "default" ? files.reaching(home) : names.using(alias)
      for (const [path, symbols] of yield* codebase.symbolsOfAll(yield* languages.code(paths, family))) {
        const [locals, modules] = [new Set([alias]), new Set<string>()]
        for (const { names, reexport } of symbols.imports)
          for (const { imported, local } of names) {
            if (imported === "*" && alias === "default" && !reexport) modules.add(local)
            if (imported === alias && !(reexport && local === "default")) (reexport ? aliases : locals).add(local)
          }
        const spellings = [...locals]
        for (const reference of symbols.references) {
          const use = reference.name
          if (modules.has(use) || spellings.some((local) => use.includes(local) && use.split(".").includes(local)))
            sites.push(...sitesOf(path, symbols, reference))
        }
      }
    }
    return sites
  })

  /** By `PATH\0TYPE`: the files whose values may lead to a type's members, since a class there extends it or holds one. */
  const holdersOf = oncePer(
    Effect.fnUntraced(function* (key: string) {
      const [path = "", owner = ""] = key.split("\0")
      const types = [{ path, owner, steps: 0 }]
      for (const type of types) {
        const name = ownNameOf(type.owner)
        for (const site of type.steps < MOST_HOLDER_STEPS ? yield* candidates(type.path, name) : []) {
          const { role, symbol = "", owner } = site.declaration
          const owners = (yield* codebase.symbols(site.path)).byName.get(ownNameOf(owner))
          const isField = role === "variable" && owners?.some((it) => it.role === "class")
          const holder = role === "class" ? symbol : isField ? owner : ""
          if (holder === "" || site.kind === "read" || types.some((it) => it.path === site.path && it.owner === holder))
            continue
          const { sure } = yield* resolve(site)
          if (sure?.path === type.path && sure.declaration.name === name)
            types.push({ path: site.path, owner: holder, steps: type.steps + 1 })
        }
      }
      return new Set(types.map((it) => it.path))
    }),
  )

  /** Whether a site reaches one declaration. A call on `this` in a base class may reach an override. */
  const reaches = Effect.fnUntraced(function* (site: Site, { path, declaration }: Node) {
    const { name, owner } = declaration
    const { sure, unresolved } = yield* resolve(site)
    const found = sure?.declaration
    // Overloads share a name and an owner. `Cart.empty()` uses `Cart` too, where `this.empty()` does not.
    const isNamesake = found?.name === name && found.owner === owner
    const isOwner =
      found !== undefined &&
      declaration.role !== "member" &&
      ownNameOf(found.owner) === name &&
      /^(?!this\.).+\./.test(site.name)
    if (sure?.path === path && (isNamesake || isOwner)) return sure.guessed ? "guessed" : "sure"
    // One of several that a build picks from, such as one for each platform.
    if (sure && isNamesake && folderOf(sure.path) === folderOf(path) && (yield* codebase.modulesOf(path))?.siblings)
      return "guessed"
    if (found?.name === name && site.name.startsWith("this.")) {
      const { references, at } = yield* codebase.symbols(path)
      const isBase = (use: Reference) =>
        ownNameOf(use.name) === ownNameOf(found.owner) && use.lines.some((line) => at(line)?.symbol === owner)
      return references.some(isBase) ? "guessed" : undefined
    }
    if (unresolved?.name !== name || !fits(declaration, unresolved) || site.kind === "read") return undefined
    if (isComponent(site.path) && !unresolved.isMember && !isComponent(path)) return undefined
    const holders = owner === "" ? new Set([path]) : yield* holdersOf(`${path}\0${owner}`)
    if ((yield* inSight(site.path)).some((it) => holders.has(it))) return "guessed"
    const isAlone =
      mayReach(site.path, path, unresolved) &&
      (yield* nearby(site.path, unresolved)).every(({ declaration }) => declaration.isAbstract)
    return isAlone ? "guessed" : undefined
  })

  const callers = Effect.fnUntraced(function* (target: Node) {
    const { path, declaration } = target
    const sites = declaration.name === "" ? [] : yield* candidates(path, declaration.name)
    const edges: Array<Edge> = []
    for (const site of sites.filter((site) => site.kind !== "read" && !isSameNode(site, target))) {
      const how = yield* reaches(site, target)
      if (how) edges.push(edgeOf(site, site, how === "guessed"))
    }
    return inOrder(edges)
  })

  return { callees, callers, candidates, resolve, reaches, guessesFor }
}
