import type { Role } from "@solera/core/internal"
import { nearest } from "../basics/paths.ts"
import type { Paths } from "./Paths.ts"

/** What a specifier names: one file, or all the files of a package. */
export interface Target {
  readonly files: ReadonlyArray<string>
  readonly guessed: boolean
}

export interface Resolver {
  /** Undefined for a module from outside the repository. */
  readonly resolve: (from: string, specifier: string) => Target | undefined
  /** The files whose names this one sees without an import: the same for all code, or all tests, of a folder. */
  readonly siblings?: (from: string) => ReadonlyArray<string>
}

/** Languages that import from each other, and how their specifiers lead to files. */
export interface Family {
  readonly languages: ReadonlyArray<string>
  /** The names of the files whose text `resolver` is given. */
  readonly configs?: RegExp
  /** The same for configs that bear only on the files below them. These join the map when such a file is asked about. */
  readonly scopedConfigs?: {
    readonly names: RegExp
    /** The paths of the configs that one takes its settings from. */
    readonly parents: (path: string, text: string) => ReadonlyArray<string>
  }
  readonly resolver: (paths: Paths, configs: ReadonlyMap<string, string>) => Resolver
  /** Where an imported name may be a module itself: that module's specifier. */
  readonly submodule?: (specifier: string, name: string) => string
  /** A file hands on all that it imports, as in Python. */
  readonly passesImportsOn?: boolean
  /** No name of another file is in scope without an import. */
  readonly importsEveryName?: boolean
  /** Besides functions, the declarations whose members are in scope without a receiver. Without it, all. */
  readonly scopes?: ReadonlyArray<Role>
  /** A path such as `crate::a::b` works without an import. */
  readonly hasGlobalPaths?: boolean
  /** A declaration is reached by its qualified name alone, from any file or from its siblings. `constants` are capitalised. */
  readonly qualifiedNames?: "everywhere" | "constants" | "siblings"
  /** The languages of its manifests. */
  readonly manifests?: ReadonlyArray<string>
  /** Whether a manifest's entry is the package that a specifier comes from. */
  readonly provides?: (dependency: string, specifier: string) => boolean
}

export const exactly = (file: string | undefined): Target | undefined =>
  file === undefined ? undefined : { files: [file], guessed: false }

/** The nearest of several files that fit, which is a guess unless it is the only one. */
export function likeliest(from: string, candidates: ReadonlyArray<string>): Target | undefined {
  const file = nearest(from, candidates)
  return file === undefined ? undefined : { files: [file], guessed: candidates.length > 1 }
}

export const together = (files: ReadonlyArray<string>, guessed = false): Target | undefined =>
  files.length === 0 ? undefined : { files, guessed }

/** Whether `path` is `prefix`, or goes on from it with `joint`. */
export const isUnder = (path: string, prefix: string, joint: string): boolean =>
  path === prefix || path.startsWith(prefix + joint)
