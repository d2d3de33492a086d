import { derivation, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { type Codebase, codebaseOf, type FileEdge, type Found } from "./Codebase.ts"
import { callsOf } from "./calls.ts"
import { type FileEdgeCache, fileEdgesOf } from "./file-edges.ts"
import { itemEdgesOf } from "./items.ts"
import { languagesIn } from "./languages.ts"
import { type Resolution, resolutionAfter, resolutionOf } from "./Modules.ts"
import { type Mention, mentionsIn } from "./mentions.ts"
import { type NameIndex, nameIndexOf } from "./names.ts"
import { QueryCache } from "./QueryCache.ts"
import { type Scopes, scopesOf } from "./scopes.ts"
import { testEdgesOf } from "./tests.ts"

type FileEdges = (path: string) => Found<ReadonlyArray<FileEdge>>

export interface CodeGraph extends ReturnType<typeof callsOf> {
  readonly codebase: Codebase
  readonly names: NameIndex
  readonly scopes: Scopes
  /** With the files that define the imported names, where a barrel lies between. */
  readonly imports: FileEdges
  readonly importers: FileEdges
  /** The file, and all that import it or a file which hands on some of it. */
  readonly reaching: (path: string) => Found<ReadonlyArray<string>>
  /** Best first: those named after the file, then those that import it. */
  readonly tests: FileEdges
  /** The files that a test is about, best first. */
  readonly subjects: FileEdges
  /** Reads the symbols of every file. */
  readonly mentions: Found<ReadonlyArray<Mention>>
  readonly items: ReturnType<typeof itemEdgesOf>
}

/** What outlives a query. A change drops only the results that read the files which changed. */
interface GraphCache extends FileEdgeCache {
  readonly resolution: Resolution
  /** Of this revision alone. */
  mentions?: ReadonlyArray<Mention>
}

const graphCache = derivation<GraphCache>("graph", ({ files }, earlier) => {
  if (!earlier) return { resolution: resolutionOf(files), imports: new QueryCache(), links: new QueryCache() }
  const { value, changes } = earlier
  const { resolution, outdated } = resolutionAfter(value.resolution, files, changes)
  const changed = [...outdated, ...changes.added, ...changes.modified, ...changes.removed]
  return { resolution, imports: value.imports.after(changed), links: value.links.after(changed) }
})

/** Edges are worked out from each file's symbols when they are asked for. Hold the graph for one request only. */
export function graphOf(snapshot: Snapshot): CodeGraph {
  const cache = snapshot.derive(graphCache)
  const languages = languagesIn(snapshot)
  const names = nameIndexOf(snapshot, languages)
  const codebase = codebaseOf({ snapshot, languages, names }, cache.resolution)
  const scopes = scopesOf(codebase)
  const files = fileEdgesOf(codebase, cache, (reads) => codebaseOf(codebase, cache.resolution, reads))
  const calls = callsOf(codebase, scopes, files)
  const mentions = Effect.gen(function* () {
    cache.mentions ??= yield* mentionsIn(codebase)
    return cache.mentions
  })
  return {
    codebase,
    names,
    scopes,
    mentions,
    ...files,
    ...calls,
    ...testEdgesOf(codebase, files),
    items: itemEdgesOf(codebase, calls),
  }
}
