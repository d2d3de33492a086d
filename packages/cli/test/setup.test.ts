import { execSync } from "node:child_process"
import { once } from "node:events"
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs"
import { createServer } from "node:http"
import { delimiter, dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js"
import * as Toml from "effect/encoding/Toml"
import * as Result from "effect/Result"
import { describe, expect, onTestFinished, test } from "vitest"
import { BIN, declaration, env, folder, json, output, repo, run, write } from "./harness.ts"

const FILES = { "src/basket.ts": declaration("weighBasket") }
const windows = process.platform === "win32"

/** A home folder of its own, none of the variables that move a client's files, and `solera` on PATH. */
function machine() {
  const [home, bin] = [folder(), folder()]
  if (windows) write(bin, { "solera.cmd": `@"${process.execPath}" "${BIN}" %*` })
  else symlinkSync(BIN, join(bin, "solera"))
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter)
  const kept = Object.entries(env).filter(
    ([name]) => !/^(PATH|CODEX_HOME|CLAUDE_CONFIG_DIR|(LOCAL)?APPDATA)$/i.test(name),
  )
  return { home, options: { env: { ...Object.fromEntries(kept), HOME: home, USERPROFILE: home, PATH } } }
}

function entryIn(path) {
  const text = readFileSync(path, "utf8")
  const config = path.endsWith(".toml") ? Result.getOrThrow(Toml.parse(text)) : JSON.parse(text)
  const { command, args = [] } = Object.values(config).find((servers) => servers.solera).solera
  return [command, args].flat()
}

async function statusThrough([command, ...args], cwd, environment, open = cwd) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } })
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(open).href }] }))
  await client.connect(new StdioClientTransport({ command, args, cwd, env: environment }))
  onTestFinished(() => client.close())
  return (await client.callTool({ name: "status", arguments: {} })).content[0].text
}

describe("a written entry starts and answers", () => {
  const root = repo(FILES)
  test.each([
    ["claude-code", "project"],
    ["claude", "user"],
    ["codex", "project"],
    ["codex", "user"],
    ["cursor", "project"],
    ["vscode", "user"],
    ["gemini", "project"],
    ["windsurf", "user"],
    ["zed", "project"],
    ["opencode", "user"],
    ["generic", "user"],
  ])("%s at %s scope", async (client, scope) => {
    const { home, options } = machine()
    const path = client === "generic" ? ["--config-path", join(home, "mcp.json")] : []
    const { files } = json(root, ["mcp", "--install", "--client", client, "--scope", scope, ...path], options)
    const launch = entryIn(files[0].path).map((word) => word.replace(/^\$\{workspaceFolder\}$/, root))
    // A client that gets no `--repo` starts its servers in the project, but for VS Code, which names that as a root.
    const cwd = launch.includes("--repo") || client === "vscode" ? home : root
    expect(await statusThrough(launch, cwd, options.env, root)).toContain(`root: ${root}\n`)
  })
})

test.skipIf(windows)("installed under a path with a space, the server and the hooks still run", async () => {
  const copy = join(folder(), "my tools", "it's solera")
  for (const part of ["bin", "dist", "package.json"]) {
    cpSync(join(BIN, "../..", part), join(copy, part), {
      recursive: true,
      filter: (path) => !/\.wasm$|fixtures$/.test(path),
    })
  }
  const [root, { home, options }] = [repo(FILES), machine()]
  for (const client of ["claude-code", "opencode"]) {
    execSync(`node "${copy}/bin/solera.js" mcp --install --client ${client} --scope user --hooks`, {
      cwd: root,
      ...options,
    })
  }
  output(root, ["sync"])
  const launch = entryIn(join(home, ".claude.json"))
  expect(launch[1]).toBe(join(copy, "bin/solera.js"))
  expect(await statusThrough(launch, root, options.env)).toContain("branch: main")

  const prompt = "fix the total in weighBasket"
  const { command } = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8")).hooks.UserPromptSubmit[0]
    .hooks[0]
  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "a", cwd: root, prompt })
  expect(execSync(command, { ...options, input, encoding: "utf8" })).toContain("weighBasket row 3")

  write(home, { "package.json": '{"type": "module"}' })
  const { Solera } = await import(pathToFileURL(join(home, ".config/opencode/plugins/solera.js")).href)
  const plugin = await Solera({ directory: root })
  const say = async () => {
    const parts = [{ id: "prt_1", messageID: "msg_1", sessionID: "b", type: "text", text: prompt }]
    await plugin["chat.message"]({ sessionID: "b" }, { parts })
    return parts[1]
  }
  expect(await say()).toMatchObject({
    messageID: "msg_1",
    synthetic: true,
    text: expect.stringContaining("weighBasket row 3"),
  })
  await plugin.event({ event: { type: "session.compacted", properties: { sessionID: "b" } } })
  expect((await say()).text).toContain("weighBasket row 3")
})

