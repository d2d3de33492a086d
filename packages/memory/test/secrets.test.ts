import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { Memories, Worktrees } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { declaration, folder, write } from "../../cli/test/harness.ts"
import { restore } from "../../node/src/Restore.ts"
import { Backup, Claims, Conflicts, Runs } from "../src/internal.ts"
import { AGENT, open, project } from "./project.ts"

const SECRET = "plum-tree-9041"
const FILES = { "src/basket.ts": declaration("weighBasket").replace("row 3", SECRET) }
/** `USER` and `STATE` are also values of fields that must stay as they are. */
const KNOWN = { "agent/secrets.env": `SCALE=${SECRET}\nUSER=agent\nSTATE=active\n` }

/** A repository whose records have the secret in every field that takes a text or a name. */
async function exposed() {
  const { root, remember, change, run, close } = project(FILES)
  const author = { ...AGENT, name: SECRET }
  const limits = { environmentScope: SECRET, featureFlags: [SECRET] }
  const fields = { kind: SECRET, properties: { [SECRET]: SECRET }, reason: SECRET, operationId: "op", ...limits }
  await remember({ id: SECRET, text: `Weigh with ${SECRET}`, anchors: ["src/basket.ts"], ...fields }, author)
  await remember({ id: "no", text: `Never weigh with ${SECRET}` })
  await remember({ id: "old", text: "Weigh by hand" })
  await change("old", "link", { target: SECRET, name: SECRET })
  await change("old", "supersede", { target: SECRET })
  const command = `${"x".repeat(190)} ${SECRET}`
  await run(Runs.report({ command, exitCode: 0, framework: SECRET, files: [SECRET], ...limits }, author))
  const before = join(folder(), "before.jsonl")
  await run(Backup.write(before, false))
  await close()
  write(root, KNOWN)
  return { root, before }
}

test("a secret that becomes known later is shown nowhere, and its note stays current and can be changed", async () => {
  const { root } = await exposed()
  const { history, recall, run, compile, change, show, remember } = open(root)
  const first = await history(SECRET)
  const { notes } = await recall({ all: true })
  const { id, status } = notes.find(({ anchors }) => anchors.length > 0)
  expect([id, status]).toEqual([expect.stringMatching(/^masked-/), "current"])
  const nodes = Effect.gen(function* () {
    return yield* (yield* Memories).nodes(yield* (yield* Worktrees).home.refresh)
  })
  const shown: Array<unknown> = [first, notes, await history("old"), await run(nodes), await run(Claims.list())]
  shown.push(await run(Conflicts.list()), await compile("fix weighBasket"), await change("no", "retire"))
  shown.push(await change(id, "retire", { expectedRevision: 9 }).catch(({ message }) => message))
  shown.push(await remember({ id, text: "Weigh with care", expectedRevision: 1 }))
  const { pack } = await compile("fix weighBasket", { environmentScope: SECRET, featureFlags: [SECRET] })
  expect(JSON.stringify([shown, pack])).not.toContain("plum")
  expect(pack.items.filter(({ kind }) => kind === "note")).toMatchObject([{ symbol: id }])
  await change("old", "unlink", { target: id, name: (await show("old")).links[0].name })
})

test("a note is masked with a value from any folder's secrets.env, in a process that has read nothing yet", async () => {
  const { remember, stored } = project({ ...FILES, ...KNOWN })
  await remember({ text: `Weigh with ${SECRET}` })
  expect(await stored()).not.toContain("plum")
})

test("a backup leaves out such a secret, and still is a backup of the same notes", async () => {
  const { root, before } = await exposed()
  const [source, file] = [open(root), join(folder(), "after.jsonl")]
  expect(await source.run(Backup.write(file, false))).toMatchObject({ notes: 3, revisions: 5 })
  expect(readFileSync(file, "utf8")).not.toContain("plum")

  const target = project({ ...FILES, ...KNOWN })
  await target.run(restore(file, false))
  expect(await target.recall({ query: "weigh", all: true })).toMatchObject({
    notes: (await source.recall({ query: "weigh", all: true })).notes.map(({ id, text, status }) => ({
      id,
      text,
      status,
    })),
  })
  const same = { unchanged: 3, restored: { revisions: 0, runs: 0 } }
  expect(await target.run(restore(before, false))).toMatchObject(same)

  rmSync(join(root, "agent"), { recursive: true })
  const later = open(root)
  expect(await later.run(restore(file, false))).toMatchObject(same)
  expect(await later.run(Backup.write(file, false))).toMatchObject({ masked: 0 })
  expect((await later.show(SECRET)).text).toBe(`Weigh with ${SECRET}`)
})
