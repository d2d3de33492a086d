import { isBuiltin } from "node:module"
import { memo } from "../../basics/memo.ts"
import { ancestorsOf, fileOf, folderOf, join, nearest } from "../../basics/paths.ts"
import { exactly, type Family, isUnder, type Resolver, type Target } from "../Family.ts"
import type { Paths } from "../Paths.ts"
import { type ImportMap, leavesOf, mapOf, targetsIn } from "./import-maps.ts"
import { type Aliases, aliasesOf, type Package, parentsOf, readPackage } from "./script-configs.ts"

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte", ".json"]
const COMPILED = /\.(?:d\.[mc]?ts|[mc]?js|jsx)$/
const BUILT = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm|cjs|dts|types|src)\/)?/
/** Aliases that bundlers and frameworks set up outside any file that is read here. */
const CUSTOMARY: ImportMap = {
  "@/*": ["src/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  "$lib/*": ["src/lib/*"],
  $lib: ["src/lib"],
}

/** `@scope/name/a/b` as `@scope/name` and `./a/b`. */
function split(specifier: string): readonly [string, string] {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/")
  return [name, `.${specifier.slice(name.length)}`]
}

/** The rules of Node and TypeScript on a list of paths. The compiler's own resolver takes longer to load than a turn. */
function resolver(paths: Paths, configs: ReadonlyMap<string, string>): Resolver {
  const packages = new Map<string, Package>()
  const aliases = new Map<string, Aliases>()
  const nearestFiles = new Map<string, string>()
  let byName: ReadonlyMap<string | undefined, ReadonlyArray<string>> | undefined

  const packageAt = (manifest: string): Package =>
    memo(packages, manifest, () => readPackage(configs.get(manifest)) ?? {})
  const manifestsNamed = (name: string): ReadonlyArray<string> => {
    byName ??= Map.groupBy(paths.endingIn("package.json"), (manifest) => packageAt(manifest).name)
    return byName.get(name) ?? []
  }
  /** The nearest file of one of these names in the folders around a path, or the empty path. */
  const above = (from: string, ...files: ReadonlyArray<string>): string =>
    memo(
      nearestFiles,
      `${folderOf(from)}/${files[0]}`,
      () =>
        paths.first(
          ancestorsOf(from).flatMap((folder) => files.map((file) => (folder ? `${folder}/${file}` : file))),
        ) ?? "",
    )

  const withEnding = (base: string): string | undefined => {
    const ending = ENDINGS.find((it) => paths.has(base + it))
    return ending && base + ending
  }
  const fileAt = (base: string): string | undefined =>
    paths.has(base) ? base : (withEnding(base.replace(COMPILED, "")) ?? withEnding(base ? `${base}/index` : "index"))

  /** Built files are seldom in the repository, so their source is looked for where it usually lies. */
  const firstOf = (folder: string, entries: ReadonlyArray<string>): Target | undefined => {
    const at = (entry: string) => fileAt(join(folder, entry))
    const sources = entries.filter((entry) => BUILT.test(entry)).map((entry) => entry.replace(BUILT, "src/"))
    const found = [...entries, ...sources].map(at).filter((it) => it !== undefined)
    return exactly(found.find((it) => !/\.d\.[mc]?ts$/.test(it)) ?? found[0])
  }

  const inPackage = (manifest: string, subpath: string): Target | undefined => {
    const { exports, source, module, main, types } = packageAt(manifest)
    const folder = folderOf(manifest)
    const fields = subpath === "." ? leavesOf([source, module, main, types]) : []
    const stated = firstOf(folder, [...targetsIn(mapOf(exports), subpath), ...fields]) ?? firstOf(folder, [subpath])
    const likely = stated ? undefined : fileAt(join(folder, "src", subpath))
    return likely ? { files: [likely], guessed: true } : stated
  }

  const aliased = (map: ImportMap, folder: string, specifier: string): Target | undefined =>
    exactly(targetsIn(map, specifier).flatMap((target) => fileAt(join(folder, target)) ?? [])[0])

  const throughConfig = (from: string, specifier: string): Target | undefined => {
    const config = above(from, "tsconfig.json", "jsconfig.json")
    const { baseUrl, paths: table = {}, folder = "" } = memo(aliases, config, () => aliasesOf(config, configs))
    const fromBase = () => (baseUrl === undefined ? undefined : exactly(fileAt(join(baseUrl, specifier))))
    return aliased(table, baseUrl ?? folder, specifier) ?? fromBase()
  }

  const throughPackages = (from: string, specifier: string): Target | undefined => {
    const own = above(from, "package.json")
    if (specifier.startsWith("#")) return firstOf(folderOf(own), targetsIn(mapOf(packageAt(own).imports), specifier))
    const customary = aliased(CUSTOMARY, folderOf(own), specifier)
    if (customary) return { ...customary, guessed: true }
    const [name, subpath] = split(specifier)
    const named = packageAt(own).name === name ? [own] : manifestsNamed(name)
    const manifest = nearest(from, named)
    const target = manifest === undefined ? undefined : inPackage(manifest, subpath)
    return target && named.length > 1 ? { ...target, guessed: true } : target
  }

  return {
    resolve: (from, written) => {
      const specifier = written.replace(/\?.*/, "")
      if (isBuiltin(specifier)) return undefined
      if (!/^\.\.?(?:\/|$)/.test(specifier)) return throughConfig(from, specifier) ?? throughPackages(from, specifier)
      const base = join(folderOf(from), specifier)
      const manifest = join(base, "package.json")
      const isFolder = /^\.*$/.test(fileOf(specifier))
      const file = isFolder ? withEnding(join(base, "index")) : fileAt(base)
      return exactly(file) ?? (configs.has(manifest) ? inPackage(manifest, ".") : undefined)
    },
  }
}

export const script: Family = {
  languages: ["typescript", "tsx", "javascript", "vue", "svelte", "astro"],
  configs: /^package\.json$/,
  scopedConfigs: { names: /^[tj]sconfig[\w.-]*\.json$/, parents: parentsOf },
  resolver,
  importsEveryName: true,
  scopes: ["type"],
  manifests: ["json-manifest"],
  provides: (dependency, specifier) => isUnder(specifier, dependency, "/"),
}
