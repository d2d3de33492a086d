import { closeSync, openSync, renameSync, rmSync, statSync, truncateSync, utimesSync, writeSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { isIndexLost, withRefreshOptions } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { commit, failure, folder, git, indexBytes, randomFrom, repo, run, settle, view, write } from "./harness.ts"

const fn = (name, body = "return 1") => `export function ${name}() {\n  ${body}\n}\n`
const many = (count, padding = "") =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`notes/${at}.txt`, `quartz ${at}\n${padding}`]))
const indexFile = (root) => join(root, ".solera/index.db")

describe("every answer is true of the disk", () => {
  test("after a rename and a deletion that were committed", async () => {
    const root = repo({ "a.ts": fn("quartz"), "b.ts": fn("basalt") })
    await settle()
    const tree = await view(root)
    const before = await tree.refresh()
    rmSync(join(root, "b.ts"))
    commit(write(root, { "a.ts": fn("garnet") }))
    expect([await tree.find("garnet"), await tree.find("quartz"), await tree.find("basalt")]).toEqual([
      ["a.ts"],
      [],
      [],
    ])
    expect((await tree.refresh()).git.commit).not.toBe(before.git.commit)
  })

  test("ranges and text come from the same bytes, though the file changed after the refresh", async () => {
    const tree = await view(folder({ "a.ts": fn("quartz"), "gone.ts": fn("basalt") }))
    const snapshot = await tree.refresh()
    write(tree.place.root, { "a.ts": `${"first()\n".repeat(20)}${fn("quartz")}` })
    rmSync(join(tree.place.root, "gone.ts"))
    const file = await run(snapshot.open("a.ts"))
    expect(file.items.at(-1)).toMatchObject({ symbol: "quartz", lines: [21, 23], text: fn("quartz").trimEnd() })
    expect([file.hash, await run(snapshot.open("gone.ts"))]).toEqual([
      (await tree.refresh()).files.get("a.ts"),
      undefined,
    ])
  })

  test("an edit that keeps size and modification time is seen, by a new process too", async () => {
    const root = folder()
    const save = (text) => utimesSync(join(write(root, { "a.txt": text }), "a.txt"), 1e9, 1e9)
    save("quartz")
    await settle()
    const tree = await view(root)
    await tree.text("a.txt")
    save("basalt")
    await settle()
    expect([await (await view(root)).find("basalt"), await tree.text("a.txt")]).toEqual([["a.txt"], "basalt"])
  })

  test("edits within one tick of the file clock are seen", async () => {
    const tree = await view(folder())
    for (let edit = 100; edit < 160; edit++) {
      write(tree.place.root, { "a.txt": `${edit}` })
      expect(await tree.text("a.txt")).toBe(`${edit}`)
    }
  })

  test("files whose times lie ahead of the clock are indexed all the same", async () => {
    vi.spyOn(Date, "now").mockReturnValue(Date.now() - 60_000)
    onTestFinished(() => vi.restoreAllMocks())
    const tree = await view(folder(many(100)))
    expect([(await tree.find("quartz")).length, (await tree.refresh()).warnings, tree.parsed]).toEqual([100, [], 100])
  })

  test("the dirty files are git's, through edits, reverts, staging and commits", async () => {
    const root = repo({ "a.txt": "0", "b.txt": "0", "c.txt": "0" })
    const [tree, random] = [await view(root), randomFrom(7)]
    for (let step = 0; step < 40; step++) {
      const [path, action] = [`${"abcd"[random(4)]}.txt`, random(12)]
      if (action === 0) commit(root)
      else if (action === 1) git(root, "add", "--all")
      else if (action === 2) rmSync(join(root, path), { force: true })
      else write(root, { [path]: `${random(3)}` })
      if (action < 2) await settle()
      const {
        files,
        git: { dirty },
      } = await tree.refresh()
      const listed = git(root, "--no-optional-locks", "status", "--porcelain", "--no-renames").match(/\w\.txt/g)
      expect(await run(dirty), `step ${step}`).toEqual([...files.keys()].filter((it) => listed?.includes(it)))
    }
  })

  test("moved text is found at its new path", async () => {
    const tree = await view(folder({ "a.ts": fn("quartz"), "copy.ts": fn("quartz") }))
    const [item] = (await run((await tree.refresh()).open("a.ts"))).items
    await settle()
    const since = Date.now()
    renameSync(join(tree.place.root, "a.ts"), join(tree.place.root, "b.ts"))
    expect(await run((await tree.refresh()).index.findText(item.hash, since))).toEqual([
      { path: "b.ts", name: item.name },
    ])
  })
})

