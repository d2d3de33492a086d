import { expect, test } from "vitest"
import { benchTasks } from "./bench.js"
import { gemini } from "./clients/gemini.js"
import { serverVariables } from "./sandbox.js"
import { conversation, cursorIn, shop } from "./shop.js"

const { tools } = gemini

test("a conversation, with a server that has the hooks' variables", async () => {
  const box = await shop(gemini, { SOLERA_EMBEDDINGS_KEY: "made-up" })
  await conversation(box, gemini, { omits: { reads: false, edits: false }, briefsSubagents: false })
  expect(serverVariables(box)).toContain("SOLERA_EMBEDDINGS_KEY=made-up")
})

test("escaped text is said to be so and is sent again exactly, and so is a result that was cut", async () => {
  const box = await shop(gemini)
  await box.prompt("fix joinTags", async function* (first) {
    expect(first.fresh).toMatch(/This text is HTML-escaped.*Array&lt;string&gt;/s)
    const read = (request) => tools.own("read", { targets: ["src/tags.ts"], cursor: cursorIn(request.all) })
    const exact = yield read(first)
    expect(exact.fresh).toContain("Array<string>")
    expect((yield read(exact)).fresh).toContain("OMIT_UNCHANGED")

    // Past 256 KiB of history, all but the last three results are cut.
    yield Array.from({ length: 8 }, (_, n) => tools.shell(`seq ${n + 1}00000000000 ${n + 1}00000002600`))
    let request
    for (const word of ["one", "two", "three", "four"]) request = yield tools.shell(`echo ${word}`)
    expect(request.all).toContain("Tool output collapsed")
    expect((yield read(request)).fresh).toContain("Array<string>")
  })
})

test("bench tasks", async () => {
  expect((await benchTasks(gemini)).runs[0].cost).toBeNull()
})
