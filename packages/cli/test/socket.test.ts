// A running server answers its worktree's hooks and commands. Every socket here lies in a folder that its test made.
import { spawnSync } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { connect, createServer } from "node:net"
import { delimiter, dirname, join } from "node:path"
import { createInterface } from "node:readline"
import { text } from "node:stream/consumers"
import { test as anywhere, expect, onTestFinished } from "vitest"
import { socketPath } from "../src/socket/Address.ts"
import { BIN, commit, declaration, edit, env, folder, git, mcp, repo, start, write } from "./harness.ts"

const test = anywhere.skipIf(process.platform === "win32")
const asRoot = anywhere.skipIf(process.getuid?.() !== 0)
const NOBODY = 65534

const TASK = "fix the total in weighBasket"
const ROW = "weighBasket row 3"
const FILES = {
  "src/basket.ts": declaration("weighBasket"),
  "src/till.ts": 'import { weighBasket } from "./basket"\nexport const charge = () => weighBasket([1])\n',
}

/** Under /tmp, since the temporary folder of macOS leaves no room for a socket's name. */
function shortFolder() {
  const made = fs.mkdtempSync("/tmp/solera-test-")
  onTestFinished(() => fs.rmSync(made, { recursive: true, force: true }))
  return made
}

async function listenAt(path, onConnection) {
  const server = createServer(onConnection)
  await once(server.listen(path), "listening")
  onTestFinished(() => void server.close())
}

/** A repository, with its own folder for sockets. */
function project(root = repo(FILES), sockets = shortFolder()) {
  /** `by` is the id of the server that answered, and `why` says why none did. */
  async function call(args, { input = "", cwd = root, ...options } = {}) {
    const child = start(cwd, args, { env: { ...env, SOLERA_SOCKETS: sockets, NODE_DEBUG: "solera", ...options.env } })
    child.stdin.on("error", () => {}).end(input)
    if (options.deaf) child.stdout.destroy()
    const printed = options.deaf ? "" : text(child.stdout)
    const [stdout, log, [code]] = await Promise.all([printed, text(child.stderr), once(child, "close")])
    const [by, why] = [log.match(/answered by process (\d+)/)?.[1], log.match(/not served: (.*)/)?.[1]]
    return { stdout, stderr: log.replace(/^SOLERA \d+: .*\n/gm, ""), code, by: by && Number(by), why }
  }
  const event = (name, more = {}) => JSON.stringify({ session_id: "chat", cwd: root, hook_event_name: name, ...more })
  const alone = (args, options = {}) => call(args, { ...options, env: { SOLERA_SOCKETS: "off" } })
  return {
    root,
    sockets,
    call,
    alone,
    event,
    prompt: (prompt, options = {}) =>
      call(["hook", "claude-code"], { input: event("UserPromptSubmit", { prompt }), ...options }),
    turns: async (session) => JSON.parse((await alone(["sessions", "--session", session, "--json"])).stdout).turns,
    async serve(flags = [], more = {}) {
      const server = await mcp(root, flags, { env: { SOLERA_SOCKETS: sockets, ...more } })
      // Once it has indexed and loaded its parser, it is not slow even on a busy machine.
      await server.call("get_context", { query: TASK })
      return { ...server, pid: server.client.transport.pid }
    },
  }
}

/** Without what is random in every pack: its cursor, its session and its ids, which cost more or fewer tokens. */
const outcome = ({ stdout, stderr, code }) => ({
  code,
  stderr,
  stdout: stdout
    .replace(/cursor: \w+/g, "cursor: C")
    .replace(/"(cursor|sessionId|id|tokens)":("\w+"|\d+)/g, '"$1":0')
    .replace(/NEW \w+ note/g, "NEW note"),
})

