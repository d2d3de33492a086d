import { folderOf, join } from "../../basics/paths.ts"
import { isTest } from "../../basics/purpose.ts"
import { type Family, isUnder, together } from "../Family.ts"

export const go: Family = {
  languages: ["go"],
  configs: /^go\.mod$/,
  importsEveryName: true,
  scopes: [],
  resolver: (paths, configs) => {
    const modules = [...configs]
      .map(([path, text]) => ({ folder: folderOf(path), name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? "" }))
      .sort((a, b) => b.name.length - a.name.length)
    const packageAt = (folder: string, withTests: boolean) =>
      paths.inFolder(folder).filter((path) => path.endsWith(".go") && (withTests || !path.endsWith("_test.go")))
    return {
      resolve: (_from, specifier) => {
        const module = modules.find(({ name }) => isUnder(specifier, name, "/"))
        return module && together(packageAt(join(module.folder, specifier.slice(module.name.length)), false))
      },
      siblings: (from) => packageAt(folderOf(from), isTest(from)),
    }
  },
  manifests: ["go-mod"],
  provides: (dependency, specifier) => isUnder(specifier, dependency, "/"),
}
