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
    // Of a long output, the model gets only the start.
    expect((yield tools.shell("seq 1000; cat src/roof.js; seq 20000")).fresh).not.toContain("tileRoof row 3")
    const unseen = yield tools.own("read", { targets: ["src/roof.js"], cursor: cursorIn(reply) })
    expect(unseen.fresh).toContain("tileRoof row 3")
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

test("what was edited before a rewind is not taken as held, and without one it is", async () => {
  const box = await shop(claudeCode)
  const messages = await box.run(
    [...claudeCode.command("fix paintFence", "new"), "--output-format", "stream-json", "--verbose"],
    () => "Done.",
  )
  const { uuid } = JSON.parse(messages.split("\n").findLast((line) => line.startsWith('{"type":"assistant"')))
  const read = ({ all }) => tools.own("read", { targets: ["src/fence.js"], cursor: all.match(/^cursor: (\w+)/m)[1] })
  async function* edit(first) {
    yield [tools.edit("src/fence.js", "paintFence row 1", "own edit"), tools.read("src/gate.js")]
    expect((yield read(first)).fresh).toContain("OMIT_UNCHANGED")
  }
  await box.prompt("go on", edit, { how: "resume" })
  async function* rewound(first) {
    expect(first.all).not.toContain("own edit")
    expect((yield read(first)).fresh).toContain("own edit")
  }
  await box.prompt("go on", rewound, {
    flags: ["--resume-session-at", uuid, "--resume", messages.match(/"session_id":"(.+?)"/)[1]],
  })
})

test("the plugin", () => withPlugin(claudeCode, "claude", "install", "mcp__plugin_solera_solera__read"))

test("bench tasks", async () => {
  expect((await benchTasks(claudeCode)).runs[0].cost).toBeGreaterThan(0)
})
