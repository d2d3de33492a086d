// Languages whose declarations are reached by name, whichever file has them.
import { folderOf, join } from "../../basics/paths.ts"
import { type Family, likeliest, together } from "../Family.ts"

const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase()

/** A module lies in the file of its name by custom. Calls do not rest on that. */
export const elixir: Family = {
  languages: ["elixir"],
  qualifiedNames: "everywhere",
  resolver: (paths) => ({
    resolve: (from, specifier) =>
      likeliest(from, paths.endingIn(`${specifier.split(".").map(snakeCase).join("/")}.ex`)),
  }),
}

export const sql: Family = {
  languages: ["sql"],
  qualifiedNames: "everywhere",
  importsEveryName: true,
  resolver: () => ({ resolve: () => undefined }),
}

export const terraform: Family = {
  languages: ["terraform"],
  qualifiedNames: "siblings",
  importsEveryName: true,
  scopes: [],
  resolver: (paths) => {
    const moduleAt = (folder: string) => paths.inFolder(folder).filter((path) => /\.(?:tf|tofu)$/.test(path))
    return {
      resolve: (from, specifier) => together(moduleAt(join(folderOf(from), specifier))),
      siblings: (from) => moduleAt(folderOf(from)),
    }
  },
}
