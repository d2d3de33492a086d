import type { SoleraError } from "@solera/core"
import type { Commit } from "@solera/core/internal"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Checkout } from "./checkout.ts"

export interface Head {
  /** Null when HEAD is detached. */
  readonly branch: string | null
  /** Null on an unborn branch. */
  readonly commit: string | null
}

export interface Tracked {
  /** Files and submodules in git's index, whether they are on disk or not. */
  readonly paths: ReadonlySet<string>
  readonly conflicted: ReadonlyArray<string>
}

export interface IgnoreSettings {
  /** `core.excludesFile`, where it is set. */
  readonly excludesFile: string | undefined
  readonly ignoreCase: boolean
}

/** Stands for git's index where a commit is asked for. */
export const STAGED = ""

/** Reads a repository. It never writes to one, opens a connection, or runs a program that a repository names. */
export class Git extends Context.Service<
  Git,
  {
    readonly head: (checkout: Checkout) => Effect.Effect<Head, SoleraError>
    readonly tracked: (checkout: Checkout) => Effect.Effect<Tracked, SoleraError>
    readonly ignoreSettings: (checkout: Checkout) => Effect.Effect<IgnoreSettings, SoleraError>
    /** Tracked paths that differ from HEAD, staged or not. */
    readonly changed: (checkout: Checkout) => Effect.Effect<ReadonlyArray<string>, SoleraError>
    /** Newest first, merges aside. With `path`, only those that changed that file. */
    readonly commitIds: (
      checkout: Checkout,
      from: string,
      limit: number,
      path?: string,
    ) => Effect.Effect<ReadonlyArray<string>, SoleraError>
    /** Subjects are not masked yet. */
    readonly commits: (
      checkout: Checkout,
      ids: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyArray<Commit>, SoleraError>
    /** The commit that a revision names, if it names one. */
    readonly resolve: (checkout: Checkout, revision: string) => Effect.Effect<string | undefined, SoleraError>
    readonly mergeBase: (
      checkout: Checkout,
      one: string,
      other: string,
    ) => Effect.Effect<string | undefined, SoleraError>
    /** The paths that differ between a commit, or an empty tree, and another commit or `STAGED`. */
    readonly differing: (
      checkout: Checkout,
      from: string | undefined,
      to: string,
    ) => Effect.Effect<ReadonlyArray<string>, SoleraError>
    /** The bytes of these files in a commit or in `STAGED`, less those that it does not have. Not masked yet. */
    readonly contents: (
      checkout: Checkout,
      commit: string,
      paths: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyMap<string, Buffer>, SoleraError>
  }
>()("@solera/indexer/Git") {}