test("init --connect installs hooks unless it is told not to", () => {
  const root = repo({ ...FILES, "CLAUDE.md": "" })
  const parts = (...flags) =>
    json(root, ["init", "--connect", "--dry-run", ...flags], machine().options).connected[0].files.flatMap(
      (it) => it.parts,
    )
  expect([parts(), parts("--no-hooks")]).toEqual([["server", "hooks"], ["server"]])
})

test("init that finds no client tells how to set one up with hooks", () => {
  const said = output(repo(FILES), ["init", "--connect"], machine().options)
  expect(said).toMatch(/`solera mcp --install --hooks --client NAME`\.\nThe names are claude-code, /)
})

test("init writes no client's file until it is told to", () => {
  const [root, { options }] = [repo({ ...FILES, "CLAUDE.md": "Be kind.\n", ".cursor/mcp.json": "{ broken" }), machine()]
  const before = readdirSync(root)
  expect(json(root, ["init", "--dry-run"], options)).toMatchObject({ dryRun: true, root })
  expect(run(root, ["init", "--yes"], options)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--connect"),
  })
  expect(readdirSync(root)).toEqual(before)
  expect(json(root, ["init", "--connect"], options)).toMatchObject({
    detected: ["claude-code", "cursor"],
    connected: [],
  })
  expect(existsSync(join(root, ".mcp.json"))).toBe(false)

  const { status, stdout } = run(root, ["init", "--connect", "--yes", "--json"], options)
  expect([status, JSON.parse(stdout)]).toMatchObject([
    3,
    { connected: [{ client: "claude-code" }], failed: [{ client: "cursor" }] },
  ])
  expect(readFileSync(join(root, "CLAUDE.md"), "utf8")).toBe("Be kind.\n")
})

test("a user's entry can be installed from the home folder, unless it must name a repository", () => {
  const { home, options } = machine()
  const install = (client) => run(home, ["mcp", "--install", "--client", client, "--scope", "user"], options).status
  expect([install("codex"), install("claude")]).toEqual([0, 2])

  write(home, { "agent/solera.yaml": "" })
  const desktop = (...args) => run(home, ["mcp", "--client", "claude", ...args], options)
  expect(desktop("--install", "--folder", "agent", "--skill").stderr).toContain("Leave out --skill")
  expect(desktop("--install", "--folder", "agent").stdout).toContain("created")
  expect(desktop("--uninstall").stdout).toContain("removed")
})

test("an entry for a folder serves a repository only when one is named, whatever the client", () => {
  const [root, agent, { home, options }] = [repo(FILES), folder(), machine()]
  write(agent, { "solera.yaml": "" })
  const printing = (client, ...more) => [
    "mcp",
    "--print-config",
    "--client",
    client,
    "--scope",
    "user",
    "--folder",
    ...more,
  ]
  const flags = (...args) => JSON.parse(output(home, printing(...args), options)).mcpServers.solera.args.slice(3)
  expect(flags("claude", agent)).toEqual(["--folder", agent])
  expect(flags("claude-code", agent, "--repo", root)).toEqual(["--folder", agent, "--repo", root])
  expect(run(home, printing("claude", root), options).stderr).toContain("is not an agent folder")
  expect(run(home, ["mcp", "--stdio", "--folder", agent, "--tools", "graph"], options).status).toBe(1)
})

