import { expect, test } from "vitest"
import { benchTasks } from "./bench.js"
import { codex } from "./clients/codex.js"
import { serverVariables } from "./sandbox.js"
import { conversation, shop } from "./shop.js"

test("a conversation, with a server that has the hooks' variables", async () => {
  const box = await shop(codex, { SOLERA_REPOSITORY: "shop" })
  await conversation(box, codex, { omits: { reads: false, edits: true }, briefsSubagents: true })
  expect(serverVariables(box)).toContain("SOLERA_REPOSITORY=shop")
})

test("bench tasks", async () => {
  expect((await benchTasks(codex)).runs[0].cost).toBeNull()
})
