import { execFileSync } from "node:child_process"
import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync, truncateSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import {
  commit,
  failure,
  folder,
  git,
  home,
  indexBytes,
  randomFrom,
  repo,
  run,
  settle,
  view,
  write,
} from "./harness.ts"

const posix = process.platform !== "win32"
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le")
const visible = async (tree) => (await tree.paths()).filter((path) => !/(^|\/)\.\w*ignore$|solera\.json/i.test(path))

describe("which files", () => {
  test.runIf(posix)("names with spaces, accents, Chinese, a newline or pattern characters are found", async () => {
    const names = ["-rf", "...", "a b.txt", "café.txt", "line\nbreak.txt", "x/[id]*\\.txt", "中文/文件.txt"]
    const tree = await view(repo(Object.fromEntries(names.map((name) => [name, `text of ${name.length}`]))))
    expect(await tree.paths()).toEqual(names.toSorted())
    for (const name of names) expect(await tree.text(name)).toBe(`text of ${name.length}`)
  })

  test.each([1, 2, 3, 4, 5, 6])("the list equals git's own under random ignore files, seed %i", async (seed) => {
    const random = randomFrom(seed)
    const pick = (list) => list[random(list.length)]
    const place = () => Array.from({ length: random(4) }, () => `${pick(["a", "b", "build"])}/`).join("")
    const files = (count) =>
      Object.fromEntries(Array.from({ length: count }, () => [place() + pick(["x.js", "y.log", "z"]), "text"]))
    const root = repo(files(12))
    const tree = await view(root)
    const patterns = ["a", "b/", "build", "/build", "*.log", "a/**/z", "**/b/x.js", "a/*", "*", "*/", "[xy].*", "/z"]
    for (let round = 0; round < 5; round++) {
      const rules = () => Array.from({ length: 1 + random(3) }, () => pick(["", "", "!"]) + pick(patterns)).join("\n")
      write(root, {
        ...files(25),
        [`${place()}.gitignore`]: rules(),
        [`${place()}.gitignore`]: rules(),
        ".git/info/exclude": rules(),
      })
      expect(await tree.paths()).toEqual(git(root, "ls-files", "-co", "--exclude-standard").split("\n").sort())
    }
  })

  test("a folder that a lower ignore file takes back is listed", async () => {
    const root = write(repo({ ".gitignore": "build", "pkg/.gitignore": "!build" }), {
      "pkg/build/a.js": "a",
      "build/b.js": "b",
    })
    expect(await visible(await view(root))).toEqual(["pkg/build/a.js"])
  })

  test("the user's own excludes hold, and a change to them is seen", async () => {
    const root = write(repo({}), { "a.mine": "a", "b.other": "b" })
    write(home, { ".config/git/ignore": "*.mine", others: "*.other" })
    await settle()
    const tree = await view(root)
    expect(await tree.paths()).toEqual(["b.other"])
    git(root, "config", "core.excludesFile", "~/others")
    expect(await tree.paths()).toEqual(["a.mine"])
  })

  test("an ignored folder is never entered", async () => {
    const root = write(repo({ ".gitignore": "out/" }), { "out/.aiignore": Buffer.alloc(9), "out/a.txt": "a" })
    const tree = await view(root)
    const before = await tree.refresh().then(settle).then(tree.refresh)
    write(root, { "out/deep/b.txt": "b" })
    const after = await tree.refresh()
    expect(after.skipped).toBe(before.skipped)
    expect([[...after.files.keys()], after.skipped]).toEqual([[".gitignore"], []])
  })

  test.each([".ignore", ".cursorignore", ".aiignore", ".grapeignore", ".soleraignore", ".AIignore"])(
    "%s hides tracked files at any depth, from the moment it is saved",
    async (name) => {
      const root = repo({ "vault/a.txt": "a", "src/b.txt": "b", "src/c.txt": "c", [`src/${name}`]: "" })
      await settle()
      const tree = await view(root)
      expect(await visible(tree)).toHaveLength(3)
      write(root, { [`src/${name}`]: "/b.txt" })
      expect(await visible(tree)).toEqual(["src/c.txt", "vault/a.txt"])
      write(root, { [name]: "vault/", ".gitignore": "!vault/" })
      expect([await visible(tree), await tree.text("vault/a.txt")]).toEqual([["src/c.txt"], undefined])
    },
  )

  test.each([
    ["a BOM", "\uFEFFprivé/\n"],
    ["CRLF, a comment and trailing spaces", "# private\r\n\r\nprivé/  \r\n"],
    ["UTF-16", utf16("privé/\r\n")],
    ["Windows-1252", Buffer.from("privé/\n", "latin1")],
    ["CR alone", "# private\rprivé/\r"],
    ["other letter case", "PRIVÉ/"],
  ])("an ignore file with %s reads the same", async (_, content) => {
    expect(await visible(await view(folder({ ".aiignore": content, "privé/a.txt": "a", "b.txt": "b" })))).toEqual([
      "b.txt",
    ])
  })

  test("an ignore file that cannot be read keeps its folder closed", async () => {
    const tree = await view(folder({ "src/.aiignore": Buffer.alloc(9), "src/a.txt": "a" }))
    expect([await tree.paths(), await tree.skipped()]).toEqual([[], { src: "its .aiignore cannot be read: binary" }])
    write(tree.place.root, { ".aiignore": Buffer.alloc(9) })
    expect(await failure(tree.worktrees.home.refresh)).toMatchObject({
      code: "setup",
      message: expect.stringMatching(/\.aiignore/),
    })
  })

  test.each([
    [`${"**/a/".repeat(8)}b`, "a pattern with more than 4 times **/"],
    ["a".repeat(200_000), "a pattern longer than 2000 characters"],
    ["a\n".repeat(10_001), "more than 10000 patterns"],
  ])("patterns that would take too long to match are refused (%#)", async (patterns, fault) => {
    const tree = await view(folder({ "src/.gitignore": patterns, [`src/${"a/".repeat(40)}a`]: "a" }))
    expect(await tree.skipped()).toEqual({ src: `its .gitignore has ${fault}` })
    write(tree.place.root, { "solera.json": JSON.stringify({ exclude: patterns.split("\n") }) })
    expect((await failure(tree.worktrees.home.refresh)).message).toContain(`solera.json has ${fault}`)
  })

  test("a file that appears in an empty folder, or among ignored ones, is seen", async () => {
    const root = write(repo({ ".gitignore": "*.log" }), { "logs/a.log": "a" })
    mkdirSync(join(root, "empty/deep"), { recursive: true })
    const tree = await view(root)
    for (const path of ["empty/deep/new.txt", "logs/new.txt"]) {
      await tree.refresh().then(settle).then(tree.refresh)
      write(root, { [path]: "new" })
      expect(await tree.paths()).toContain(path)
    }
    git(root, "add", "--force", "logs/a.log")
    expect(await tree.paths()).toContain("logs/a.log")
  })

  test("submodules and nested clones are read by their own rules, and a nested worktree is not", async () => {
    const root = repo({ ".gitignore": "*.gen", ".aiignore": "hidden.txt" })
    git(
      root,
      "-c",
      "protocol.file.allow=always",
      "submodule",
      "add",
      "-q",
      repo({ "m.gen": "m", ".gitignore": "out" }),
      "module",
    )
    commit(write(root, { "module/out": "o" }))
    repo({ "c.txt": "c", "hidden.txt": "h" }, join(root, "clone"))
    git(root, "worktree", "add", "-q", "trees/side")
    const tree = await view(root)
    expect(await visible(tree)).toEqual([".gitmodules", "clone/c.txt", "module/m.gen"])
    expect(await tree.skipped()).toEqual({ "trees/side": "another worktree of this repository" })
  })

  test("a plain folder leaves out its .env and its dependencies", async () => {
    const tree = await view(
      folder({ ".env": "A=1", ".env.example": "A=", "node_modules/a/index.js": "a", "b.js": "b" }),
    )
    expect([await tree.paths(), await tree.skipped()]).toEqual([
      [".env.example", "b.js"],
      { node_modules: "installed dependencies" },
    ])
  })

  test("an agent folder's archive opens, but is not searched", async () => {
    const tree = await view(
      folder({ "solera.yaml": "name: a", "archive/old.txt": "quartz", "x/archive/new.txt": "quartz rock" }),
    )
    expect([await tree.find("quartz"), await tree.text("archive/old.txt")]).toEqual([["x/archive/new.txt"], "quartz"])
    expect((await tree.refresh()).warnings).toEqual([])
    write(tree.place.root, { "archive/old.txt": "basalt" })
    expect(await tree.text("archive/old.txt")).toBe("basalt")
  })
})