describe("work is not repeated", () => {
  test("an unchanged tree gives the same files, and an edit parses one", async () => {
    const tree = await view(
      repo({ "a.ts": `import "./b"\n${fn("quartz")}`, "b.ts": fn("basalt"), "package.json": "{}" }),
    )
    const { files, index, open } = await tree.refresh()
    expect((await run(index.imports(["a.ts"]))).get("a.ts")).toMatchObject([{ specifier: "./b" }])
    expect([(await run(open("package.json"))).items[0].kind, (await run(open("a.ts"))).items[0].kind]).toEqual([
      "manifest",
      "source",
    ])
    write(tree.place.root, { "b.ts": fn("basalt").replaceAll("\n", "\r\n") })
    expect((await tree.refresh()).files).toBe(files)
    write(tree.place.root, { "b.ts": fn("garnet") })
    expect([await tree.find("garnet"), tree.parsed]).toEqual([["b.ts"], 4])
  })

  test("a branch seen before parses nothing", async () => {
    const root = repo(many(80))
    git(root, "switch", "-qc", "side")
    commit(write(root, many(80, "basalt")))
    const first = await view(root)
    await first.refresh()
    git(root, "switch", "-q", "main")
    await first.refresh()
    git(root, "switch", "-q", "side")
    const tree = await view(root)
    expect([(await tree.find("basalt")).length, tree.parsed]).toEqual([80, 0])
  })

  test("the index stays bounded while files are rewritten", async () => {
    const tree = await view(folder())
    for (let edit = 0; edit < 24; edit++) {
      write(tree.place.root, { "a.txt": `quartz ${edit}\n${`${" ".repeat(2000)}\n`.repeat(500)}` })
      expect(await tree.find("quartz")).toEqual(["a.txt"])
    }
    const database = new DatabaseSync(indexFile(tree.place.root))
    onTestFinished(() => database.close())
    for (const table of ["contents", "outlines", "symbols", "word_texts"])
      expect(database.prepare(`SELECT * FROM ${table}`).all().length).toBeLessThan(12)
  })
})

