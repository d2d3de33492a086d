import { join } from "node:path"
import { expect, test } from "vitest"
import { boats, conversation, declaration, edit, folder, inState, opened, repo, textOf, write } from "./world.ts"

const FILE = "src/anchor.ts"

test("a range widens to whole items, and the whole file then brings every other line", async () => {
  const { read } = await conversation()
  const first = await read(`${FILE}:3-4`)
  expect(first.items).toMatchObject([{ state: "NEW", symbol: "paintAnchor", lines: [1, 19] }])
  const rest = await read(FILE)
  expect([...first.items, ...inState(rest, "NEW")].map((item) => item.text).join("\n")).toBe(boats()[FILE].trimEnd())
})

test("a read that was answered with an omission gets the text when it is repeated", async () => {
  const { read, solera } = await conversation()
  const { cursor } = await read(FILE)
  const omission = await read(FILE)
  expect(textOf(omission).trim()).toBe("")
  expect(omission.text).toContain("ask again with no cursor")
  for (const from of [omission.cursor, cursor]) {
    expect((await solera.read({ cursor: from, targets: [FILE] })).text).toContain("towAnchor row 13")
  }
})

test("a read past the budget names the rest, and goes on when it is repeated", async () => {
  const { read } = await conversation()
  const pages = []
  for (let page = 0; page < 3; page++) pages.push(await read(FILE, { tokenBudget: 480 }))
  expect(pages.map((page) => inState(page, "NEW").map((item) => item.symbol))).toEqual([
    ["paintAnchor"],
    ["rigAnchor"],
    ["towAnchor"],
  ])
  expect(pages[0].warnings).toEqual([expect.stringContaining(`${FILE}:20-56`)])
})

test("an item larger than the budget arrives in part, is never omitted, and is invalidated", async () => {
  const { root, read } = await conversation()
  const [part] = (await read(`${FILE}#paintAnchor`, { tokenBudget: 200 })).items
  expect(part).toMatchObject({ state: "NEW", partial: true, text: expect.stringContaining("row 0") })
  edit(root, FILE, "row 0", "edited")
  expect((await read("src/canoe.ts")).items[0]).toMatchObject({ state: "INVALIDATE_PREVIOUS", id: part.id })
})

test("a line larger than the budget is clipped, marked and not held", async () => {
  const { read } = await conversation({ "notes.txt": `${"word and another ".repeat(400)}\n${"short\n".repeat(400)}` })
  const pack = await read("notes.txt:1", { tokenBudget: 300 })
  expect(pack.items).toMatchObject([
    { state: "RESTORE_AVAILABLE", excerpts: [{ line: 1, text: expect.stringMatching(/^word and.*\[clipped]$/) }] },
  ])
  expect(pack.tokens).toBeLessThanOrEqual(300)
})

test("a restore sends what was offered, and what is held", async () => {
  const { compile, solera } = await conversation()
  const pack = await compile("paint and rig", { tokenBudget: 500 })
  const [[held], [{ excerpts, ...offer }]] = [inState(pack, "NEW"), inState(pack, "RESTORE_AVAILABLE")]
  expect(excerpts).toEqual([{ line: offer.lines[0], text: expect.stringContaining(offer.symbol) }])
  const restored = await solera.read({ cursor: pack.cursor, restore: [offer.id, held.id] })
  expect(restored.pack.items).toMatchObject([
    { ...offer, state: "NEW", text: expect.stringContaining(offer.symbol) },
    held,
  ])
  await expect(solera.read({ sessionId: "other", restore: [offer.id] })).rejects.toMatchObject({ code: "stale" })
})

test("names may hold what targets are spelt with", async () => {
  const { read } = await conversation({ "c#/a b é.ts": declaration("odd", 1) })
  for (const target of ["c#/a b é.ts#odd", "./c#/a b é.ts:2"])
    expect((await read(target, { resetSession: true })).text).toContain("odd row 0")
})

test("a bad target is refused with its cause, and does not fail a good one", async () => {
  const outside = folder()
  write(outside, { "a.ts": "private" })
  const root = repo({
    ...boats(),
    ".gitignore": ".env\n",
    ".env": "private",
    "logo.png": Buffer.from([0, 1, 0]),
    "empty.ts": "",
  })
  const solera = await opened(root)
  const refusals = {
    "../a.ts": /outside/,
    [join(outside, "a.ts")]: /outside/,
    ".env": /ignored/,
    "logo.png": /binary/,
    "anchor.ts": /Did you mean src\/anchor.ts/,
    [`${FILE}#nothing`]: /has no nothing.*paintAnchor/,
    [`${FILE}:900-901`]: /from 1 to 56/,
    [`${FILE}:9-2`]: /lower line first/,
  }
  for (const [target, cause] of Object.entries(refusals)) {
    expect(await solera.read({ targets: [target] }).catch(({ message, hint }) => `${message} ${hint}`)).toMatch(cause)
  }
  const { pack } = await solera.read({ targets: [".env", "empty.ts", FILE] })
  expect([pack.items.length, pack.warnings.length]).toEqual([3, 2])
  await expect(solera.read({})).rejects.toMatchObject({ code: "usage" })
})

test("a file of a thousand items is read whole under a budget that holds it", async () => {
  const sections = Array.from({ length: 1000 }, (_, n) => `# Part ${n}\n\nText ${n}.\n`).join("\n")
  const { read } = await conversation({ "book.md": sections })
  expect(textOf(await read("book.md", { tokenBudget: 100_000 }))).toBe(sections.trimEnd())
})

test("reading the range that is named gets through an item larger than the budget", async () => {
  const file = `${declaration("long", 40)}\n${declaration("short", 1)}`
  const { read } = await conversation({ "a.ts": file })
  const texts = []
  for (let target = "a.ts:5-"; target !== undefined && texts.length < 20; ) {
    const pack = await read(target, { tokenBudget: 350 })
    texts.push(...inState(pack, "NEW").map((item) => item.text))
    target = pack.warnings[0]?.match(/a\.ts:\d+-\d+/)[0]
  }
  expect(texts.join("\n")).toBe(file.trimEnd().split("\n").slice(4).join("\n"))
  expect((await read("a.ts:47:3", { resetSession: true })).items[1].symbol).toBe("short")
})

test("a control character comes with a warning that it is spelt out", async () => {
  const { read } = await conversation({ "a.txt": `${"plain\n".repeat(30)}\u001b[2J\n` })
  expect((await read("a.txt")).text).toMatch(/^warning: Control characters[\s\S]*^\\u001b\[2J/m)
})
