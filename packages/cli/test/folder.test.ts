import { spawnSync } from "node:child_process"
import { randomBytes } from "node:crypto"
import { once } from "node:events"
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"
import { countTokens } from "gpt-tokenizer/encoding/o200k_base"
import { describe, expect, onTestFinished, test } from "vitest"
import { cursorOf, declaration, edit, env, folder, git, json, mcp, output, repo, run, start, write } from "./harness.ts"

const SECRET = randomBytes(12).toString("hex")
const POSIX = process.platform !== "win32"
const TOOLS = ["overview", "read_context", "write_context", "run_script", "list_connections", "flows"]
const GUIDE = `# Guide\n\n${Array.from({ length: 30 }, (_, n) => `Rule ${n} of the house style.`).join("\n")}\n`
const FILES = {
  "gcontext.yaml": "name: shop\n",
  "instructions.md": "- Always answer in French.\n",
  "secrets.env": `export SHOP_KEY="${SECRET}"\r\n`,
  ".gitignore": "secrets.env\n.env\nout/\n",
  ".env": "PRIVATE=privatemarker\n",
  "connections/shop/connection.yaml": "name: shop\nsecrets: [SHOP_KEY]\n",
  "modules/style/guide.md": GUIDE,
  "modules/style/leak.md": `The key is ${SECRET}.\n`,
  "archive/modules/old/zebra.md": "# Zebra\n\nArchived wisdom.\n",
  "flows/report/flow.yaml": `name: report
steps:
  - { id: fetch, produces: [orders.md], instructions: Ask the shop. }
  - { id: sum, needs: [orders.md], produces: [out/total.md], instructions: Add them up. }
`,
}
const agentFolder = (files = {}) => {
  const root = folder()
  write(root, { ...FILES, ...files })
  return root
}
const statuses = (root) => json(root, ["flows"]).flows[0].steps.map(({ status }) => status)

async function up(cwd, flags = []) {
  const child = start(cwd, ["up", "--port", "0", "--json", ...flags])
  const exited = once(child, "exit")
  onTestFinished(() => child.kill() && exited)
  let log = ""
  child.stderr.on("data", (chunk) => {
    log += chunk
  })
  const [line] = await once(createInterface(child.stdout), "line")
  const { url, tokenFile } = JSON.parse(line)
  const headers = tokenFile ? { authorization: `Bearer ${readFileSync(tokenFile, "utf8").trim()}` } : {}
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } })
  const client = new Client({ name: "tester", version: "7" })
  await client.connect(transport)
  onTestFinished(() => client.close())
  const heard = []
  const call = async (name, input = {}, options = {}) => {
    heard.push((await client.callTool({ name, arguments: input }, undefined, options)).content[0].text)
    return heard.at(-1)
  }
  return { child, exited, url, tokenFile, client, transport, call, heard, log: () => log }
}

/** Starts a script with a child, stops it from outside, and waits for the child to go. */
async function sleeper(call, root, name, options, stop) {
  const code = `sleep 60 & echo $! > tmp; mv tmp ${name}; wait`
  call("run_script", { code, language: "shell" }, options).catch(() => {})
  await expect.poll(() => existsSync(join(root, name)), { timeout: 20_000 }).toBe(true)
  stop()
  const args = ["-o", "stat=", "-p", readFileSync(join(root, name), "utf8").trim()]
  await expect.poll(() => spawnSync("ps", args, { encoding: "utf8" }).stdout, { timeout: 10_000 }).toMatch(/^\s*(Z|$)/)
}

