import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { basename, join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { declaration, env, folder, json, mcp, output, repo, run, write } from "./harness.ts"

function projects() {
  const [app, lib] = [repo({ "src/till.ts": declaration("charge") }), repo({ "round.ts": declaration("roundPrice") })]
  return { app, lib, path: `../${basename(lib)}` }
}

test("init keeps a further repository in the user's settings, where hooks find it", () => {
  const [{ app, lib, path }, config] = [projects(), folder()]
  const options = { env: { ...env, XDG_CONFIG_HOME: config } }
  const settings = () => readFileSync(join(config, "solera/settings.json"), "utf8")
  write(config, { "solera/settings.json": '// Mine.\n{ "with": { "/elsewhere": ["../other"] } }\n' })

  expect(json(app, ["init", "--with", path], options)).toMatchObject({ files: 1, with: [lib] })
  const input = JSON.stringify({
    session_id: "s",
    cwd: app,
    hook_event_name: "UserPromptSubmit",
    prompt: "fix roundPrice",
  })
  expect(output(app, ["hook", "claude-code"], { ...options, input })).toContain(`NEW ${path}/round.ts:`)

  expect(json(app, ["init", "--without", path], options).with).toEqual([])
  expect(settings()).toMatch(/^\/\/ Mine\.\n[\s\S]*"\/elsewhere"/)
  expect(settings()).not.toContain(lib)

  const entry = run(app, ["mcp", "--install", "--client", "cursor", "--with", path], options)
  expect(entry).toMatchObject({ status: 1, stderr: expect.stringContaining("solera init --with DIR") })
})

test.skipIf(process.platform === "win32")("a server answers only the commands that have its --with", async () => {
  const { app, lib, path } = projects()
  const sockets = { SOLERA_SOCKETS: mkdtempSync("/tmp/solera-test-") }
  onTestFinished(() => rmSync(sockets.SOLERA_SOCKETS, { recursive: true, force: true }))
  const { call } = await mcp(app, ["--with", lib], { env: sockets })
  expect(await call("code_search", { query: "roundPrice" })).toContain(`${path}/round.ts`)
  expect(await call("status")).toContain(`with: ${path} (main), 1 of 1 files`)

  const search = (...flags) =>
    run(join(app, "src"), ["search", "roundPrice", ...flags], { env: { ...env, ...sockets, NODE_DEBUG: "solera" } })
  const [same, other] = [search("--with", `../${path}`), search()]
  expect(same.stderr).toContain("answered by process")
  expect(same.stdout).toContain(`NEW ${path}/round.ts:`)
  expect(other.stderr).toContain("differs in --with")
  expect(other.stdout).not.toContain("round.ts")

  // The server was started outside the caller's virtual environment.
  const VIRTUAL_ENV = folder()
  write(VIRTUAL_ENV, { "lib/python3.12/site-packages/tax.py": "RATE = 20\n" })
  const options = { env: { ...env, ...sockets, NODE_DEBUG: "solera", VIRTUAL_ENV } }
  expect(run(app, ["read", "dep:tax#RATE", "--with", lib], options)).toMatchObject({
    stderr: expect.stringContaining("answered by process"),
    stdout: expect.stringContaining("RATE = 20"),
  })
})
