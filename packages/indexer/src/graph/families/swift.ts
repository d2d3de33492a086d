import { folderOf, join } from "../../basics/paths.ts"
import { type Family, together } from "../Family.ts"

/** A target that names its folder, where the custom is `Sources/NAME`. */
const TARGET = /arget\(\s*name:\s*"(\w+)"(?:(?!arget\().){0,2000}?\bpath:\s*"([^"]+)"/gs

export const swift: Family = {
  languages: ["swift"],
  configs: /^Package\.swift$/,
  resolver: (paths, configs) => {
    const targets = [...configs].flatMap(([path, text]) =>
      Array.from(text.matchAll(TARGET), ([, name, folder = ""]) => ({
        name,
        prefix: `${join(folderOf(path), folder)}/`,
      })),
    )
    // Outside a package, as in an Xcode project, the top folder is taken for the module.
    const moduleOf = (path: string): string =>
      targets.find(({ prefix }) => path.startsWith(prefix))?.name ??
      /(?:^|\/)(?:Sources|Tests)\/([^/]+)\//.exec(path)?.[1] ??
      folderOf(path).replace(/\/.*/s, "")
    const modules = Map.groupBy(
      paths.all().filter((path) => path.endsWith(".swift")),
      moduleOf,
    )
    return {
      resolve: (_from, specifier) => together(modules.get(specifier) ?? []),
      siblings: (from) => modules.get(moduleOf(from)) ?? [],
    }
  },
  manifests: ["swift-package"],
  provides: (dependency, specifier) =>
    dependency.toLowerCase().replace(/^swift-|[-_]/g, "") === specifier.toLowerCase(),
}