test("a served command gives what it gives by itself: reply, warnings and exit code", async () => {
  const { root, call, alone, serve, event } = project(
    repo({ ...FILES, "old.txt": Buffer.from("caf\xe9 cr\xe8me", "latin1") }),
  )
  const { pid, call: tool } = await serve()
  await tool("remember", { text: "Weights are in grams.", anchors: ["src/basket.ts#weighBasket"] })
  const hook = event("UserPromptSubmit", { prompt: TASK, session_id: undefined })
  for (const [args, options, expected] of [
    [["compile", "--task", "-"], { input: Buffer.from(`\uFEFF${TASK}`, "utf16le") }, ROW],
    [["search", "weighBasket", "--json", "--repo", "../src"], { cwd: join(root, "src") }, ROW],
    [["read", "old.txt", `--repo=${root}`], { cwd: folder() }, "Not UTF-8"],
    [["graph", "callers", "weighBasket"], {}, "src/till.ts"],
    [["recall", "grams"], {}, "Weights are in grams."],
    [["hook", "claude-code"], { input: hook, cwd: folder() }, ROW],
  ]) {
    const [served, own] = [await call(args, options), await alone(args, options)]
    expect([served.why, served.by, own.by], args[0]).toEqual([undefined, pid, undefined])
    expect(served.stdout).toContain(expected)
    expect(outcome(served)).toEqual(outcome(own))
  }

  // A lost state is told of on standard error.
  const state = join(root, ".git/solera")
  for (const name of fs.readdirSync(state).filter((name) => name.startsWith("state.db"))) fs.rmSync(join(state, name))
  write(state, { "state.db": "not a database".repeat(500) })
  const [served, own] = [await call(["recall"]), await alone(["recall"])]
  expect(served).toMatchObject({ by: pid, stderr: expect.stringContaining("state.db") })
  expect(outcome(served)).toEqual(outcome(own))
})

test("help, mistakes and failures are the caller's own, and leave MCP undisturbed", async () => {
  const { root, call, alone, serve } = project()
  const { call: tool, client } = await serve()
  const faults = []
  client.onerror = (error) => faults.push(error)
  const same = async (args, code) => {
    const asked = await call(args)
    expect(asked).toMatchObject({ code, why: expect.stringContaining("declined") })
    expect(outcome(asked)).toEqual(outcome(await alone(args)))
  }
  await same(["read", "--help"], 0)
  await same(["compile", "--tusk", "x", "--json"], 1)
  await same(["read", "../outside"], 2)
  expect(await tool("read", { targets: ["src/basket.ts"] })).toContain(ROW)
  write(root, { "solera.json": "{" })
  await same(["search", "x"], 3)
  expect(faults).toEqual([])
})

test("served and unserved calls share one conversation, and see edits and settings at once", async () => {
  const { root, call, prompt, serve, event } = project()
  const { pid } = await serve()
  const off = { env: { SOLERA_SOCKETS: "off" } }
  expect(await prompt(TASK)).toMatchObject({ by: pid, stdout: expect.stringContaining(ROW) })
  expect(await prompt(TASK, off)).toMatchObject({ by: undefined, stdout: "" })
  edit(root, "src/basket.ts", "row 2", "edited")
  expect((await prompt("go on")).stdout).toMatch(/CHANGED|INVALIDATE_PREVIOUS/)
  expect(await call(["hook", "claude-code"], { input: event("PreCompact") })).toMatchObject({ by: pid, stdout: "" })
  expect((await prompt(TASK, off)).stdout).toContain(ROW)
  write(root, { "solera.json": '{ "exclude": ["basket.ts"] }' })
  expect(await prompt(TASK)).toMatchObject({ by: pid, stdout: expect.stringContaining("INVALIDATE_PREVIOUS") })
})

test("a reply that cannot be printed fails as it does alone, and is not taken as held", async () => {
  const { call, alone, serve } = project()
  const { pid } = await serve()
  const args = ["read", "src/basket.ts", "--session", "s"]
  const served = await call(args, { deaf: true })
  expect(served).toMatchObject({ by: pid, code: 4 })
  expect(outcome(served)).toEqual(outcome(await alone(args, { deaf: true })))
  expect((await call(args)).stdout).toContain(ROW)
})

