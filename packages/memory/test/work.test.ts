import { Turns } from "@solera/core/internal"
import { expect, test } from "vitest"
import { declaration, edit, write } from "../../cli/test/harness.ts"
import { project } from "./project.ts"

const SIZE =
  "export function formatSize(bytes: number) {\n  const units = ['B', 'KiB']\n  return bytes / 1024 + units[1]\n}\n"
const FILES = { "src/size.ts": SIZE, "src/mail.ts": declaration("sendLetter") }
const anchors = ["src/size.ts#formatSize"]

test("a stale decision is sent beside its code, marked and with the change, and never as true", async () => {
  const { root, remember, change, compile } = project(FILES)
  await remember({ id: "si", text: "Do not switch to SI units", kind: "decision", anchors })
  await remember({ id: "seen", text: "It never rounds", anchors })
  const turn = async (task = "change the units to SI") => (await compile(task, { sessionId: "s" })).pack
  const notesOf = ({ items }) => items.filter(({ kind, symbol }) => kind === "note" && symbol === "si")
  await turn()
  edit(root, "src/size.ts", "bytes / 1024", "Math.floor(bytes / 1024)")
  const pack = await turn()
  expect(notesOf(pack)).toMatchObject([{ state: "INVALIDATE_PREVIOUS" }, { state: "NEW" }])
  expect(notesOf(pack)[1].text).toBe(`\
STALE, may no longer be true (src/size.ts#formatSize changed): decision, revision 1; stated by agent coder, unverified; on src/size.ts#formatSize
Do not switch to SI units
Changed since it was written:
- return bytes / 1024 + units[1]
+ return Math.floor(bytes / 1024) + units[1]`)
  expect(pack.warnings).toContain("Stale notes are left out, and recall has them by id: seen.")

  edit(root, "src/size.ts", /^/, `${declaration("above")}\n`)
  expect(notesOf(await turn())).toMatchObject([{ state: "OMIT_UNCHANGED" }])
  write(root, { ".soleraignore": "size.ts\n" })
  expect(notesOf(await turn())).toMatchObject([
    { state: "CHANGED", text: expect.stringMatching(/is gone.*\n.*units$/) },
  ])
  write(root, { ".soleraignore": "" })
  await change("si", "confirm")
  expect(notesOf(await turn())).toMatchObject([
    { state: "INVALIDATE_PREVIOUS", reason: "no longer stale" },
    { state: "NEW", text: expect.stringMatching(/^decision/) },
  ])
})

test("a session that resumes gets the open tasks, the latest decisions and the uncommitted work", async () => {
  const { root, run, remember, change, compile } = project(FILES)
  for (const id of ["a", "b", "c", "d"]) await remember({ id, text: `Decision ${id}`, kind: "decision" })
  await remember({ id: "round", text: "Round the size", kind: "task", anchors })
  await remember({ id: "long", text: `Stamp the letters\n${"and so on ".repeat(500)}`, kind: "task" })
  await remember({ id: "done", text: "Finished", kind: "task" })
  await remember({ id: "seen", text: "Where we left off is an insight" })
  await change("done", "close")
  edit(root, "src/size.ts", "1024", "1000")
  const { pack, text } = await compile("Continue where I left off")
  expect(pack.items.map(({ symbol }) => symbol).sort()).toEqual(["b", "c", "d", "long", "round"])
  expect(text).toMatch(/STALE.*\nRound the size[\s\S]*long \| 2: Stamp the letters/)
  expect(pack.summaries).toEqual([
    { title: 'Uncommitted changes since "work"', lines: ["src/size.ts (+1 -1): formatSize"] },
  ])
  expect(pack.tokens).toBeLessThan(450)

  const first = await run(Turns.prompt({ sessionId: "hook" }, "continue"))
  expect(first.text).toContain("Decision d")
  await run(first.confirm)
  expect(await run(Turns.prompt({ sessionId: "hook" }, "continue"))).toBeUndefined()
})
