import { execFileSync, spawnSync } from "node:child_process"
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, onTestFinished, test } from "vitest"
import { open } from "../../node/src/Solera.ts"
import { BIN, declaration, env, folder, json, mcp, output, repo, run } from "./harness.ts"

const stateOf = (root) => join(root, ".git/solera/state.db")

/** The middle revision of note b fills pages of its own. */
async function withNotes() {
  const root = repo({ "a.txt": "a" })
  const solera = await open({ root })
  await solera.remember({ id: "a", text: "Kites need wind" })
  for (const [at, text] of ["one", "middle ".repeat(2000), "three"].entries())
    await solera.remember({ id: "b", text, expectedRevision: at || undefined })
  await solera.close()
  return root
}

function zeroPage(root, holding) {
  const bytes = readFileSync(stateOf(root))
  const start = bytes.lastIndexOf(holding) & ~4095
  writeFileSync(stateOf(root), bytes.fill(0, start, start + 4096))
}

test("a lost revision is named until a backup brings it back, and no backup passes for whole meanwhile", async () => {
  const root = await withNotes()
  const [earlier, later] = [join(folder(), "earlier"), join(folder(), "later")]
  json(root, ["backup", earlier])
  zeroPage(root, "middle middle")
  const lost = expect.stringContaining("Lost: note b (revision 2)")
  expect(json(root, ["doctor"]).checks.find(({ name }) => name === "state")).toMatchObject({
    status: "warn",
    message: lost,
  })
  expect(json(root, ["recall"])).toMatchObject({
    notes: [{ text: "three", revision: 3 }, { id: "a" }],
    warnings: [lost],
  })
  expect(run(root, ["backup", earlier]).status).toBe(2)
  expect(run(root, ["backup", later])).toMatchObject({ status: 4, stderr: lost })
  expect(json(repo({ "a.txt": "a" }), ["restore", later]).added).toBe(2)

  expect(json(root, ["restore", earlier]).restored.revisions).toBe(1)
  expect(json(root, ["note", "history", "b"]).revisions).toHaveLength(3)
  expect(json(root, ["backup", later]).revisions).toBe(4)
})

test("restore takes a state file without its first page, and leaves it as it is", async () => {
  const [root, fresh, file] = [await withNotes(), repo({ "a.txt": "a" }), join(folder(), "old.db")]
  zeroPage(root, "SQLite format 3")
  copyFileSync(stateOf(root), file)
  expect(json(fresh, ["restore", file])).toMatchObject({ added: 2, restored: { revisions: 4 } })
  expect(json(fresh, ["recall", "wind"]).notes).toMatchObject([{ id: "a" }])
  expect(readFileSync(file).equals(readFileSync(stateOf(root)))).toBe(true)
})

// A real read-only mount where the system allows one, and else a folder without the right to write.
const MOUNT = ["-rm", "sh", "-c", 'mount --bind -o ro "$0" "$0" && cd "$0" && exec "$@"']
const canMount = spawnSync("unshare", [...MOUNT, folder(), "true"]).status === 0

function readOnly(root, ...args) {
  const command = [process.execPath, BIN, ...args, "--json"]
  if (canMount) return spawnSync("unshare", [...MOUNT, root, ...command], { env, encoding: "utf8" })
  execFileSync("chmod", ["-R", "a-w", root])
  onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", root]))
  return run(root, [...args, "--json"])
}

test.runIf(canMount || process.getuid?.() > 0).each([
  ["at rest", async () => {}, 2],
  ["in use by a server", async (root) => (await mcp(root)).call("remember", { text: "Only in the log" }), 3],
  ["damaged", async (root) => zeroPage(root, "SQLite format 3"), 2],
])("recall and backup work where nothing can be written, with the state %s", async (state, prepare, notes) => {
  const root = await withNotes()
  await prepare(root)
  const [before, file] = [readdirSync(join(root, ".git/solera")), join(folder(), "notes.jsonl")]
  expect(JSON.parse(readOnly(root, "recall").stdout).notes).toHaveLength(notes)
  expect(readOnly(root, "backup", file).status).toBe(state === "damaged" ? 4 : 0)
  expect(json(repo({ "a.txt": "a" }), ["restore", file]).added).toBe(notes)
  expect(readOnly(root, "remember", "refused").status).toBe(4)
  expect(readdirSync(join(root, ".git/solera"))).toEqual(before)
})

test.runIf(canMount)("a read-only repository without state has no notes", () => {
  expect(readOnly(repo({ "a.txt": "a" }), "recall")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"notes":[]'),
  })
})

test("a session that a repair drops while it is being listed stops no command", () => {
  const root = repo({ "a.ts": declaration("weigh") })
  output(root, ["read", "a.ts", "--session", "s"])
  const file = join(root, ".git/solera/state.db")
  const database = new DatabaseSync(file)
  // The end of a long turn lies on a page of its own, which a list of the sessions does not read.
  database.exec("UPDATE solera_turns SET body = body || printf('%.9000c', ' ') || 'END OF THE TURN'; VACUUM")
  database.close()
  const bytes = readFileSync(file)
  const page = 4096 * Math.floor(bytes.indexOf("END OF THE TURN") / 4096 - 1)
  bytes.fill(0, page, page + 4096)
  const afterDamage = (args) => {
    writeFileSync(file, bytes)
    return json(root, args)
  }
  expect(afterDamage(["compact", "--confirm"]).applied).toBe(true)
  expect(afterDamage(["sessions"]).sessions).toEqual([])
  expect(run(root, ["sessions", "--session", "s"]).stderr).toContain("There is no session s.")
})