test("a note is written by its command, once", async () => {
  const { call, serve } = project()
  await serve()
  expect(await call(["remember", "Weights are in grams."])).toMatchObject({ code: 0, by: undefined })
  expect(JSON.parse((await call(["recall", "--json"])).stdout).notes).toHaveLength(1)
})

test("a server that is set up otherwise is passed over", async () => {
  const { root, call, serve, sockets } = project()
  const { pid, client } = await serve([], { HTTPS_PROXY: "http://proxy.invalid" })
  const read = (variables) => call(["read", "src/basket.ts"], { env: variables })
  expect(await read({ PATH: `${folder()}${delimiter}${env.PATH}`, EDITOR: "ed" })).toMatchObject({ by: pid })
  for (const [variables, name] of [
    [{ SOLERA_REPOSITORY: "hunter2" }, "SOLERA_REPOSITORY"],
    [{ XDG_CONFIG_HOME: folder() }, "XDG_CONFIG_HOME"],
    [{ PATH: folder() }, "git"],
  ]) {
    const why = expect.stringMatching(new RegExp(`differs in ${name}$`))
    expect(await read(variables)).toMatchObject({ why, stdout: expect.stringContaining(ROW) })
  }

  // Another worktree has an index of its own.
  const linked = join(root, "linked")
  git(root, "worktree", "add", "-q", linked)
  edit(linked, "src/basket.ts", "row 3", "linked row")
  const there = { by: undefined, stdout: expect.stringContaining("linked row") }
  expect(await call(["read", "src/basket.ts"], { cwd: linked })).toMatchObject(there)
  // This `.git` is none, and misleads only the caller's guess.
  write(root, { "src/.git/empty": "" })
  expect((await call(["read", "src/basket.ts"], { cwd: join(root, "src") })).stdout).toContain(ROW)

  await client.close()
  expect(fs.readdirSync(sockets)).toEqual([])
  const agentFolder = folder()
  write(agentFolder, { "solera.yaml": "name: helper\n" })
  await serve(["--folder", agentFolder, "--repo", root])
  expect(fs.readdirSync(sockets)).toEqual([])
})

test("a server of another build is passed over", async () => {
  const { root, sockets, serve } = project()
  await serve()
  const copy = folder()
  for (const part of ["bin", "dist", "package.json"])
    fs.cpSync(join(dirname(BIN), "..", part), join(copy, part), { recursive: true })
  edit(copy, "dist/main.cjs", /"[0-9a-f]{64}"/, `"${"0".repeat(64)}"`)
  const { stdout, stderr } = spawnSync(process.execPath, [join(copy, "bin/solera.js"), "read", "src/basket.ts"], {
    cwd: root,
    env: { ...env, SOLERA_SOCKETS: sockets, NODE_DEBUG: "solera" },
    encoding: "utf8",
  })
  expect(stderr).toMatch(/differs in build$/m)
  expect(stdout).toContain(ROW)
})

test("of several servers any will do, and with all stopped or killed the caller answers", async () => {
  const { sockets, call, prompt, serve, turns } = project()
  const [first, second] = [await serve(), await serve()]
  const read = () => call(["read", "src/till.ts"])
  expect([first.pid, second.pid]).toContain((await read()).by)
  try {
    process.kill(first.pid, "SIGSTOP")
    expect((await read()).by).toBe(second.pid)
    process.kill(second.pid, "SIGSTOP")
    const own = { code: 0, stderr: "", why: expect.stringContaining("silent"), stdout: expect.stringContaining(ROW) }
    expect(await prompt(TASK)).toMatchObject(own)
  } finally {
    for (const { pid } of [first, second]) process.kill(pid, "SIGCONT")
  }
  // They wake to a caller that has gone.
  for (const server of [first, second]) await server.call("status")
  expect(await turns("chat")).toHaveLength(1)

  for (const { pid, client } of [first, second]) {
    const closed = new Promise((resolve) => Object.assign(client, { onclose: resolve }))
    process.kill(pid, "SIGKILL")
    await closed
  }
  expect(fs.readdirSync(sockets)).toHaveLength(2)
  expect(await read()).toMatchObject({ code: 0, by: undefined, stdout: expect.stringContaining("charge") })
  const third = await serve()
  expect(fs.readdirSync(sockets)).toEqual([expect.stringContaining(`-${third.pid}.sock`)])
})

