import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, relative } from "node:path"
import * as Effect from "effect/Effect"
import { parse } from "jsonc-parser"
import { describe, expect, onTestFinished, test } from "vitest"
import { clients, WORKSPACE_FOLDER } from "../src/internal.ts"
import { checkClients, detect, install, installed, uninstall } from "../src/setup/index.ts"
import { commandLine, which } from "../src/setup/Shell.ts"

const PROGRAM = ["/opt/my node/bin/node", "/opt/solera/bin/solera.js"]
const GUARDED = "command -v solera >/dev/null && solera hook claude-code || true"

/** A scratch folder with a home folder and a repository in it. Paths of `files` start from there. */
const scratch = (files = {}, { platform = "linux", env = () => ({}) } = {}) => {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "solera-clients-")))
  onTestFinished(() => fs.rmSync(base, { recursive: true }))
  const put = (path, content) => {
    fs.mkdirSync(dirname(join(base, path)), { recursive: true })
    fs.writeFileSync(join(base, path), content)
  }
  for (const [path, content] of Object.entries({ "home/.profile": "", "repo/a.ts": "", ...files })) put(path, content)
  const machine = { root: join(base, "repo"), home: join(base, "home"), platform, env: env(base) }
  const run = (action) => (id, more) =>
    Effect.runSync(action({ machine, client: clients.find((it) => it.id === id), program: PROGRAM, ...more }))
  const text = (path) => fs.readFileSync(join(base, path), "utf8")
  return {
    base,
    machine,
    put,
    text,
    json: (path) => parse(text(path)),
    install: run(install),
    uninstall: run(uninstall),
    written: (report) => report.files.map((file) => relative(base, file.path).replaceAll("\\", "/")),
    tree: () =>
      fs
        .readdirSync(base, { recursive: true })
        .sort()
        .map((path) => [
          path,
          fs.statSync(join(base, path)).isFile() ? fs.readFileSync(join(base, path), "hex") : null,
        ]),
  }
}

const ALL = { hooks: true, skill: true }
const SHARED_SKILL = ".agents/skills/solera/SKILL.md"

describe.each([
  ["claude-code", "project", [".mcp.json", ".claude/settings.json", ".claude/skills/solera/SKILL.md"]],
  ["claude-code", "user", [".claude.json", ".claude/settings.json", ".claude/skills/solera/SKILL.md"]],
  ["claude", "user", [".config/Claude/claude_desktop_config.json"]],
  ["codex", "project", [".codex/config.toml", ".codex/hooks.json", SHARED_SKILL]],
  ["codex", "user", [".codex/config.toml", ".codex/hooks.json", SHARED_SKILL]],
  ["cursor", "project", [".cursor/mcp.json", ".cursor/hooks.json", SHARED_SKILL]],
  ["cursor", "user", [".cursor/mcp.json", ".cursor/hooks.json", SHARED_SKILL]],
  ["vscode", "project", [".vscode/mcp.json", ".github/hooks/solera.json", SHARED_SKILL]],
  ["vscode", "user", [".config/Code/User/mcp.json", ".copilot/hooks/solera.json", SHARED_SKILL]],
  ["gemini", "project", [".gemini/settings.json", SHARED_SKILL]],
  ["gemini", "user", [".gemini/settings.json", SHARED_SKILL]],
  ["windsurf", "project", [".devin/mcp_config.json", ".devin/hooks.v1.json", SHARED_SKILL]],
  ["windsurf", "user", [".codeium/windsurf/mcp_config.json", SHARED_SKILL]],
  ["zed", "project", [".zed/settings.json", SHARED_SKILL]],
  ["zed", "user", [".config/zed/settings.json", SHARED_SKILL]],
  ["opencode", "project", ["opencode.json", ".opencode/plugins/solera.js", SHARED_SKILL]],
  ["opencode", "user", [".config/opencode/opencode.json", ".config/opencode/plugins/solera.js", SHARED_SKILL]],
])("%s at %s scope", (id, scope, names) => {
  const paths = names.map((name) => `${scope === "user" ? "home" : "repo"}/${name}`)
  const { key, format } = clients.find((client) => client.id === id)

  test("writes its files, with absolute paths only in those of the user", () => {
    const box = scratch()
    const before = box.tree()
    expect(box.written(box.install(id, { scope, ...ALL, dryRun: true }))).toEqual(paths)
    expect(box.tree()).toEqual(before)
    box.install(id, { scope, ...ALL })
    expect(box.text(paths[0]).includes(PROGRAM[0])).toBe(scope === "user")
    if (scope === "project") for (const path of paths) expect(box.text(path)).not.toMatch(/\/opt\/|solera-clients-/)
    box.uninstall(id, { scope })
    expect(box.tree()).toEqual(before)
  })

  test.each(
    format === "toml"
      ? ["", "\uFEFF# mine\r\n", `model = "o3" # mine\n\n[${key}.other]\ncommand = "x"`]
      : [
          "",
          "{}",
          "{}\n",
          "// nothing yet\r\n",
          `{\n  "${key}": {},\n  "hooks": { }\n}\n`,
          `\uFEFF// mine\r\n{\r\n\t"${key}": {\r\n\t\t"other": { "command": "x" }, // keep\r\n\t},\r\n}`,
        ],
  )("in %j a second run changes nothing, and uninstalling restores the bytes", (content) => {
    const box = scratch({ [paths[0]]: content })
    const before = box.tree()
    box.install(id, { scope, ...ALL })
    const installed = box.tree()
    expect(box.text(paths[0])).toContain("--stdio")
    expect(new Set(box.install(id, { scope, ...ALL }).files.map((file) => file.action))).toEqual(new Set(["unchanged"]))
    expect(box.tree()).toEqual(installed)
    box.uninstall(id, { scope })
    expect(box.tree()).toEqual(before)
  })

  test("leaves a file alone that does not parse, even when forced", () => {
    const box = scratch({ [paths[0]]: '{ "a": [ = \n' })
    const before = box.tree()
    expect(() => box.install(id, { scope, ...ALL, force: true })).toThrow(/was left alone: it is not valid/)
    expect(box.tree()).toEqual(before)
  })
})

