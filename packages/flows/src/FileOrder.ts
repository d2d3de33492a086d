import { statSync } from "node:fs"
import { join } from "node:path"
import { findGit, runner } from "@solera/git/internal"

export interface FileOrder {
  readonly exists: (path: string) => boolean
  /** Whether `path` changed after `other`. Both exist. */
  readonly isNewer: (path: string, other: string) => boolean
}

const modified = (file: string): bigint | undefined => {
  try {
    const stats = statSync(file, { bigint: true })
    return stats.isFile() ? stats.mtimeNs : undefined
  } catch {
    return undefined
  }
}

const OPTIONS = ["--literal-pathspecs", "-c", "log.follow=false"]
// `-c` lists a file under a merge only where the merge itself changed it. Parents never come before children.
const LOG = ["log", "--date-order", "-c", "--name-only", "--relative", "--no-renames", "--root"]
/** No path starts with a slash. */
const COMMIT = "/"

/** For each committed, unmodified file, how many commits that touch `paths` came after its last one. */
const commitAges = async (root: string, paths: ReadonlyArray<string>): Promise<Map<string, number>> => {
  const program = findGit()
  if (program === undefined) return new Map()
  const run = runner(program)
  const git = async (...args: Array<string>) =>
    String(await run(root, [...OPTIONS, ...args], { readsFiles: args[0] === "status" }))
  const listing = async (...args: Array<string>) => (await git(...args, "-z", "--", ...paths)).split("\0")
  const [prefix, tracked, status, log] = await Promise.all([
    git("rev-parse", "--show-prefix"),
    listing("ls-files"),
    listing("status", "--porcelain", "--no-renames", "--untracked-files=no"),
    listing(...LOG, `--format=format:%x00${COMMIT}%x00`),
  ])
  const clean = new Set(tracked)
  for (const entry of status) clean.delete(entry.slice("XY ".length + prefix.replace(/\n$/, "").length))
  const ages = new Map<string, number>()
  let age = 0
  for (const entry of log.map((field) => field.replace(/^\n/, ""))) {
    if (entry === COMMIT) age++
    else if (clean.delete(entry)) ages.set(entry, age)
  }
  return ages
}

/** A clone gives files arbitrary modification times, so two files that git vouches for are ordered by their commits. */
export const read = async (root: string, paths: Iterable<string>): Promise<FileOrder> => {
  const times = new Map<string, bigint>()
  for (const path of paths) {
    const time = modified(join(root, path))
    if (time !== undefined) times.set(path, time)
  }
  // Without git, a repository or a commit, modification times are all there is.
  const ages = times.size < 2 ? undefined : await commitAges(root, [...times.keys()]).catch(() => undefined)
  return {
    exists: (path) => times.has(path),
    isNewer: (path, other) => {
      const [age, otherAge] = [ages?.get(path), ages?.get(other)]
      if (age !== undefined && otherAge !== undefined) return age < otherAge
      return (times.get(path) ?? 0n) > (times.get(other) ?? 0n)
    },
  }
}
