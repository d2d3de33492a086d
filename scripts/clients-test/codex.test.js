import { expect, test } from "vitest"
import { benchTasks } from "./bench.js"
import { codex } from "./clients/codex.js"
import { serverVariables } from "./sandbox.js"
import { conversation, shop, withPlugin } from "./shop.js"

test("a conversation, with a server that has the hooks' variables", async () => {
  const box = await shop(codex, { SOLERA_REPOSITORY: "shop" })
  await conversation(box, codex, { omits: { reads: false, edits: true }, briefsSubagents: true })
  expect(serverVariables(box)).toContain("SOLERA_REPOSITORY=shop")
})

test("the plugin", async () => {
  expect(serverVariables(await withPlugin(codex, "codex", "add", "mcp__solera.read"))).toContain(
    "SOLERA_REPOSITORY=shop",
  )
})

test("a fork is told what went stale", async () => {
  const box = await shop(codex)
  const output = await box.run([...codex.command("fix paintFence", "new"), "--json"], () => "Done.")
  box.edit("src/fence.js", "row 2", "meanwhile")
  const fork = [
    "codex",
    "exec",
    "--dangerously-bypass-hook-trust",
    "fork",
    output.match(/"thread_id":"(.+?)"/)[1],
    "go on",
  ]
  const requests = []
  await box.run(fork, (request) => requests.push(request) && "Done.")
  expect(requests[0].fresh).toContain("INVALIDATE_PREVIOUS src/fence.js")
})

test("bench tasks", async () => {
  expect((await benchTasks(codex)).runs[0].cost).toBeNull()
})
