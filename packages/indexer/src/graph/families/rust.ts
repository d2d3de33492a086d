import { ancestorsOf, fileOf, folderOf, join, nearest } from "../../basics/paths.ts"
import { exactly, type Family } from "../Family.ts"

/** Files whose submodules lie beside them rather than in a folder of their name. */
const OWNS_FOLDER =
  /(?:^|\/)(?:mod|lib|main|build|(?<!src\/(?:.*\/)?)(?:tests|examples|benches)\/[^/]+|src\/bin\/[^/]+)\.rs$/
const crateName = (name: string): string => name.replaceAll("-", "_")

export const rust: Family = {
  languages: ["rust"],
  configs: /^Cargo\.toml$/,
  hasGlobalPaths: true,
  passesImportsOn: true,
  importsEveryName: true,
  submodule: (specifier, name) => `${specifier}::${name}`,
  resolver: (paths, configs) => {
    const crates = Map.groupBy(configs.keys(), (path) =>
      crateName(/^\[package\](?:(?!^\[).)*?^name\s*=\s*"([^"]+)"/ms.exec(configs.get(path) ?? "")?.[1] ?? ""),
    )
    const folderOfModule = (file: string) => (OWNS_FOLDER.test(file) ? folderOf(file) : file.slice(0, -".rs".length))
    const rootIn = (folder: string) => paths.first([join(folder, "lib.rs"), join(folder, "main.rs")])
    const moduleAt = (folder: string) => paths.first([`${folder}.rs`, join(folder, "mod.rs")]) ?? rootIn(folder)

    const step = (file: string, name: string): string | undefined => {
      if (name === "self") return file
      if (name === "super") return moduleAt(folderOf(folderOfModule(file)))
      if (name !== "crate") return moduleAt(join(folderOfModule(file), name))
      const isRoot = OWNS_FOLDER.test(file) && fileOf(file) !== "mod.rs"
      return isRoot ? file : (ancestorsOf(file).flatMap((folder) => rootIn(folder) ?? [])[0] ?? file)
    }

    return {
      resolve: (from, specifier) => {
        if (specifier.startsWith("./")) return exactly(paths.first([join(folderOf(from), specifier)]))
        const [head = "", ...rest] = specifier.split("::")
        const manifest = nearest(from, crates.get(head) ?? [])
        const start = step(from, head) ?? (manifest && paths.first([join(folderOf(manifest), "src/lib.rs")]))
        // A capital begins a type, as in `use crate::shape::Kind::*`, and the module is the one that holds it.
        const modules = rest.filter((name) => !/^[A-Z]/.test(name))
        return exactly(modules.reduce((file, name) => file && step(file, name), start))
      },
    }
  },
  manifests: ["toml-manifest"],
  provides: (dependency, specifier) => crateName(dependency) === specifier.split("::")[0],
}
