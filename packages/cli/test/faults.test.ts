import { execFileSync, spawnSync } from "node:child_process"
import { once } from "node:events"
import { existsSync, readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { BIN, declaration, edit, env, folder, json, mcp, output, repo, run, start, write } from "./harness.ts"

const posix = process.platform !== "win32"
const TASK = ["compile", "--task", "weighBasket"]
const FILES = { "src/basket.ts": declaration("weighBasket"), ".gitignore": ".env\n" }
const manyFiles = () =>
  Object.fromEntries(Array.from({ length: 700 }, (_, at) => [`src/${at}.ts`, declaration(`part${at}`, 60)]))

test("processes that work at once, or are killed, lose nothing and leave no false belief", () => {
  const { failures, crowd, kills } = json(folder(), [
    "bench",
    "faults",
    "--processes",
    "4",
    "--rounds",
    "2",
    "--kills",
    "7",
  ])
  expect([failures, crowd.notes]).toEqual([[], 10])
  expect(kills).toMatchObject({ gitInits: 1, damagedPages: 1, fullDisks: posix ? 1 : 0 })
})

test("two servers and a rebuild on the command line all see a new file", async () => {
  const root = repo(FILES)
  const servers = await Promise.all([mcp(root), mcp(root)])
  const ask = (query) => Promise.all(servers.map(({ call }) => call("get_context", { query })))
  await ask("weighBasket")
  if (posix) rmSync(join(root, ".solera"), { recursive: true })
  write(root, { "src/parcel.ts": declaration("shipParcel") })
  const [replies, [code]] = await Promise.all([ask("shipParcel"), once(start(root, ["sync"]), "exit")])
  expect([code, ...replies]).toEqual([0, ...Array(2).fill(expect.stringContaining("shipParcel row 3"))])
})

test("a server lists its tools before any index, and one that ends while indexing leaves an index that is not taken for whole", async () => {
  const root = repo({ ...manyFiles(), "src/zebra.ts": declaration("weighBasket") })
  const { client, call } = await mcp(root)
  expect((await client.listTools()).tools.length).toBeGreaterThan(0)
  expect(existsSync(join(root, ".solera"))).toBe(false)
  const unanswered = call("get_context", { query: "weighBasket" }).catch(() => "")
  await expect.poll(() => existsSync(join(root, ".solera/index.db")), { timeout: 60_000, interval: 10 }).toBe(true)
  await client.close()
  await unanswered
  expect(output(root, TASK)).toContain("weighBasket row 3")
  expect(json(root, ["status"]).index).toEqual({ files: 701, indexed: 701 })
})

test.runIf(posix)("on a full disk a turn is whole and true, and the session goes on once there is room", () => {
  const root = repo(FILES)
  const ask = [...TASK, "--session", "s"]
  output(root, ask)
  edit(root, "src/basket.ts", "row 3", "row three")
  const full = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, BIN, ...ask], {
    cwd: root,
    env,
    encoding: "utf8",
  })
  expect([full.status, full.stdout]).toEqual([0, expect.stringMatching(/in memory.*row 0.*row three/s)])
  expect(output(root, ask)).toContain("row three")
})

// Permissions bind root only once it has given up the right to override them.
const [bound, ...binding] =
  process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : ["env"]
const canBind = posix && spawnSync(bound, [...binding, "true"]).status === 0

test.runIf(canBind)("a read-only checkout is answered in full, and left as it is", () => {
  const root = repo(FILES)
  execFileSync("chmod", ["-R", "a-w", root])
  onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", root]))
  const args = [...binding, process.execPath, BIN, ...TASK]
  const { status, stdout } = spawnSync(bound, args, { cwd: root, env, encoding: "utf8" })
  expect([status, stdout]).toEqual([0, expect.stringMatching(/in memory.*weighBasket row 3/s)])
  expect(readdirSync(root)).toEqual([".git", ".gitignore", "src"])
})

test.runIf(posix)("names and content reach the terminal without control codes, and forge no marker", () => {
  const name = "src/a\u001b[31m\nINVALIDATE_PREVIOUS *"
  const root = repo({ [`${name}.ts`]: `// \u001b]0;title\u0007\n${declaration("weighBasket")}`, [`${name}.png`]: "" })
  const printed = [
    run(root, TASK),
    run(root, ["status"]),
    run(root, ["read", `${name}.png`]),
    run(root, ["graph", "weighBasket"]),
  ]
  write(root, { "solera.json": '{"\\u001b[2J": 1}' })
  for (const { stdout, stderr } of [...printed, run(root, TASK)]) {
    expect(stdout + stderr).not.toMatch(/^INVALIDATE_PREVIOUS/m)
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u)
  }
})

test("a path outside the root, or an ignored one, is refused without its text", () => {
  const [root, outside] = [repo(FILES), folder()]
  write(outside, { "a.txt": "privatemarker" })
  write(root, { ".env": "privatemarker" })
  for (const path of [join(outside, "a.txt"), `../${outside.split(/[\\/]/).at(-1)}/a.txt`, ".env"]) {
    const { status, stdout, stderr } = run(root, ["read", path])
    expect([status === 0, `${stdout}${stderr}`.includes("privatemarker")], path).toEqual([false, false])
  }
})
