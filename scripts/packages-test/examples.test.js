// The examples and the libraries, installed from the tarballs by npm in a folder outside the checkout.
import { exec, execFile } from "node:child_process"
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { promisify } from "node:util"
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest"
import { libraries, packages, root } from "./packages.js"

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "solera-packages-")))
const examples = join(scratch, "examples")
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(SOLERA_|NODE_|npm_)/.test(name)))

beforeAll(async () => {
  cpSync(join(root, "examples"), examples, { recursive: true })
  const tarballs = packages.map(({ tarball }) => `"${tarball}"`).join(" ")
  // Through a shell, since npm is a batch file on Windows.
  await promisify(exec)(`npm install --no-audit --no-fund --prefer-offline --ignore-scripts ${tarballs}`, {
    cwd: examples,
  })
})
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))

/** The standard output of a program that must succeed, and end by itself. */
async function node(args, input = "") {
  const running = promisify(execFile)(process.execPath, args, { cwd: examples, env })
  running.child.stdin.end(input)
  const { stdout } = await running.catch(({ message, stdout }) => expect.fail(`${message}${stdout}`))
  return stdout
}

const CART = 'import { vat } from "./vat.ts"\n\nexport function cartTotal(net: number) {\n  return net + vat(net)\n}\n'
const FILES = {
  "cart.ts": CART,
  "vat.ts": "export const vat = (net: number) => net * 0.2\n",
  "scale.py": "import math\n\n\ndef weigh_cart(cart):\n    return math.fsum(cart)\n",
}

function project(files = FILES) {
  const folder = mkdtempSync(join(scratch, "project-"))
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  return folder
}

test("the examples type-check, and so do the libraries' declarations", async () => {
  const entries = libraries.flatMap(({ manifest }) =>
    Object.keys(manifest.exports).map((path) => manifest.name + path.slice(1)),
  )
  writeFileSync(join(examples, "entries.ts"), entries.map((entry) => `import "${entry}"\n`).join(""))
  expect(await node([join(root, "node_modules/typescript/bin/tsc"), "--skipLibCheck", "false"])).toBe("")
  expect(await node(["entries.ts"])).toBe("")
})

test("an agent tool gets the code, and then only that it holds", async () => {
  const [, first, second] = (await node(["agent-tool.ts", project(), "weigh the cart for cartTotal"])).split("cursor: ")
  expect(first).toContain("net + vat(net)")
  expect(first).toContain("math.fsum(cart)")
  expect(second).toContain("OMIT_UNCHANGED")
  expect(second).not.toContain("NEW")
})

test.for(["v1", "v2"])("a server on SDK %s serves two toolkits beside its own tool", async (line) => {
  const load = createRequire(join(examples, "package.json"))
  const { Client } = load("@modelcontextprotocol/sdk/client/index.js")
  const { StdioClientTransport } = load("@modelcontextprotocol/sdk/client/stdio.js")
  const [client, folder] = [new Client({ name: "test", version: "1" }), project()]
  const args = [`mcp-sdk-${line}.ts`, folder]
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: examples, env }))
  onTestFinished(() => client.close())
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text

  const { tools } = await client.listTools()
  expect(tools.map(({ name }) => name).join(" ")).toBe("on_call get_context code_search read status remember recall")
  expect(tools[1].inputSchema.properties.query.type).toBe("string")
  expect(tools[1].inputSchema.required).toBeUndefined()
  expect(await call("on_call")).toBe("The platform team")
  expect(await call("get_context", { query: "cartTotal", sessionId: "one" })).toContain("net + vat(net)")
  writeFileSync(join(folder, "cart.ts"), CART.replace("net +", "net -"))
  expect(await call("get_context", { query: "cartTotal", sessionId: "one" })).toMatch(/CHANGED[\s\S]*net - vat/)
  await call("remember", { text: "Prices are net of tax." })
  expect(await call("recall", { query: "tax" })).toContain("Prices are net of tax.")
})

