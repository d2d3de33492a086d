import { join } from "node:path"
import { SoleraError } from "@solera/core"
import type { Commit } from "@solera/core/internal"
import { fields, type Options, runner } from "@solera/git/internal"
import * as Effect from "effect/Effect"
import { type Checkout, readPointer } from "./checkout.ts"
import { Git, STAGED } from "./Git.ts"

const OBJECT_ID = /^[0-9a-f]{40,64}$/

function unreadable(root: string, cause: unknown): SoleraError {
  const said = cause instanceof Error ? cause.message : String(cause)
  const hint = said.includes("safe.directory")
    ? "It belongs to another user. If you trust it, add it to git's safe.directory setting."
    : "Run `git status` there, and mend what it reports."
  const message = `git cannot read the repository in ${root}: ${said.split("\n")[0]}`
  return new SoleraError({ code: "setup", message, hint })
}

function parseCommits(output: string): ReadonlyArray<Commit> {
  const commits: Array<Commit & { readonly paths: Array<string> }> = []
  for (const field of output.split("\0")) {
    // No path starts with a slash, so no file name can pass for a commit.
    const [, id, time, subject] = field.match(/^\n?\/(\w+) (\d+) (.*)$/s) ?? []
    const paths = commits.at(-1)?.paths
    if (id) commits.push({ id, time: Number(time) * 1000, subject: subject ?? "", paths: [] })
    else if (field !== "") paths?.push(paths.length === 0 ? field.replace(/^\n/, "") : field)
  }
  return commits
}

/** What `cat-file --batch` wrote for these paths: for each a line, and after `ID TYPE SIZE` the content. */
function parseBlobs(output: Buffer, paths: ReadonlyArray<string>): ReadonlyMap<string, Buffer> {
  const blobs = new Map<string, Buffer>()
  let at = 0
  for (const path of paths) {
    const start = output.indexOf("\n", at) + 1
    const [, type, size] = output.toString("latin1", at, start).match(/^[0-9a-f]+ (\w+) (\d+)\n$/) ?? []
    if (type === "blob") blobs.set(path, output.subarray(start, start + Number(size)))
    at = size === undefined ? start : start + Number(size) + 1
  }
  return blobs
}

/** `Git` by running the program at this path. */
export function makeGitProgram(program: string): Git["Service"] {
  const git = runner(program)
  const runForBytes = ({ root }: Checkout, args: ReadonlyArray<string>, options?: Options) =>
    Effect.tryPromise({
      try: (signal) => git(root, [`--work-tree=${root}`, ...args], { ...options, signal }),
      catch: (cause) => unreadable(root, cause),
    })

  const run = (...args: Parameters<typeof runForBytes>) => Effect.map(runForBytes(...args), String)
  const list = (...args: Parameters<typeof runForBytes>) => Effect.map(runForBytes(...args), fields)

  const objectId = (checkout: Checkout, ...args: ReadonlyArray<string>) =>
    Effect.map(run(checkout, args, { mayFindNothing: true }), (output) => output.trim().match(OBJECT_ID)?.[0])

  return Git.of({
    head: Effect.fnUntraced(function* (checkout) {
      // Most of the time two small files tell, and each start of git costs milliseconds.
      const pointer = readPointer(join(checkout.gitFolder, "HEAD")) ?? ""
      if (OBJECT_ID.test(pointer)) return { branch: null, commit: pointer }
      const branch = pointer.match(/^ref: refs\/heads\/(.+)$/)?.[1]
      const id = branch && readPointer(join(checkout.commonFolder, "refs", "heads", branch))
      if (branch && id && OBJECT_ID.test(id) && !branch.includes("..")) return { branch, commit: id }
      const ask = (...args: ReadonlyArray<string>) => run(checkout, args, { mayFindNothing: true })
      const [ref, commit] = yield* Effect.all(
        [ask("symbolic-ref", "-q", "HEAD"), ask("rev-parse", "-q", "--verify", "HEAD")],
        { concurrency: 2 },
      )
      return { branch: ref.trim().replace(/^refs\/heads\//, "") || null, commit: commit.trim() || null }
    }),

    tracked: Effect.fnUntraced(function* (checkout) {
      const paths = new Set<string>()
      const conflicted = new Set<string>()
      for (const entry of yield* list(checkout, ["ls-files", "-z", "-t"])) {
        paths.add(entry.slice(2))
        if (entry[0] === "M") conflicted.add(entry.slice(2))
      }
      return { paths, conflicted: [...conflicted] }
    }),

    ignoreSettings: Effect.fnUntraced(function* (checkout) {
      const args = ["config", "-z", "--get-regexp", "^core\\.(excludesfile|ignorecase)$"]
      const entries = yield* list(checkout, args, { mayFindNothing: true })
      const value = (key: string) => entries.findLast((entry) => entry.startsWith(key))?.slice(key.length + 1)
      return {
        excludesFile: value("core.excludesfile"),
        ignoreCase: /^(true|yes|on|1|)$/i.test(value("core.ignorecase") ?? "no"),
      }
    }),

    changed: Effect.fnUntraced(function* (checkout) {
      const args = ["status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=dirty"]
      return (yield* list(checkout, args, { readsFiles: true })).map((entry) => entry.slice(3))
    }),

    commitIds: (checkout, from, limit, path) =>
      run(checkout, [
        "rev-list",
        "--no-merges",
        `--max-count=${limit}`,
        from,
        "--",
        ...(path ? [`:(literal)${path}`] : []),
      ]).pipe(Effect.map((output) => output.split("\n").slice(0, -1))),

    commits: (checkout, ids) => {
      const args = ["log", "--no-walk=unsorted", "--ignore-missing", "--stdin", "--no-renames", "--name-only", "-z"]
      const plain = ["--root", "--no-notes", "--no-color", "--encoding=UTF-8", "--format=/%H %ct %s"]
      const input = ids.flatMap((id) => (OBJECT_ID.test(id) ? `${id}\n` : [])).join("")
      return input === "" ? Effect.succeed([]) : Effect.map(run(checkout, [...args, ...plain], { input }), parseCommits)
    },

    resolve: Effect.fnUntraced(function* (checkout, revision) {
      // Asked for on standard input, where no revision can pass for an option.
      if (/[\0\r\n]/.test(revision)) return undefined
      const asked = run(checkout, ["cat-file", "--batch-check=%(objectname)"], { input: `${revision}^{commit}\n` })
      // Git fails on some revisions that name nothing, such as the upstream of a branch that has none.
      return (yield* Effect.orElseSucceed(asked, () => "")).trim().match(OBJECT_ID)?.[0]
    }),

    mergeBase: (checkout, one, other) => objectId(checkout, "merge-base", one, other),

    differing: (checkout, from, to) => {
      const names = ["-z", "--name-only", "--no-renames", "--ignore-submodules"]
      const between = (from: string) =>
        to === STAGED ? ["diff-index", "--cached", ...names, from, "--"] : ["diff-tree", "-r", ...names, from, to, "--"]
      const all = to === STAGED ? ["ls-files", "-z"] : ["ls-tree", "-r", "-z", "--name-only", to]
      return list(checkout, from === undefined ? all : between(from))
    },

    contents: (checkout, commit, paths) => {
      const asked = paths.filter((path) => !/[\r\n]/.test(path))
      const input = asked.map((path) => `${commit === STAGED ? ":0" : commit}:${path}\n`).join("")
      return Effect.map(runForBytes(checkout, ["cat-file", "--batch"], { input }), (output) =>
        parseBlobs(output, asked),
      )
    },
  })
}
