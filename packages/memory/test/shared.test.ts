import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { Packs } from "@solera/core"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { commit, declaration, edit, folder, git, write } from "../../cli/test/harness.ts"
import { Erasing } from "../../node/src/internal.ts"
import { Conflicts } from "../src/internal.ts"
import { parse, render } from "../src/shared/Markdown.ts"
import { open, PERSON, project } from "./project.ts"

const FILES = { "src/basket.ts": declaration("weighBasket"), "src/mail.ts": declaration("sendLetter") }
const GRAMS = { id: "grams", text: "Weights are in grams", kind: "decision", anchors: ["src/basket.ts#weighBasket"] }
const PATH = ".agents/notes/grams.md"
const read = (root, path = PATH) => readFileSync(join(root, path), "utf8")
const ids = ({ notes }) => notes.map(({ id }) => id).sort()

function cloneOf(root) {
  const clone = folder()
  git(clone, "clone", "-q", root, ".")
  return open(clone)
}
const pull = (into, from) => git(into, "pull", "-q", "--no-rebase", "--no-edit", from, "main")

test("a clone judges a shared note by its own tree, and two people's notes merge", async () => {
  const ann = project(FILES)
  expect(await ann.remember({ ...GRAMS, shared: true })).toEqual({ id: "grams", revision: 1, shared: PATH })
  await ann.change("grams", "accept", {}, PERSON)
  commit(ann.root)
  const bob = cloneOf(ann.root)
  expect(await ann.show("grams")).toMatchObject({ status: "current", accepted: true, shared: PATH })
  expect(await bob.show("grams")).toMatchObject({ status: "current", accepted: false, author: { source: "file" } })

  await ann.remember({ id: "post", text: "Letters go second class", shared: true })
  await ann.change("grams", "link", { target: "post" })
  await bob.remember({ id: "till", text: "The till rounds down" })
  await bob.change("till", "share")
  await bob.remember({
    id: "grams",
    text: "Weights are whole grams",
    expectedRevision: (await bob.show("grams")).revision,
  })
  for (const { root } of [ann, bob]) commit(root)
  pull(bob.root, ann.root)
  expect(ids(await bob.recall({ shared: true }))).toEqual(["grams", "post", "till"])
  expect(await bob.show("grams")).toMatchObject({ text: "Weights are whole grams", links: [{ to: "post" }] })
  pull(ann.root, bob.root)
  expect((await ann.show("grams")).accepted).toBe(false)

  git(bob.root, "mv", "src/basket.ts", "src/scale.ts")
  expect((await bob.show("grams")).anchors).toMatchObject([{ proof: "moved", path: "src/scale.ts" }])
  for (const row of [3, 4]) {
    edit(ann.root, "src/basket.ts", `row ${row}`, "another row")
    commit(ann.root)
  }
  const stale = await cloneOf(ann.root).show("grams")
  expect([stale.status, stale.anchors[0].change]).toEqual(["stale", expect.stringMatching(/^-.*row 3\n-.*row 4\n\+/m)])
})

test("a file of the first format still reads the same", async () => {
  const { show } = project({ ...FILES, [PATH]: read(import.meta.dirname, "fixtures/note-1.txt") })
  expect(await show("grams")).toMatchObject({
    status: "current",
    revision: 940131,
    kind: "decision",
    text: "Weights are in grams",
    properties: { since: "1.10" },
    links: [{ name: "related", to: "post" }],
    anchors: [{ target: "src/basket.ts#weighBasket", proof: "holds" }],
  })
})

test("whatever a note holds, its file reads back the same", () => {
  const pieces = [..."a \n\t#:,[}'\"*&!|\\1é\u2028", "---", "null"]
  const any = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((all) => all.join(""))
  const some = any.filter((text) => text.trim() !== "")
  const hash = "0".repeat(32)
  fc.assert(
    fc.property(some, some, some, fc.array(any), (value, name, symbol, twins) => {
      const proof = { path: `src/${name}.ts`, symbol, lines: [1, 2], size: 3, excerptHash: hash, shape: hash }
      const note = {
        ...{ id: "grams", text: `a${value}z`, kind: "insight", state: "active", branch: null, environmentScope: value },
        ...{ featureFlags: [], properties: { value }, links: [] },
        proofs: [{ ...proof, probes: [], neighbours: [], itemKeys: [], beside: ["", name], twins }],
      }
      expect(parse(render(note, PATH), PATH)).toMatchObject(note)
    }),
    { numRuns: 150 },
  )
})

