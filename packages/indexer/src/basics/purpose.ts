import { LRUCache } from "lru-cache"
import { memo } from "./memo.ts"
import { fileOf, folderOf } from "./paths.ts"
import { termsIn } from "./terms.ts"

/** What a file is for, as far as its path tells. */
export type Purpose = "source" | "test" | "doc" | "example" | "config" | "generated"

interface Rule {
  readonly purpose: Purpose
  /** Tested against the file's folder, with a `/` at each end. */
  readonly folder?: RegExp
  readonly file?: RegExp
}

/** The first that matches decides. */
const RULES: ReadonlyArray<Rule> = [
  {
    purpose: "generated",
    folder: /\/(?:dist|vendor|vendored|third_party|node_modules|generated)\//i,
    file: /[.-]lock(?:\.(?:json|yaml))?$|\.(?:min\.\w+|map|snap|svg|po|pot|sum|pb\.go|patch)$|_pb2\.py$/,
  },
  {
    purpose: "test",
    folder:
      /^\/testing\/|\/(?:(?:[^/]+[-_.])?tests?|test[-_][^/]+|__(?:\w*tests?\w*|mocks__|fixtures__)|specs?|e2e|fixtures?|testdata)\//i,
    file: /[._-](?:tests?|spec|test-d|tst)\.\w+$(?<!config\.\w+\.json)|^(?:test_|conftest\.py$|tests?\.\w+$)|[a-z]Tests?\.\w+$/,
  },
  { purpose: "config", file: /^(?:CMakeLists|requirements[\w-]*)\.txt$/ },
  {
    purpose: "doc",
    file: /\.(?:md|mdx|markdown|rst|txt|adoc)$|^(?:CHANGE(?:S|LOG)|LICEN[CS]E|AUTHORS|README|NEWS)[^.]*$/,
  },
  {
    purpose: "example",
    // `com/example` is a package, and `workbench` no benchmark.
    folder:
      /^\/(?:docs?|site|website)\/|(?<!\/(?:com|org|net))\/(?:examples?|samples?|demos?|playgrounds?|(?:[^/]+[-_])?bench(?:marks?|es)?)\//i,
  },
  { purpose: "config", folder: /\/\./, file: /\.(?:jsonc?|ya?ml|toml|ini|cfg|xml|csv|ipynb)$|^\.|^[A-Z][^.]*$/ },
]

/** What all the files of one folder share. */
export interface Folder {
  readonly terms: ReadonlyArray<string>
  /** The first rule that the folder decides. */
  readonly rule: Rule | undefined
}

/** A pure function's answers, which no repository or change can make wrong. */
const folders = new LRUCache<string, Folder>({ max: 20_000 })

/** Where a further repository lies, and what its folder is called, says nothing of what its files are for. */
const FURTHER_ROOT = /^\/(?:\.\.\/)+(?:[^/]+\/)?/

const folderAt = (path: string): Folder =>
  memo<string, Folder>(folders, path, () => ({
    terms: [...new Set(termsIn(path.replaceAll("-", "_")))],
    rule: RULES.find((rule) => rule.folder?.test(`/${path}/`.replace(FURTHER_ROOT, "/"))),
  }))

export function purposeOf(path: string): Purpose {
  const byFolder = folderAt(folderOf(path)).rule
  const file = fileOf(path)
  for (const rule of RULES) if (rule === byFolder || rule.file?.test(file)) return rule.purpose
  return "source"
}

export const isTest = (path: string): boolean => purposeOf(path) === "test"

export const isWithin = (path: string, outer: string): boolean => path === outer || path.startsWith(`${outer}/`)

/** A file with such a name stands for its folder. */
const ENTRY_NAMES: ReadonlySet<string> = new Set(["index", "__init__", "mod", "main", "lib"])

/** The path that an import would use: no extension, and no `index`. */
export function moduleOf(path: string): string {
  const slash = path.lastIndexOf("/")
  const dot = path.lastIndexOf(".")
  const bare = dot > slash + 1 ? path.slice(0, dot).replace(/\.(?:test|spec|d)$/, "") : path
  return slash > 0 && ENTRY_NAMES.has(bare.slice(slash + 1)) ? bare.slice(0, slash) : bare
}

/** All that ranking reads from a path. */
export interface PathFacts {
  readonly path: string
  readonly purpose: Purpose
  /** The file's name without its extensions, or its folder's for an `index` file. */
  readonly name: string
  /** The folder that holds that name. */
  readonly folder: Folder
}

export function readPath(path: string): PathFacts {
  const module = moduleOf(path)
  return { path, purpose: purposeOf(path), name: fileOf(module), folder: folderAt(folderOf(module)) }
}
