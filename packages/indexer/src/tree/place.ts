import { existsSync, realpathSync, statSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { type Checkout, checkoutAt, checkoutsAround } from "../git/checkout.ts"
import { isGone, whyUnreadable } from "./reading.ts"

/** Where a worktree and Solera's files for it lie. No folder is made until something is stored there. */
export interface Place {
  readonly root: string
  readonly indexFolder: string
  readonly stateFolder: string
  /** Undefined for a plain folder. */
  readonly checkout: Checkout | undefined
}

export const OWN_FOLDER = ".solera"

/** The path from `root` with `/`, or undefined when it lies outside. */
export function within(root: string, path: string): string | undefined {
  const inner = relative(root, path)
  return inner === ".." || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? undefined : inner.replaceAll(sep, "/")
}

/** Follows the links in as much of the path as exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
  }
}

export const realFolder = (folder: string): Effect.Effect<string, SoleraError> =>
  Effect.suspend(() => {
    const refuse = (cause: string) =>
      Effect.fail(
        new SoleraError({ code: "usage", message: `${folder} ${cause}.`, hint: "Name the project's folder." }),
      )
    try {
      const real = realpathSync.native(resolve(folder))
      return statSync(real).isDirectory() ? Effect.succeed(real) : refuse("is not a folder")
    } catch (error) {
      return refuse(isGone(error) ? "does not exist" : `cannot be opened: ${whyUnreadable(error)}`)
    }
  })

const isTooWide = (folder: string): boolean => dirname(folder) === folder || folder === realPath(homedir())

const stateFolderOf = ({ commonFolder }: Checkout): string => join(commonFolder, "solera")

/**
 * The place as it is now, for a process that has run since it was located: a plain folder may have become a repository.
 * One that was deleted or moved is refused, so that nothing makes its folders again.
 */
export const relocate = (place: Place): Effect.Effect<Place, SoleraError> =>
  Effect.suspend(() => {
    const { root, checkout } = place
    const gone = (what: string) =>
      new SoleraError({
        code: "setup",
        message: `${what}: it was deleted or moved while Solera was running.`,
        hint: "Nothing was written. Start Solera again where the project is now.",
      })
    if (checkout && existsSync(join(checkout.gitFolder, "HEAD")) && existsSync(join(root, ".git")))
      return Effect.succeed(place)
    if (!existsSync(root)) return gone(`${root} no longer exists`)
    if (checkout) return gone(`${root} no longer has its git repository`)
    const made = checkoutAt(root)
    return Effect.succeed(made ? { ...place, checkout: made, stateFolder: stateFolderOf(made) } : place)
  })

/**
 * The root is the enclosing git root, else the folder itself. With `exact` it is the folder itself in any case. A home
 * folder that is a repository of dotfiles does not count as enclosing.
 */
export const locate = Effect.fnUntraced(function* (
  folder: string,
  options: { readonly exact?: boolean | undefined } = {},
): Effect.fn.Return<Place, SoleraError> {
  const real = yield* realFolder(folder)
  const around = checkoutsAround(real).next().value
  const checkout = around && (around.root === real || !(options.exact || isTooWide(around.root))) ? around : undefined
  const root = checkout?.root ?? real
  if (isTooWide(root))
    return yield* new SoleraError({
      code: "unsafe",
      message: `${root} is ${dirname(root) === root ? "the top of the file system" : "the home folder"}, not a project.`,
      hint: "Start Solera in the project's folder, or name that folder with --repo.",
    })
  const indexFolder = join(root, OWN_FOLDER)
  if (checkout) return { root, indexFolder, stateFolder: stateFolderOf(checkout), checkout }
  if (realPath(indexFolder) !== indexFolder)
    return yield* new SoleraError({
      code: "unsafe",
      message: `${indexFolder} is a link, and Solera writes nothing through one.`,
      hint: "Remove the link, or put a real folder in its place.",
    })
  return { root, indexFolder, stateFolder: indexFolder, checkout }
})

/** Turns a path that a caller gave into one relative to the root. A link inside the root gives its target. */
export function relativePath(root: string, path: string): Effect.Effect<string, SoleraError> {
  const inner = path.includes("\0") ? undefined : within(root, realPath(resolve(root, path)))
  if (inner !== undefined) return Effect.succeed(inner)
  const message = `${path} leads outside ${root}.`
  return Effect.fail(new SoleraError({ code: "unsafe", message, hint: "Give a path inside that folder." }))
}
