import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { json, mcp, output } from "../../cli/test/harness.ts"
import { open } from "../src/Solera.ts"
import { boats, commit, folder, git, opened, repo, write } from "./world.ts"

async function once(root, work) {
  const solera = await open({ root })
  return work(solera).finally(solera.close)
}
const texts = async (solera) => (await solera.recall({ all: true })).notes.map(({ text }) => text).sort()

async function plainFolder() {
  const root = folder()
  write(root, boats())
  await once(root, (solera) => solera.remember({ id: "n", text: "first" }))
  return root
}

function clean(root) {
  commit(root)
  git(root, "clean", "-xfdq")
}

describe("after git init", () => {
  test("any command moves notes and sessions out of git clean's reach", async () => {
    const root = await plainFolder()
    const { cursor } = (await once(root, (solera) => solera.compile({ task: "paintAnchor" }))).pack
    git(root, "init", "-q")
    expect(json(root, ["status"]).stateFolder).toBe(join(root, ".git/solera"))
    clean(root)
    const solera = await opened(root)
    expect((await solera.recall({ query: "first" })).notes).toMatchObject([{ id: "n" }])
    expect((await solera.compile({ task: "paintAnchor", cursor })).pack.items[0].state).toBe("OMIT_UNCHANGED")
  })

  test("processes that run meanwhile follow, and lose no write", async () => {
    const root = await plainFolder()
    const [one, two] = [await opened(root), await mcp(root)]
    const written = ["first"]
    for (let round = 0; round < 6; round++) {
      const calls = [one.remember({ text: `one ${round}` }), two.call("remember", { text: `two ${round}` })]
      if (round === 2) git(root, "init", "-q", "-b", "trunk")
      await Promise.all(calls)
      written.push(`one ${round}`, `two ${round}`)
    }
    clean(root)
    expect(await texts(one)).toEqual(written.sort())
    expect(await one.status()).toMatchObject({ branch: "trunk", stateFolder: join(root, ".git/solera") })
  })

  test("state in both places is merged, whichever is older, and two notes of one id both stay", async () => {
    const [plain, root] = [await plainFolder(), repo(boats())]
    await once(root, (solera) => solera.remember({ id: "n", text: "second" }))
    for (let time = 0; time < 2; time++) {
      cpSync(join(plain, ".solera/state.db"), join(root, ".solera/state.db"))
      expect(await once(root, texts)).toEqual(["first", "second"])
      expect(existsSync(join(root, ".solera/state.db"))).toBe(false)
    }
  })

  test("state that a clone brings is not taken in", async () => {
    const [root, clone] = [await plainFolder(), folder()]
    git(root, "init", "-q")
    git(root, "add", "-f", ".solera/state.db")
    commit(root)
    git(clone, "clone", "-q", root, ".")
    expect(await once(clone, texts)).toEqual([])
    expect(git(clone, "status", "--porcelain")).toBe("")
    expect(await once(root, texts)).toEqual(["first"])
  })

  test("in a folder above, doctor says how to bring the notes in", async () => {
    const root = folder()
    renameSync(await plainFolder(), join(root, "app"))
    git(root, "init", "-q")
    const state = () => json(join(root, "app"), ["doctor"]).checks.find(({ name }) => name === "state")
    expect(state()).toMatchObject({ status: "warn", hint: expect.stringContaining("solera restore") })
    output(root, ["restore", "app/.solera/state.db"])
    expect([state().status, await once(root, texts)]).toEqual(["pass", ["first"]])
  })
})

describe.skipIf(process.platform === "win32")("a running server", () => {
  const everyCall = (solera) => [
    solera.compile({ task: "paintAnchor", sessionId: "s" }),
    solera.remember({ text: "late" }),
    solera.recall(),
    solera.expire("s"),
    solera.status(),
  ]
  async function expectRefusals(solera) {
    for (const { reason } of await Promise.allSettled(everyCall(solera)))
      expect(reason).toMatchObject({ code: "setup", message: expect.stringContaining("deleted or moved") })
  }

  test.each([
    ["repository is deleted", () => repo(boats()), (root) => rmSync(root, { recursive: true })],
    ["repository is moved", () => repo(boats()), (root) => renameSync(root, join(folder(), "moved"))],
    ["plain folder is deleted", plainFolder, (root) => rmSync(root, { recursive: true })],
  ])("whose %s writes nothing, says so, and serves a new clone there", async (_, make, lose) => {
    const root = await make()
    const solera = await opened(root)
    await Promise.all(everyCall(solera))
    lose(root)
    await expectRefusals(solera)
    expect(existsSync(root)).toBe(false)
    git(folder(), "clone", "-q", repo(boats()), root)
    const { pack, text } = await solera.compile({ task: "paintAnchor", sessionId: "t" })
    expect([pack.warnings, text]).toEqual([[], expect.stringContaining("paintAnchor row 7")])
  })

  test("leaves an emptied folder empty", async () => {
    const root = repo(boats())
    const solera = await opened(root)
    await Promise.all(everyCall(solera))
    rmSync(root, { recursive: true })
    mkdirSync(root)
    await expectRefusals(solera)
    expect(readdirSync(root)).toEqual([])
  })

  test("in a linked worktree does not make the main one again", async () => {
    const [root, linked] = [repo(boats()), folder()]
    git(root, "worktree", "add", "-q", linked)
    const solera = await opened(linked)
    await Promise.all(everyCall(solera))
    rmSync(root, { recursive: true })
    await expectRefusals(solera)
    expect(existsSync(root)).toBe(false)
  })
})
