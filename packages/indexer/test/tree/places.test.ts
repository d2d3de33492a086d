import { readdirSync, renameSync, rmSync, symlinkSync } from "node:fs"
import { basename, join, parse } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { locate } from "../../src/tree/place.ts"
import { commit, failure, folder, git, home, repo, run, view, write } from "./harness.ts"

const posix = process.platform !== "win32"

test("the root is the enclosing git root, else the folder", async () => {
  const [root, plain] = [repo({ "src/a.txt": "a" }), folder()]
  expect(await run(locate(join(root, "src")))).toMatchObject({
    root,
    indexFolder: join(root, ".solera"),
    stateFolder: join(root, ".git", "solera"),
  })
  expect((await run(locate(join(root, "src"), { exact: true }))).root).toBe(join(root, "src"))
  expect(await run(locate(plain))).toMatchObject({ root: plain, stateFolder: join(plain, ".solera") })
  expect(readdirSync(plain)).toEqual([])
})

test("the top of the file system, the home folder and what is no folder are refused", async () => {
  for (const wide of [parse(home).root, home])
    expect(await failure(locate(wide))).toMatchObject({ code: "unsafe", hint: expect.stringMatching(/--repo/) })
  const root = folder({ "a.txt": "a" })
  expect((await failure(locate(join(root, "a.txt")))).message).toMatch(/is not a folder/)
  expect((await failure(locate(join(root, "none")))).message).toMatch(/does not exist/)
})

test("a project under a home folder that is a repository of dotfiles is its own root", async () => {
  repo({ "project/a.txt": "a" }, home)
  onTestFinished(() => rmSync(join(home, ".git"), { recursive: true }))
  expect((await run(locate(join(home, "project")))).root).toBe(join(home, "project"))
})

test("the index keeps itself out of git", async () => {
  const tree = await view(repo({ "a.txt": "a" }))
  await tree.refresh()
  expect([git(tree.place.root, "status", "--porcelain"), (await tree.status()).dirty]).toEqual(["", false])
})

test("worktrees share state and parsed files, and are found by folder and by name", async () => {
  const [root, linked] = [repo({ "src/a.txt": "a" }), folder()]
  git(root, "worktree", "add", "-qb", "side", linked)
  commit(write(linked, { "b.txt": "b" }))
  const tree = await view(root)
  await tree.refresh()
  const side = await run(tree.worktrees.at(join(linked, "src")))
  const snapshot = await run(side.refresh)
  expect(snapshot).toMatchObject({ root: linked, worktree: basename(linked), git: { branch: "side" } })
  expect([[...snapshot.files.keys()], await tree.paths(), tree.parsed]).toEqual([
    ["b.txt", "src/a.txt"],
    ["src/a.txt"],
    2,
  ])
  expect(await run(tree.worktrees.named(basename(linked)))).toBe(side)
  expect(await run(tree.worktrees.at("src"))).toBe(tree.worktrees.home)
  for (const name of ["none", "..", "../.."]) expect(await run(tree.worktrees.named(name))).toBeUndefined()
  expect((await failure(tree.worktrees.at(repo({})))).code).toBe("unsafe")

  expect(await run(tree.worktrees.list)).toEqual([
    { name: "", root, branch: "main" },
    { name: basename(linked), root: linked, branch: "side" },
  ])

  const other = await view(linked)
  expect(other.place.stateFolder).toBe(tree.place.stateFolder)
  expect((await run((await run(other.worktrees.named(""))).refresh)).root).toBe(root)
  rmSync(linked, { recursive: true })
  expect(await run(tree.worktrees.named(basename(linked)))).toBeUndefined()
})

test("a repository that was moved parses nothing again", async () => {
  const first = await view(repo({ "a.txt": "a" }))
  await first.refresh().then(first.close)
  const moved = join(folder(), "moved")
  renameSync(first.place.root, moved)
  const tree = await view(moved)
  expect([await tree.text("a.txt"), tree.parsed]).toEqual(["a", 0])
})

test("a root that has vanished is an error, not an empty repository", async () => {
  const tree = await view(folder({ "a.txt": "a" }))
  await tree.refresh()
  rmSync(tree.place.root, { recursive: true })
  expect((await failure(tree.worktrees.home.refresh)).message).toMatch(/no longer exists/)
  expect(() => readdirSync(tree.place.root)).toThrow()
})

test.runIf(posix)("a caller's path is made relative, or refused", async () => {
  const [root, outside] = [repo({ "src/a.txt": "a" }), folder({ "x.txt": "x" })]
  symlinkSync(outside, join(root, "out"))
  symlinkSync("src/a.txt", join(root, "alias.txt"))
  const { relative } = await (await view(root)).refresh()
  const given = {
    ".": "",
    "./src/": "src",
    [join(root, "src/a.txt")]: "src/a.txt",
    "src/../new.txt": "new.txt",
    "alias.txt": "src/a.txt",
    "..x": "..x",
  }
  for (const [path, inner] of Object.entries(given)) expect(await run(relative(path))).toBe(inner)
  for (const path of ["../outside", "..", outside, "out/x.txt", "out/none", "a\0b"])
    expect((await failure(relative(path))).code, path).toBe("unsafe")
})

test.runIf(posix)("nothing is written through links that a clone brings", async () => {
  const outside = folder()
  const [linked, planted] = [repo({ "a.txt": "quartz" }), repo({ "a.txt": "quartz", ".solera/x": "x" })]
  symlinkSync(outside, join(linked, ".solera"))
  for (const name of ["index.db", "index.db-wal", "index.lock", ".gitignore"])
    symlinkSync(join(outside, name), join(planted, ".solera", name))
  for (const root of [linked, planted]) expect(await (await view(root)).find("quartz")).toEqual(["a.txt"])
  expect(readdirSync(outside)).toEqual([])
})