/**
 * Stands between callers and a server, and holds back the first message that `isLate` picks and all that follow it, as if
 * the server had stopped there. `wake` hands the server what was held of the caller's, and waits until it is through.
 */
async function stallingAt(isLate, { root, sockets }, pid) {
  const front = shortFolder()
  const { promise: wake, resolve } = Promise.withResolvers()
  await listenAt(socketPath(front, root, process.pid), (caller) => {
    const server = connect(socketPath(sockets, root, pid))
    const closed = once(server, "close")
    const held = []
    let [isStalled, last] = [false, ""]
    for (const socket of [caller, server]) socket.on("error", () => {})
    createInterface(server).on("line", (line) => {
      last = JSON.parse(line).type
      isStalled ||= isLate === last
      if (!isStalled) caller.write(`${line}\n`)
    })
    createInterface(caller).on("line", (line) => {
      isStalled ||= isLate === `the answer to ${last}`
      if (isStalled) held.push(`${line}\n`)
      else server.write(`${line}\n`)
    })
    resolve(async () => {
      // The worst case: it gets all the way to its next message before it learns that the caller has gone.
      if (held.length > 0) await Promise.all([once(server, "data"), server.write(held.join(""))])
      server.end()
      await closed
    })
  })
  return { env: { SOLERA_SOCKETS: front }, wake: async () => (await wake)() }
}

test("wherever the server falls silent, the agent gets one reply, and the ledger claims no more than that", async () => {
  const place = project()
  const { pid } = await place.serve()
  for (const [step, stored] of [
    ["the answer to ready", 1],
    ["the answer to input", 1],
    ["store", 1],
    // Here the server stores a turn that nobody sees, beside the caller's own.
    ["the answer to store", 2],
    ["print", 2],
    // Here its reply has been printed.
    ["the answer to print", 1],
    ["exit", 1],
  ]) {
    const stall = await stallingAt(step, place, pid)
    const args = ["compile", "--task", "-", "--session", step]
    const { stdout, ...rest } = await place.call(args, { input: TASK, env: stall.env })
    expect(rest, step).toMatchObject({ code: 0, stderr: "" })
    expect([stdout.split("cursor: ").length, stdout.split(ROW).length], step).toEqual([2, 2])
    await stall.wake()
    expect(await place.turns(step), step).toHaveLength(stored)
    expect((await place.call(args, { input: TASK })).stdout, step).toContain("OMIT_UNCHANGED")
  }
})

test("a turn that a slow server stores for a caller that has gone is not taken as seen", async () => {
  const place = project()
  const { pid } = await place.serve()
  const stall = await stallingAt("the answer to store", place, pid)
  const args = ["read", "src/basket.ts", "--session", "s"]
  // The caller's own reply is lost too, so nothing has reached the agent.
  expect(await place.call(args, { env: stall.env, deaf: true })).toMatchObject({ code: 4, by: undefined })
  await stall.wake()
  expect(await place.turns("s")).toHaveLength(2)
  expect((await place.call(args)).stdout).toContain(ROW)
})

