// Prints cases for the fitter, one JSON object on each line. docs/how-it-works/ranking.md says how to run it.
import { parseArgs } from "node:util"
import { parsePatch } from "diff"
import * as Schema from "effect/Schema"
import { purposeOf } from "../src/basics/purpose.ts"
import { type Case, cloneOf, git, readJsonLines } from "./cases.ts"

const MOST_FILES = 4
const MOST_SPANS = 25
const FEWEST_WORDS = 4
const LABEL = /^(?:(?:bug)?fix(?:es|ed)?|feat)\b(?:\([^)]*\))?!?:\s*/i
const UPKEEP =
  /^\W*(?:chore|docs?|tests?|ci|build|style|refactor|perf|release|revert|merge|bump|deps|update|upgrade|v?\d)|\b(?:typos?|lint\w*|comments?|clean ?up|rename|refactor\w*|deprecat\w+)\b/i
const TRAILER = /^(?:[\w-]+-by:.*|(?:close|fixe|resolve|ref)s?:? \S*#?\d+.*|-{3,}|\* .*)$/gim

/** Where each run of changed lines starts in the old source files. An insertion lies at the line that it follows. */
function spansOf(patch: string): Case["spans"] {
  return parsePatch(patch).flatMap(({ oldFileName = "", newFileName, hunks }) => {
    const path = oldFileName.replace(/^a\//, "")
    if (newFileName !== `b/${path}` || purposeOf(path) !== "source") return []
    return hunks.flatMap(({ oldStart, lines }) => {
      let line = oldStart
      return lines.flatMap(([mark], at) => {
        const opens = (mark === "-" || mark === "+") && (lines[at - 1]?.[0] ?? " ") === " "
        const start = mark === "+" ? Math.max(line - 1, 1) : line
        if (mark === " " || mark === "-") line++
        return opens ? [{ path, start }] : []
      })
    })
  })
}

function caseOf(known: Omit<Case, "files" | "spans">, patch: string): Case | undefined {
  const spans = spansOf(patch)
  const files = [...new Set(spans.map(({ path }) => path))]
  const isFocused = files.length > 0 && files.length <= MOST_FILES && spans.length <= MOST_SPANS
  return isFocused ? { ...known, files, spans } : undefined
}

function caseOfCommit(clone: string, known: Omit<Case, "files" | "spans">): Case | undefined {
  const diff = (...args: ReadonlyArray<string>) => git(clone, ["diff-tree", known.commit, known.id, ...args]).toString()
  const changed = diff("-r", "-z", "--name-only").split("\0")
  const sources = changed.filter((path) => path !== "" && purposeOf(path) === "source")
  if (sources.length === 0 || sources.length > MOST_FILES) return undefined
  return caseOf(known, diff("--patch", "--unified=1", "--", ...sources.map((path) => `:(literal)${path}`)))
}

/** The newest commits that describe a change of behaviour. Every other one keeps its body, so tasks vary in length. */
function* fromHistory(repo: string, clone: string, limit: number): Generator<Case> {
  const log = git(clone, ["log", "--no-merges", "--min-parents=1", "-z", "--format=%H%n%P%n%s%n%b"]).toString()
  let found = 0
  for (const entry of log.split("\0")) {
    const [id = "", commit = "", subject = "", ...body] = entry.split("\n")
    const title = subject.replace(LABEL, "").replace(/\s*\(#\d+\)$/, "")
    if (UPKEEP.test(subject) || title.split(/\s+/).length < FEWEST_WORDS) continue
    const task = `${title}\n${found % 2 === 0 ? "" : body.join("\n").replace(TRAILER, "")}`.trim()
    const one = caseOfCommit(clone, { id, repo, commit, task })
    if (one === undefined) continue
    yield one
    if (++found === limit) return
  }
}

/** A line of SWE-bench, or of any set in its format. */
const Report = Schema.Struct({
  instance_id: Schema.String,
  repo: Schema.String,
  base_commit: Schema.String,
  problem_statement: Schema.String,
  patch: Schema.String,
})

const fromReports = (file: string): Array<Case> =>
  readJsonLines(Report, file).flatMap(
    ({ instance_id: id, repo, base_commit: commit, problem_statement: task, patch }) =>
      caseOf({ id, repo, commit, task }, patch) ?? [],
  )

/** What a user might have reported before a fix, naming nothing internal. These are model-written. */
const Symptom = Schema.Struct({ repo: Schema.String, fix: Schema.String, report: Schema.String })

const fromSymptoms = (file: string, repos: string): Array<Case> =>
  readJsonLines(Symptom, file).flatMap(({ repo, fix, report }) => {
    const clone = cloneOf(repo, repos)
    const commit = git(clone, ["rev-parse", `${fix}^`])
      .toString()
      .trim()
    return caseOfCommit(clone, { id: fix, repo, commit, task: report }) ?? []
  })

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: "string", default: "." },
    limit: { type: "string", default: "120" },
    reports: { type: "string" },
    symptoms: { type: "string" },
  },
})
const cases = [
  ...(values.reports === undefined ? [] : fromReports(values.reports)),
  ...(values.symptoms === undefined ? [] : fromSymptoms(values.symptoms, values.repos)),
  ...positionals.flatMap((repo) => [...fromHistory(repo, cloneOf(repo, values.repos), Number(values.limit))]),
]
for (const one of cases) console.log(JSON.stringify(one))
