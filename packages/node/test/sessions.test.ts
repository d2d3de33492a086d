import { renameSync, rmSync } from "node:fs"
import { join } from "node:path"
import { afterEach, describe, expect, test, vi } from "vitest"
import { boats, conversation, declaration, edit, folder, git, inState, opened, repo, textOf, write } from "./world.ts"

const FILE = "src/anchor.ts"
const PAINT = `${FILE}#paintAnchor`
const ROW = "paintAnchor row 7"
const states = (pack) => pack.items.map((item) => item.state)
const later = (milliseconds) => vi.setSystemTime(Date.now() + milliseconds)
afterEach(() => vi.useRealTimers())

describe("who holds what", () => {
  test("only a handle justifies an omission", async () => {
    const solera = await opened(repo(boats()))
    const sent = async (handle) => (await solera.compile({ task: "paintAnchor", ...handle })).text.includes(ROW)
    const handles = [
      {},
      {},
      { sessionId: "a" },
      { sessionId: "a" },
      { sessionId: "b" },
      { sessionId: "a", resetSession: true },
    ]
    const results = []
    for (const handle of handles) results.push(await sent(handle))
    expect(results).toEqual([true, true, true, false, true, true])
  })

  test("after a rewind, what a later turn delivered is sent again under the same id", async () => {
    const { solera, read } = await conversation()
    const { cursor } = await read("src/beacon.ts#rigBeacon")
    const [first] = (await read(PAINT)).items
    expect((await solera.read({ cursor, targets: [PAINT] })).pack.items).toEqual([first])
  })

  test("an item of which another branch told a different version is never patched", async () => {
    const { root, solera, read } = await conversation()
    const { cursor } = await read(PAINT)
    edit(root, FILE, ROW, "once")
    expect((await read(PAINT)).items[0].patch).toContain("once")
    edit(root, FILE, "once", ROW)
    const { pack } = await solera.read({ cursor, targets: ["src/canoe.ts#towCanoe"] })
    expect(pack.items[0]).toMatchObject({ state: "INVALIDATE_PREVIOUS", path: FILE })
  })

  test.each([
    ["an hour", () => later(61 * 60_000)],
    ["a compaction", ({ solera }, pack) => solera.expire(pack.sessionId)],
    ["later tokens", ({ read }) => read(["src/beacon.ts", "src/canoe.ts"])],
  ])("after %s, an item is sent whole, and invalidated when it only moves", async (_, lose) => {
    const talk = await conversation({ ...boats(), "solera.json": '{ "expireAfterTokens": 1000 }' })
    const first = await talk.read([PAINT, `${FILE}#rigAnchor`])
    await lose(talk, first)
    edit(talk.root, FILE, ROW, "edited\n  total++")
    const second = await talk.read(PAINT)
    expect(second.items.map(({ state, id }) => [state, id])).toEqual([
      ["INVALIDATE_PREVIOUS", first.items[1].id],
      ["NEW", first.items[0].id],
    ])
  })

  test("a cursor lasts seven days, across checkpoints and pruning", async () => {
    const { root, read, compile, solera } = await conversation()
    const [held] = (await read(PAINT)).items
    for (let turn = 0; turn < 60; turn++) {
      later(turn % 20 === 0 ? 6 * 86_400_000 : 1000)
      await solera.read({ targets: [PAINT] })
      expect(inState(await read("src/canoe.ts#towCanoe"), "INVALIDATE_PREVIOUS")).toEqual([])
    }
    rmSync(join(root, FILE))
    expect((await compile("towCanoe")).items[0]).toMatchObject({ state: "INVALIDATE_PREVIOUS", id: held.id })
    later(7.5 * 86_400_000)
    expect((await compile("towCanoe")).items[0].id).toBe("*")
  })

  test("a cursor remembers its worktree, and a folder of another repository is refused", async () => {
    const root = repo(boats())
    const linked = join(folder(), "side")
    git(root, "worktree", "add", "-q", "-b", "side", linked)
    edit(linked, FILE, ROW, "on the side")
    const solera = await opened(root)
    const first = await solera.read({ targets: [PAINT], cwd: join(linked, "src") })
    expect(first.text).toMatch(/branch: side\nworktree: side\n[\s\S]*on the side/)
    const second = await solera.compile({ task: "paintAnchor", cursor: first.pack.cursor })
    expect(second.pack).toMatchObject({ branch: "side", worktree: "side" })
    const third = await solera.read({ targets: [PAINT], cursor: second.pack.cursor, cwd: root })
    expect(textOf(third.pack)).toContain(`+  total += values[7] * 9 // ${ROW}`)
    await expect(solera.read({ targets: [PAINT], cwd: repo(boats()) })).rejects.toHaveProperty("hint")
  })
})