describe("what is left out", () => {
  test("each file is named with its reason, by status too", async () => {
    const root = repo({
      "data.bin": Buffer.from([1, 0, 2]),
      "logo.PNG": "png",
      "huge.ts": "",
      "notes.jsonl": '{"format":"solera.backup/1"}\n',
      "pnpm-lock.yaml": "lock",
      "app.min.js": "a",
      "bundle.js": "a();".repeat(10_000),
      "rows.csv": "1,2\n".repeat(140_000),
      "client.ts": `// @generated\n${"a()\n".repeat(140_000)}`,
      "deep/Secrets.ENV": "KEY=marker",
      "kept.txt": "kept",
    })
    truncateSync(join(root, "huge.ts"), 3 * 2 ** 20)
    const tree = await view(root)
    const before = await tree.status()
    expect(await tree.skipped()).toEqual({
      "app.min.js": "minified",
      "bundle.js": "minified",
      "client.ts": "generated, and larger than 512 KB",
      "data.bin": "binary",
      "deep/Secrets.ENV": "it holds secrets",
      "huge.ts": "larger than 2 MB",
      "logo.PNG": "binary",
      "notes.jsonl": "a backup of notes",
      "pnpm-lock.yaml": "a lockfile",
      "rows.csv": "larger than 512 KB",
    })
    const after = await tree.status()
    expect([before.skipped, after.skipped]).toEqual(Array(2).fill((await tree.refresh()).skipped))
    expect([before.index, after.index]).toEqual([
      { files: 1, indexed: 0 },
      { files: 1, indexed: 1 },
    ])
    expect(await tree.text("deep/Secrets.ENV")).toBeUndefined()
  })

  test("tracked files that are neither served nor skipped are known as hidden", async () => {
    const tree = await view(repo({ ".aiignore": "b.txt", "a.txt": "a", "b.txt": "b", "logo.png": "" }))
    expect(await run((await tree.refresh()).git.hidden)).toEqual(["b.txt"])
  })

  test.runIf(posix)("links and pipes are skipped, and a folder that became a link is not followed", async () => {
    const outside = folder({ "a.txt": "privatemarker" })
    const root = repo({ "lib/a.txt": "a", "b.txt": "b", "c.txt": "c" })
    const tree = await view(root)
    const earlier = await tree.refresh()
    renameSync(join(root, "lib"), join(folder(), "lib"))
    symlinkSync(outside, join(root, "lib"))
    symlinkSync("loop", join(root, "loop"))
    rmSync(join(root, "c.txt"))
    execFileSync("mkfifo", [join(root, "c.txt")])
    expect([await run(earlier.open("lib/a.txt")), await run(earlier.open("c.txt"))]).toEqual([undefined, undefined])
    expect(await tree.skipped()).toEqual({ "c.txt": "not a regular file", lib: "a link", loop: "a link" })
    expect(await tree.paths()).toEqual(["b.txt"])
    expect(indexBytes(root)).not.toContain("privatemarker")
  })

  test.runIf(posix && process.getuid() !== 0)(
    "a file without permission is named, and served once it has it",
    async () => {
      const root = repo({ "a.txt": "a" })
      chmodSync(join(root, "a.txt"), 0)
      const tree = await view(root)
      expect(await tree.skipped()).toEqual({ "a.txt": "no permission to read it" })
      chmodSync(join(root, "a.txt"), 0o644)
      expect(await tree.text("a.txt")).toBe("a")
    },
  )

  test("a text that would take ages to parse is cut into windows, and the next is parsed as usual", async () => {
    const tree = await view(folder({ "a.ts": `x = ${"async (a = ".repeat(60)}1`, "b.ts": "const b = async (a) => a" }))
    const outlines = await run((await tree.refresh()).index.outlines(["a.ts", "b.ts"]))
    expect([...outlines.values()].map(({ spans }) => spans[0].role)).toEqual(["window", "function"])
  })

  test("a conflicted file is served, and named", async () => {
    const root = repo({ "a.txt": "a\n" })
    git(root, "switch", "-qc", "side")
    commit(write(root, { "a.txt": "side\n" }))
    git(root, "switch", "-q", "main")
    commit(write(root, { "a.txt": "main\n" }))
    const tree = await view(root)
    await tree.refresh()
    expect(() => git(root, "merge", "side")).toThrow()
    expect([(await tree.refresh()).git.conflicted, await tree.text("a.txt")]).toEqual([
      ["a.txt"],
      expect.stringContaining("<<<<<<<"),
    ])
    git(root, "add", "a.txt")
    expect((await tree.refresh()).git.conflicted).toEqual([])
  })
})

