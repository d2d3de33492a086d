import { readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import { MOST_FILE_BYTES } from "../tree/limits.ts"
import { realPath } from "../tree/place.ts"
import { readText } from "../tree/reading.ts"

/** One installed package. Its files are known as `dep:NAME/FILE`. */
export interface Package {
  readonly name: string
  /** Where the importing code finds its files, which may be through a link. */
  readonly installedAt: string
  /** Where they really lie. Nothing outside it is read. */
  readonly folder: string
  /** For a package that is one file among others'. */
  readonly onlyFile?: string | undefined
  readonly version: () => string | undefined
}

/** A package, and what a specifier says after its name, with `/`. */
export interface Match {
  readonly package: Package
  readonly subpath: string
}

/** Why the package that a specifier names cannot be read. */
export interface Refusal {
  readonly reason: string
  /** The folder that stands in for an installed copy, such as a workspace's package. */
  readonly linkedTo?: string
}

export interface Importer {
  /** Of the repository that holds `folder`. */
  readonly root: string
  /** A folder of the project. */
  readonly folder: string
  /** The project's dependency that does the importing, if it is not the project's own code. */
  readonly via?: Package | undefined
  /** The caller's environment. */
  readonly variables: Readonly<Record<string, string | undefined>>
}

/** How one package manager lays out what it installs. Files are named from their package's folder. */
export interface Ecosystem {
  readonly languages: ReadonlyArray<string>
  /** The names of the files that make a folder a project. */
  readonly manifests: RegExp
  /** Best first. Empty when it has no package of that name. */
  readonly find: (specifier: string, importer: Importer) => ReadonlyArray<Match | Refusal>
  /** The files of the module at a subpath. Empty when there is none. */
  readonly module: (installed: Package, subpath: string) => ReadonlyArray<string>
  /** The same for an import in one of the package's files. Undefined when that names a package. */
  readonly imported: (installed: Package, from: string, specifier: string) => ReadonlyArray<string> | undefined
  /** The module of a name inside the one in this file, where modules nest without an import. */
  readonly submodule?: (installed: Package, file: string, name: string) => ReadonlyArray<string>
  /** The subpaths that a user would import. */
  readonly subpaths: (installed: Package) => ReadonlyArray<string>
  /** A file's text as the parser should see it, with the same lines. */
  readonly forParser?: (text: string) => string
  /** Whether users of the package can reach a declaration that its file exports. */
  readonly isPublic?: (signature: string) => boolean
  /** What stands between the parts of a specifier. Unless it is `/`, the last parts may name a symbol. */
  readonly separator: "/" | "." | "::"
}

/** The folder, and each above it. */
export const foldersUpFrom = (folder: string): Array<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))]

/** Of a manifest or a lockfile. It is not masked, so only names and versions may be taken from it. */
export function metadataAt(...path: ReadonlyArray<string>): string | undefined {
  const read = readText(realPath(join(...path)), 4 * MOST_FILE_BYTES)
  return read && "text" in read ? read.text.replaceAll("\r", "") : undefined
}

/** The names in a folder, sorted. Empty when it cannot be read. */
export function namesIn(...path: ReadonlyArray<string>): Array<string> {
  try {
    return readdirSync(join(...path)).sort()
  } catch {
    return []
  }
}
