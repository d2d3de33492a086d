import { lstatSync, readFileSync, writeFileSync } from "node:fs"
import { join, posix } from "node:path"
import { setTimeout } from "node:timers/promises"
import { checkOut, cloneOf, commitAll, fixtureRepository, git, remove, write } from "../scratch.ts"
import type { Pack } from "../solera.ts"
import { failed } from "./meter.ts"

/** A throw-away repository to measure on. */
export interface Subject {
  readonly root: string
  readonly files: number
  /** Its newest commits' subjects, so that no task is chosen to be quick. */
  readonly tasks: ReadonlyArray<string>
}

const SAMPLE_TASKS = [
  "the fare of a long ride is rounded wrongly",
  "a full station still accepts a bike",
  "refund a member's deposit",
  "list the bikes that need repair",
]

export const sampleRepository = (): string => fixtureRepository({ bikeshare: "." })

const pathsIn = (root: string): ReadonlyArray<string> => git(root, "ls-files", "-z").split("\0").slice(0, -1)

export const filesIn = (root: string): ReadonlyArray<string> =>
  pathsIn(root).filter((path) => lstatSync(join(root, path)).isFile())

/** Puts the tree into `times` folders. Each copy of a text ends in other spaces, so that no two are parsed as one. */
function multiply(root: string, times: number): void {
  for (const path of filesIn(root)) {
    const bytes = readFileSync(join(root, path))
    for (let copy = 1; copy < times; copy++)
      write(root, `copy-${copy}/${path}`, Buffer.concat([bytes, Buffer.from(`\n${" ".repeat(copy)}\n`)]))
  }
  git(root, "config", "core.looseCompression", "1")
  commitAll(root, "Multiply")
}

export async function subjectOf(source: string | undefined, times = 1): Promise<Subject> {
  const root = source === undefined ? sampleRepository() : cloneOf(source)
  git(root, "config", "gc.auto", "0")
  checkOut(root, "HEAD")
  remove(join(root, ".solera"))
  const subjects = git(root, "log", "--no-merges", "--max-count=200", "--format=%s").split("\n")
  const tasks = [...new Set(subjects.filter((subject) => subject.split(" ").length > 3))]
  if (times > 1) multiply(root, times)
  // Until git has seen its files at rest for a second, `git status` reads them all, and would be too easy a floor.
  await setTimeout(1100)
  git(root, "status")
  return { root, files: pathsIn(root).length, tasks: tasks.length > 0 ? tasks : SAMPLE_TASKS }
}

export interface Line {
  readonly path: string
  readonly line: number
}

/** A line in the middle of a pack's best item. */
export function lineIn(pack: Pack): Line {
  const { path, lines } = pack.items.find((item) => item.kind === "source" && item.text !== undefined) ?? {}
  if (!path || !lines) throw failed("A task found no source, so there is nothing to edit.")
  return { path, line: (lines[0] + lines[1]) >> 1 }
}

let edits = 0

/** Sets a comment at the end of the line, and gives its words. */
export function edit(root: string, { path, line }: Line): string {
  const mark = `edit number ${++edits}.`
  const lines = readFileSync(join(root, path), "latin1").split("\n")
  lines[line - 1] = (lines[line - 1] ?? "").replace(/( \/\/ edit number \d+\.)?(?=\r?$)/, ` // ${mark}`)
  writeFileSync(join(root, path), lines.join("\n"), "latin1")
  return mark
}

/** Writes a small file of the same language beside this one, and gives its path. */
export function addFile(root: string, { path }: Line): string {
  const added = posix.join(posix.dirname(path), `added${++edits}${posix.extname(path)}`)
  write(root, added, `// file number ${edits}\n`)
  return added
}
