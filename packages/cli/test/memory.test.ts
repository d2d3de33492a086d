import { createHash } from "node:crypto"
import { once } from "node:events"
import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { text } from "node:stream/consumers"
import { setTimeout } from "node:timers/promises"
import { expect, test } from "vitest"
import { cursorOf, declaration, edit, env, folder, git, json, mcp, output, repo, run, start, write } from "./harness.ts"

const shop = () => repo({ "src/basket.ts": declaration("weighBasket"), "src/mail.ts": declaration("sendLetter") })
const node = (script) => ["--", process.execPath, "-e", script]

test("over MCP: remember, restart, recall, correct, edit, and the note is stale and invalidated", async () => {
  const root = shop()
  const first = await mcp(root)
  const note = { text: "Weights are in pounds", kind: "decision", anchors: ["src/basket.ts#weighBasket"] }
  const { id, revision } = JSON.parse(await first.call("remember", note))
  await first.client.close()

  const { call } = await mcp(root, [], { clientName: "other" })
  expect(await call("recall", { query: "weights" })).toMatch(
    /current: decision, revision 1; stated by agent test,[\s\S]*pounds/,
  )
  expect(await call("remember", { id, text: "Lost", expectedRevision: 7 })).toContain("is at revision 1, not 7")
  const corrected = await call("remember", {
    id,
    text: "Weights are in grams",
    expectedRevision: revision,
    anchors: [],
    action: "",
  })
  expect(JSON.parse(corrected)).toEqual({ id, revision: 2 })
  expect(await call("remember", { id, action: "accept", expectedRevision: 2 })).toContain("Only a person")
  const pack = await call("get_context", { query: "fix weighBasket" })
  const item = pack.match(/^NEW (\w+) note .*\n```\n.*agent other, unverified.*\nWeights are in grams$/m)[1]

  edit(root, "src/basket.ts", "row 3", "row three")
  const next = await call("get_context", { query: "fix weighBasket", cursor: cursorOf(pack) })
  expect(next).toContain(`INVALIDATE_PREVIOUS notes (stale: src/basket.ts#weighBasket changed): ${item}`)
  expect(await call("recall", { query: "weights" })).toMatch(/^No current note matches.\n1 stale note/)
  expect(await call("recall", { id })).toMatch(/stale[\s\S]*\+.*row three[\s\S]*revision 2: correct[\s\S]*pounds/)

  const confirm = { id, action: "confirm", expectedRevision: 2 }
  expect(await call("remember", { ...confirm, text: "Weights are in ounces" })).toContain("An action changes no text")
  await call("remember", { ...confirm, text: "Weights are in grams" })
  await call("remember", { id: "why", text: "The scales are metric", properties: ["url=a=b"] })
  await call("remember", { id, action: "link because why", expectedRevision: 3 })
  expect(await call("get_context", { query: "fix weighBasket", cursor: cursorOf(next) })).toContain("because -> why")
  expect(output(root, ["graph", "notes", "src/basket.ts#weighBasket"])).toContain("Weights are in grams")
})

test("the commands guard by revision, and a failure has its exit code", () => {
  const root = shop()
  const remember = [
    "remember",
    "- Weights are in grams",
    "--id",
    "n",
    "--anchor",
    "src/basket.ts",
    "--operation-id",
    "k",
  ]
  for (const _ of [1, 2]) expect(json(root, remember)).toEqual({ id: "n", revision: 1 })
  expect(run(root, ["note", "retire", "n", "--expected-revision", "2"]).status).toBe(3)
  expect(run(root, ["note", "show", "none"]).status).toBe(1)
  expect(json(root, ["note", "accept", "n", "--expected-revision", "1"]).revision).toBe(2)
  git(root, "clean", "-xdfq")
  const moved = join(folder(), "moved")
  renameSync(root, moved)
  expect(json(moved, ["recall", "weight"])).toMatchObject({
    notes: [{ id: "n", text: "- Weights are in grams", status: "current", accepted: true, author: { role: "agent" } }],
  })
})

test("writers at once, and writers killed at random, lose no acknowledged note", async () => {
  const root = shop()
  output(root, ["remember", "0", "--id", "counter"])
  const [acknowledged, counted] = [[], []]
  const writer = async (name) => {
    for (const life of [1, 2]) {
      const { client, call } = await mcp(root)
      const write = async (n) => {
        const text = `${name} ${life} ${n}`
        acknowledged.push([JSON.parse(await call("remember", { text, anchors: ["src/mail.ts"] })).id, text])
        const expectedRevision = Math.max(1, ...counted.map(([revision]) => revision))
        const reply = await call("remember", { id: "counter", text, expectedRevision })
        const lost = reply.match(/is at revision (\d+)/)
        counted.push(lost ? [Number(lost[1])] : [JSON.parse(reply).revision, text])
      }
      await write(0)
      const { pid } = client.transport
      const killed = setTimeout(100 + Math.random() * 500).then(() => process.kill(pid, "SIGKILL"))
      const untilKilled = async () => {
        for (let n = 1; ; n++) await write(n)
      }
      await expect(untilKilled()).rejects.toThrow(/Connection closed|Not connected|EPIPE/)
      await killed
    }
  }
  await Promise.all(["a", "b", "c"].map(writer))

  const { notes, warnings } = json(root, ["recall", "--limit", "100000"])
  expect(warnings).toEqual([])
  expect(notes.map(({ id, text }) => [id, text])).toEqual(expect.arrayContaining(acknowledged))
  const { revisions } = json(root, ["note", "history", "counter"])
  const won = counted.filter(([, text]) => text)
  expect(won.length).toBeGreaterThan(0)
  expect(revisions.map(({ revision, text }) => [revision, text])).toEqual(expect.arrayContaining(won))
})

test("run and test pass input, output and the exit code through, and record only hashes", () => {
  const root = shop()
  const echo =
    'process.stdin.pipe(process.stdout); console.error("not ok 1 - posts\\n at src/mail.ts:5"); process.exitCode = 7'
  const input = `${"x".repeat(300_000)}\x1b[1m\0 no newline`
  expect(run(root, ["run", ...node(echo)], { input })).toMatchObject({
    status: 7,
    stdout: input,
    stderr: "not ok 1 - posts\n at src/mail.ts:5\n",
  })
  const { status, stdout } = run(root, ["test", "--json", "--test-framework", "tap", ...node(echo)], { input })
  const stdoutHash = createHash("sha256").update(input).digest("hex")
  expect([status, JSON.parse(stdout)]).toMatchObject([
    7,
    { kind: "test", evidence: "observed", stdoutHash, failedTests: ["posts"] },
  ])
  expect(json(root, ["compile", "--task", "fix the failure"]).items[0].symbol).toBe("sendLetter")
  expect(run(root, ["run", "--", "no-such-program"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cannot be started"),
  })

  write(root, { "solera.json": "{ broken" })
  expect(run(root, ["run", ...node('console.log("ran")')])).toMatchObject({
    status: 0,
    stdout: "ran\n",
    stderr: expect.stringContaining("was not recorded"),
  })
})

test.skipIf(process.platform === "win32")("a run ends with its command, and its command with it", async () => {
  const root = shop()
  const left = run(root, ["run", "--", "sh", "-c", "sleep 60 & echo $!; kill -9 $$"], { timeout: 50_000 })
  process.kill(Number(left.stdout))
  expect(left.status).toBe(137)

  const flooding = start(root, ["run", "--", "yes"])
  await once(flooding.stdout, "data")
  flooding.stdout.destroy()
  expect(await text(flooding.stderr)).toContain("The run was not recorded. Its output was closed early")

  const running = start(root, ["run", ...node("console.log(process.pid); setInterval(() => {}, 1000)")])
  const [pid] = await once(running.stdout, "data")
  running.kill()
  expect(await once(running, "close")).toEqual([143, null])
  expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH")
})

test("compact removes old turns and no note, and what it forgot is sent again", () => {
  const root = shop()
  output(root, ["remember", "Weights are in grams", "--anchor", "src/basket.ts#weighBasket"])
  const turn = () => json(root, ["compile", "--task", "fix weighBasket", "--session", "s"])
  turn()
  edit(root, "src/basket.ts", "row 3", "row three")
  turn()
  const state = new DatabaseSync(join(root, ".git/solera/state.db"))
  state.exec(`UPDATE solera_turns SET created_at = created_at - 9e8; UPDATE solera_blobs SET used_at = used_at - 9e8;
    UPDATE solera_records SET created_at = 0`)
  state.close()

  const removed = { turns: 1, artifacts: 2, indexRows: 1 }
  expect(json(root, ["compact"])).toMatchObject({ ...removed, applied: false, bytesAfter: null })
  const done = json(root, ["compact", "--confirm"])
  expect(done).toMatchObject({ ...removed, applied: true })
  expect(done.bytesAfter).toBeLessThan(done.bytesBefore)
  const inventory = json(root, ["export"])
  expect(inventory.counts).toMatchObject({ notes: 1, excerpts: 1, turns: 1 })
  expect(JSON.stringify(inventory)).not.toMatch(/grams|weighBasket/)
  expect(turn().items.slice(0, 2)).toMatchObject([{ id: "*" }, { state: "NEW", symbol: "weighBasket" }])
})

test("purge previews, refuses state in use, and removes two folders; a backup brings the notes back", async () => {
  const root = shop()
  const [linked, file] = [join(folder(), "linked"), join(folder(), "notes.jsonl")]
  git(root, "worktree", "add", "-q", linked)
  const { client, call } = await mcp(root)
  await call("remember", { text: "Weights are in grams", anchors: ["src/basket.ts"] })
  output(root, ["backup", file])
  expect(json(root, ["purge"])).toMatchObject({ applied: false, notes: 1, worktrees: [root, linked] })
  expect(run(root, ["purge", "--confirm"])).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") })
  await client.close()

  output(root, ["backup", ".solera/kept"])
  expect(run(root, ["purge", "--confirm"])).toMatchObject({ status: 2, stderr: expect.stringContaining("is a backup") })
  renameSync(join(root, ".solera/kept"), file)
  mkdirSync(join(root, ".solera/python"))
  symlinkSync(join(root, "src"), join(root, ".solera/python/lib64"), "junction")

  const before = readdirSync(join(root, ".git"))
  expect(output(root, ["purge", "--confirm"])).toContain("with 1 note")
  expect(readdirSync(join(root, ".git"))).toEqual(before.filter((name) => name !== "solera"))
  expect(readdirSync(root).sort()).toEqual([".git", "src"])
  expect(output(linked, ["restore", file])).toContain("Added 1 note")
  expect(json(root, ["recall"]).notes).toMatchObject([{ text: "Weights are in grams", status: "current" }])
})

test("a damaged state file is named, and its loss does not reach a backup", () => {
  const [root, file] = [shop(), join(folder(), "notes.jsonl")]
  const damage = () => write(root, { ".git/solera/state.db": "not a database ".repeat(500) })
  output(root, ["remember", "Kept"])
  output(root, ["backup", file])
  damage()
  expect(run(root, ["recall"])).toMatchObject({ status: 0, stderr: expect.stringContaining("Some notes may be lost") })
  expect(run(root, ["backup", file]).status).toBe(2)
  expect(json(root, ["restore", file]).added).toBe(1)
  expect(json(root, ["purge"]).notes).toBeNull()
})

test("purge refuses tracked files and links", () => {
  const tracked = repo({ ".solera/kept.md": "mine" })
  expect(run(tracked, ["purge", "--confirm"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Git tracks"),
  })
  const [root, elsewhere] = [shop(), folder()]
  mkdirSync(join(elsewhere, "mine"))
  symlinkSync(elsewhere, join(root, ".git/solera"), "junction")
  expect(run(root, ["purge", "--confirm"])).toMatchObject({ status: 2, stderr: expect.stringContaining("is a link") })
  expect([existsSync(join(tracked, ".solera/kept.md")), readdirSync(elsewhere)]).toEqual([true, ["mine"]])
})

test("an agent shares a note over MCP, and a person's own notes are backed up apart", async () => {
  const root = repo({ "a.ts": "export const okapi = 1\n" })
  const options = { env: { ...env, XDG_DATA_HOME: folder() } }
  output(root, ["remember", "Prefer early returns", "--scope", "user"], options)
  const { call } = await mcp(root, [], options)
  await call("remember", { id: "one", text: "There is one okapi", anchors: ["a.ts#okapi"] })
  expect(JSON.parse(await call("remember", { id: "one", action: "share" })).shared).toBe(".agents/notes/one.md")
  expect(await call("recall")).toMatch(/shared in .agents\/notes\/one.md[\s\S]*Prefer early returns/)
  expect(json(root, ["backup", join(folder(), "mine"), "--scope", "user"], options)).toMatchObject({ revisions: 1 })
})
