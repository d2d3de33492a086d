import { folderOf, join } from "../../basics/paths.ts"
import { exactly, type Family, together } from "../Family.ts"

/** An entry of a `psr-4` table, the only keys of `composer.json` that end in a backslash. */
const AUTOLOAD = /"((?:\w+\\\\)+)"\s*:\s*\[?\s*"([^"]*)"/g

export const php: Family = {
  languages: ["php"],
  scopes: [],
  qualifiedNames: "constants",
  configs: /^composer\.json$/,
  resolver: (paths, configs) => {
    const roots = [...configs].flatMap(([path, text]) =>
      Array.from(text.matchAll(AUTOLOAD), ([, prefix = "", folder = ""]) => ({
        prefix: prefix.replaceAll("\\\\", "/"),
        folder: join(folderOf(path), folder),
      })),
    )
    const filesIn = (folder: string) => paths.inFolder(folder).filter((path) => path.endsWith(".php"))
    return {
      resolve: (from, specifier) => {
        if (specifier.startsWith("./")) return exactly(paths.first([join(folderOf(from), specifier), join(specifier)]))
        const tail = specifier.replaceAll("\\", "/")
        const folders = roots.flatMap(({ prefix, folder }) =>
          `${tail}/`.startsWith(prefix) ? [join(folder, tail.slice(prefix.length))] : [],
        )
        // `App\Models` lies in `app/Models` by custom.
        const alike = () =>
          [tail, tail.replace(/^\w+/, (root) => root.toLowerCase())].flatMap((it) => paths.foldersEndingIn(it))
        return together(folders.flatMap(filesIn)) ?? together([...new Set(alike())].flatMap(filesIn), true)
      },
      siblings: (from) => filesIn(folderOf(from)),
    }
  },
  manifests: ["json-manifest"],
  provides: (dependency, specifier) => {
    const names = specifier.toLowerCase().split("\\")
    const [vendor = "", name = ""] = dependency.replaceAll("-", "").split("/")
    return (
      names[0] === vendor &&
      (names.includes(name) || names.join("").startsWith(vendor + name) || vendor.startsWith(name))
    )
  },
}