describe("what changed", () => {
  test("the same task in another worktree is no repeat", async () => {
    const { root, compile, solera } = await conversation()
    const linked = join(folder(), "side")
    git(root, "worktree", "add", "-q", "-b", "side", linked)
    write(linked, { "src/twice.ts": declaration("paintAnchorTwice") })
    await solera.read({ targets: [PAINT], cwd: linked })
    const { cursor } = await compile("paintAnchor twice")
    expect((await solera.compile({ task: "paintAnchor twice", cursor, cwd: linked })).text).toContain(
      "paintAnchorTwice row 7",
    )
  })

  test("a patch counts its old side from the range last reported", async () => {
    const { root, read } = await conversation()
    await read(PAINT)
    write(root, { [FILE]: `const a = 1\n\n${boats()[FILE].replace(ROW, "edited")}` })
    expect((await read(PAINT)).items[0].patch).toMatch(/^@@ -8,5 \+10,5 @@\n/)
  })

  test("an id follows its text to a new path, and is never given to another item", async () => {
    const { root, read } = await conversation()
    const [first] = (await read(PAINT)).items
    renameSync(join(root, FILE), join(root, "src/moved.ts"))
    write(root, { [FILE]: declaration("paintAnchor", 3) })
    const [changed] = (await read(PAINT)).items
    expect(changed).toMatchObject({ state: "CHANGED", id: first.id })

    const [rig] = (await read("src/moved.ts#rigAnchor")).items
    renameSync(join(root, "src/moved.ts"), join(root, "src/again.ts"))
    const pack = await read("src/canoe.ts#towCanoe")
    expect(inState(pack, "OMIT_UNCHANGED")).toMatchObject([{ id: rig.id, path: "src/again.ts", moved: true }])
    expect(pack.text).toContain(
      `moved, now in src/again.ts: ${rig.lines.join("-")} (was src/moved.ts:${rig.lines.join("-")})`,
    )

    rmSync(join(root, "src/again.ts"))
    await read(PAINT)
    write(root, { "src/moved.ts": boats()[FILE] })
    expect((await read("src/moved.ts#rigAnchor")).items[0].id).not.toBe(rig.id)
  })

  test("a file that becomes ignored is invalidated, and no token brings it back", async () => {
    const { root, read, compile, solera } = await conversation()
    const { items, cursor } = await read(PAINT)
    write(root, { ".aiignore": "anchor.ts\n" })
    await expect(solera.read({ cursor, restore: [items[0].id] })).rejects.toMatchObject({ code: "stale" })
    const pack = await compile("paintAnchor")
    expect(pack.items[0]).toMatchObject({ state: "INVALIDATE_PREVIOUS", path: FILE })
    expect(pack.text).not.toContain(ROW)
  })

  test("a patch never repeats a value that has become a known secret", async () => {
    const value = "plain-looking-value"
    const root = repo({ [FILE]: declaration("paintAnchor").replace("row 7", value) })
    const solera = await opened(root)
    const { cursor } = (await solera.read({ targets: [FILE] })).pack
    write(root, { "secrets.env": `KEY=${value}\n` })
    const { text } = await solera.read({ targets: [FILE], cursor })
    expect(text).toMatch(/Never write a mask back[\s\S]*CHANGED[\s\S]*\[masked:/)
    expect(text).not.toContain(value)
  })

  test("a value is masked in a linked worktree, and in a task, wherever its secrets.env lies", async () => {
    const root = repo({
      ".gitignore": "/secrets.env\n",
      "a.txt": "root-value-one\n",
      "agent/secrets.env": "B=nested-value-two\n",
    })
    write(root, { "secrets.env": "A=root-value-one\n" })
    const linked = join(folder(), "side")
    git(root, "worktree", "add", "-q", "-b", "side", linked)
    const solera = await opened(linked)
    expect(textOf((await solera.read({ targets: ["a.txt"] })).pack)).toBe("[masked:A]")
    expect((await solera.compile({ task: "a", symbols: ["nested-value-two"] })).text).toContain("[masked:B]")
  })

  test("a repeated request sends what appeared, and spends no saving on weaker items", async () => {
    const { root, compile } = await conversation()
    const ask = () => compile("paint the Anchor, Beacon, Canoe and Dinghy", { tokenBudget: 1000 })
    const [best] = inState(await ask(), "NEW")
    expect(new Set(states(await ask()))).not.toContain("NEW")
    rmSync(join(root, best.path))
    expect(states(await ask())).not.toContain("NEW")
    write(root, { "src/paint.ts": declaration("paintAnchorBeaconCanoeDinghy", 2) })
    expect(inState(await ask(), "NEW").map((item) => item.path)).toEqual(["src/paint.ts"])
  })

  test("an item is offered once on a path", async () => {
    const { compile } = await conversation()
    const offers = []
    for (const task of ["paint and rig", "rig and paint", "paint, rig"]) {
      offers.push(...inState(await compile(task, { tokenBudget: 500 }), "RESTORE_AVAILABLE").map((item) => item.symbol))
    }
    expect(offers.length).toBeGreaterThan(0)
    expect(offers).toEqual([...new Set(offers)])
  })

  test("invalidations that do not fit become *", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [`lib/file${n}.ts`, `export const value${n} = ${n}\n`]),
    )
    const { root, read } = await conversation({ ...boats(), ...files })
    await read(Object.keys(files))
    rmSync(join(root, "lib"), { recursive: true })
    expect((await read(PAINT, { tokenBudget: 450 })).items.map(({ state, id }) => (id === "*" ? id : state))).toEqual([
      "*",
      "NEW",
    ])
  })
})
