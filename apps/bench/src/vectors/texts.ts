// Real texts in any number: runs of a repository's lines, and its commit subjects as queries.
import { lstatSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { badUsage } from "../Benchmark.ts"
import { git } from "../scratch.ts"

const LINES = 3
const MOST_BYTES = 1e6

const evenly = <A>(all: ReadonlyArray<A>, count: number): Array<A> =>
  Array.from({ length: Math.min(count, all.length) }, (_, at) => all[Math.floor((at * all.length) / count)]).filter(
    (one) => one !== undefined,
  )

/** Distinct, and spread over all tracked files. */
export function textsOf(root: string, count: number): ReadonlyArray<string> {
  const texts = new Set<string>()
  for (const path of git(root, "ls-files", "-z").split("\0").slice(0, -1)) {
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false })
    const text = stats?.isFile() && stats.size <= MOST_BYTES ? readFileSync(join(root, path), "utf8") : ""
    const lines = text.includes("\0") ? [] : (text.match(/\S.{3,200}/g) ?? [])
    for (let at = 0; at + LINES <= lines.length; at++) texts.add(lines.slice(at, at + LINES).join("\n"))
  }
  if (texts.size < count)
    throw badUsage(`The repository has only ${texts.size} distinct texts.`, "Give smaller --sizes, or a larger --repo.")
  return evenly([...texts], count)
}

/** Where history is short, lines of the texts make up the number. */
export function queriesOf(root: string, texts: ReadonlyArray<string>, count: number): ReadonlyArray<string> {
  const subjects = git(root, "log", "--no-merges", "--format=%s", `-${4 * count}`).split("\n")
  const lines = evenly(texts, 2 * count).map((text) => text.split("\n")[1] ?? "")
  return [...new Set([...subjects, ...lines])].filter((one) => one.length > 15).slice(0, count)
}
