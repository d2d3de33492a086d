import { folderOf, join } from "../../basics/paths.ts"
import { exactly, type Family } from "../Family.ts"

export const dart: Family = {
  languages: ["dart"],
  configs: /^pubspec\.yaml$/,
  resolver: (paths, configs) => {
    const packages = new Map(
      Array.from(configs, ([path, text]) => [/^name:\s*["']?(\w+)/m.exec(text)?.[1], folderOf(path)]),
    )
    return {
      resolve: (from, specifier) => {
        const [, name, path = ""] = /^package:(\w+)\/(.*)/.exec(specifier) ?? []
        if (name === undefined) return exactly(paths.first([join(folderOf(from), specifier)]))
        const folder = packages.get(name)
        return folder === undefined ? undefined : exactly(paths.first([join(folder, "lib", path)]))
      },
    }
  },
}
