import { folderOf } from "../../basics/paths.ts"
import { type Family, isUnder, likeliest, type Resolver, together } from "../Family.ts"

const SOURCE = /\.(?:java|kt|scala)$/

/** A package is a folder of its name under any source root, so tests share theirs with the code that they test. */
export const jvm: Family = {
  languages: ["java", "kotlin", "scala"],
  resolver: (paths) => {
    const packageAt = (tail: string) =>
      paths.foldersEndingIn(tail).flatMap((folder) => paths.inFolder(folder).filter((path) => SOURCE.test(path)))
    const resolve: Resolver["resolve"] = (from, specifier) => {
      const [, outer] = /^(.*?\.[A-Z]\w*)/.exec(specifier) ?? []
      const tail = (outer ?? specifier).replaceAll(".", "/")
      if (outer)
        return likeliest(
          from,
          ["java", "kt", "scala"].flatMap((it) => paths.endingIn(`${tail}.${it}`)),
        )
      return together(packageAt(tail))
    }
    const siblings = (from: string) => {
      const tail = /(?:^|\/)(?:java|kotlin|scala)\/(.+)/.exec(folderOf(from))?.[1]
      return tail ? packageAt(tail) : paths.inFolder(folderOf(from)).filter((path) => SOURCE.test(path))
    }
    return { resolve, siblings }
  },
  manifests: ["maven", "gradle"],
  provides: (dependency, specifier) => {
    const [group = "", artifact = ""] = dependency.split(":")
    return isUnder(specifier, group, ".") || specifier.split(".").slice(0, 4).includes(artifact)
  },
}
