// Fix commits as tasks: the subject is the task, the parent is the tree, and the diff is the answer.
import { badUsage } from "./Benchmark.ts"
import { git } from "./scratch.ts"

/** Lines as counts: the hunk replaces those after the first `start` of the old file, up to `end`. */
export interface Hunk {
  readonly path: string
  readonly start: number
  readonly end: number
  /** How many lines of the new file lie at or before the hunk's end. */
  readonly newEnd: number
}

export interface Fix {
  readonly commit: string
  readonly parent: string
  readonly task: string
  /** The files that it changed, tests aside. */
  readonly files: ReadonlyArray<string>
  /** In every text file that it changed, tests included. */
  readonly hunks: ReadonlyArray<Hunk>
}

const MOST_FILES = 5
const FEWEST_WORDS = 3
const LABEL = /^(bug)?fix(es|ed)?\b(\([^)]*\))?!?:?\s*/i
const TEST = /(^|\/)(tests?|__tests__|spec|fixtures|e2e)\/|[._-](test|spec)\.|(^|\/)test_/
const BOOKKEEPING = /(^|\/)(\.|change(s|log))|\.(lock|snap)$|-lock\.(json|yaml)$/i

export const isTest = (path: string): boolean => TEST.test(path)

/** Regular files that exist on both sides: never a link, which a replay would write through. */
const modifiedFiles = (root: string, parent: string, commit: string): ReadonlyArray<string> =>
  Array.from(git(root, "diff-tree", "-r", "-z", parent, commit).matchAll(/:(\d+) (\d+) \w+ \w+ (\w)\0([^\0]*)\0/g))
    .filter(([, before, after]) => before?.startsWith("100") && after?.startsWith("100"))
    .map(([, , , , path = ""]) => path)

function hunksIn(root: string, parent: string, commit: string, path: string): ReadonlyArray<Hunk> {
  // Git names the line before an empty range, and the first line of any other.
  const before = (line = "", count = "1"): number => Number(line) - (count === "0" ? 0 : 1)
  return git(root, "diff-tree", "--patch", "--unified=0", parent, commit, "--", `:(literal)${path}`)
    .split("\n")
    .flatMap((line) => {
      const header = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line)
      if (header === null) return []
      const [, old, removed = "1", now, added = "1"] = header
      const start = before(old, removed)
      return [{ path, start, end: start + Number(removed), newEnd: before(now, added) + Number(added) }]
    })
}

/** The newest fixes reachable from HEAD that describe themselves and change a few existing files. */
export function mineFixes(root: string, limit: number): ReadonlyArray<Fix> {
  const fixes: Array<Fix> = []
  for (const entry of git(root, "log", "--no-merges", "--min-parents=1", "-z", "--format=%H%n%P%n%s").split("\0")) {
    const [commit = "", parent = "", subject = ""] = entry.split("\n")
    const task = subject.replace(LABEL, "").replace(/\s*\(#\d+\)$/, "")
    if (!LABEL.test(subject) || task.split(/\s+/).length < FEWEST_WORDS) continue
    const paths = modifiedFiles(root, parent, commit).filter((path) => !BOOKKEEPING.test(path))
    if (paths.filter((path) => !TEST.test(path)).length > MOST_FILES) continue
    const hunks = paths.flatMap((path) => hunksIn(root, parent, commit, path))
    const files = [...new Set(hunks.map(({ path }) => path))].filter((path) => !TEST.test(path))
    if (files.length > 0 && fixes.push({ commit, parent, task, files, hunks }) === limit) break
  }
  if (fixes.length > 0) return fixes
  throw badUsage(
    "The repository has no fix commits to use.",
    'A usable commit has a subject that starts with "fix", and a parent.',
  )
}
