// Drives the bundle as a user would, on throw-away repositories.
import { execFileSync, type SpawnSyncOptions, spawn, spawnSync } from "node:child_process"
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { afterAll, onTestFinished } from "vitest"

export const BIN = join(import.meta.dirname, "../../../bin/solera.js")

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "solera-test-")))
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))

export const folder = () => mkdtempSync(join(scratch, "d"))

const home = folder()
/** A scratch home folder, and none of the user's settings. */
export const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(SOLERA_|XDG_|GIT_)/.test(name))),
  HOME: home,
  USERPROFILE: home,
  GIT_CONFIG_GLOBAL: join(home, "none"),
  GIT_CONFIG_NOSYSTEM: "1",
  SOLERA_SOCKETS: join(scratch, "s"),
}

export const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
  })

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
}

export const edit = (root, path, from, to) =>
  write(root, { [path]: readFileSync(join(root, path), "utf8").replace(from, to) })

export function commit(root, message = "work") {
  git(root, "add", "-A")
  git(root, "commit", "-q", "--allow-empty", "-m", message)
}

export function repo(files) {
  const root = folder()
  git(root, "init", "-q", "-b", "main")
  write(root, files)
  commit(root)
  return root
}

/** A function long enough for a one-line edit to arrive as a patch. Its lines say `NAME row N`. */
export const declaration = (name, rows = 14) =>
  `export function ${name}(values: number[]) {\n  let total = 0\n${Array.from({ length: rows }, (_, n) => `  total += values[${n}] * ${n + 2} // ${name} row ${n}\n`).join("")}  return total\n}\n`

export const run = (cwd, args, options: SpawnSyncOptions = {}) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd, env, maxBuffer: 2 ** 28, ...options, encoding: "utf8" })

export const start = (cwd, args, options = {}) => spawn(process.execPath, [BIN, ...args], { cwd, env, ...options })

/** Standard output of a call that must succeed. */
export function output(cwd, args, options = {}) {
  const { status, stdout, stderr } = run(cwd, args, options)
  if (status !== 0) throw new Error(`solera ${args.join(" ")} exited ${status}: ${stderr}${stdout}`)
  return stdout
}

export const json = (cwd, args, options = {}) => JSON.parse(output(cwd, [...args, "--json"], options))

export const cursorOf = (text) => text.match(/^cursor: (\S+)/m)?.[1]

/** The SDK's client on `solera mcp --stdio`, closed when the test ends. `call` gives a tool's text. */
export async function mcp(cwd, flags = [], options = {}) {
  const client = new Client({ name: options.clientName ?? "test", version: "1" })
  const args = [BIN, "mcp", "--stdio", ...flags]
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd, env: { ...env, ...options.env } }),
  )
  onTestFinished(() => client.close())
  const call = async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text
  return { client, call }
}
