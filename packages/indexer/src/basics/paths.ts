import { posix } from "node:path"

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0))
export const fileOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1)
export const stemOf = (path: string): string => fileOf(path).replace(/(?<=.)\.[^.]*$/, "")

/** The root is the empty path. What lies outside it begins with `..`, as the files of further repositories do. */
export const join = (...parts: ReadonlyArray<string>): string => posix.join(".", ...parts).replace(/^\.\/?$|\/$/, "")

/** The folders that hold a path, nearest first and the root last. The root holds no path of a further repository. */
export function ancestorsOf(path: string): Array<string> {
  const folder = folderOf(path)
  return folder === "" || folder === ".." ? [folder] : [folder, ...ancestorsOf(folder)]
}

/** The steps from one file's folder to another's, where a step up costs more than any way down. */
export function distance(from: string, to: string): number {
  const [here, there] = [from.split("/"), to.split("/")]
  let shared = 0
  while (shared < here.length - 1 && shared < there.length - 1 && here[shared] === there[shared]) shared++
  return 100 * (here.length - 1 - shared) + there.length - 1 - shared
}

export const nearest = (from: string, paths: ReadonlyArray<string>): string | undefined =>
  paths.toSorted((a, b) => distance(from, a) - distance(from, b))[0]
