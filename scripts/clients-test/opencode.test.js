import { expect, test } from "vitest"
import { benchTasks } from "./bench.js"
import { opencode } from "./clients/opencode.js"
import { conversation, shop } from "./shop.js"

test("a conversation", async () => {
  await conversation(await shop(opencode), opencode, { omits: { reads: true, edits: true }, briefsSubagents: true })
})

test("bench tasks", async () => {
  expect((await benchTasks(opencode)).runs[0].cost).toBeGreaterThan(0)
})