test("a differing entry is replaced only by force, and keys that the user added are no difference", () => {
  const box = scratch({ "repo/.mcp.json": '{"mcpServers": {"solera": {"command": "mine"}}}' })
  expect(() => box.install("claude-code")).toThrow(/already has a different/)
  expect(() => box.uninstall("claude-code")).toThrow(/not what Solera writes/)
  box.install("claude-code", { force: true })
  expect(box.json("repo/.mcp.json").mcpServers.solera).toMatchObject({ command: "solera", args: ["mcp", "--stdio"] })
  box.put("repo/.mcp.json", box.text("repo/.mcp.json").replace('"command"', '"env": {"A": "b"}, "command"'))
  expect(box.install("claude-code").files[0].action).toBe("unchanged")
})

test.each([
  [
    "gemini",
    "home/.gemini/settings.json",
    '{"mcpServers": {"solera": {\n// mine\n"command": "OLD", "args": ["ENTRY", "mcp", "--stdio"], "env": {"A": "b"}}}}',
  ],
  [
    "opencode",
    "home/.config/opencode/opencode.json",
    '{"mcp": {"solera": {"command": ["OLD", "ENTRY", "mcp", "--stdio"], "environment": {"A": "b"}}}}',
  ],
  [
    "codex",
    "home/.codex/config.toml",
    '[mcp_servers.solera]\ncommand = "OLD" # mine\nargs = ["ENTRY", "mcp", "--stdio"]\n[mcp_servers.solera.env]\nA = "b"\n',
  ],
  [
    "codex",
    "home/.codex/config.toml",
    'mcp_servers = { solera = { command = "OLD", args = ["ENTRY", "mcp", "--stdio"], env = { A = "b" } } }',
  ],
])("%s: an install over one whose Node has moved keeps the user's keys and comments", (id, path, content) => {
  const box = scratch({ [path]: content })
  box.install(id, { scope: "user", force: true })
  const added = /(\n|, )(env_vars|omit_tools_from) = \[.*?\]|,\n *"SOLERA_\w+": "\$\{\w+:-\}"/g
  expect(box.text(path).replace(added, "")).toBe(content.replace("OLD", PROGRAM[0]).replace("ENTRY", PROGRAM[1]))
  expect(box.text(path).includes("SOLERA_DATABASE_URL")).toBe(id !== "opencode")
  expect(box.install(id, { scope: "user" }).files[0].action).toBe("unchanged")
})

