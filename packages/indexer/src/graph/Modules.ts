import type { ChangeSet, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../basics/memo.ts"
import { ancestorsOf, fileOf, folderOf } from "../basics/paths.ts"
import { isTest } from "../basics/purpose.ts"
import type { Family, Resolver, Target } from "./Family.ts"
import { FAMILIES } from "./families/index.ts"
import { lookupsOf, Paths } from "./Paths.ts"
import { QueryCache, type Reads } from "./QueryCache.ts"

/** One family's resolver, with its answers kept. */
export interface Modules extends Resolver {
  readonly family: Family
}

/** Configs seldom change and bear on much, so all of them are one thing to have read. */
const CONFIGS = "\0configs"

/** What a family's resolver has been given so far. */
interface Configs {
  readonly texts: Map<string, string>
  /** Also those that were asked for and do not exist. */
  readonly wanted: Set<string>
  /** Those whose configs have been read. */
  readonly folders: Set<string>
}

/** Leads from imports to files. That rests on paths and configs alone, so it outlives all other edits. */
export interface Resolution {
  readonly paths: Paths
  readonly answers: QueryCache<Target | null>
  readonly configs: Map<Family, Configs>
  /** Each with the set that its lookups go to, and those that it made as it started, which bear on all its answers. */
  readonly resolvers: Map<Family, Resolver & { readonly lookups: Reads; readonly atStart: ReadonlyArray<string> }>
}

export const resolutionOf = (files: Snapshot["files"]): Resolution => ({
  paths: new Paths(files),
  answers: new QueryCache(),
  configs: new Map(),
  resolvers: new Map(),
})

const isConfig = (path: string): boolean =>
  FAMILIES.some(({ configs, scopedConfigs }) => configs?.test(fileOf(path)) || scopedConfigs?.names.test(fileOf(path)))

const copyOf = ({ texts, wanted, folders }: Configs): Configs => ({
  texts: new Map(texts),
  wanted: new Set(wanted),
  folders: new Set(folders),
})

/** The resolution for other files, and the reads that the changes outdate. */
export function resolutionAfter(before: Resolution, files: Snapshot["files"], changes: ChangeSet) {
  const moved = [...changes.added, ...changes.removed]
  const isRead = (path: string) => isConfig(path) || [...before.configs.values()].some(({ wanted }) => wanted.has(path))
  const hasNewConfigs = [...moved, ...changes.modified].some(isRead)
  const outdated = [...moved.flatMap(lookupsOf), ...(hasNewConfigs ? [CONFIGS] : [])]
  if (outdated.length === 0) return { resolution: before, outdated }
  const resolution: Resolution = {
    paths: before.paths.after(files, changes),
    answers: before.answers.after(outdated),
    configs: new Map(hasNewConfigs ? [] : Array.from(before.configs, ([family, it]) => [family, copyOf(it)])),
    resolvers: new Map(),
  }
  return { resolution, outdated }
}

/** Reads the family's configs, and those that bear on the files of one folder. */
const readConfigs = Effect.fnUntraced(function* (
  { paths, configs }: Resolution,
  textOf: Snapshot["text"],
  family: Family,
  path: string,
) {
  const { texts, wanted, folders } = memo(configs, family, () => ({
    texts: new Map<string, string>(),
    wanted: new Set<string>(),
    folders: new Set<string>(),
  }))
  const unread = ancestorsOf(path).filter((folder) => !folders.has(folder))
  const named = (names: RegExp | undefined, among: () => Array<string>) =>
    names ? among().filter((it) => names.test(fileOf(it))) : []
  const queue = new Set([
    ...named(family.configs, () => (folders.size === 0 ? paths.all() : [])),
    ...named(family.scopedConfigs?.names, () => unread.flatMap((folder) => paths.inFolder(folder))),
  ])
  for (const config of queue) {
    wanted.add(config)
    if (!paths.has(config)) continue
    const text = texts.get(config) ?? (yield* textOf(config)) ?? ""
    texts.set(config, text)
    for (const parent of family.scopedConfigs?.parents(config, text) ?? []) queue.add(parent)
  }
  for (const folder of unread) folders.add(folder)
})

function remembering({ paths, answers, configs, resolvers }: Resolution, family: Family, reads?: Reads): Modules {
  const { resolve, siblings, lookups, atStart } = memo(resolvers, family, () => {
    const lookups = new Set([CONFIGS])
    const resolver = family.resolver(paths.recording(lookups), configs.get(family)?.texts ?? new Map())
    return { ...resolver, lookups, atStart: [...lookups] }
  })
  const answer = (question: string, work: () => Target | undefined): Target | undefined => {
    const key = `${family.languages[0]}\0${question}`
    const known = answers.get(key, reads)
    if (known !== undefined) return known ?? undefined
    lookups.clear()
    for (const lookup of atStart) lookups.add(lookup)
    return answers.set(key, work() ?? null, lookups, reads) ?? undefined
  }
  return {
    family,
    resolve: (from, specifier) =>
      answer(`${family.hasGlobalPaths ? from : folderOf(from)}\0${specifier}`, () => resolve(from, specifier)),
    ...(siblings && {
      siblings: (from) =>
        answer(`${folderOf(from)}\0\0${isTest(from)}`, () => ({ files: siblings(from), guessed: false }))?.files ?? [],
    }),
  }
}

/** Gives a resolver that is ready for the imports of one file. What its answers rest on is added to `reads`. */
export function modulesIn(resolution: Resolution, textOf: Snapshot["text"], reads?: Reads) {
  const byFamily = new Map<Family, Modules>()
  return (family: Family, path: string) => {
    const modules = () => memo(byFamily, family, () => remembering(resolution, family, reads))
    return resolution.configs.get(family)?.folders.has(folderOf(path))
      ? Effect.succeed(modules())
      : Effect.map(readConfigs(resolution, textOf, family, path), modules)
  }
}
