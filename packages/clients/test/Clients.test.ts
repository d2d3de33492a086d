import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { describe, expect, onTestFinished, test } from "vitest"
import { instructions, skill } from "../src/Instructions.ts"
import { clients, decodeHook, readerFor, snippet } from "../src/internal.ts"
import { hookCommand } from "../src/setup/HookCommand.ts"
import { OWN_VARIABLES } from "../src/Variables.ts"

const client = (id) => clients.find((it) => it.id === id)
const decode = (id, event) => decodeHook(client(id), JSON.stringify(event))

describe("hook events", () => {
  const common = { session_id: "s", cwd: "/repo", transcript_path: null }
  const cursor = { conversation_id: "s", generation_id: "g", workspace_roots: ["/repo"], cursor_version: "2.4.0" }

  test.each([
    ["claude-code", { ...common, hook_event_name: "SessionStart", source: "startup" }, "start", true],
    ["claude-code", { ...common, hook_event_name: "SessionStart", source: "compact" }, "lost", true],
    ["claude-code", { ...common, hook_event_name: "SessionStart", source: "clear" }, "lost", true],
    ["claude-code", { ...common, hook_event_name: "PreCompact", trigger: "auto" }, "lost", false],
    ["codex", { ...common, hook_event_name: "UserPromptSubmit", turn_id: "t", prompt: "p" }, "prompt", true],
    ["cursor", { ...cursor, hook_event_name: "sessionStart", session_id: "s" }, "start", true],
    ["cursor", { ...cursor, hook_event_name: "preCompact", trigger: "auto" }, "lost", false],
    ["vscode", { sessionId: "s", cwd: "/repo", hookEventName: "UserPromptSubmit", prompt: "p" }, "prompt", true],
    ["gemini", { ...common, hook_event_name: "BeforeAgent", prompt: "p" }, "prompt", true],
    ["gemini", { ...common, hook_event_name: "PreCompress", trigger: "auto" }, "lost", false],
    ["windsurf", { ...common, hook_event_name: "PostCompaction" }, "lost", false],
    ["opencode", { ...common, hook_event_name: "session.compacted" }, "lost", false],
  ])("%s: %j", (id, event, phase, heard) => {
    expect(decode(id, event)).toMatchObject({
      phase,
      heard,
      session: "s",
      folder: "/repo",
      reader: { patches: false },
    })
  })

  test.each(["", "[]", "{", '{"hook_event_name": "PreToolUse"}', '{"hook_event_name": "constructor"}'])(
    "%j is no event",
    (input) => expect(decodeHook(client("claude-code"), input)).toBeUndefined(),
  )

  test("Gemini CLI announces a compaction before each model call, and a short conversation has none", () => {
    const folder = mkdtempSync(join(tmpdir(), "solera-transcript-"))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const [short, long] = [join(folder, "short"), join(folder, "long")]
    const message = (id, size) => `${JSON.stringify({ id, content: "x".repeat(size), display: "y".repeat(size) })}\n`
    // It is the history that counts, and a transcript has each message several times.
    writeFileSync(short, message("a", 200_000).repeat(3))
    writeFileSync(long, `${JSON.stringify({ id: "a", content: "x".repeat(263_000) })}\n`)
    const phase = (trigger, transcript_path) =>
      decode("gemini", { ...common, hook_event_name: "PreCompress", trigger, transcript_path })?.phase
    expect(phase("auto", short)).toBeUndefined()
    expect([phase("manual", short), phase("auto", long), phase("auto", "")]).toEqual(["lost", "lost", "lost"])
  })

  test("a subagent has a session of its own, which Codex's calls name too", () => {
    const event = { ...common, hook_event_name: "SessionStart", source: "compact", agent_id: "a" }
    expect(decode("claude-code", event)).toMatchObject({ phase: "lost", conversation: "s", session: "s/a" })
    const named = (threadId) => readerFor("codex-mcp-client", { sessionId: "s", threadId }).conversation
    expect([named("s"), named("a")]).toEqual(["s", "s/a"])
  })

  test("Gemini CLI hears nothing at the start, and what another hook put in a prompt is no part of it", () => {
    expect(decode("gemini", { ...common, hook_event_name: "SessionStart", source: "resume" })).toBeUndefined()
    const prompt = "<hook_context>cartTotal</hook_context>thanks"
    expect(decode("gemini", { ...common, hook_event_name: "BeforeAgent", prompt }).prompt).toBe("thanks")
  })

  test("Claude Code's hook stays silent when Cursor runs it", () => {
    expect(decode("claude-code", { ...cursor, hook_event_name: "UserPromptSubmit" })).toBeUndefined()
  })
})