test("a compaction is recorded even if the server falls silent over it", async () => {
  const place = project()
  const { pid } = await place.serve()
  await place.prompt(TASK)
  const { env } = await stallingAt("the answer to store", place, pid)
  await place.call(["hook", "claude-code"], { input: place.event("PreCompact"), env })
  expect((await place.prompt(TASK)).stdout).toContain(ROW)
})

test("nonsense on the socket harms neither side", async () => {
  const { root, sockets, call, serve } = project()
  await listenAt(socketPath(sockets, root, process.pid), (socket) => socket.on("error", () => {}).end("null\n"))
  expect(await call(["read", "src/basket.ts"])).toMatchObject({ by: undefined, stdout: expect.stringContaining(ROW) })
  const { pid } = await serve()
  for (const nonsense of ["GET / HTTP/1.1\r\n\r\n", '{"setup":7}\n', '{"setup"'])
    expect(await text(connect(socketPath(sockets, root, pid)).end(nonsense))).toBe("")
  expect(await call(["read", "src/basket.ts"])).toMatchObject({ by: pid })
})

test("a worktree's path may be long, and a folder too long for sockets gets none", async () => {
  const root = join(folder(), "ü ".repeat(60).trim(), "x".repeat(200))
  write(root, FILES)
  git(root, "init", "-q")
  commit(root)
  const { prompt, serve } = project(root)
  const { pid } = await serve()
  expect(await prompt(TASK)).toMatchObject({ by: pid, stdout: expect.stringContaining(ROW) })

  const parent = shortFolder()
  const cramped = project(root, join(parent, "y".repeat(90)))
  await cramped.serve()
  expect(await cramped.call(["read", "src/basket.ts"])).toMatchObject({ code: 0, by: undefined })
  expect(fs.readdirSync(parent)).toEqual([])
})

test("the folder and the socket are the user's alone, and a folder that is not is used by neither side", async () => {
  const parent = shortFolder()
  const { root, sockets, call, serve } = project(undefined, join(parent, "sockets"))
  const { pid } = await serve()
  const modes = [sockets, socketPath(sockets, root, pid)].map((path) => fs.statSync(path).mode & 0o777)
  expect(modes).toEqual([0o700, 0o600])

  const refused = { code: 0, why: expect.stringContaining("only you can enter") }
  fs.symlinkSync(sockets, join(parent, "link"))
  expect(await call(["read", "src/till.ts"], { env: { SOLERA_SOCKETS: join(parent, "link/") } })).toMatchObject(refused)
  fs.chmodSync(sockets, 0o770)
  expect(await call(["read", "src/till.ts"])).toMatchObject(refused)
  await serve()
  expect(fs.readdirSync(sockets)).toHaveLength(1)
})

asRoot("another user cannot connect, and a folder of another user is not trusted", async () => {
  const parent = shortFolder()
  const { root, sockets, call, serve } = project(undefined, join(parent, "sockets"))
  const { pid } = await serve()
  // One that is open to all shows that nothing else is in the way.
  await listenAt(join(parent, "open.sock"), (socket) => socket.destroy())
  fs.chmodSync(parent, 0o755)
  fs.chmodSync(join(parent, "open.sock"), 0o777)
  const script = `process.setgroups([]); process.setgid(${NOBODY}); process.setuid(${NOBODY})
    const end = (what) => process.stdout.write(what, () => process.exit())
    net.connect(process.argv[1], () => end("connected")).on("error", ({ code }) => end(code))`
  const attempt = (path) => spawnSync(process.execPath, ["-e", script, path], { encoding: "utf8" }).stdout
  expect([join(parent, "open.sock"), socketPath(sockets, root, pid)].map(attempt)).toEqual(["connected", "EACCES"])

  fs.chownSync(sockets, NOBODY, NOBODY)
  expect(await call(["read", "src/till.ts"])).toMatchObject({ code: 0, why: expect.stringContaining("only you") })
  await serve()
  expect(fs.readdirSync(sockets)).toHaveLength(1)
})
