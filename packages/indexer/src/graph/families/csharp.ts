import { ancestorsOf, folderOf, stemOf } from "../../basics/paths.ts"
import { type Family, isUnder, together } from "../Family.ts"

const GLOBAL_USING = /^global using ([\w.]+);|<Using Include="([\w.]+)"/gm

/** A namespace is taken to be its project's name and then its folders, which is the custom and not the rule. */
export const csharp: Family = {
  languages: ["csharp"],
  configs: /\.csproj$|Usings\.cs$/,
  resolver: (paths, configs) => {
    const projects = new Map(
      [...configs.keys()].flatMap((it) => (it.endsWith(".csproj") ? [[folderOf(it), stemOf(it)]] : [])),
    )
    const projectOf = (path: string): string => ancestorsOf(path).find((folder) => projects.has(folder)) ?? ""
    const namespaceOf = (path: string): Array<string> => {
      const root = projectOf(path)
      return `${projects.get(root) ?? ""}/${folderOf(path).slice(root.length)}`.split(/[/.]/).filter(Boolean)
    }
    const namespaces = Map.groupBy(
      paths.all().filter((path) => path.endsWith(".cs")),
      (path) => namespaceOf(path).join("."),
    )
    const globals = Map.groupBy(
      [...configs].flatMap(([path, text]) =>
        Array.from(text.matchAll(GLOBAL_USING), ([, a, b = ""]) => ({ path, name: a ?? b })),
      ),
      ({ path }) => projectOf(path),
    )
    return {
      resolve: (_from, specifier) => together(namespaces.get(specifier) ?? []),
      siblings: (from) => {
        const around = namespaceOf(from).map((_, at, names) => names.slice(0, names.length - at).join("."))
        const everywhere = globals.get(projectOf(from))?.map(({ name }) => name) ?? []
        return [...new Set([...around, ...everywhere, ""])].flatMap((name) => namespaces.get(name) ?? [])
      },
    }
  },
  manifests: ["nuget"],
  provides: (dependency, specifier) => isUnder(specifier.toLowerCase(), dependency.toLowerCase(), "."),
}