describe("a long first index", () => {
  test("is parsed in workers, with progress, and takes in a large source file", async () => {
    const large = Array.from({ length: 6000 }, (_, at) => fn(`part${at}`, `return "${"x".repeat(60)}"`)).join("")
    const tree = await view(folder({ ...many(450, `${"-".repeat(99)}\n`.repeat(20)), "large.ts": large }))
    const reports = []
    const snapshot = await run(
      tree.worktrees.home.refresh.pipe(withRefreshOptions({ onProgress: (it) => reports.push(it) })),
    )
    expect([reports.at(-1), snapshot.warnings, snapshot.index.parsed]).toEqual([{ files: 451, indexed: 451 }, [], 451])
    expect([(await tree.find("quartz")).length, await tree.find("=part5999")]).toEqual([450, ["large.ts"]])
  })

  test("need not be waited for: the answer is partial but true, and indexing goes on", async () => {
    const tree = await view(folder({ ...many(700), "a.ts": fn("garnet") }))
    const within = (wait) => run(tree.worktrees.home.refresh.pipe(withRefreshOptions({ wait })))
    const partial = await within(0)
    expect([partial.files.size, partial.warnings, tree.parsed]).toEqual([
      701,
      [expect.stringMatching(/partial \(0 of 701/)],
      0,
    ])
    expect((await run(partial.open("a.ts"))).items[0].symbol).toBe("garnet")
    write(tree.place.root, { "a.ts": fn("zircon") })
    const next = await within(0.001)
    expect(next.files.get("a.ts")).not.toBe(partial.files.get("a.ts"))
    await expect
      .poll(async () => (await tree.status()).index, { timeout: 60_000 })
      .toEqual({ files: 701, indexed: 701 })
    expect(await tree.find("zircon")).toEqual(["a.ts"])
  })
})

describe("the index is a cache", () => {
  const overwrite = (path, from) => {
    const descriptor = openSync(path, "r+")
    writeSync(descriptor, Buffer.alloc(statSync(path).size - from, "damage"), 0, undefined, from)
    closeSync(descriptor)
  }
  const alter = (path, statement) => {
    const database = new DatabaseSync(path)
    database.exec(statement)
    database.close()
  }

  test.each([
    ["is no database", (path) => overwrite(path, 0)],
    ["has damaged pages", (path) => overwrite(path, 4 * 4096)],
    ["is cut short", (path) => truncateSync(path, 9000)],
    ["is empty", (path) => truncateSync(path, 0)],
    ["is of another version", (path) => alter(path, "UPDATE about SET version = 'other'")],
    ["has other tables", (path) => alter(path, "DROP TABLE files")],
    ["has a damaged lock", (path) => write(join(path, ".."), { "index.lock": "damage" })],
  ])("one that %s is rebuilt", async (_, damage) => {
    const root = folder({ "a.txt": "quartz" })
    const first = await view(root)
    await first.refresh().then(first.close)
    damage(indexFile(root))
    const tree = await view(root)
    expect([await tree.find("quartz"), (await tree.refresh()).warnings]).toEqual([["a.txt"], []])
  })

  test("damage that only a search meets fails once, in a way that says to ask again", async () => {
    const tree = await view(folder({ "a.txt": "quartz" }))
    const { words } = (await tree.refresh()).index
    alter(indexFile(tree.place.root), "DROP TABLE word_texts")
    expect(isIndexLost(await failure(words.texts))).toBe(true)
    expect(await tree.find("quartz")).toEqual(["a.txt"])
  })

  test.runIf(process.platform !== "win32").each([".solera", ".solera/index.db"])(
    "%s may be deleted under running servers",
    async (path) => {
      const root = repo({ "a.txt": "quartz" })
      const trees = [await view(root), await view(root)]
      for (const tree of trees) await tree.refresh()
      rmSync(join(root, path), { recursive: true })
      write(root, { "b.txt": "quartz rock" })
      for (const tree of trees) expect(await tree.find("quartz")).toEqual(["a.txt", "b.txt"])
      expect([trees[1].parsed, git(root, "status", "--porcelain")]).toEqual([0, "?? b.txt"])
    },
  )

  test("where it cannot be written it is kept in memory, with a warning", async () => {
    const tree = await view(repo({ "a.txt": "quartz", ".solera": "a file" }))
    expect([await tree.find("quartz"), (await tree.refresh()).warnings]).toEqual([
      ["a.txt"],
      [expect.stringMatching(/in memory/)],
    ])
  })

  test("waiting for another's lock blocks nothing else", async () => {
    const tree = await view(folder({ "a.txt": "quartz" }))
    await tree.refresh()
    const other = new DatabaseSync(indexFile(tree.place.root))
    other.exec("BEGIN IMMEDIATE")
    write(tree.place.root, { "b.txt": "basalt" })
    const waiting = tree.find("basalt")
    await settle()
    expect((await tree.status()).index).toEqual({ files: 2, indexed: 1 })
    other.close()
    expect(await waiting).toEqual(["b.txt"])
  })

  test("a value that becomes a secret leaves no trace, and only its file is parsed again", async () => {
    const secret = "zqxjkvbnmwpt"
    const root = repo({ "a.md": `# ${secret}\n\nold`, "b.txt": "basalt", ".gitignore": "secrets.env" })
    const tree = await view(root)
    await tree.refresh()
    write(root, { "a.md": `# ${secret}\n\nnew` })
    expect([await tree.find(secret), tree.parsed]).toEqual([["a.md"], 4])
    write(root, { "agent/secrets.env": `KEY=${secret}` })
    expect([await tree.text("a.md"), tree.parsed]).toEqual([expect.stringMatching(/^# \[masked:/), 5])
    expect(indexBytes(root)).not.toContain(secret)
  })

  test("a secret that is written after a refresh is masked when its snapshot reads the file", async () => {
    const root = repo({ "a.txt": "key = none" })
    const tree = await view(root)
    const snapshot = await tree.refresh()
    write(root, { "a.txt": `key = ghp_${"aB3dE9".repeat(6)}` })
    expect(await Effect.runPromise(snapshot.text("a.txt"))).toMatch(/^key = \[masked:[\w-]+\]$/)
  })
})
