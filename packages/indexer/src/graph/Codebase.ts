import type { SoleraError } from "@solera/core"
import type { Declaration, Snapshot, Symbols } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { oncePer } from "../basics/memo.ts"
import { NO_SYMBOLS } from "../outline/symbols.ts"
import { withComponent } from "./components.ts"
import type { Languages } from "./languages.ts"
import { type Modules, modulesIn, type Resolution } from "./Modules.ts"
import type { NameIndex } from "./names.ts"
import type { Paths } from "./Paths.ts"
import type { Reads } from "./QueryCache.ts"

export type Found<A> = Effect.Effect<A, SoleraError>

export interface Node {
  readonly path: string
  readonly declaration: Declaration
}

export const isSameNode = (a: Node, b: Node): boolean => a.path === b.path && a.declaration.id === b.declaration.id

/** Runs once for each declaration, unless it fails. */
export function oncePerNode<A>(work: (node: Node) => Found<A>): (node: Node) => Found<A> {
  const known = new Map<Declaration, Effect.Effect<A>>()
  return (node) =>
    known.get(node.declaration) ??
    Effect.tap(work(node), (value) => Effect.sync(() => known.set(node.declaration, Effect.succeed(value))))
}

export interface FileEdge {
  readonly path: string
  /** Matched by name, where no import proves it. */
  readonly guessed: boolean
}

/** One edge for each file, in the order first seen. A sure edge outweighs a guess. */
export function distinctFiles(edges: Iterable<FileEdge>): Array<FileEdge> {
  const kept = new Map<string, FileEdge>()
  for (const edge of edges) if (kept.get(edge.path)?.guessed !== false) kept.set(edge.path, edge)
  return [...kept.values()]
}

/** Whether a symbol is this one, or one of its members at any depth. */
export const encloses = (owner: string, symbol = ""): boolean =>
  symbol.startsWith(owner) && /^(?:$|\.| > )/.test(symbol.slice(owner.length))

/** A snapshot as one query reads it: the symbols of each file are fetched once. */
export interface Codebase {
  readonly snapshot: Snapshot
  readonly paths: Paths
  readonly languages: Languages
  readonly names: NameIndex
  /** Undefined for a file that is not code. */
  readonly modulesOf: (path: string) => Found<Modules | undefined>
  /** Empty for a file that has none. */
  readonly symbols: (path: string) => Found<Symbols>
  readonly symbolsOfAll: (paths: Iterable<string>) => Found<Array<readonly [string, Symbols]>>
  /** Those that a file's language could name, less the small ones inside others. */
  readonly declarationsNamed: (from: string, name: string) => Found<ReadonlyArray<Node>>
}

/** All that it is asked for is added to `reads`. */
export function codebaseOf(
  { snapshot, languages, names }: Pick<Codebase, "snapshot" | "languages" | "names">,
  resolution: Resolution,
  reads?: Reads,
): Codebase {
  const modulesOf = modulesIn(resolution, snapshot.text, reads)
  const loaded = new Map<string, Symbols>()

  const symbolsOfAll = Effect.fnUntraced(function* (wanted: Iterable<string>) {
    const all = [...wanted]
    const missing = all.filter((path) => !loaded.has(path))
    const fetched = missing.length > 0 ? yield* snapshot.index.symbols(missing) : undefined
    for (const path of missing) {
      loaded.set(path, withComponent(path, fetched?.get(path) ?? NO_SYMBOLS))
      reads?.add(path)
    }
    return all.map((path) => [path, loaded.get(path) ?? NO_SYMBOLS] as const)
  })

  return {
    snapshot,
    paths: reads ? resolution.paths.recording(reads) : resolution.paths,
    languages,
    names,
    symbolsOfAll,
    modulesOf: oncePer((path) =>
      Effect.flatMap(languages.familyOf(path), (family) => (family ? modulesOf(family, path) : Effect.undefined)),
    ),
    declarationsNamed: Effect.fnUntraced(function* (from, name) {
      const files = yield* symbolsOfAll(
        yield* languages.code(yield* names.declaring(name), yield* languages.familyOf(from)),
      )
      return files.flatMap(([path, { byName }]) =>
        (byName.get(name) ?? []).map((declaration) => ({ path, declaration })),
      )
    }),
    symbols: (path) => {
      const known = loaded.get(path)
      return known ? Effect.succeed(known) : Effect.map(symbolsOfAll([path]), ([entry]) => entry?.[1] ?? NO_SYMBOLS)
    },
  }
}
