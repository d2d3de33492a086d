import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, test } from "vitest"
import { Board } from "../src/index.ts"

const FLOW = `name: post
steps:
  - id: draft
    needs: [brief.md]
    produces: [draft.md]
    instructions: Write it.
  - id: edit
    needs: [./draft.md]
    produces: [out/final é.md]
    instructions: Cut it.
  - id: 3
    description:
    needs: [out/final é.md]
`
let clock = 1e9
const write = (root, files) => {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
    utimesSync(join(root, path), ++clock, clock)
  }
}
const folder = (files = {}) => {
  const root = mkdtempSync(join(tmpdir(), "solera-flows-"))
  onTestFinished(() => rmSync(root, { recursive: true, force: true }))
  write(root, files)
  return root
}
const read = (root) => Effect.runPromise(Board.read(root))
const statuses = async (root) => (await read(root)).flows[0].steps.map((step) => step.status).join(" ")
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd, stdio: "ignore" })
const commit = (root, files) => {
  write(root, files)
  git(root, "add", "-A")
  git(root, "commit", "-m", "step")
}

test("a step's status follows its files", async () => {
  const root = folder({ "flows/post/flow.yaml": FLOW })
  expect(await statuses(root)).toBe("blocked blocked blocked")
  write(root, { "brief.md": "" })
  expect(await statuses(root)).toBe("ready blocked blocked")
  write(root, { "draft.md": "", "out/final é.md": "" })
  expect(await statuses(root)).toBe("done done done")
  write(root, { "brief.md": "new" })
  expect(Board.render((await read(root)).flows[0]).split("\n")).toEqual([
    "post (2 of 3 done)",
    "  stale    draft (changed since: brief.md)",
    "           needs: brief.md",
    "           produces: draft.md",
    "           Write it.",
    "  done     edit (stale upstream: draft)",
    "  done     3 (stale upstream: draft)",
    '           It lists nothing under "produces", so it is done as soon as its needs exist.',
  ])
})

test("committed files are ordered by their commits, so the board survives a clone", async () => {
  const origin = folder()
  git(origin, "init")
  const agent = join(origin, "agent")
  commit(agent, { "flows/post/flow.yaml": FLOW, "out/final é.md": "", "draft.md": "", "brief.md": "" })
  expect(await statuses(agent)).toBe("done done done")
  commit(agent, { "draft.md": "second" })

  const clone = folder()
  git(clone, "clone", origin, ".")
  const root = join(clone, "agent")
  write(root, { "draft.md": "second", "out/final é.md": "", "brief.md": "" })
  expect(await statuses(root)).toBe("done stale done")
  write(root, { "out/final é.md": "redone", "brief.md": "edited" })
  expect(await statuses(root)).toBe("stale done done")
})

test("a file that a merge rewrote is as new as the merge", async () => {
  const root = folder()
  git(root, "init", "-b", "main")
  commit(root, { "flows/post/flow.yaml": FLOW, "brief.md": "", "draft.md": "" })
  git(root, "switch", "-c", "side")
  commit(root, { "brief.md": "side", "draft.md": "both" })
  git(root, "switch", "main")
  commit(root, { "brief.md": "main", "draft.md": "both" })
  expect(() => git(root, "merge", "side")).toThrow()
  commit(root, { "brief.md": "merged", "draft.md": "both" })
  expect(await statuses(root)).toBe("stale ready blocked")
})

test.each([
  ["steps:\n  - id: a\n  - id: a", 4, 'duplicate step id "a"'],
  ["steps:\n  - {id: a, needs: [y], produces: [x]}\n  - {id: b, needs: [x], produces: [./y]}", 3, "a -> b -> a"],
  ["steps:\n  - id: a\n    needs: [../x]", 4, "outside the folder"],
  ["steps:\n  - id: a\n    produces:\n      - ok\n      - C:\\x", 6, "outside the folder"],
  ["steps:\n  - id: a\n    produces: [away/x]", 4, "outside the folder"],
  ["steps:\n  - id: a\n  - description: none", 4, "steps.1.id"],
  ["steps:\n  - id: a\n    needs: one.md", 4, "steps.0.needs"],
  ["steps:\n  - id: a\n\tneeds: []", 4, "Tabs"],
])("reports %j with its line, and keeps the other flow", async (steps, line, message) => {
  const root = folder({ "flows/post/flow.yaml": FLOW, "flows/bad/flow.yaml": `name: bad\n${steps}\n` })
  symlinkSync(folder(), join(root, "away"), "junction")
  const { flows, problems } = await read(root)
  expect(flows.map((flow) => flow.name)).toEqual(["post"])
  expect(problems).toEqual([{ path: "flows/bad/flow.yaml", line, message: expect.stringContaining(message) }])
})

test.each([
  ["UTF-8 with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["UTF-16LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
])("a flow saved as %s means the same", async (_, saved) => {
  const [plain, other] = [FLOW, saved(FLOW)].map((text) => folder({ "flows/post/flow.yaml": text }))
  expect(await read(other)).toEqual(await read(plain))
})

test("a misspelt key or file name is reported, and a key of the user's own is not", async () => {
  const steps = "steps:\n  - id: a\n    need: [x]\n    prodcues: [y]\n    Instructions: Go.\n    owner: me\n"
  const root = folder({ "flows/a/flow.yaml": `name: a\nkind: mine\n${steps}`, "flows/b/flow.yml": "name: b\n" })
  expect((await read(root)).problems.map(({ path, line, message }) => `${path}:${line} ${message}`)).toEqual([
    'flows/a/flow.yaml:5 steps.0.need is not used; did you mean "needs"?',
    'flows/a/flow.yaml:6 steps.0.prodcues is not used; did you mean "produces"?',
    'flows/a/flow.yaml:7 steps.0.Instructions is not used; did you mean "instructions"?',
    "flows/b/flow.yml:1 it is not read; name it flow.yaml",
  ])
})
