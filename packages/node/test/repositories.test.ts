import { existsSync, readFileSync, renameSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { afterEach, beforeEach, expect, test, vi } from "vitest"
import { after, commit, declaration, edit, expectTrue, folder, git, inState, opened, textOf, write } from "./world.ts"

const APP = {
  "package.json": '{ "name": "app" }',
  "src/checkout.ts":
    'import { roundPrice } from "@acme/money"\n\nexport function checkout(total: number) {\n  return roundPrice([total])\n}\n',
}
const LIB = {
  "package.json": '{ "name": "@acme/money", "main": "dist/index.js" }',
  "src/index.ts": 'export * from "./round.js"\n',
  "src/round.ts": declaration("roundPrice"),
}

/** Repositories side by side. It gives their roots by name. */
function beside(repositories) {
  const parent = folder()
  return Object.fromEntries(
    Object.entries(repositories).map(([name, files]) => {
      const root = join(parent, name)
      write(root, files)
      git(root, "init", "-q", "-b", "main")
      commit(root)
      return [name, root]
    }),
  )
}

const pathsOf = (pack, ...states) => [...new Set(inState(pack, ...states).map(({ path }) => path))]

let config = ""
beforeEach(() => {
  config = folder()
  vi.stubEnv("XDG_CONFIG_HOME", config)
})
afterEach(() => vi.unstubAllEnvs())

test("one cursor follows a further repository as it changes, goes missing, returns and is left out", async () => {
  const { app, lib } = beside({ app: APP, lib: LIB })
  const both = await opened(app, { with: [lib] })
  let [held, cursor] = [new Map(), ""]
  const turn = async (solera = both) => {
    const { pack } = await solera.compile({ task: "roundPrice is wrong in checkout", cursor, tokenBudget: 3000 })
    held = after(held, pack)
    expectTrue(app, held)
    cursor = pack.cursor
    return pack
  }
  expect(pathsOf(await turn(), "NEW")).toEqual(expect.arrayContaining(["../lib/src/round.ts", "src/checkout.ts"]))
  expect(existsSync(join(lib, ".solera/index.db"))).toBe(true)

  edit(lib, "src/round.ts", "row 3", "row three")
  expect(inState(await turn(), "CHANGED")).toMatchObject([
    { path: "../lib/src/round.ts", patch: expect.stringMatching(/row three/) },
  ])

  renameSync(lib, `${lib}-away`)
  const missing = await turn()
  expect(missing.warnings).toContain("The repository ../lib is left out: it does not exist.")
  expect(pathsOf(missing, "INVALIDATE_PREVIOUS")).toContain("../lib/src/round.ts")
  expect(pathsOf(missing, "OMIT_UNCHANGED")).toEqual(["src/checkout.ts"])
  expect((await both.status()).repositories).toMatchObject([{ path: "../lib", problem: "it does not exist" }])
  await expect(both.read({ targets: ["../lib/src/round.ts"] })).rejects.toThrow("../lib is left out")
  expect(existsSync(lib)).toBe(false)

  renameSync(`${lib}-away`, lib)
  expect(pathsOf(await turn(), "NEW")).toContain("../lib/src/round.ts")
  expect((await both.status()).repositories).toEqual([
    {
      path: "../lib",
      root: lib,
      branch: "main",
      commit: expect.any(String),
      dirty: true,
      index: { files: 3, indexed: 3 },
    },
  ])

  const alone = await turn(await opened(app))
  expect(inState(alone, "INVALIDATE_PREVIOUS")[0].reason).toBe("its repository is not served on this turn")
  expect([...held.values()].filter(({ path }) => path.startsWith("../"))).toEqual([])
})

test("search, read, maps and reviews take in a further repository", async () => {
  const { app, examples } = beside({
    app: { ...APP, ".grepmind.json": '{ "code": { "include": ["/src"] } }' },
    examples: LIB,
  })
  const solera = await opened(app, { with: [examples, join(examples, "src"), app] })
  const found = async (request) => pathsOf((await solera.search(request)).pack, "NEW")
  expect((await found({ query: "roundPrice" }))[0]).toBe("../examples/src/round.ts")
  expect(await found({ query: "roundPrice", path: "src" })).toEqual(["src/checkout.ts"])
  expect(await found({ query: "roundPrice", globs: ["../examples/**/round.ts"] })).toEqual(["../examples/src/round.ts"])
  expect(await found({ exact: { pattern: ["row 3"] } })).toEqual(["../examples/src/round.ts"])

  const { pack, text } = await solera.read({ targets: [join(examples, "src/round.ts#roundPrice"), "../examples", "."] })
  expect(pack.warnings).toEqual([])
  expect(pathsOf(pack, "NEW")).toEqual(["../examples/src/round.ts"])
  expect(text).toContain("Map of ../examples/ (3 files)")
  expect(text).toMatch(/Folders: .*\.\.\/examples\/ \(3\)/)
  await expect(solera.read({ targets: ["../other/a.ts"] })).rejects.toMatchObject({ code: "unsafe" })

  edit(examples, "src/round.ts", "row 3", "row three")
  edit(app, "src/checkout.ts", "[total]", "[total, 1]")
  const review = pathsOf((await solera.compile({ diff: "HEAD" })).pack, "NEW")
  expect(review.toSorted()).toEqual(["../examples/src/round.ts", "src/checkout.ts"])
})

test("the graph follows an import into the repository that publishes the package", async () => {
  const { app, lib } = beside({
    app: {
      ...APP,
      "go.mod": "module example.com/app\n",
      "main.go": 'package main\n\nimport "example.com/money/tax"\n\nfunc main() { tax.AddTax() }\n',
      "bill.py": "from money.fees import add_fee\n\ndef bill():\n    return add_fee()\n",
      "Cargo.toml": '[package]\nname = "app"\n',
      "src/main.rs": "use acme_money::add_tip;\n\nfn main() { add_tip(); }\n",
    },
    lib: {
      ...LIB,
      "go.mod": "module example.com/money\n",
      "tax/tax.go": "package tax\n\nfunc AddTax() {}\n",
      "money/__init__.py": "",
      "money/fees.py": "def add_fee():\n    return 1\n",
      "Cargo.toml": '[package]\nname = "acme-money"\n',
      "src/lib.rs": "pub fn add_tip() {}\n",
    },
  })
  const solera = await opened(app, { with: [lib] })
  const callers = { roundPrice: "src/checkout.ts", AddTax: "main.go", add_fee: "bill.py", add_tip: "src/main.rs" }
  for (const [target, path] of Object.entries(callers)) {
    const { targets, nodes } = await solera.graph({ relation: "callers", target })
    expect(targets[0].path).toMatch(/^\.\.\/lib\//)
    expect(nodes).toContainEqual(expect.objectContaining({ path, guessed: false }))
  }
})

test("each repository keeps its own ignores, secrets and rules", async () => {
  const secret = "correct-horse-battery"
  const { app, lib } = beside({
    app: { ...APP, ".soleraignore": "round.ts\n", "private.ts": declaration("ownPrivate") },
    lib: {
      ...LIB,
      ".gitignore": "secrets.env\n",
      "secrets.env": `LOGIN=${secret}\n`,
      ".soleraignore": "private.ts\n",
      "private.ts": declaration("theirPrivate"),
      "src/login.ts": `export const login = () => "${secret}"\n`,
      "solera.json": '{ "pins": ["RULES.md"] }',
      "RULES.md": "Never use floats.\n",
    },
  })
  const solera = await opened(app, { with: [lib] })
  const targets = [
    "../lib/src/login.ts",
    "../lib/private.ts",
    "../lib/secrets.env",
    "private.ts",
    "../lib/src/round.ts",
  ]
  const { pack, text } = await solera.read({ targets })
  expect(pathsOf(pack, "NEW")).toEqual(["../lib/src/login.ts", "private.ts", "../lib/src/round.ts"])
  expect(text).toContain('../lib/private.ts is hidden by "private.ts" in .soleraignore')
  expect(text).not.toContain(secret)
  expect(JSON.stringify(await solera.remember({ text: `The login is ${secret}.` }))).not.toContain(secret)

  const pinned = async (task) => pathsOf((await solera.compile({ task })).pack, "PINNED")
  expect(await pinned("fix ownPrivate row 3 in private.ts")).toEqual([])
  expect(await pinned("fix roundPrice")).toEqual(["../lib/RULES.md"])
})

test("a note does not follow its code into a further repository", async () => {
  const { app, lib } = beside({ app: { "src/round.ts": LIB["src/round.ts"] }, lib: { "README.md": "Money.\n" } })
  const solera = await opened(app, { with: [lib] })
  await solera.remember({ text: "roundPrice rounds half to even.", anchors: ["src/round.ts#roundPrice"] })
  const first = (await solera.compile({ task: "change how roundPrice rounds" })).pack
  expect(textOf(first)).toContain("half to even")

  renameSync(join(app, "src"), join(lib, "src"))
  const { pack } = await solera.compile({ task: "change how roundPrice rounds", cursor: first.cursor })
  expect(pack.items).toContainEqual(expect.objectContaining({ path: "../lib/src/round.ts", moved: true }))
  expect(JSON.stringify(pack.items.filter(({ kind }) => kind === "note"))).toMatch(/stale/i)
})

test("the user's settings add a repository at once, for every worktree, and a repository's files cannot", async () => {
  const { app, lib } = beside({ app: APP, lib: LIB })
  const linked = join(app, "../trees/fix")
  git(app, "worktree", "add", "-q", linked)
  const solera = await opened(app)
  const best = async (request = {}) => (await solera.search({ query: "roundPrice", ...request })).pack
  expect(pathsOf(await best(), "NEW")).toEqual(["src/checkout.ts"])

  write(config, { "solera/settings.json": `\uFEFF// mine\r\n{ "with": { ${JSON.stringify(app)}: ["../lib"], }, }\r\n` })
  expect(pathsOf(await best(), "NEW")[0]).toBe("../lib/src/round.ts")
  expect(pathsOf(await best({ cwd: linked }), "NEW")[0]).toBe("../../lib/src/round.ts")

  write(config, { "solera/settings.json": '{ "with": ["../lib"] }' })
  expect((await best()).warnings[0]).toMatch(/settings\.json must have the form/)

  write(app, { "solera.json": JSON.stringify({ with: [lib] }) })
  await expect(best()).rejects.toMatchObject({
    code: "setup",
    message: expect.stringMatching(/unknown setting, "with"/),
  })
})

test("a repository that cannot be served is named, and the rest answer", async () => {
  const { app, lib, broken } = beside({ app: APP, lib: LIB, broken: { "solera.json": "{" } })
  symlinkSync(lib, `${lib}-link`)
  const solera = await opened(app, { with: [broken, join(app, ".."), join(app, "src"), `${lib}-link`] })
  const { pack } = await solera.search({ query: "roundPrice" })
  expect(pathsOf(pack, "NEW")[0]).toBe("../lib/src/round.ts")
  expect(pack.warnings).toEqual([
    "The repository .. is left out: it holds the main repository.",
    "The repository src is left out: it is part of the main repository.",
    expect.stringMatching(/^The repository \.\.\/broken is left out: .*solera\.json is not valid JSON/),
  ])
  await expect(opened(app, { with: lib })).rejects.toMatchObject({ code: "usage" })
})

test("a clone inside the root is served once, and only on request where it is ignored", async () => {
  const { app } = beside({ app: { ...APP, ".gitignore": "ignored/\n", ".soleraignore": "seen/private.ts\n" } })
  for (const name of ["ignored", "seen"]) {
    write(join(app, name), { "a.ts": declaration(`${name}Thing`), "private.ts": "export const Thing = 1\n" })
    git(join(app, name), "init", "-q")
  }
  const solera = await opened(app, { with: [join(app, "ignored"), join(app, "seen")] })
  const { pack } = await solera.search({ exact: { pattern: ["Thing"] } })
  expect(pathsOf(pack, "NEW").toSorted()).toEqual(["ignored/a.ts", "ignored/private.ts", "seen/a.ts"])
  expect(readFileSync(join(app, "ignored/.solera/.gitignore"), "utf8")).toBe("*\n")
})

test("a further repository's shared note is not said to be in recall", async () => {
  const { app, lib } = beside({ app: APP, lib: { ...LIB, ".agents/notes/cents.md": "Prices are in cents" } })
  const both = await opened(app, { with: [lib] })
  await expect(both.read({ targets: ["../lib/.agents/notes/cents.md"] })).rejects.toThrow("recall gives only there")
})
