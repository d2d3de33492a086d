import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, test } from "vitest"
import { declaration, edit, folder, repo } from "../../cli/test/harness.ts"
import { restore } from "../../node/src/Restore.ts"
import { NoteStores } from "../../storage/src/index.ts"
import { SERVER } from "../../storage/test/postgres.ts"
import { Backup, Conflicts, Runs } from "../src/internal.ts"
import { AGENT, open, PERSON, project } from "./project.ts"

const FILES = { "src/basket.ts": declaration("weighBasket") }

async function backedUp() {
  const source = project(FILES)
  await source.remember({ id: "n", text: "Weights are in pounds", anchors: ["src/basket.ts#weighBasket"] })
  await source.remember({ id: "n", text: "Weights are in grams\0\u2028$&", expectedRevision: 1, operationId: "op" })
  await source.remember({ id: "yes", text: "Use tabs" })
  await source.remember({ id: "no", text: "Never use tabs" })
  const [{ id }] = await source.run(Conflicts.list())
  await source.run(Conflicts.resolve({ id, as: "coexists_with" }, PERSON))
  await source.run(Runs.report({ command: "npm test", exitCode: 0 }, AGENT))
  const file = join(folder(), "notes.jsonl")
  expect(await source.run(Backup.write(file, false))).toEqual({
    notes: 3,
    revisions: 4,
    runs: 1,
    resolutions: 1,
    masked: 0,
  })
  return { source, file }
}

const records = (file) => readFileSync(file, "utf8").split("\n").slice(1, -2).sort()

const stores = {
  SQLite: () => undefined,
  memory: () => NoteStores.layerMemory,
  PostgreSQL: () => NoteStores.layerPostgres({ url: SERVER, repository: crypto.randomUUID() }),
}

for (const [name, noteStore] of Object.entries(stores))
  test.skipIf(name === "PostgreSQL" && !SERVER)(
    `everything moves to another checkout on ${name}, and back`,
    async () => {
      const { source, file } = await backedUp()
      const target = open(repo(FILES), { noteStore: noteStore() })
      expect(await target.run(restore(file, false))).toMatchObject({
        added: 3,
        restored: { revisions: 4, runs: 1 },
      })
      expect(await target.recall({ query: "grams" })).toEqual(await source.recall({ query: "grams" }))
      expect(await target.run(Conflicts.list())).toMatchObject([{ status: "resolved" }])
      edit(target.root, "src/basket.ts", "row 3", "row three")
      expect((await target.show("n")).anchors[0].change).toContain("row three")
      const back = join(folder(), "back.jsonl")
      await target.run(Backup.write(back, false))
      expect(records(back)).toEqual(records(file))
      expect(await source.run(restore(back, false))).toMatchObject({ unchanged: 3, restored: { revisions: 0 } })
    },
  )

test("a backup of the first format still restores", async () => {
  const target = project(FILES)
  await target.run(restore(join(import.meta.dirname, "fixtures/backup-1.jsonl"), false))
  expect(await target.recall({ query: "grams" })).toMatchObject({
    notes: [{ id: "n", revision: 2, status: "current" }],
  })
  expect(await target.run(Conflicts.list())).toMatchObject([{ status: "resolved" }])
})

test("a damaged backup is refused before anything changes; other line ends are no damage", async () => {
  const { file } = await backedUp()
  const text = readFileSync(file, "utf8")
  const lines = text.split("\n")
  const target = project(FILES)
  const damages = [
    "",
    "{}",
    text.slice(0, -40),
    text.replace("grams", "gram5"),
    lines.toSpliced(2, 1).join("\n"),
    `${text}more\n`,
  ]
  for (const damaged of [...damages, text.replace("backup/1", "backup/2")]) {
    writeFileSync(file, damaged)
    await expect(target.run(restore(file, false))).rejects.toMatchObject({ code: "unsafe" })
  }
  expect(await target.stored()).toBe("[]")
  writeFileSync(file, `\ufeff${text.replaceAll("\n", "\r\n")}`)
  expect((await target.run(restore(file, false))).added).toBe(3)
})

test("a restore never replaces a revision, and says what it did to each note", async () => {
  const { source, file } = await backedUp()
  const target = project(FILES)
  await target.run(restore(file, false))
  await source.remember({ id: "n", text: "Theirs", expectedRevision: 2 })
  await target.remember({ id: "n", text: "Ours", expectedRevision: 2 })
  await source.change("yes", "retire")
  await target.change("no", "retire")
  await source.run(Backup.write(file, false))

  const before = await target.stored()
  await expect(target.run(restore(file, false))).rejects.toThrow("another version of notes that are here: n")
  expect(await target.stored()).toBe(before)
  const { diverged, ...rest } = await target.run(restore(file, true))
  expect(rest).toMatchObject({ advanced: ["yes"], newerHere: ["no"] })
  expect([(await target.show("n")).text, (await target.show(diverged[0].as)).text]).toEqual(["Ours", "Theirs"])
  expect((await target.run(restore(file, true))).restored.revisions).toBe(0)
})

test("a backup replaces neither another file nor notes that only the old backup has", async () => {
  const { file } = await backedUp()
  const text = readFileSync(file, "utf8")
  const { root, run } = project(FILES)
  const [cut, later] = [join(root, "cut.jsonl"), join(root, "later.jsonl")]
  writeFileSync(cut, text.slice(0, -40))
  writeFileSync(later, text.replace("backup/1", "backup/2"))
  for (const other of [file, cut, later, join(root, "src/basket.ts")])
    await expect(run(Backup.write(other, false))).rejects.toMatchObject({ code: "unsafe" })
  await expect(run(Backup.write(join(root, "no/folder"), false))).rejects.toMatchObject({ code: "storage" })
  expect(readFileSync(file, "utf8")).toBe(text)
  await run(Backup.write(file, true))
  expect([records(file), readdirSync(dirname(file))]).toEqual([[], ["notes.jsonl"]])
})
