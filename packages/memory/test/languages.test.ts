import { NoteStore } from "@solera/core"
import { expect, test } from "vitest"
import { project } from "./project.ts"

const NOTES = {
  thai: ["สำรองข้อมูลทุกคืนก่อนปิดระบบ", "ข้อมูล"],
  russian: ["Резервная копия и Отчёт", "резервную копию", "отчет"],
  greek: ["Η αποθήκη κλείνει", "ΑΠΟΘΗΚΗ"],
  arabic: ["نسخة من البيانات", "بيانات"],
  vietnamese: ["Bán thẻ đường sắt", "thẻ", "duong"],
}

test("a note is found by any form of its words", async () => {
  const { remember, recall } = project()
  await remember({ id: "english", text: "Read the manual" })
  for (const [id, [text]] of Object.entries(NOTES)) await remember({ id, text })
  for (const [id, [, ...queries]] of Object.entries(NOTES))
    for (const query of queries) expect((await recall({ query })).notes, query).toMatchObject([{ id }])
})

test("so is one with the keys of release 0.1.0, in a recall and in a pack", async () => {
  const { remember, recall, run, packed } = project()
  await remember({ id: "new", text: "TEXT" })
  const [record] = await run(NoteStore.use((store) => store.latest("note", ["new"])))
  const body = record.body.replace("TEXT", "Резервная копия Straße")
  const old = { ...record, id: "old", body, keys: ["резервная", "копия", "straß"] }
  await run(NoteStore.use((store) => store.append([old])))
  for (const query of ["Резервная", "копию", "Straße"])
    expect((await recall({ query })).notes, query).toMatchObject([{ id: "old" }])
  expect(await packed("note", "где резервную копию")).toHaveLength(1)
})
