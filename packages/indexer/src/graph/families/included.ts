import { folderOf, join, nearest } from "../../basics/paths.ts"
import { exactly, type Family, isUnder, likeliest, type Target } from "../Family.ts"
import type { Paths } from "../Paths.ts"

/** Beside the file, or else along a search path, which is not known here. */
const included = (paths: Paths, from: string, path: string): Target | undefined =>
  exactly(paths.first([join(folderOf(from), path)])) ?? likeliest(from, paths.endingIn(join(path)))

export const c: Family = {
  languages: ["c", "cpp"],
  passesImportsOn: true,
  resolver: (paths) => ({
    resolve: (from, specifier) => {
      const target = included(paths, from, specifier)
      const [, stem] = /([^/]+)\.h\w*$/.exec(specifier) ?? []
      const [header = ""] = target?.files ?? []
      const bodies = stem ? ["c", "cc", "cpp", "cxx"].flatMap((it) => paths.endingIn(`${stem}.${it}`)) : []
      const body = nearest(header, bodies)
      return target && body ? { ...target, files: [header, body] } : target
    },
  }),
}

export const ruby: Family = {
  languages: ["ruby"],
  qualifiedNames: "constants",
  passesImportsOn: true,
  resolver: (paths) => ({
    resolve: (from, specifier) => {
      const file = specifier.replace(/(?:\.rb)?$/, ".rb")
      if (file.startsWith(".")) return exactly(paths.first([join(folderOf(from), file)]))
      return likeliest(
        from,
        ["lib", "test", "spec"].flatMap((root) => paths.endingIn(`${root}/${file}`)),
      )
    },
  }),
  manifests: ["gemfile"],
  provides: (dependency, specifier) =>
    [dependency, dependency.replaceAll("-", "/")].some((it) => isUnder(specifier, it, "/")),
}

export const shell: Family = {
  languages: ["shell"],
  passesImportsOn: true,
  resolver: (paths) => ({ resolve: (from, specifier) => included(paths, from, specifier) }),
}

export const protobuf: Family = { ...shell, languages: ["protobuf"] }

export const lua: Family = {
  languages: ["lua"],
  scopes: [],
  resolver: (paths) => ({
    resolve: (from, specifier) => {
      const base = join(specifier.replace(/(?<=\w)\./g, "/"))
      return likeliest(from, [...paths.endingIn(`${base}.lua`), ...paths.endingIn(`${base}/init.lua`)])
    },
  }),
}
