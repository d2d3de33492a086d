import { homedir } from "node:os"
import { join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import { type Checkout, configFiles, readPointer, userGitFolder } from "../git/checkout.ts"
import type { Git, Head, Tracked } from "../git/Git.ts"
import { DiskCache } from "./DiskCache.ts"
import { MOST_SETTINGS_BYTES } from "./limits.ts"
import { faultIn } from "./patterns.ts"
import { realPath } from "./place.ts"
import { readText } from "./reading.ts"
import type { Sources } from "./stamp.ts"

export interface Tracking extends Tracked {
  /** Each folder that holds a tracked path, ending in `/`. */
  readonly folders: ReadonlySet<string>
}

export interface Excludes {
  /** The user's own patterns, then the repository's `info/exclude`. */
  readonly text: string
  readonly ignoreCase: boolean
}

function foldersOf(paths: Iterable<string>): ReadonlySet<string> {
  const folders = new Set<string>()
  for (const path of paths)
    for (
      let end = path.lastIndexOf("/");
      end > 0 && !folders.has(path.slice(0, end + 1));
      end = path.lastIndexOf("/", end - 1)
    )
      folders.add(path.slice(0, end + 1))
  return folders
}

function readPatterns(path: string, sources: Sources): string {
  const read = sources.add(path)?.isFile() ? readText(realPath(path), MOST_SETTINGS_BYTES) : undefined
  return read && "text" in read && !faultIn(read.text.split("\n")) ? read.text : ""
}

/** Git's answers, each asked for again only when one of the files that it rests on has changed. */
export function makeRepositories(git: Git["Service"]) {
  const heads = new DiskCache<Head>()
  const trackings = new DiskCache<Tracking>()
  const excludes = new DiskCache<Excludes>()
  return {
    head: (checkout: Checkout) =>
      heads.get(checkout.root, undefined, (sources) => {
        const { gitFolder, commonFolder } = checkout
        for (const folder of [gitFolder, commonFolder]) sources.add(join(folder, "reftable", "tables.list"))
        sources.add(join(commonFolder, "packed-refs"))
        for (let ref: string | undefined = join(gitFolder, "HEAD"), hops = 0; ref && hops < 5; hops++) {
          sources.add(ref)
          const target: string | undefined = readPointer(ref)?.match(/^ref: *(.+)$/)?.[1]
          ref = target && join(commonFolder, target)
        }
        return git.head(checkout)
      }),

    tracking: (checkout: Checkout, user?: Sources) =>
      trackings.get(checkout.root, user, (sources) => {
        sources.add(join(checkout.gitFolder, "index"))
        return Effect.map(git.tracked(checkout), (tracked) => ({ ...tracked, folders: foldersOf(tracked.paths) }))
      }),

    excludes: (checkout: Checkout, user: Sources) =>
      excludes.get(checkout.root, user, (sources) => {
        for (const file of configFiles(checkout)) sources.add(file)
        return Effect.map(git.ignoreSettings(checkout), ({ excludesFile, ignoreCase }) => {
          const users = excludesFile?.replace(/^~(?=\/)/, homedir) ?? join(userGitFolder(), "ignore")
          const files = [resolve(checkout.root, users), join(checkout.commonFolder, "info", "exclude")]
          return { text: files.map((file) => readPatterns(file, sources)).join("\n"), ignoreCase }
        })
      }),
  }
}

export type Repositories = ReturnType<typeof makeRepositories>
