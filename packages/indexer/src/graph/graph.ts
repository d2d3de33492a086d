import type { Item, Snapshot } from "@solera/core/internal"
import { callsOf } from "./calls.ts"
import { fileEdgesOf } from "./file-edges.ts"
import { memo } from "./memo.ts"
import { type Mention, mentionsOf } from "./mentions.ts"
import { type FileEdge, type Found, type ItemEdge, type Repository, repositoryOf } from "./Repository.ts"
import { scopesOf } from "./scopes.ts"
import { testEdgesOf } from "./tests.ts"

type Edges<Edge> = Found<ReadonlyArray<Edge>>

export interface CodeGraph {
  readonly repository: Repository
  /** With the files that define the imported names, where a barrel lies between. */
  readonly imports: (path: string) => Edges<FileEdge>
  readonly importers: (path: string) => Edges<FileEdge>
  /** Best first: those named after the file, then those that import it. */
  readonly tests: (path: string) => Edges<FileEdge>
  /** The files that a test is about, best first. */
  readonly subjects: (test: string) => Edges<FileEdge>
  /**
   * `far` lets a guess reach files that the item's own does not import, at the price of reading every outline. `only`
   * keeps to the uses of one name.
   */
  readonly callees: (item: Item.ItemRef, far?: boolean, only?: string) => Edges<ItemEdge>
  /** The items that use what this one defines, or only `name` where it defines several. Reads every outline. */
  readonly callers: (item: Item.ItemRef, name?: string) => Edges<ItemEdge>
  /** Reads every outline. */
  readonly mentions: Edges<Mention>
}

function make(snapshot: Snapshot): CodeGraph {
  const repository = repositoryOf(snapshot)
  const scopes = scopesOf(repository)
  const files = fileEdgesOf(repository, scopes)
  return {
    repository,
    ...files,
    ...testEdgesOf(repository, files),
    ...callsOf(repository, scopes, files),
    mentions: mentionsOf(repository),
  }
}

const graphs = new WeakMap<Snapshot["files"], CodeGraph>()

/** No edge is stored. Each is worked out from outlines when it is first asked for, and kept until a file changes. */
export const graphOf = (snapshot: Snapshot): CodeGraph => memo(graphs, snapshot.files, () => make(snapshot))
