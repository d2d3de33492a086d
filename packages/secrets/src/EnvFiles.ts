import { existsSync, readFileSync } from "node:fs"
import { dirname, join, relative, resolve } from "node:path"
import * as Option from "effect/Option"

const foldersUpFrom = (folder: string): Array<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))]

/** The main checkout, when `root` is a linked worktree. */
const mainOf = Option.liftThrowable((root: string) => {
  const pointer = (path: string) => readFileSync(path, "utf8").replace("gitdir:", "").trim()
  const gitFolder = resolve(root, pointer(join(root, ".git")))
  return dirname(resolve(gitFolder, pointer(join(gitFolder, "commondir"))))
})

/**
 * Where a `secrets.env` that bears on this folder may lie: in it, and above it in its repository. An ignored file is
 * never checked out, so a linked worktree has its secrets at the same places in the main one.
 */
export function envFilesAround(folder: string): ReadonlyArray<string> {
  const above = foldersUpFrom(folder)
  const own = above.slice(0, above.findIndex((one) => existsSync(join(one, ".git"))) + 1 || 1)
  const root = own.at(-1) ?? folder
  const inMain = Option.toArray(mainOf(root)).flatMap((main) => own.map((one) => join(main, relative(root, one))))
  return [...own, ...inMain].map((one) => join(one, "secrets.env"))
}
