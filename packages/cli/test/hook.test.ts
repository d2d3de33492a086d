import { readdirSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, test } from "vitest"
import { cursorOf, declaration, edit, folder, json, mcp, output, repo, run, write } from "./harness.ts"

const PIN = "Never log card numbers."
const TASK = "fix the total in weighBasket"

function indexed(files = {}) {
  const root = repo({
    "src/basket.ts": declaration("weighBasket"),
    "src/other.ts": declaration("paintFence"),
    ...files,
  })
  output(root, ["sync"])
  return root
}

/** What the hook prints, parsed. It is started in another folder, as Cursor starts a user's hooks. */
function hook(client, event) {
  const printed = output(folder(), ["hook", client], { input: JSON.stringify(event) })
  return printed === "" ? undefined : JSON.parse(printed)
}

const claude = (cwd, session_id, hook_event_name, more) =>
  hook("claude-code", { session_id, cwd, hook_event_name, ...more })?.hookSpecificOutput.additionalContext

test("a conversation: code once, silence on small talk, whole text after an edit, one ledger with the tools", async () => {
  const root = indexed()
  const say = (prompt) => claude(root, "chat", "UserPromptSubmit", { prompt })
  const first = say(TASK)
  expect(first).toContain("weighBasket row 3")
  expect(say("thanks")).toBeUndefined()

  const { call } = await mcp(root)
  const read = await call("read", { targets: ["src/basket.ts", "src/other.ts"], cursor: cursorOf(first) })
  expect(read).not.toContain("weighBasket row 3")
  edit(root, "src/other.ts", "paintFence row 2", "edited")
  const stale = say("go on")
  expect(stale).toMatch(/CHANGED|INVALIDATE_PREVIOUS/)
  expect(stale).toContain("src/other.ts")
  expect(stale).not.toContain("@@")
  expect(say("go on")).toBeUndefined()
})

test("a compaction expires the conversation and the unnamed sessions, and sends the pins again", async () => {
  const root = indexed({ "CLAUDE.md": `# Rules\n\n<!-- solera:pin -->\n${PIN}\n` })
  const { call } = await mcp(root)
  const read = (handle) => call("read", { targets: ["src/basket.ts"], ...handle })
  const own = cursorOf(claude(root, "chat", "UserPromptSubmit", { prompt: TASK }))
  const unnamed = cursorOf(await read({}))
  await read({ sessionId: "another chat" })

  expect(claude(root, "chat", "SessionStart", { source: "compact" })).toContain(PIN)
  expect(await read({ cursor: own })).toContain("weighBasket row 3")
  expect(await read({ cursor: unnamed })).toContain("weighBasket row 3")
  expect(await read({ sessionId: "another chat" })).not.toContain("weighBasket row 3")

  // A clear comes with a new id, which does not say what was cleared.
  expect(claude(root, "fresh", "SessionStart", { source: "clear" })).toContain(PIN)
  expect(await read({ sessionId: "another chat" })).toContain("weighBasket row 3")
})

test("what went stale is told again after a compaction, which may have been a subagent's", () => {
  const root = indexed()
  claude(root, "chat", "UserPromptSubmit", { prompt: TASK })
  edit(root, "src/basket.ts", "row 2", "edited")
  expect(claude(root, "chat", "SessionStart", { source: "compact" })).toContain("INVALIDATE_PREVIOUS src/basket.ts")
  expect(claude(root, "chat", "UserPromptSubmit", { prompt: "go on" })).toContain("INVALIDATE_PREVIOUS src/basket.ts")
})

test("a hook leaves a large first index to one sync in the background", async () => {
  const files = Array.from({ length: 80 }, (_, n) => [`src/f${n}.ts`, `export const n${n} = ${n}\n`])
  const root = repo({ ...Object.fromEntries(files), "src/basket.ts": declaration("weighBasket") })
  const say = () => claude(root, "chat", "UserPromptSubmit", { prompt: TASK })
  // This process stands in for a sync that still runs.
  write(root, { ".solera/sync.lock": "" })
  const running = new DatabaseSync(join(root, ".solera/sync.lock"))
  running.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE")
  expect(output(root, ["sync", "--background"])).toBe("")
  expect(json(root, ["status"]).index.indexed).toBe(0)
  running.close()

  expect(say()).toBeUndefined()
  await expect.poll(() => json(root, ["status"]).index.indexed, { timeout: 40_000, interval: 500 }).toBe(81)
  expect(say()).toContain("weighBasket row 3")
})

const rows = Array.from({ length: 30 }, (_, n) => [
  `src/basket${n}.ts`,
  `// ${"重さ".repeat(60)}\n${declaration("weighBasket")}`,
])

test.each([
  ["codex", (cwd) => ({ session_id: "s", cwd }), "hook_event_name", "UserPromptSubmit", "PreCompact", 9000],
  ["vscode", (cwd) => ({ sessionId: "s", cwd }), "hookEventName", "UserPromptSubmit", "PreCompact", 8000],
  ["gemini", (cwd) => ({ session_id: "s", cwd }), "hook_event_name", "BeforeAgent", "PreCompress", 8000],
  ["windsurf", (cwd) => ({ session_id: "s", cwd }), "hook_event_name", "UserPromptSubmit", "PostCompaction", 8000],
])(
  "%s: a pack within its limit, with no permission, and in full again after a compaction",
  (client, common, key, onPrompt, onLoss, limit) => {
    const event = common(indexed(Object.fromEntries(rows)))
    const ask = () => hook(client, { ...event, [key]: onPrompt, prompt: TASK })
    const answer = ask()
    expect(answer).toEqual({
      hookSpecificOutput: { hookEventName: onPrompt, additionalContext: expect.stringContaining("row 3") },
    })
    expect(Buffer.byteLength(answer.hookSpecificOutput.additionalContext)).toBeLessThanOrEqual(limit)
    expect(hook(client, { ...event, [key]: onLoss, trigger: "auto" })).toBeUndefined()
    expect(ask().hookSpecificOutput.additionalContext).toContain("row 3")
  },
)

test("cursor: the pins at the start, and full text after a compaction", () => {
  const root = indexed({ "AGENTS.md": `<!-- solera:pin -->\n${PIN}\n` })
  const event = { conversation_id: "c", workspace_roots: [root], cursor_version: "2.4.0" }
  expect(hook("cursor", { ...event, hook_event_name: "sessionStart" })).toEqual({
    additional_context: expect.stringContaining(PIN),
  })
  const read = () => output(root, ["read", "src/basket.ts", "--session", "c"])
  read()
  expect(hook("cursor", { ...event, hook_event_name: "preCompact" })).toBeUndefined()
  expect(read()).toContain("weighBasket row 3")
})

test("a hook exits 0 and prints nothing, whatever is wrong", () => {
  const [broken, plain] = [repo({ "solera.json": "{" }), folder()]
  write(plain, { "basket.ts": declaration("weighBasket") })
  const event = (cwd) => JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", cwd, prompt: TASK })
  for (const [args, input] of [
    [["claude-code"], "not JSON"],
    [["claude-code"], event(broken)],
    [["claude-code"], event(`${plain}/gone`)],
    [["claude-code"], event(plain)],
    [["nobody"], event(broken)],
  ]) {
    expect(run(plain, ["hook", ...args], { input })).toMatchObject({ status: 0, stdout: "" })
  }
  expect(readdirSync(plain)).toEqual(["basket.ts"])
})