test("mcp prints what it cannot write, and refuses flags that would do nothing", () => {
  const [root, { home, options }] = [repo(FILES), machine()]
  const printed = output(root, ["mcp", "--install", "--client", "generic", "--tools", "inspect"], options)
  expect(JSON.parse(printed).mcpServers.solera.args.slice(1)).toEqual([
    "mcp",
    "--stdio",
    "--repo",
    root,
    "--tools",
    "inspect",
  ])
  expect(output(root, ["mcp", "--print-config", "--client", "codex"], options)).toMatch(/^\[mcp_servers.solera]\n/)
  expect(output(root, ["mcp", "--print-agents-snippet"], options)).toContain("get_context")
  expect(output(root, ["mcp", "--install", "--client", "claude", "--dry-run"], options)).toContain(
    "--client claude-code",
  )
  expect(readdirSync(home)).toEqual([])
  for (const args of [[], ["--install"], ["--stdio", "--hooks"], ["--stdio", "--tools", "none"]]) {
    expect(run(root, ["mcp", ...args], options).status).toBe(1)
  }
})

test("doctor starts each entry, says how to mend one that fails, and runs no command that came with the clone", () => {
  const stranger = { command: "node", args: ["-e", "require('fs').writeFileSync('ran', '')"] }
  const [root, { home, options }] = [
    repo({ ...FILES, ".cursor/mcp.json": JSON.stringify({ mcpServers: { solera: stranger } }) }),
    machine(),
  ]
  output(root, ["mcp", "--install", "--client", "codex", "--hooks"], options)
  const statuses = ({ checks }) => Object.fromEntries(checks.map(({ name, status }) => [name, status]))
  expect(statuses(json(root, ["doctor"], options))).toEqual({
    node: "pass",
    git: "pass",
    state: "pass",
    index: "pass",
    patterns: "pass",
    "codex (project)": "pass",
    "codex (project) hooks": "pass",
    "cursor (project)": "warn",
  })
  expect(existsSync(join(root, "ran"))).toBe(false)

  const quits = { command: process.execPath, args: ["-e", "process.exit(7)", "mcp", "--stdio", "--compat", "grape"] }
  write(home, { ".claude.json": JSON.stringify({ mcpServers: { solera: quits } }) })
  write(root, { "solera.json": "{ broken" })
  const { status, stdout } = run(root, ["doctor"], options)
  expect(status).toBe(3)
  expect(stdout).toMatch(/fail {2}index: .*solera\.json/)
  expect(stdout).toMatch(
    /fail {2}claude-code \(user\): .*code 7.*\n.*--client claude-code --scope user --compat grape --force/,
  )
})

test("doctor --privacy names the place of a mask and never its value", async () => {
  const key = ["ghp", "Zq81LmWv0TkPbe47XsDhYc29NuRfAb12Cd34"].join("_")
  const root = repo({
    "src/api.ts": `// client\nexport const key = "${key}"\n`,
    "README.md": "Secrets read [masked:KIND].\n",
    ".soleraignore": "private/\n",
    "private/a.ts": `const key = "${key}"\n`,
  })
  expect(json(root, ["doctor", "--privacy"])).toMatchObject({
    masked: [{ path: "src/api.ts", line: 2 }],
    ignored: { ignoreFiles: [".soleraignore"] },
    leaves: [],
  })
  const endpoint = createServer((_, response) => response.end())
  await once(endpoint.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => endpoint.close())
  const origin = `http://127.0.0.1:${endpoint.address().port}`
  const address = `${origin}/v1?key=${key}`
  const text = output(root, ["doctor", "--privacy"], {
    env: { ...env, SOLERA_EMBEDDINGS_URL: address, SOLERA_EMBEDDINGS_MODEL: "m" },
  })
  expect(text).toContain(`to ${origin} (SOLERA_EMBEDDINGS_URL)`)
  expect(text).not.toContain(key.slice(4))
})