describe("decoding", () => {
  test.each([
    ["UTF-8", "café €\n𝄞\n", "café €\n𝄞"],
    ["a BOM and CRLF", "\uFEFFcafé\r\n\r\nb\r\n", "café\n\nb"],
    ["UTF-16", utf16("café\r\n𝄞"), "café\n𝄞"],
    ["big-endian UTF-16", utf16("café\n").swap16(), "café"],
    ["UTF-32", Buffer.from(Uint32Array.of(0xfeff, 0xe9, 0x1d11e).buffer), "é𝄞"],
    ["Windows-1252", Buffer.from([0x93, 0xe9, 0x80, 0x94, 0x9f]), "“é€”Ÿ"],
    ["U+FFFD in valid UTF-8", "a\uFFFDé", "a\uFFFDé"],
    ["CR alone", "a\r\rb\r", "a\n\nb"],
    ["GBK", Buffer.from("bcecb2e9bfe2b4e6cafdc1bf", "hex"), "检查库存数量"],
    ["blank last lines", "a\n\n\n", "a\n\n"],
    ["nothing", "", ""],
  ])("%s", async (_, content, text) => {
    const tree = await view(folder({ "a.txt": content, "a.ts": content, "a.md": content }))
    for (const path of await tree.paths()) expect(await tree.text(path), path).toBe(text)
  })
})

