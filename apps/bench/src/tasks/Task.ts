import { dirname, resolve } from "node:path"
import * as Schema from "effect/Schema"
import { type Arguments, badUsage } from "../Benchmark.ts"
import { isTest, mineFixes } from "../fixes.ts"
import { readJsonLines } from "../input.ts"
import { cloneOf, git } from "../scratch.ts"

const Revision = Schema.String.check(Schema.isPattern(/^[^-]/))

const Line = Schema.Struct({
  id: Schema.optional(Schema.String),
  repo: Schema.optional(Schema.String),
  commit: Revision,
  task: Schema.NonEmptyString,
  test: Schema.NonEmptyString,
  setup: Schema.optional(Schema.String),
  fix: Schema.optional(Revision),
})

export interface Task {
  readonly id: string
  readonly repo: string
  /** Where the agent starts. */
  readonly commit: string
  readonly prompt: string
  /** Shell commands: one that makes a fresh clone ready, and one that accepts the work by exiting with 0. */
  readonly setup: string | undefined
  readonly test: string
  /** The real fix, and its test files. The agent sees neither; the files are put in place before the test runs. */
  readonly fix: { readonly commit: string; readonly tests: ReadonlyArray<string> } | undefined
}

const MINED = 10

function taskOf(line: typeof Line.Type, id: string, repo: string): Task {
  const commitOf = (revision: string): string => {
    try {
      return git(repo, "rev-parse", "--verify", `${revision}^{commit}`).trim()
    } catch {
      throw badUsage(
        `Task ${id} names ${revision}, which is no commit of ${repo}.`,
        '"repo" counts from the file of tasks.',
      )
    }
  }
  const [commit, fix] = [commitOf(line.commit), line.fix && commitOf(line.fix)]
  const changed = fix
    ? git(repo, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", commit, fix).split("\0")
    : []
  const { task: prompt, setup, test } = line
  return {
    id,
    repo,
    commit,
    prompt,
    setup,
    test,
    fix: fix ? { commit: fix, tests: changed.filter(isTest) } : undefined,
  }
}

function inFile(file: string): ReadonlyArray<Task> {
  const lines = readJsonLines(Line, file)
  const tasks = lines.map((line, at) =>
    taskOf(line, line.id ?? String(at + 1), resolve(dirname(file), line.repo ?? ".")),
  )
  if (tasks.length === 0) throw badUsage(`${file} holds no tasks.`, "Write one JSON object on each line.")
  if (new Set(tasks.map(({ id }) => id)).size < tasks.length)
    throw badUsage(`${file} has two tasks with one id.`, "Give each its own.")
  return tasks
}

/** The newest fixes that came with a test. */
function mined(repo: string, limit: number, test: string, setup: string | undefined): ReadonlyArray<Task> {
  const tasks = mineFixes(cloneOf(repo), limit * 5)
    .map(({ commit: fix, parent, task }) =>
      taskOf({ commit: parent, task: `Fix this: ${task}`, test, setup, fix }, fix.slice(0, 10), resolve(repo)),
    )
    .filter(({ fix }) => fix?.tests.length)
  if (tasks.length === 0) throw badUsage("None of the newest fix commits changes a test.", "Write the tasks in a file.")
  return tasks.slice(0, limit)
}

export function tasksOf(args: Arguments): ReadonlyArray<Task> {
  const [[file, ...others], repo, test] = [args.operands, args.text("repo"), args.text("test")]
  const isMined = ["repo", "test", "setup"].some(args.has)
  if (file !== undefined && others.length === 0 && !isMined) return inFile(file).slice(0, args.count("limit", 10_000))
  if (file === undefined && test) return mined(repo ?? ".", args.count("limit", MINED), test, args.text("setup"))
  throw badUsage(
    "Name the tasks in one way.",
    "Give a file of tasks, or --test COMMAND to take a repository's fix commits.",
  )
}