describe("up", () => {
  test("an agent completes a flow, calling a service with a secret that never shows", async () => {
    const shop = createServer(({ headers }, reply) =>
      reply.end(headers.authorization === `Bearer ${SECRET}` ? `3 orders for ${headers.authorization}` : "denied"),
    ).listen(0, "127.0.0.1")
    await once(shop, "listening")
    onTestFinished(() => void shop.close())
    const root = agentFolder()
    const { client, call, heard, log } = await up(root)

    expect(client.getInstructions()).toContain("Always answer in French.")
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(TOOLS)
    expect(await call("overview")).toContain("report (0 of 2 done; next: fetch)")
    expect(await call("list_connections")).toContain("SHOP_KEY (filled)")
    expect(await call("flows")).toMatch(/Ask the shop\.\n +blocked +sum \(waits for: orders.md\)$/)

    const code = `const headers = { authorization: "Bearer " + process.env.SHOP_KEY }
      console.log(await (await fetch("http://127.0.0.1:${shop.address().port}", { headers })).text())`
    const ran = await call("run_script", { code, language: "node", connection: "shop" })
    expect(ran).toContain("3 orders for Bearer [masked:SHOP_KEY]")
    expect(await call("write_context", { path: "orders.md", content: "3\n" })).toBe(
      "Created orders.md\n@@ -0,0 +1 @@\n+3",
    )
    await call("write_context", { path: "out/total.md", content: "3\n" })
    expect(statuses(root)).toEqual(["done", "done"])
    await call("write_context", { path: "orders.md", content: "4\n" })
    expect(await call("flows", { name: "report" })).toMatch(/stale +sum[\s\S]*Add them up/)
    expect(await call("write_context", { path: "out/total.md", content: "4\n" })).toMatch(/-3\n\+4$/)

    expect(await call("read_context", { path: "modules/style/leak.md" })).toContain("[masked:SHOP_KEY]")
    const stored = readdirSync(join(root, ".solera")).map((name) => readFileSync(join(root, ".solera", name), "latin1"))
    expect([...heard, log(), ...stored].join()).not.toContain(SECRET)
  })

  test("it needs its lasting token, shows in status and connect, and stops cleanly", async () => {
    const root = agentFolder()
    const { url, tokenFile, child, exited, transport, log } = await up(root)
    const token = readFileSync(tokenFile, "utf8").trim()
    for (const path of ["/mcp", "/status"]) expect((await fetch(new URL(path, url))).status).toBe(401)
    expect(json(root, ["status"])).toMatchObject({
      server: { url, clients: [{ name: "tester", version: "7" }] },
      folder: { name: "shop", connections: [{ ready: true }], archive: ["modules/old"] },
    })
    const [code, desktop] = json(root, ["connect", "claude"]).entries
    expect([code.title, desktop.title]).toEqual(["Claude Code", "Claude Desktop"])
    expect(JSON.parse(code.config).mcpServers.solera).toMatchObject({
      url,
      headers: { Authorization: `Bearer ${token}` },
    })
    expect(JSON.parse(desktop.config).mcpServers.solera.args.slice(-2)).toEqual(["--folder", root])

    await transport.terminateSession()
    child.kill("SIGINT")
    const [exitCode] = await exited
    if (POSIX) expect([exitCode, log()]).toEqual([0, expect.stringMatching(/tester 7 connected\n.*tester 7 left\n/)])
    const later = run(root, ["connect", "codex", ".", "--port", "5151", "--json"])
    expect(JSON.parse(later.stdout)).toMatchObject({ token, running: false })
    expect(later.stderr).toContain("`solera up . --port 5151`")
    expect(run(root, ["connect", "codex", "--port", "0"]).status).toBe(1)
    expect(json(root, ["doctor", "--privacy"])).toMatchObject({
      agentFolder: true,
      stored: [{}, {}, { place: tokenFile }],
    })
  })

  test.skipIf(!POSIX)("a script ends when its call is cancelled, and when the server stops", async () => {
    const root = agentFolder()
    const { call, child, exited } = await up(root, ["--no-auth"])
    const cancel = new AbortController()
    await sleeper(call, root, "cancelled", { signal: cancel.signal }, () => cancel.abort())
    await sleeper(call, root, "stopped", {}, () => child.kill("SIGINT"))
    expect(await exited).toEqual([0, null])
  })

  test("a folder and a repository are served together, each from its own files", async () => {
    const code = repo({ "src/shop.ts": `${declaration("openShop")}export const literal = "${SECRET}"\n` })
    const { call } = await up(agentFolder(), ["--repo", code])
    const pack = await call("read", { targets: ["src/shop.ts"], sessionId: "s" })
    expect(pack).toMatch(/openShop row 3[\s\S]*\[masked:SHOP_KEY\]/)
    expect(await call("read_context", { path: "instructions.md", sessionId: "s" })).toContain("French")
    expect(await call("read_context", { path: "src/shop.ts" })).toContain("does not exist")
    expect(await call("read", { targets: ["src/shop.ts"], sessionId: "s" })).not.toMatch(/openShop row|INVALIDATE/)
  })

  test("only loopback may go without the token", () => {
    const { status, stderr } = run(agentFolder(), ["up", "--port", "0", "--no-auth", "--allow-host", "proxy.example"])
    expect([status, stderr]).toEqual([2, expect.stringContaining("needs the token")])
  })
})