describe("readers", () => {
  const FILES = {
    "AGENTS.md": "",
    "CLAUDE.md": "",
    "GEMINI.md": "",
    "web/AGENTS.md": "",
    ".cursorrules": "",
    ".claude/rules/all.md": "",
    ".claude/rules/web.md": "---\npaths: web/**\n---\n",
    ".cursor/rules/all.mdc": "---\nalwaysApply: true\n---\n",
    ".cursor/rules/web.mdc": "---\nglobs: web/**\n---\n",
  }

  test.each([
    ["claude-code", ["CLAUDE.md", ".claude/rules/all.md"]],
    ["claude-ai", []],
    ["codex-mcp-client", ["AGENTS.md"]],
    ["cursor-vscode", ["AGENTS.md", "CLAUDE.md", ".cursor/rules/all.mdc"]],
    ["Visual Studio Code - Insiders", ["AGENTS.md", "CLAUDE.md"]],
    ["gemini-cli-mcp-client", ["GEMINI.md"]],
    ["windsurf-client", ["AGENTS.md"]],
    ["Zed", [".cursorrules"]],
    ["opencode", ["AGENTS.md"]],
    [undefined, []],
  ])("%s loads %j", (name, expected) => {
    const { loadsRule } = readerFor(name)
    expect(Object.keys(FILES).filter((path) => loadsRule(path, FILES[path], (other) => other in FILES))).toEqual(
      expected,
    )
  })

  test.each([
    ["CLAUDE.md", "See @AGENTS.md for more.", true],
    [".claude/CLAUDE.md", "@../AGENTS.md", true],
    [".claude/CLAUDE.md", "@AGENTS.md", false],
    ["CLAUDE.md", "Write `@AGENTS.md`, or\n```\n@AGENTS.md\n```\nmail me@AGENTS.md", false],
  ])("%s with %j imports AGENTS.md: %s", (importer, text, expected) => {
    const textOf = (path) => (path === importer ? text : undefined)
    expect(readerFor("claude-code").loadsRule("AGENTS.md", "", () => true, textOf)).toBe(expected)
  })

  test("Claude Code loads AGENTS.md unless a CLAUDE file lies there or above, ignored or not", () => {
    const folder = mkdtempSync(join(tmpdir(), "solera-rules-"))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const loads = () =>
      readerFor("claude-code").loadsRule("AGENTS.md", "", () => false, undefined, join(folder, "repo"))
    expect(loads()).toBe(true)
    writeFileSync(join(folder, "CLAUDE.local.md"), "")
    expect(loads()).toBe(false)
  })

  test("a rule file that Codex may cut does not count as loaded", () => {
    expect(readerFor("codex-mcp-client").loadsRule("AGENTS.md", "x".repeat(33_000), () => false)).toBe(false)
  })
})

test("an entry passes on every variable that Solera reads", () => {
  const packages = join(import.meta.dirname, "../..")
  const source = globSync("*/src/**/*.ts", { cwd: packages }).map((path) => readFileSync(join(packages, path), "utf8"))
  const read = Array.from(source.join().matchAll(/env\.(SOLERA_\w+)/g), ([, name]) => name)
  expect(read).toContain("SOLERA_DATABASE_URL")
  expect(OWN_VARIABLES).toEqual(expect.arrayContaining(read))
})

describe("what agents are taught", () => {
  test.each([instructions, snippet, skill])("holds every lesson (%#)", (text) => {
    for (const word of [
      "several greps",
      "cursor",
      "subagent",
      "INVALIDATE",
      "Read only",
      "remember",
      "solera compile",
    ]) {
      expect(text).toContain(word)
    }
  })

  test("the first 512 characters of the instructions stand alone", () => {
    const whole = instructions.slice(0, 512).split("\n").slice(0, -1).join()
    for (const word of ["get_context", "cursor", "subagent", "INVALIDATE_PREVIOUS"]) expect(whole).toContain(word)
  })
})

describe.each([
  ["claude-code", ".claude-plugin/marketplace.json", ".claude-plugin/plugin.json"],
  ["codex", ".agents/plugins/marketplace.json", ".codex-plugin/plugin.json"],
])("the plugin for %s", (id, marketplace, manifest) => {
  const root = join(import.meta.dirname, "../../..")
  const read = (...path) => readFileSync(join(root, ...path), "utf8").replaceAll("\r\n", "\n")

  test("holds what the installer writes", () => {
    const [{ source }] = JSON.parse(read(marketplace)).plugins
    const folder = source.path ?? source
    const { events, setup } = client(id).hooks
    const { fields } = hookCommand(setup, ["solera", "hook", id], "linux")
    const plugin = JSON.parse(read(folder, manifest))
    expect(JSON.parse(read(folder, plugin.hooks)).hooks).toEqual(
      Object.fromEntries(
        Object.entries(events).map(([name, { matcher }]) => [name, [setup.entry(fields, matcher?.source)]]),
      ),
    )
    // Both clients would load a file of this name as well.
    expect(existsSync(join(root, folder, "hooks/hooks.json"))).toBe(false)
    const { type: _, ...entry } = { ...client(id).entry(["solera", "mcp", "--stdio"]), ...client(id).settings }
    expect(JSON.parse(read(folder, plugin.mcpServers ?? ".mcp.json")).mcpServers.solera).toEqual(entry)
    expect(read(folder, "skills/solera/SKILL.md")).toBe(skill)
  })
})