test("what release 0.1.0 wrote is brought up to date without force, and the user's own variables stay", () => {
  const box = scratch({
    "repo/.codex/config.toml":
      'mcp_servers.solera.command = "solera"\r\nmcp_servers.solera.args = ["mcp", "--stdio"]\r\nmcp_servers.solera.env_vars = ["MINE"]\r\n',
    "repo/.codex/hooks.json": JSON.stringify({
      hooks: { PreCompact: [{ hooks: [{ command: "solera hook codex" }] }] },
    }),
    "repo/.opencode/plugins/solera.js": fs.readFileSync(join(import.meta.dirname, "opencode-0.1.0.txt")),
    "home/.config/Code/User/mcp.json": JSON.stringify({
      servers: { solera: { command: PROGRAM[0], args: [PROGRAM[1], "mcp", "--stdio", "--repo", WORKSPACE_FOLDER] } },
    }),
  })
  box.install("codex", { hooks: true })
  expect(box.text("repo/.codex/config.toml")).toMatch(
    /"solera"\r\nmcp_servers.solera.omit_tools_from = .*\["MINE", "SOLERA_/s,
  )
  expect(box.json("repo/.codex/hooks.json").hooks.PreCompact[0].hooks).toEqual([
    { command: GUARDED.replace("claude-code", "codex"), commandWindows: "solera hook codex" },
  ])
  box.install("opencode", { hooks: true })
  expect(box.text("repo/.opencode/plugins/solera.js")).toContain("tool.execute.after")
  box.install("vscode", { scope: "user" })
  expect(box.text("home/.config/Code/User/mcp.json")).not.toContain("workspaceFolder")
})

test.skipIf(process.platform === "win32").each(["claude-code", "codex", "cursor", "vscode", "gemini", "windsurf"])(
  "%s: a committed hook runs Solera where there is one, and elsewhere does nothing, silently",
  (id) => {
    const box = scratch({ "repo/.devin/keep": "", "bin/solera": '#!/bin/sh\nread event; echo "$@ $event"' })
    fs.chmodSync(join(box.base, "bin/solera"), 0o755)
    const { path } = box.install(id, { hooks: true }).files.find(({ parts }) => parts.includes("hooks"))
    const line = JSON.parse(fs.readFileSync(path, "utf8").match(/"command": (".* hook .*")/)[1])
    const run = (PATH) => spawnSync("/bin/sh", ["-c", line], { env: { PATH }, input: "{}\n", encoding: "utf8" })
    expect(run(join(box.base, "home"))).toMatchObject({ status: 0, stdout: "", stderr: "" })
    expect(run(join(box.base, "bin"))).toMatchObject({ status: 0, stdout: `hook ${id} {}\n`, stderr: "" })
  },
)

test("one bad file stops the whole install", () => {
  const box = scratch({ "repo/.claude/settings.json": '{"hooks": {"SessionStart": "x"}}' })
  const before = box.tree()
  expect(() => box.install("claude-code", ALL)).toThrow(/hooks.SessionStart is not a list/)
  expect(box.tree()).toEqual(before)
})

test("a broken hook file that is not ours does not stop an uninstall", () => {
  const box = scratch({ "repo/.claude/settings.json": "{ broken" })
  box.install("claude-code")
  expect(box.written(box.uninstall("claude-code"))).toEqual(["repo/.mcp.json"])
})

test("other programs' hooks stay, in a group shared with ours too", () => {
  const other = { type: "command", command: "lint hook claude-code" }
  const shared = { hooks: [other, { type: "command", command: "solera hook claude-code" }] }
  const box = scratch({ "repo/.claude/settings.json": JSON.stringify({ hooks: { SessionStart: [shared] } }) })
  box.install("claude-code", ALL)
  expect(box.json("repo/.claude/settings.json").hooks.SessionStart).toEqual([
    { hooks: [other, { type: "command", command: GUARDED }] },
  ])
  box.uninstall("claude-code")
  expect(box.json("repo/.claude/settings.json")).toEqual({ hooks: { SessionStart: [{ hooks: [other] }] } })
})

test("a hook keeps the user's settings when it is replaced, and one that runs more is not removed", async () => {
  const own = {
    matcher: "startup",
    hooks: [{ type: "command", command: "/old/solera.js hook claude-code", timeout: 50 }],
  }
  const chained = { hooks: [{ type: "command", command: "solera hook claude-code && ./audit.sh" }] }
  const path = "repo/.claude/settings.json"
  const box = scratch({ [path]: JSON.stringify({ hooks: { SessionStart: [own] } }) })
  box.install("claude-code", { hooks: true, force: true })
  expect(box.json(path).hooks.SessionStart).toEqual([
    { matcher: "startup", hooks: [{ type: "command", command: GUARDED, timeout: 50 }] },
  ])
  const wrapped = { hooks: [{ type: "command", command: 'sh -c "./audit.sh; solera hook claude-code"' }] }
  const kept = { PreCompact: [chained], UserPromptSubmit: [wrapped] }
  box.put(path, JSON.stringify({ hooks: { SessionStart: [own], ...kept } }))
  expect(box.uninstall("claude-code").notes.join()).toContain("It was kept")
  expect(box.json(path)).toEqual({ hooks: kept })
  expect(box.uninstall("claude-code").notes.join()).not.toContain("Found nothing")
  const checks = await Effect.runPromise(checkClients(box.machine, PROGRAM))
  expect(checks).toMatchObject([{ hint: expect.stringContaining("drops what you chained") }])
})

test.skipIf(process.platform === "win32")("a program is found only when it is an executable file", () => {
  const box = scratch({ "plain/solera": "", "folder/solera/inside": "", "real/solera": "" })
  const [plain, folder, real] = ["plain", "folder", "real"].map((name) => join(box.base, name))
  fs.chmodSync(join(real, "solera"), 0o755)
  const found = (...folders) => which({ platform: process.platform, env: { PATH: folders.join(":") } }, "solera")
  expect([found(plain, folder), found(plain, folder, real)]).toEqual([undefined, join(real, "solera")])
})

describe("the checkup", () => {
  const findings = async ({ machine }) =>
    (await Effect.runPromise(checkClients(machine, PROGRAM))).map(({ name, message }) => `${name}: ${message}`)

  test.skipIf(process.platform === "win32")(
    "warns of an entry that starts but lacks this release's settings",
    async () => {
      const server = `#!${process.execPath}\nrequire("readline").createInterface(process.stdin).on("line", (line) => console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result: { tools: [] } })))`
      const files = {
        "bin/solera": server,
        "repo/.codex/config.toml": '[mcp_servers.solera]\ncommand = "solera"\nargs = ["mcp", "--stdio"]\n',
      }
      const box = scratch(files, { env: (base) => ({ PATH: join(base, "bin") }) })
      fs.chmodSync(join(box.base, "bin/solera"), 0o755)
      expect(await Effect.runPromise(checkClients(box.machine, PROGRAM))).toMatchObject([
        { status: "warn", message: expect.stringContaining("lacks omit_tools_from and env_vars") },
      ])
    },
  )

  test("tells an entry that is off, one at a URL, and hooks without an entry", async () => {
    const box = scratch({
      "repo/.codex/config.toml": '[mcp_servers.solera]\ncommand = "solera"\nenabled = false\n',
      "repo/.cursor/mcp.json": '{"mcpServers": {"solera": {"url": "http://127.0.0.1:4242/mcp"}}}',
    })
    box.install("claude-code", { hooks: true })
    fs.rmSync(join(box.base, "repo/.mcp.json"))
    expect(await findings(box)).toEqual([
      "claude-code (project) hooks: they run solera, which was not found",
      expect.stringMatching(/^codex .* is switched off$/),
      expect.stringMatching(/^cursor .* names a URL/),
    ])
  })

  test("knows the plugin, as each client records it", async () => {
    const box = scratch({
      "home/.claude/settings.json": '{"enabledPlugins": {"solera@solera": true}}',
      "home/.codex/config.toml": '[plugins."solera@solera"]\nenabled = true\n',
    })
    expect(installed(box.machine).hooks).toEqual(["Claude Code", "Codex"])
    expect(box.install("codex").notes.join()).toContain("plugin too")
    expect(await findings(box)).toEqual([
      "claude-code (plugin): runs solera, which was not found",
      expect.stringMatching(/^codex \(project\)/),
      "codex (plugin): runs beside what the installer wrote",
    ])
    box.put("repo/.mcp.json", "{")
    expect(await findings(box)).toContain("claude-code (plugin): runs solera, which was not found")
    box.put("repo/.claude/settings.local.json", '{"enabledPlugins": {"solera@solera": false}}')
    expect(installed(box.machine).skill).toEqual(["Codex"])
  })
})

test("what the user added after the install survives the uninstall", () => {
  const box = scratch()
  box.install("cursor", ALL)
  box.put("repo/.cursor/mcp.json", box.text("repo/.cursor/mcp.json").replace('"solera": {', '"mine": {}, "solera": {'))
  box.put(`repo/${SHARED_SKILL}`, "My own words.")
  expect(box.uninstall("cursor").notes.join()).toContain("It was kept")
  expect(box.json("repo/.cursor/mcp.json")).toEqual({ mcpServers: { mine: {} } })
  expect(box.text(`repo/${SHARED_SKILL}`)).toBe("My own words.")
})

test("a skill that two clients share goes with the last of them", () => {
  const box = scratch()
  for (const id of ["codex", "zed"]) box.install(id, { skill: true })
  expect(box.written(box.uninstall("codex"))).not.toContain(`repo/${SHARED_SKILL}`)
  expect(box.written(box.uninstall("zed"))).toContain(`repo/${SHARED_SKILL}`)
})

test("only opencode.jsonc exists: that file is edited", () => {
  const box = scratch({ "repo/opencode.jsonc": "{}" })
  expect(box.written(box.install("opencode"))).toEqual(["repo/opencode.jsonc"])
  expect(box.json("repo/opencode.jsonc").mcp.solera).toEqual({ type: "local", command: ["solera", "mcp", "--stdio"] })
})

test("generic writes only to a file that is named, and never to a rule file", () => {
  const box = scratch()
  expect(box.install("generic", ALL).files).toEqual([])
  expect(() => box.install("generic", { configPath: join(box.base, "repo/AGENTS.md") })).toThrow(/is a rule file/)
  box.install("generic", { configPath: join(box.base, "home/mcp.json") })
  expect(box.json("home/mcp.json").mcpServers.solera.args).toEqual([
    PROGRAM[1],
    "mcp",
    "--stdio",
    "--repo",
    box.machine.root,
  ])
  box.install("generic", { configPath: join(box.base, "repo/mcp.json") })
  expect(box.json("repo/mcp.json").mcpServers.solera).toEqual({ command: "solera", args: ["mcp", "--stdio"] })
})

test("a UTF-16 file is left alone", () => {
  const box = scratch({ "repo/.mcp.json": Buffer.from("\uFEFF{}", "utf16le") })
  expect(() => box.install("claude-code")).toThrow(/not UTF-8/)
})

test.skipIf(process.platform === "win32")("a link stays a link and a private file private", () => {
  const box = scratch({ "home/dotfiles/claude.json": '{"a": 1}' })
  const real = join(box.base, "home/dotfiles/claude.json")
  fs.chmodSync(real, 0o600)
  fs.symlinkSync(real, join(box.base, "home/.claude.json"))
  box.install("claude-code", { scope: "user" })
  expect(box.json("home/dotfiles/claude.json")).toHaveProperty("mcpServers.solera")
  expect(fs.statSync(real).mode & 0o777).toBe(0o600)
  fs.symlinkSync(real, join(box.base, "repo/.mcp.json"))
  expect(() => box.install("claude-code", { force: true })).toThrow(/leaves the repository/)
})

test.skipIf(process.platform === "win32")("a config that became a link is emptied, and stays a link", () => {
  const box = scratch()
  const [link, real] = [join(box.base, "home/.claude.json"), join(box.base, "home/dotfile.json")]
  box.install("claude-code", { scope: "user" })
  fs.renameSync(link, real)
  fs.symlinkSync(real, link)
  box.uninstall("claude-code", { scope: "user" })
  expect([fs.readlinkSync(link), box.text("home/dotfile.json")]).toEqual([real, "{}\n"])
})

test.each([
  ["claude", "darwin", {}, "home/Library/Application Support/Claude/claude_desktop_config.json"],
  ["claude", "win32", {}, "home/AppData/Roaming/Claude/claude_desktop_config.json"],
  ["zed", "darwin", { XDG_CONFIG_HOME: "moved" }, "home/.config/zed/settings.json"],
  ["zed", "win32", { APPDATA: "roaming" }, "roaming/Zed/settings.json"],
  ["codex", "linux", { CODEX_HOME: "moved" }, "moved/config.toml"],
  ["opencode", "linux", { XDG_CONFIG_HOME: "moved" }, "moved/opencode/opencode.json"],
])("%s on %s with %j", (id, platform, folders, expected) => {
  const env = (base) => Object.fromEntries(Object.entries(folders).map(([name, path]) => [name, join(base, path)]))
  const box = scratch({}, { platform, env })
  expect(box.written(box.install(id, { scope: "user" }))).toEqual([expected])
})

test("Windsurf's file is that of the agent in use", () => {
  const [older, newer] = [scratch(), scratch({ "home/.config/devin/config.json": "{}" })]
  expect(older.written(older.install("windsurf"))).toEqual(["home/.codeium/windsurf/mcp_config.json"])
  expect(newer.written(newer.install("windsurf"))).toEqual(["repo/.devin/mcp_config.json"])
})

test("clients are detected in the repository and in the home folder", () => {
  expect(detect(scratch().machine)).toEqual([])
  const { machine } = scratch({ "repo/CLAUDE.md": "", "home/.codex/auth.json": "", "repo/.vscode/settings.json": "" })
  expect(detect(machine).map((client) => client.id)).toEqual(["claude-code", "codex"])
})

test("a command line keeps its words", () => {
  expect(commandLine(["/a b/node", "it's $HOME", "hook"], "posix")).toBe(`'/a b/node' 'it'\\''s $HOME' hook`)
  expect(commandLine(["C:\\a b\\node.exe", "it's"], "powershell")).toBe("& 'C:\\a b\\node.exe' 'it''s'")
})