describe("over stdio", () => {
  test("read_context sends deltas, and reads the archive by name only", async () => {
    const root = agentFolder()
    const { call } = await mcp(folder(), ["--folder", root])
    const read = (cursor) => call("read_context", { path: "modules/style/guide.md", cursor })
    const first = await read(undefined)
    edit(root, "modules/style/guide.md", "Rule 5 of", "Rule five of")
    const second = await read(cursorOf(first))
    expect(second).toMatch(/CHANGED[\s\S]*\+Rule five/)
    expect(second + (await read(cursorOf(second)))).not.toContain("Rule 20")

    expect(await call("read_context", { path: "archive/modules/old/zebra.md" })).toContain("Archived wisdom")
    expect((await call("overview")) + output(root, ["compile", "--task", "archived wisdom zebra"])).not.toContain(
      "zebra.md",
    )
  })

  test("what read_context offers can be restored with it", async () => {
    const path = "modules/style/long.md"
    const text = Array.from({ length: 3000 }, (_, n) => `line ${n} of a long text with words\n`).join("")
    const { call } = await mcp(folder(), ["--folder", agentFolder({ [path]: text })])
    const first = await call("read_context", { path })
    const [, place] = first.match(/^RESTORE_AVAILABLE.*\n- (\S+)/m)
    const restored = await call("read_context", { path, restore: [place], cursor: cursorOf(first) })
    expect(restored).toContain(`NEW ${place}`)
  })

  test("a write keeps a file's line ends, and says when it cannot be read back", async () => {
    const root = agentFolder({ "list.md": "\uFEFFone\r\ntwo\r\n" })
    const { call } = await mcp(folder(), ["--folder", root])
    expect(await call("write_context", { path: "list.md", content: "one\n2\n" })).toMatch(/-two\n\+2$/)
    expect(readFileSync(join(root, "list.md"), "utf8")).toBe("\uFEFFone\r\n2\r\n")
    expect(await call("write_context", { path: "out/other.md", content: "3\n" })).toContain("will not return it")
  })

  test("a flow's product is read though git ignores it, and no flow opens a private file", async () => {
    const flow = (products) => `name: more\nsteps: [{ id: a, produces: [${products}] }]\n`
    const root = repo({ ...FILES, ".soleraignore": "hidden.md\n", "flows/more/flow.yaml": flow(".env, hidden.md") })
    write(root, { "out/total.md": GUIDE, "out/diary.md": "privatemarker", "hidden.md": "privatemarker" })
    git(join(root, "out"), "init", "-q")
    const { call } = await mcp(root, ["--folder", root, "--repo", root])
    const read = (path, cursor) => call("read_context", { path, cursor })
    const first = await read("out/total.md")
    expect(first).toContain("Rule 20")
    edit(root, "out/total.md", "Rule 5 of", "Rule five of")
    expect(await read("out/total.md", cursorOf(first))).toMatch(/CHANGED[\s\S]*\+Rule five/)
    expect(await call("read", { targets: ["out/total.md"] })).toContain("is ignored")

    const writeFlow = (products) => call("write_context", { path: "flows/more/flow.yaml", content: flow(products) })
    expect(await writeFlow("./out/../out/diary.md")).toContain("only the user may")
    for (const path of ["out/diary.md", ".env", "hidden.md"]) expect(await read(path)).toMatch(/is (ignored|hidden)/)
    expect(await writeFlow("out/total.md, out/new.md, modules/")).toMatch(/^Updated/)
  })

  test("no read or write reaches or loses what is private", async () => {
    const root = agentFolder()
    const { client, call } = await mcp(folder(), ["--folder", root])
    const writing = (path, content = "x") => ["write_context", { path, content }]
    for (const [name, input] of [
      ...["secrets.env", "Secrets.env:1-2", ".env", "../x"].map((path) => ["read_context", { path }]),
      ...["secrets.env", "connections/shop/connection.yaml", ".env", "../x", "modules"].map((path) => writing(path)),
      writing("modules/style/leak.md", "The key is now [masked:SHOP_KEY].\n"),
    ]) {
      const result = await client.callTool({ name, arguments: input })
      expect(result.isError, JSON.stringify(input)).toBe(true)
      expect(result.content[0].text).not.toMatch(new RegExp(`${SECRET}|privatemarker`))
    }
    for (const [path, text] of Object.entries(FILES)) expect(readFileSync(join(root, path), "utf8")).toBe(text)

    expect(await call(...writing("instructions.md", FILES["instructions.md"]))).toContain("unchanged")
    chmodSync(join(root, "modules/style/leak.md"), 0o600)
    expect(await call(...writing("modules/style/leak.md", "Gone.\n"))).toContain(
      "-The key is [masked:SHOP_KEY].\n+Gone.",
    )
    if (POSIX) expect(statSync(join(root, "modules/style/leak.md")).mode & 0o777).toBe(0o600)
    expect(await call(...writing("flows/new/flow.yaml", "name: new\nsteps: 3\n"))).toContain("flows/new/flow.yaml:2:")
  })

  test.skipIf(!POSIX)("a script does not outlive the client", async () => {
    const root = agentFolder()
    const { client, call } = await mcp(root, ["--folder", root])
    await sleeper(call, root, "closed", {}, () => client.close())
  })

  test("the context ledger counts what the server registers", async () => {
    const root = agentFolder()
    const { client } = await mcp(root, ["--folder", root])
    const { sources, loadedTokens } = json(root, ["context"])
    const definitions = (await client.listTools()).tools.map(({ name, description, inputSchema }) =>
      JSON.stringify({ name, description, inputSchema }),
    )
    const sent = [client.getInstructions(), ...definitions].reduce((sum, text) => sum + countTokens(text), 0)
    expect(Math.abs(loadedTokens - sent)).toBeLessThan(sent / 50)
    expect(sources.filter(({ partOf }) => partOf === "tool definitions").map(({ name }) => name)).toEqual(TOOLS)
    expect(new Set(sources.map(({ state }) => state)).size).toBe(4)
    expect(output(repo({ "a.ts": "" }), ["context", "--tools", "graph"])).toMatch(
      /get_context +loaded +\d+[\s\S]*graph\w* +loaded[\s\S]*hooks +skipped/,
    )
  })
})