test("a pack has a shared note once, as a note, and retracts it when its file goes", async () => {
  const { root, run, remember, compile, status, change } = project(FILES)
  await remember({ ...GRAMS, shared: true })
  const turn = async () => (await compile("weighBasket weights in grams", { sessionId: "s" })).pack
  const first = (await turn()).items
  expect(first.filter(({ text }) => text?.includes("in grams"))).toMatchObject([{ kind: "note" }])
  expect(first.map(({ path }) => path)).not.toContain(PATH)
  await expect(run(Packs.use(({ read }) => read({ targets: [PATH] })))).rejects.toThrow("is a shared note")
  write(root, { "old/grams.md": read(root) })
  edit(root, PATH, "in grams", "in ounces")
  expect((await turn()).items.filter(({ text }) => text)).toMatchObject([{ state: "CHANGED", kind: "note" }])
  rmSync(join(root, PATH))
  expect((await turn()).items[0]).toMatchObject({ state: "INVALIDATE_PREVIOUS", reason: `${PATH} is gone or left out` })

  expect(await status("grams")).toBe("retired")
  await expect(change("grams", "confirm")).rejects.toThrow("was shared as")
  await change("grams", "revive")
  expect([await status("grams"), existsSync(join(root, PATH))]).toEqual(["current", false])
})

