import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { findGit } from "@solera/git/internal"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { checkoutAt } from "../../src/git/checkout.ts"
import { STAGED } from "../../src/git/Git.ts"
import { isomorphicGit } from "../../src/git/isomorphic.ts"
import { makeGitProgram } from "../../src/git/program.ts"
import { commit, failure, folder, git, repo, run, view, write } from "./harness.ts"

describe.each([
  ["the git program", makeGitProgram(findGit())],
  ["isomorphic-git", isomorphicGit],
])("%s", (_, service) => {
  const ask = (name, root, ...args) => run(service[name](checkoutAt(root), ...args))

  test("reads a branch, a packed one, a detached HEAD and an unborn branch", async () => {
    const root = repo({ "a.txt": "a" })
    const id = git(root, "rev-parse", "HEAD")
    git(root, "switch", "-qc", "feature/é")
    expect(await ask("head", root)).toEqual({ branch: "feature/é", commit: id })
    git(root, "pack-refs", "--all")
    expect(await ask("head", root)).toEqual({ branch: "feature/é", commit: id })
    git(root, "switch", "-q", "--detach")
    expect(await ask("head", root)).toEqual({ branch: null, commit: id })
    const unborn = folder({ "a.txt": "a" })
    git(unborn, "init", "-qb", "first")
    expect(await ask("head", unborn)).toEqual({ branch: "first", commit: null })
    expect([(await ask("tracked", unborn)).paths.size, await ask("changed", unborn)]).toEqual([0, []])
  })

  test("resolves revisions, and reads what differs between commits and the index", async () => {
    const root = repo({ "a b.txt": "one\n", "dir/same.txt": "s", "gone.txt": "g" })
    const first = git(root, "rev-parse", "HEAD")
    git(root, "tag", "-am", "first", "v1")
    git(root, "switch", "-qc", "topic")
    rmSync(join(root, "gone.txt"))
    commit(write(root, { "a b.txt": "two\n" }))
    const second = git(root, "rev-parse", "HEAD")
    write(root, { "dir/é.txt": "staged" })
    git(root, "add", "-A")
    for (const revision of ["main", "v1", "HEAD~1", "topic^", first.slice(0, 8)])
      expect(await ask("resolve", root, revision), revision).toBe(first)
    for (const revision of ["nope", "HEAD~2", "--all"])
      expect(await ask("resolve", root, revision), revision).toBeUndefined()
    expect(await ask("mergeBase", root, first, second)).toBe(first)
    expect(await ask("differing", root, first, second)).toEqual(["a b.txt", "gone.txt"])
    expect(await ask("differing", root, undefined, first)).toEqual(["a b.txt", "dir/same.txt", "gone.txt"])
    expect(await ask("differing", root, second, STAGED)).toEqual(["dir/é.txt"])
    const texts = async (at) =>
      [...(await ask("contents", root, at, ["dir", "dir/é.txt", "a b.txt"]))].map(([path, bytes]) => `${path}=${bytes}`)
    expect(await texts(first)).toEqual(["a b.txt=one\n"])
    expect(await texts(STAGED)).toEqual(["dir/é.txt=staged", "a b.txt=two\n"])
  })

  test("lists tracked and changed paths, and leaves git's index alone", async () => {
    const root = repo({ "a b.txt": "a", "中/文.txt": "b", "gone.txt": "c", "same.txt": "d", "unstaged.txt": "e" })
    write(root, { "a b.txt": "A", "staged.txt": "s", "new.txt": "n", "same.txt": "d" })
    rmSync(join(root, "gone.txt"))
    git(root, "add", "staged.txt")
    git(root, "rm", "-q", "--cached", "unstaged.txt")
    const index = readFileSync(join(root, ".git/index"))
    expect([...(await ask("tracked", root)).paths]).toEqual([
      "a b.txt",
      "gone.txt",
      "same.txt",
      "staged.txt",
      "中/文.txt",
    ])
    expect(await ask("changed", root)).toEqual(["a b.txt", "gone.txt", "staged.txt", "unstaged.txt"])
    expect(readFileSync(join(root, ".git/index"))).toEqual(index)
  })

  test("reads a linked worktree", async () => {
    const [root, linked] = [repo({ "a.txt": "a" }), folder()]
    git(root, "worktree", "add", "-qb", "side", linked)
    commit(write(linked, { "b.txt": "b" }))
    expect(await ask("head", linked)).toEqual({ branch: "side", commit: git(linked, "rev-parse", "HEAD") })
    expect([[...(await ask("tracked", linked)).paths], await ask("changed", linked)]).toEqual([["a.txt", "b.txt"], []])
  })

  test("names conflicted files", async () => {
    const root = repo({ "a.txt": "a\n", "b.txt": "b\n" })
    git(root, "switch", "-qc", "side")
    commit(write(root, { "a.txt": "side\n" }))
    git(root, "switch", "-q", "main")
    commit(write(root, { "a.txt": "main\n" }))
    expect(() => git(root, "merge", "side")).toThrow()
    expect((await ask("tracked", root)).conflicted).toEqual(["a.txt"])
    expect(await ask("changed", root)).toEqual(["a.txt"])
  })

  test("reads the settings that bear on ignoring", async () => {
    const root = repo({})
    git(root, "config", "core.ignorecase", "false")
    expect(await ask("ignoreSettings", root)).toEqual({ excludesFile: undefined, ignoreCase: false })
    git(root, "config", "core.ignoreCase", "true")
    git(root, "config", "core.excludesFile", "~/mine")
    expect(await ask("ignoreSettings", root)).toEqual({ excludesFile: "~/mine", ignoreCase: true })
  })

  test("reads the history that HEAD reaches, merges aside", async () => {
    const root = repo({ "a.txt": "a" })
    git(root, "switch", "-qc", "side")
    commit(write(root, { "dir/b c.txt": "b", "a.txt": "A" }), "Add b\n\nBecause.")
    git(root, "switch", "-q", "main")
    git(root, "merge", "-q", "--no-ff", "-m", "Merge", "side")
    git(root, "switch", "-q", "side")
    commit(root, "Not merged")
    const ids = await ask("commitIds", root, git(root, "rev-parse", "main"), 10)
    const commits = await ask("commits", root, [...ids, "0".repeat(40), "--all"])
    expect(Object.fromEntries(commits.map(({ subject, paths }) => [subject, paths]))).toEqual({
      "Add b": ["a.txt", "dir/b c.txt"],
      Start: ["a.txt"],
    })
    expect(commits.map(({ id }) => id)).toEqual(ids)
    const changing = await ask("commitIds", root, git(root, "rev-parse", "side"), 1, "dir/b c.txt")
    expect(changing).toEqual([git(root, "rev-parse", "side^")])
  })

  test("runs no program that the repository's settings name", async () => {
    const root = repo({ "a.txt": "a", ".gitattributes": "*.txt filter=odd.name diff=odd\n" })
    const mark = join(folder(), "ran")
    const keys = [
      "core.fsmonitor",
      "filter.odd.name.clean",
      "filter.odd.name.process",
      "diff.odd.textconv",
      "core.pager",
    ]
    for (const key of keys) git(root, "config", key, `touch '${mark}'; cat`)
    git(root, "config", "filter.odd.name.required", "true")
    write(root, { "a.txt": "b" })
    await ask("tracked", root)
    await ask("commits", root, [(await ask("head", root)).commit])
    expect([await ask("changed", root), existsSync(mark)]).toEqual([["a.txt"], false])
  })

  test("is not turned to another folder by settings or by a hook's variables", async () => {
    const [root, other] = [repo({ "a.txt": "a" }), repo({ "other.txt": "o" })]
    git(root, "config", "core.worktree", other)
    vi.stubEnv("GIT_DIR", join(other, ".git"))
    onTestFinished(() => vi.stubEnv("GIT_DIR", undefined))
    expect([[...(await ask("tracked", root)).paths], await ask("changed", root)]).toEqual([["a.txt"], []])
  })
})