describe("commands", () => {
  test("folder init gives a board, and a broken flow costs only itself", () => {
    const root = join(folder(), "my agent")
    output(folder(), ["folder", "init", root])
    write(root, { "flows/bad/flow.yaml": "name: bad\nsteps:\n  - id: a\n  - id: a\n" })
    expect(statuses(root)).toEqual(["ready", "blocked"])
    const { status, stderr } = run(folder(), ["flows", root, "--flow", "bad"])
    expect([status, stderr]).toEqual([3, expect.stringContaining("flows/bad/flow.yaml:4: duplicate")])
  })

  test("the values of a folder inside a repository are masked in its replies", () => {
    const root = repo({
      "agent/gcontext.yaml": "",
      "agent/secrets.env": `KEY=${SECRET}`,
      "a.ts": `export const lamp = "${SECRET}"`,
    })
    expect(output(root, ["read", "a.ts"])).toContain('lamp = "[masked:KEY]"')
    expect(run(root, ["read", "agent/secrets.env"]).status).not.toBe(0)
  })

  test.skipIf(!POSIX)("chat starts claude with this folder's instructions and tools only", () => {
    const [root, bin] = [agentFolder(), folder()]
    write(bin, {
      claude: `#!${process.execPath}
const args = process.argv.slice(2)
console.log(JSON.stringify({ args, cwd: process.cwd(), config: JSON.parse(require("fs").readFileSync(args[1])) }))
process.exit(7)`,
    })
    chmodSync(join(bin, "claude"), 0o755)
    // PATH holds the stand-in alone, so a real claude can never run.
    const { status, stdout } = run(bin, ["chat", root, "--", "--model", "small"], { env: { ...env, PATH: bin } })
    const { args, cwd, config } = JSON.parse(stdout)
    expect([status, cwd, existsSync(args[1])]).toEqual([7, root, false])
    expect(config.mcpServers.solera.args.slice(-4)).toEqual(["mcp", "--stdio", "--folder", root])
    expect(args.slice(2)).toEqual([
      ...["--strict-mcp-config", "--setting-sources", "", "--tools", ""],
      ...["--allowedTools", TOOLS.map((name) => `mcp__solera__${name}`).join()],
      ...["--system-prompt", FILES["instructions.md"], "--model", "small"],
    ])
    expect(run(root, ["chat"], { env: { ...env, PATH: folder() } }).stderr).toContain("Cannot start claude")
  })
})
