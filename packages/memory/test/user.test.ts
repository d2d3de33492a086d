import { existsSync } from "node:fs"
import { join } from "node:path"
import { beforeEach, expect, test, vi } from "vitest"
import { declaration, folder, write } from "../../cli/test/harness.ts"
import { Erasing, inScope, restore } from "../../node/src/internal.ts"
import { Backup } from "../src/internal.ts"
import { project } from "./project.ts"

const MINE = { id: "post", text: "Letters go second class", scope: "user" }

const newHome = () => void vi.stubEnv("XDG_DATA_HOME", folder())
beforeEach(newHome)

test("a note of the scope user is in every repository of one person, and in no repository's store", async () => {
  const [shop, office] = [project(), project({ "mail.ts": declaration("sendLetter") })]
  await office.recall()
  expect(existsSync(join(process.env.XDG_DATA_HOME, "solera"))).toBe(false)
  await office.remember({ id: "post", text: "Parcels take the courier" })
  await shop.remember(MINE)
  expect(await shop.stored()).toBe("[]")
  const turn = () => office.packed("note", "sendLetter should go second class", { sessionId: "s" })
  expect(await turn()).toMatchObject([{ symbol: "user:post", text: expect.stringContaining("all the user's") }])
  expect((await office.recall({ scope: "user" })).notes).toMatchObject([{ id: "user:post", scope: "user" }])

  await office.remember({ id: "user:post", text: "Letters go first class", expectedRevision: 1 })
  expect((await shop.history("post")).map(({ text }) => text)).toEqual(["Letters go first class", MINE.text])
  await shop.change("post", "retire")
  expect(await turn()).toMatchObject([{ state: "INVALIDATE_PREVIOUS", reason: "retired" }])
  expect(await office.run(Erasing.erase("user:post", true))).toMatchObject({ scope: "user", revisions: 3 })
  expect([(await shop.recall({ all: true })).notes, await office.status("post")]).toEqual([[], "current"])
})

test("it has no anchors, is not shared, and stays in its scope", async () => {
  const { remember, change } = project()
  await remember(MINE)
  await remember({ id: "here", text: "Of this repository" })
  for (const request of [
    { ...MINE, id: "other", anchors: ["README.md"] },
    { ...MINE, id: "other", shared: true },
    { id: "post", scope: "repo", expectedRevision: 1 },
    { id: "here", scope: "user", expectedRevision: 1 },
  ])
    await expect(remember(request)).rejects.toMatchObject({ code: "usage" })
  await expect(change("post", "share")).rejects.toThrow("cannot be shared")
})

test("a backup is of one scope, and is restored only to that", async () => {
  const before = project()
  const [mine, ours] = [join(folder(), "mine"), join(folder(), "ours")]
  await before.remember(MINE)
  await before.remember({ text: "Of this repository" })
  expect(await before.run(inScope("user")(Backup.write(mine, false)))).toMatchObject({ notes: 1 })
  expect(await before.run(Backup.write(ours, false))).toMatchObject({ notes: 1 })
  newHome()
  const after = project()
  await expect(after.run(restore(mine, false))).rejects.toThrow("scope user")
  await expect(after.run(restore(ours, false, "user"))).rejects.toThrow("of a repository")
  await after.run(restore(mine, false, "user"))
  expect((await project().recall()).notes).toMatchObject([MINE])
})

test("a user's store that cannot be read costs no other note", async () => {
  write(process.env.XDG_DATA_HOME, { "solera/notes": "no folder" })
  const { remember, recall } = project()
  await remember({ id: "here", text: "Of this repository" })
  expect(await recall()).toMatchObject({ notes: [{ id: "here" }], warnings: [expect.stringContaining("left out")] })
})