test("one program runs on the in-memory ledger and on the embedder's own, which passes the suite", async () => {
  const [folder, file] = [project(), join(scratch, "ledger.json")]
  const sent = async (...args) =>
    (await node(["ledgers.ts", folder, "cartTotal", ...args])).match(/\d+(?= new)/g).join()
  expect(await sent()).toMatch(/^[1-9],0$/)
  expect(await sent(file)).toMatch(/^[1-9],0$/)
  expect(await sent(file)).toBe("0,0")
  expect(await node(["--test", "--test-reporter=tap", "json-ledger.test.ts"])).toMatch(/# pass [1-9]\d*\n# fail 0/)
})

test("toolkits answer over the embedder's transport", async () => {
  const requests = [
    { tool: "ticket_context", input: { id: 7, sessionId: "one" } },
    { tool: "read", input: { targets: ["cart.ts#cartTotal"], sessionId: "one" } },
    { tool: "graph", input: { relation: "callers", target: "vat" } },
    { tool: "ticket_context", input: { id: "seven" } },
    "help",
  ]
  const output = await node(["own-transport.ts", project()], requests.map((one) => `${JSON.stringify(one)}\n`).join(""))
  const saying = (text) => ({ content: [{ text: expect.stringContaining(text) }] })
  expect(output.trim().split("\n").map(JSON.parse)).toMatchObject([
    saying("net + vat(net)"),
    saying("OMIT_UNCHANGED cart.ts"),
    saying("cart.ts:3-5 cartTotal"),
    { ...saying("id"), isError: true },
    { usage: expect.any(String) },
  ])
})

test("the indexer, flows and secrets each work alone", async () => {
  const folder = project({
    ...FILES,
    ".gitignore": "vat.ts\n",
    "secrets.env": "API_KEY=correct-horse-battery\n",
    "flows/ship/flow.yaml": "name: ship\nsteps:\n  - { id: label, needs: [cart.ts], produces: [label.md] }\n",
  })
  const map = await node(["indexer-alone.ts", folder])
  expect(map).toContain("cart.ts (typescript)\n  imports ./vat.ts\n  3-5 cartTotal\n")
  expect(map).toContain("scale.py (python)\n  imports math\n  4-5 weigh_cart\n")
  expect(map).toContain("secrets.env is left out")
  expect(map).not.toMatch(/^vat.ts/m)
  expect(existsSync(join(folder, ".solera"))).toBe(false)
  expect(await node(["flows-alone.ts", folder])).toBe("ship/label is ready: write label.md\n")
  expect(await node(["secrets-alone.ts", join(folder, "secrets.env")])).toMatch(
    /word=\[masked:PASSPHRASE\]\ncalling with \[masked:API_KEY\]\n/,
  )
})

// The main thread stands in for a worker that does not start, so a pack alone would not show the fault.
test("workers parse a large tree", async () => {
  const step = `    step("${"a long step ".repeat(20)}")\n`
  const files = Array.from({ length: 40 }, (_, n) => [`part${n}.py`, `def part${n}():\n${step.repeat(150)}`])
  const program = `import { open } from "@solera/node"
    let parsed = 0
    process.on("worker", (worker) => worker.on("message", () => parsed++))
    const solera = await open({ root: process.argv[1] })
    await solera.search({ query: "part7" })
    await solera.close()
    console.log(parsed)`
  const parsed = await node(["--input-type=module", "--eval", program, project(Object.fromEntries(files))])
  expect(Number(parsed)).toBeGreaterThan(0)
})

test("the command runs from its package", async () => {
  const command = ["node_modules/@solera/cli/bin/solera.js", "search", "weigh_cart", "--json", "--repo", project()]
  expect(JSON.parse(await node(command)).items[0]).toMatchObject({ state: "NEW", symbol: "weigh_cart", lines: [4, 5] })
})