describe("solera.json", () => {
  const FILES = { "src/a.ts": "a", "src/a.test.ts": "t", "src/b.css": "b", "docs/c.md": "c", "d.ts": "d" }
  const SETTINGS =
    '{\r\n  // ours\r\n  "$schema": "x",\r\n  "include": ["./src", "*.md",],\r\n  "exclude": ["*.{test.ts,css}"],\r\n}\r\n'

  test.each([
    ["solera.json", SETTINGS],
    ["solera.json", `\uFEFF${SETTINGS}`],
    ["Solera.JSON", utf16(SETTINGS)],
  ])("include and exclude hold, however the file was saved (%#)", async (name, content) => {
    const tree = await view(repo({ ...FILES, [name]: content }))
    await settle()
    expect(await visible(tree)).toEqual(["docs/c.md", "src/a.ts"])
    write(tree.place.root, { [name]: "" })
    expect([await visible(tree), (await tree.refresh()).settings.tokenBudget]).toEqual([
      Object.keys(FILES).sort(),
      undefined,
    ])
  })

  test.each([
    ["{\n broken", /solera\.json is not valid JSON: .* on line 2/],
    ["[]", /must hold one JSON object/],
    ['{"Excludes": []}', /unknown setting, "Excludes".*Write it as "exclude"/],
    ['{"command": "x"}', /unknown setting, "command".*The settings are include, exclude/],
    ['{"exclude": "dist"}', /"exclude": it must be a list of strings/],
    ['{"tokenBudget": 1.5}', /"tokenBudget": it must be a whole number/],
    ["[".repeat(200_000), /nested too deeply/],
    [" ".repeat(2 ** 21), /larger than 1 MB/],
  ])("a broken file is named with its cause (%#)", async (content, words) => {
    const { code, message, hint } = await failure(
      (await view(folder({ "solera.json": content }))).worktrees.home.refresh,
    )
    expect([code, `${message} ${hint}`]).toEqual(["setup", expect.stringMatching(words)])
  })

  test.runIf(posix)("it is not read through a link that leaves the root", async () => {
    const root = folder()
    symlinkSync(join(folder({ "x.json": '{"privatemarker": 1}' }), "x.json"), join(root, "solera.json"))
    expect((await failure((await view(root)).worktrees.home.refresh)).message).toMatch(
      /a link that leads outside the root/,
    )
  })
})
