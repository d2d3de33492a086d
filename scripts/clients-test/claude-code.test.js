import { join } from "node:path"
import { expect, test } from "vitest"
import { benchTasks } from "./bench.js"
import { claudeCode } from "./clients/claude-code.js"
import { conversation, cursorIn, RULE, shop, withPlugin } from "./shop.js"

const { tools } = claudeCode

test("a conversation", async () => {
  await conversation(await shop(claudeCode), claudeCode, { omits: { reads: true, edits: true }, briefsSubagents: true })
})

test("AGENTS.md is not sent again, a fork is told what went stale, and a worktree is followed", async () => {
  const box = await shop(claudeCode)
  await box.prompt("hello", async function* (first) {
    expect(first.all).toContain(RULE)
    const reply = (yield tools.own("get_context", { query: "fix the colour in paintFence" })).fresh
    expect(reply).toContain("paintFence row 3")
    expect(reply).not.toContain(RULE)
    yield tools.read("src/gate.js")
  })

  box.edit("src/gate.js", "oilGate row 2", "meanwhile")
  async function* fork(first) {
    expect(first.fresh).toContain("INVALIDATE_PREVIOUS src/gate.js")
    const cursor = cursorIn((yield tools.own("read", { targets: ["src/roof.js"] })).fresh)
    yield { name: "EnterWorktree", input: { name: "side" } }
    yield tools.shell("true")
    box.edit(join(".claude/worktrees/side", "src/roof.js"), "tileRoof row 2", "in the worktree")
    expect((yield tools.own("read", { targets: ["src/roof.js"], cursor })).fresh).toMatch(
      /worktree: side.*in the worktree/s,
    )
  }
  await box.prompt("go on", fork, { how: "fork" })
})

test("the plugin", () => withPlugin(claudeCode, "claude", "install", "mcp__plugin_solera_solera__read"))

test("bench tasks", async () => {
  expect((await benchTasks(claudeCode)).runs[0].cost).toBeGreaterThan(0)
})
