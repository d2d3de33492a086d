import type { Item, Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { ownNameOf } from "../ranking/terms.ts"
import { definitionsIn, ownerOf, partsOf } from "./definitions.ts"
import { familyOf } from "./families/index.ts"
import type { FileEdges } from "./file-edges.ts"
import { memo } from "./memo.ts"
import { folderOf, isTest } from "./Paths.ts"
import { distinct, type ItemEdge, once, oncePer, type Repository } from "./Repository.ts"
import { type Declared, isDeclared, type Scopes } from "./scopes.ts"

/** A name with more definitions than this says too little about which one a call means. */
const MOST_GUESSES = 3
const MOST_HOLDER_STEPS = 2
/** Methods of the languages' own collections, strings and promises, which are seldom the repository's. */
const BUILT_IN: ReadonlySet<string> = new Set(
  `add all append apply at bind call catch clear clone close collect concat contains copy count delete each entries equals
  every extend filter finally find first flatMap forEach format from get has includes indexOf insert into items iter join
  keys last len length map match new next pop push put read reduce remove replace set size slice some sort split strip
  test then to_s to_string toString trim unwrap update values write Error String`.split(/\s+/),
)

interface Site {
  readonly path: string
  readonly span: Span
  readonly use: string
}

/** A name that could not be followed. A member is one called on a value whose type is not known. */
interface Loose {
  readonly name: string
  readonly isMember: boolean
}

const edgeTo = ({ path, span }: Pick<Site, "path" | "span">, guessed: boolean, only?: string): ItemEdge => ({
  path,
  name: span.name,
  span,
  guessed,
  only,
})

/** Which items use which. What scopes cannot prove is matched by name, and marked as a guess. */
export function callsOf(repository: Repository, scopes: Scopes, files: FileEdges) {
  const read = Effect.fnUntraced(function* ({ path, span, use }: Site) {
    const { meaning, rest } = yield* scopes.follow(path, span, use)
    const name = rest.at(-1)
    const isMember = use.includes(".")
    // Where every name of another file is imported, one that is not is the platform's.
    const isPlatform = meaning === undefined && !isMember && familyOf(path)?.importsEveryName
    const loose = name === undefined || meaning === "outside" || isPlatform ? undefined : { name, isMember }
    return { sure: isDeclared(meaning) ? meaning : undefined, loose }
  })

  const fitting = Effect.fnUntraced(function* (paths: Iterable<string>, { name, isMember }: Loose) {
    return (yield* repository.outlines(paths)).flatMap(([path, outline]) =>
      (definitionsIn(outline).get(name) ?? [])
        .filter(({ owner, span }) => !isMember || (owner !== "" && span.role !== "test" && !owner.includes(" > ")))
        .map(({ span }) => edgeTo({ path, span }, true, name)),
    )
  })

  const inSight = (path: string) => Effect.map(files.imports(path), (edges) => [path, ...edges.map((it) => it.path)])

  const nearby = (path: string, loose: Loose) => Effect.flatMap(inSight(path), (paths) => fitting(paths, loose))

  /** The uses and the definitions of the whole repository, by name. */
  const everywhere = once(
    Effect.fnUntraced(function* () {
      const sites = new Map<string, Array<Site>>()
      const definers = new Map<string, Array<string>>()
      const aliases = new Map<string, Set<string>>()
      for (const [path, outline] of yield* repository.outlines([...repository.paths.all].filter(familyOf))) {
        const origins = new Map<string, string>()
        for (const { names, reexport } of outline.imports) {
          for (const { imported, local } of names) {
            if (imported === local) continue
            if (!reexport) origins.set(local, imported)
            else if (imported !== "*" && local !== "default") memo(aliases, imported, () => new Set()).add(local)
          }
        }
        for (const name of definitionsIn(outline).keys()) memo(definers, name, () => []).push(path)
        for (const span of outline.spans) {
          for (const use of span.uses) {
            const site = { path, span, use }
            for (const name of use.split(".")) {
              const origin = origins.get(name)
              const key = origin === "*" ? (use === name ? "default" : undefined) : (origin ?? name)
              if (key) memo(sites, key, () => []).push(site)
            }
          }
        }
      }
      return { sites, definers, aliases }
    }),
  )

  /** The uses that may mean a name of this file, under any name that it is exported by. */
  const sitesOf = Effect.fnUntraced(function* (path: string, name: string) {
    const { sites, aliases } = yield* everywhere
    const { imports } = yield* repository.outline(path)
    const asDefault = imports.flatMap((it) => it.names).find(({ local }) => local === "default")
    const names = new Set(asDefault?.imported === name ? [name, "default"] : [name])
    for (const known of names) for (const alias of aliases.get(known) ?? []) names.add(alias)
    return [...names].flatMap((it) => sites.get(it) ?? []).filter((site) => familyOf(site.path) === familyOf(path))
  })

  const mayReach = (from: string, to: string, { name }: Loose): boolean =>
    !BUILT_IN.has(name) && familyOf(from) === familyOf(to) && (isTest(from) || !isTest(to))

  const callees = Effect.fnUntraced(function* ({ path, name }: Item.ItemRef, far = false, only?: string) {
    const span = (yield* repository.outline(path)).spans.find((it) => it.name === name)
    if (span === undefined || familyOf(path) === undefined) return []
    const edges: Array<ItemEdge> = []
    for (const use of span.uses.filter((it) => only === undefined || ownNameOf(it) === only)) {
      const { sure, loose } = yield* read({ path, span, use })
      if (sure) edges.push(edgeTo(sure, sure.guessed, sure.name))
      if (loose === undefined || BUILT_IN.has(loose.name)) continue
      let guesses = yield* nearby(path, loose)
      if (guesses.length === 0 && far) {
        const definers = (yield* everywhere).definers.get(loose.name) ?? []
        guesses = yield* fitting(
          definers.filter((it) => mayReach(path, it, loose)),
          loose,
        )
      }
      if (guesses.length <= MOST_GUESSES) edges.push(...guesses)
    }
    return distinct(edges).filter((edge) => edge.path !== path || edge.span.symbol !== span.symbol)
  })

  /** By `PATH\0TYPE`: the files whose values may lead to a type's members, since a class there extends it or holds one. */
  const holdersOf = oncePer(
    Effect.fnUntraced(function* (key: string) {
      const [path = "", owner = ""] = key.split("\0")
      const types = [{ path, owner, steps: 0 }]
      for (const type of types) {
        const name = ownNameOf(type.owner)
        for (const site of type.steps < MOST_HOLDER_STEPS ? yield* sitesOf(type.path, name) : []) {
          const { role, symbol = "" } = site.span
          if (role !== "class" || types.some((it) => it.path === site.path && it.owner === symbol)) continue
          const { sure } = yield* read(site)
          if (sure?.path === type.path && sure.name === name)
            types.push({ ...site, owner: symbol, steps: type.steps + 1 })
        }
      }
      return new Set(types.map((it) => it.path))
    }),
  )

  /** Whether a site reaches one declaration. A call on `this` in a base class may reach an override. */
  const reaches = Effect.fnUntraced(function* (site: Site, target: Omit<Declared, "guessed">) {
    const { path, name, owner } = target
    const { sure, loose } = yield* read(site)
    // Overloads share a name and an owner. `Cart.empty()` uses `Cart` too, where `this.empty()` does not.
    const isNamesake = sure?.name === name && sure.owner === owner
    const isOwner = sure !== undefined && ownNameOf(sure.owner) === name && /^(?!this\.).+\./.test(site.use)
    if (sure?.path === path && (isNamesake || isOwner)) return sure.guessed ? "guessed" : "sure"
    // One of several that a build picks from, such as one for each platform.
    if (isNamesake && folderOf(sure.path) === folderOf(path) && (yield* repository.modulesOf(path))?.siblings)
      return "guessed"
    if (sure?.name === name && site.use.startsWith("this.")) {
      const base = ownNameOf(sure.owner)
      const head = (yield* repository.outline(path)).spans.find(({ symbol }) => symbol === owner)
      return head?.uses.some((use) => ownNameOf(use) === base) ? "guessed" : undefined
    }
    if (loose?.name !== name) return undefined
    if (!(yield* fitting([path], loose)).some((edge) => edge.span === target.span)) return undefined
    const holders = yield* holdersOf(`${path}\0${owner}`)
    if ((yield* inSight(site.path)).some((it) => holders.has(it))) return "guessed"
    return mayReach(site.path, path, loose) && (yield* nearby(site.path, loose)).length === 0 ? "guessed" : undefined
  })

  const callers = Effect.fnUntraced(function* ({ path, name: item }: Item.ItemRef, wanted?: string) {
    const outline = yield* repository.outline(path)
    const span = outline.spans.find((it) => it.name === item)
    if (span === undefined) return []
    const parts = partsOf(outline, span)
    const edges: Array<ItemEdge> = []
    for (const name of span.defines.filter((it) => wanted === undefined || it === wanted)) {
      const target = { path, span, name, owner: ownerOf(span, name) }
      for (const site of yield* sitesOf(path, name)) {
        if (site.path === path && parts.includes(site.span)) continue
        const how = yield* reaches(site, target)
        if (how) edges.push(edgeTo(site, how === "guessed"))
      }
    }
    return distinct(edges)
  })

  return { callees, callers }
}