test("files are read as people write them, and grant no trust", async () => {
  const front = "---\nKind: Decision # ours\nanchor: ./src/basket.ts#weighBasket\nteam: [a, b]\naccepted: true\n---\n"
  const saved = `${front}<!-- solera:pin -->\nUse grams\n`
  const { root, show, recall, change, compile } = project({
    ...FILES,
    "solera.json": JSON.stringify({ notesFolder: "./docs/notes/", include: ["src"], pins: ["docs/notes/AGENTS.md"] }),
    "docs/notes/AGENTS.md": saved,
    "docs/notes/team/Windows way.MD": `\uFEFF${saved.replaceAll("\n", " \r\n")}`,
    "docs/notes/plain.md": "# Post\n\nSecond class\n",
    "docs/notes/done.md": "---\nstate: Done\nanchors:\n\t- src/mail.ts:2-3\n---\nWas a task",
    "docs/notes/README.md": "No note.\n",
  })
  expect(ids(await recall())).toEqual(["AGENTS", "Windows-way", "plain"])
  expect(await show("done")).toMatchObject({ status: "closed", anchors: [{ proof: "holds" }] })
  const { items } = (await compile("fix weighBasket")).pack
  expect(items.filter(({ state }) => state === "PINNED")).toEqual([])
  expect(items.find(({ symbol }) => symbol === "AGENTS").text).toMatch(
    /^decision, .* the repository, unverified; .*#weighBasket \(not checked for changes\)\n/,
  )
  for (const id of ["AGENTS", "Windows-way"]) await change(id, "confirm")
  expect(read(root, "docs/notes/AGENTS.md")).toMatch(/kind: Decision # ours\n[\s\S]*hash: [\s\S]*team: \[a, b\]\n/)
  expect(read(root, "docs/notes/team/Windows way.MD")).not.toMatch(/[^\r]\n/)
  edit(root, "src/basket.ts", "row 3", "row three")
  expect(await recall({ query: "grams" })).toMatchObject({ notes: [], stale: 2 })
})

test("a broken file is named and skipped, and never overwritten", async () => {
  const broken = {
    grams: ["<<<<<<< HEAD\nGrams\n=======\nOunces\n>>>>>>> theirs\n", "conflict marker at line 1"],
    later: ["---\nformat: solera.note/2\n---\nText", "later format"],
    open: ["---\nkind: task\nText", "two lines of ---"],
    status: ["---\nstatus: accepted\n---\nText", "status: Expected current"],
    twice: ["---\nkind: a\nkind: b\n---\nText", "line 3"],
    typo: ["---\nancors: src/gone.ts\n---\nText", 'ancors, which looks like a typo for "anchors"'],
    typo2: ["---\nStauts: retired\n---\nText", 'Stauts, which looks like a typo for "status"'],
    void: ["", "no text"],
    wordy: ["x".repeat(20_001), "20,000"],
    zcopy: ["---\nid: whole\n---\nText", "whole.md has the same id"],
  }
  const files = Object.fromEntries(Object.entries(broken).map(([id, [text]]) => [`.agents/notes/${id}.md`, text]))
  const { root, recall, remember, change, show, compile } = project({
    ...FILES,
    ...files,
    ".agents/notes/whole.md": "---\nauthors: us\nstart: May\nbrand: ours\nstatus: open\nstats: 3\n---\nWhole",
  })
  const outside = folder()
  write(outside, { "private.md": "Private" })
  symlinkSync(join(outside, "private.md"), join(root, ".agents/notes/link.md"))
  const recalled = await recall({ all: true })
  expect(ids(recalled)).toEqual(["whole"])
  for (const [id, [, reason]] of Object.entries({ ...broken, link: ["", "a link"] }))
    expect(recalled.broken).toContainEqual({ path: `.agents/notes/${id}.md`, reason: expect.stringContaining(reason) })
  expect((await compile("fix weighBasket")).text).toContain(`leave out ${PATH}`)
  await expect(show("grams")).rejects.toThrow("conflict marker")
  for (const id of ["grams", "link"])
    await expect(remember({ id, text: "New", shared: true })).rejects.toMatchObject({ code: "unsafe" })
  await remember({ id: "later", text: "Mine" })
  await expect(change("later", "share")).rejects.toThrow("later format")
  await expect(remember({ text: broken.grams[0], shared: true })).rejects.toThrow("conflict marker")
  expect(git(root, "status", "--porcelain")).toBe("?? .agents/notes/link.md\n")
})

test("a change needs the file as it was read, and of several writers one wins", async () => {
  const { root, remember, show, history } = project(FILES)
  await remember({ ...GRAMS, shared: true })
  edit(root, PATH, "in grams", "in stones")
  await expect(remember({ id: "grams", text: "Lost", expectedRevision: 1 })).rejects.toMatchObject({ code: "stale" })
  const { revision } = await show("grams")
  const writes = ["a", "b", "c"].map((text) =>
    remember({ id: "grams", text, expectedRevision: revision }).then(() => text),
  )
  const won = (await Promise.allSettled(writes)).flatMap(({ value }) => value ?? [])
  expect(won).toEqual([(await show("grams")).text])
  expect((await history("grams")).at(-1).text).toBe(GRAMS.text)
  const once = { text: "Once", shared: true, operationId: "op" }
  expect(await remember(once)).toEqual(await remember(once))
  expect(readdirSync(join(root, ".agents/notes"))).toHaveLength(2)
  // As it is when the file could not be written.
  rmSync(join(root, (await remember(once)).shared))
  await expect(remember(once)).rejects.toMatchObject({ message: expect.stringContaining("does not hold what") })
})

test("what was written by hand stays in the history when a change replaces it", async () => {
  const { root, remember, show, history } = project({ ...FILES, [PATH]: "By hand, and never committed" })
  const correct = async (text) => remember({ id: "grams", text, expectedRevision: (await show("grams")).revision })
  await correct("Second")
  edit(root, PATH, "Second", "Third, by hand")
  await correct("Fourth")
  const { revision } = await correct("Fifth")
  expect(await show("grams")).toMatchObject({ revision, status: "current", text: "Fifth" })
  expect((await history("grams")).map(({ action, text }) => [action, text])).toEqual([
    ["correct", "Fifth"],
    ["correct", "Fourth"],
    ["file", "Third, by hand"],
    ["correct", "Second"],
    ["file", "By hand, and never committed"],
  ])
})

test("any id gets a safe file of its own, and no file takes the place of a private note", async () => {
  const { root, run, remember, recall, change, show } = project({ ".agents/notes/Taken.md": "By hand" })
  const odd = ["Case", "case", "taken", "a/../../b", "c:d", "con", "claude", "readme", "部署"]
  for (const id of odd) await remember({ id, text: `---\nid: other\n---\nOf ${id}`, shared: true })
  const names = readdirSync(join(root, ".agents/notes")).filter((name) => name !== "Taken.md")
  expect(names.filter((name) => !/^[a-z-]+-[0-9a-f]{8}\.md$/.test(name))).toEqual(["case.md"])
  expect(ids(await recall())).toEqual([...odd, "Taken"].sort())

  await remember({ id: "wait", text: "The timeout is 30 seconds" }, PERSON)
  write(root, { ".agents/notes/wait.md": "The timeout is 60 seconds" })
  expect(await run(Conflicts.list())).toHaveLength(1)
  await expect(change("wait", "share")).rejects.toThrow("has another note")
  await change("shared:wait", "retire")
  expect(await show("wait")).toMatchObject({ text: "The timeout is 30 seconds", author: PERSON, conflicts: [] })
  expect(read(root, ".agents/notes/wait.md")).toMatch(/^---\n(?!.*id:).*status: retired\n/s)

  await remember({ id: "same", text: "Both had this" })
  write(root, { ".agents/notes/same.md": "Both had this" })
  await change("same", "share")
  expect((await recall({ query: "both" })).notes).toMatchObject([{ id: "same", shared: ".agents/notes/same.md" }])
})

test("nothing is shared where it would not travel, or with a secret in it", async () => {
  const { root, remember, change, status, recall } = project({ ...FILES, ".gitignore": ".agents/\n" })
  await remember({ ...GRAMS, text: "The scale's code is plum-tree-9041" })
  await expect(change("grams", "share")).rejects.toThrow('is ignored by ".agents/" in .gitignore')
  write(root, { ".gitignore": "secrets.env\n", "secrets.env": "SCALE=plum-tree-9041\n" })
  const outside = folder()
  symlinkSync(outside, join(root, ".agents"))
  await expect(change("grams", "share")).rejects.toThrow("a link")
  expect([readdirSync(outside), (await recall()).broken]).toEqual([[], [{ path: ".agents", reason: "a link" }]])
  rmSync(join(root, ".agents"))
  if (process.getuid?.()) {
    mkdirSync(join(root, ".agents"), 0o555)
    await expect(change("grams", "share")).rejects.toMatchObject({ code: "storage" })
    chmodSync(join(root, ".agents"), 0o755)
  }
  expect(await status("grams")).toBe("current")
  await change("grams", "share")
  expect(read(root)).toMatch(/code is \[masked:\w+\]\n$/)
  write(root, {
    ".agents/notes/leak.md": "---\nproperties:\n  api_key: Zq8vK2mX7pLr4TnB9w\n---\nBy hand: plum-tree-9041",
  })
  expect(JSON.stringify(await recall())).not.toMatch(/plum-tree|Zq8v/)
  await change("leak", "confirm")
  expect(read(root, ".agents/notes/leak.md")).not.toMatch(/plum-tree|Zq8v/)
  for (const notesFolder of ["../out", "/etc", ".git/hooks", ".", 3]) {
    write(root, { "solera.json": JSON.stringify({ notesFolder }) })
    await expect(recall()).rejects.toThrow('wrong "notesFolder"')
  }
})

test("each worktree has its own files, and erasing takes the file and every copy", async () => {
  const { root, run, remember, show, compile, stored } = project({ ...FILES, ".agents/notes/theirs.md": "Theirs" })
  const linked = join(folder(), "linked")
  git(root, "worktree", "add", "-q", linked)
  await remember({ ...GRAMS, shared: true, cwd: linked })
  expect([(await show("grams", linked)).status, (await show("grams")).status]).toEqual(["current", "retired"])
  commit(linked)
  git(root, "merge", "-q", "linked")
  await compile("fix weighBasket")
  expect(await run(Erasing.erase("grams", true))).toMatchObject({ shared: PATH, revisions: 1 })
  await run(Erasing.erase("theirs", true))
  expect([readdirSync(join(root, ".agents/notes")), await stored()]).toEqual([[], "[]"])
  expect(read(root, ".git/solera/state.db")).not.toContain(GRAMS.text)
})