test.each([
  ["index version 4", ["update-index", "--index-version", "4"]],
  ["a split index", ["update-index", "--split-index"]],
  ["a sparse checkout", ["sparse-checkout", "set", "kept"]],
])("without git, %s gets a clear error", async (_, args) => {
  const root = repo({ "kept/a.txt": "a", "other/b.txt": "b" })
  git(root, ...args)
  expect(await failure(isomorphicGit.tracked(checkoutAt(root)))).toMatchObject({
    code: "setup",
    hint: expect.stringMatching(/Install git/),
  })
  expect(await (await view(root)).paths()).toContain("kept/a.txt")
})

test("with no git on PATH a repository is still read", async () => {
  const root = write(repo({ "a.txt": "a", ".gitignore": "b.txt" }), { "b.txt": "b", "c.txt": "c" })
  const { PATH } = process.env
  mkdirSync(join(root, "empty"))
  vi.stubEnv("PATH", join(root, "empty"))
  onTestFinished(() => vi.stubEnv("PATH", PATH))
  const snapshot = await (await view(root)).refresh()
  expect([[...snapshot.files.keys()], snapshot.git.branch]).toEqual([[".gitignore", "a.txt", "c.txt"], "main"])
  expect(await run(snapshot.git.dirty)).toEqual(["c.txt"])
})
