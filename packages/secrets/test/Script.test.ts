import { execFileSync, spawn, spawnSync } from "node:child_process"
import { randomBytes } from "node:crypto"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Redacted from "effect/Redacted"
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest"
import { Script, Vault } from "../src/index.ts"
import { locate } from "../src/script/Environment.ts"

const cwd = mkdtempSync(join(tmpdir(), "solera-script-test-"))
afterAll(() => rmSync(cwd, { recursive: true, force: true }))

const VALUE = `${randomBytes(12).toString("base64url")} "é/+`
const vault = new Map([
  ["KEY", Redacted.make(VALUE)],
  ["OTHER", Redacted.make("not-for-this-script")],
])
const script = (code, options = {}) => Script.run({ code, language: "node", cwd, vault, secrets: ["KEY"], ...options })
const run = (code, options) => Effect.runPromise(script(code, options))
const has = (program) => spawnSync(program, ["--version"]).status === 0
// A killed process stays listed as a zombie where nothing reaps orphans.
const alive = (pid) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" }).stdout.trim())

test.each([
  'KEY="abc"',
  "KEY='abc' # a comment",
  "export KEY=abc",
  "KEY=abc # a comment\nLATER= # fill me in",
  "# note\r\nKEY = abc\r\nEMPTY=\r\n",
  "\uFEFFKEY=abc",
  "KEY=old\nKEY=abc",
  Buffer.from("\uFEFFKEY=abc\r\n", "utf16le"),
])("the vault reads abc from %j", (content) => {
  writeFileSync(join(cwd, "secrets.env"), content)
  const read = Effect.runSync(Vault.read(join(cwd, "secrets.env")))
  expect([...read].map(([name, value]) => [name, Redacted.value(value)])).toEqual([["KEY", "abc"]])
})

test("a script gets its secrets and little else", async () => {
  vi.stubEnv("HOST_ONLY", "1")
  const { stdout, warnings } = await run("console.log(Object.keys(process.env).join(' '))", {
    secrets: ["KEY", "NONE"],
  })
  expect(stdout).toMatch(/\bKEY\b/)
  expect(stdout).not.toMatch(/HOST_ONLY|OTHER/)
  expect(warnings).toEqual(["Not filled: NONE."])
})

test("values are masked when encoded, split across chunks, or thrown", async () => {
  const outcome = await run(`
    import { setTimeout } from "node:timers/promises"
    const key = process.env.KEY, bytes = Buffer.from(key)
    console.log(bytes.toString("base64"), bytes.toString("hex"), encodeURIComponent(key), JSON.stringify(key))
    for (const byte of bytes) { process.stdout.write(Buffer.of(byte)); await setTimeout(2) }
    throw new Error(key + " not-for-this-script")`)
  expect(outcome.stdout).toBe('[masked:KEY] [masked:KEY] [masked:KEY] "[masked:KEY]"\n[masked:KEY]')
  expect(outcome.stderr).toContain("Error: [masked:KEY] [masked:OTHER]")
  expect(outcome.exitCode).toBe(1)
})

test("the cut never shows half a value", async () => {
  const { stdout } = await run("process.stdout.write('12345' + process.env.KEY + '.'.repeat(1e6))", {
    maxCharacters: 10,
  })
  expect(stdout).toBe("12345[masked:KEY]\n[cut: 1000000 more bytes]")
})

test.skipIf(process.platform === "win32")("a program is found only when it is an executable file", () => {
  mkdirSync(join(cwd, "a-folder"))
  writeFileSync(join(cwd, "a-text"), "")
  writeFileSync(join(cwd, "a-program"), "", { mode: 0o755 })
  vi.stubEnv("PATH", cwd)
  onTestFinished(() => vi.unstubAllEnvs())
  expect(locate("a-folder", "a-text", "a-program")).toBe(join(cwd, "a-program"))
})

describe.skipIf(process.platform === "win32")("processes", () => {
  const shell = (code, timeoutSeconds = 20) => run(code, { language: "shell", timeoutSeconds })

  test.each(["bash --norc -ic true", "cat"])("%s neither waits nor stops the caller", async (code) => {
    expect(await shell(code)).toMatchObject({ exitCode: 0, stopped: null })
  })

  test.each([
    ["sleep 60 & echo $!", 20, null],
    ["sleep 60 & echo $!; wait", 2, "time"],
    ["set -m; sleep 60 & echo $!; wait", 1, "time"],
  ])("%s leaves no child", async (code, limit, stopped) => {
    const outcome = await shell(code, limit)
    expect(outcome).toMatchObject({ stopped, stdout: expect.stringMatching(/^\d+/) })
    await expect.poll(() => alive(outcome.stdout)).toBe(false)
  })

  test
    .runIf(process.platform === "linux")
    .each([
      ["by its session", "set -m; env -i sh -c 'echo $$ > ID; exec sleep 60' &", ""],
      ["by its environment", "setsid sh -c 'echo $$ > ID; exec sleep 60' &", ""],
      ["by its parent", "setsid env -i sh -c 'echo $$ > ID; exec sleep 60' &", "wait"],
      ...(has("prlimit")
        ? [["by its limits", "(setsid env -i sh -c 'echo $$ > ID; exec sleep 60' &);", "sleep 9"]]
        : []),
    ])("a process that left the group is found %s", async (_, start, last) => {
    const file = randomBytes(4).toString("hex")
    const code = `${start}\nuntil [ -s ID ]; do sleep 0.02; done; cat ID; ${last}`.replaceAll("ID", file)
    const { stdout } = await shell(code, last ? 2 : 20)
    expect(stdout).toMatch(/^\d+/)
    await expect.poll(() => alive(stdout)).toBe(false)
  })

  test.runIf(process.platform === "linux")("a script and its orphan end when the caller is killed", async () => {
    const code = "(setsid sh -c 'echo $$ > orphan; exec sleep 60' &); echo $$ > leader; sleep 60"
    const program = `import { Script } from "./src/index.ts"; import * as Effect from "effect/Effect"
      await Effect.runPromise(Script.run({ ...${JSON.stringify({ code, cwd, language: "shell", secrets: [] })}, vault: new Map() }))`
    const caller = spawn(process.execPath, ["--conditions=source", "--input-type=module", "--eval", program], {
      cwd: join(import.meta.dirname, ".."),
    })
    onTestFinished(() => caller.kill("SIGKILL"))
    const ids = () => ["orphan", "leader"].map((name) => readFileSync(join(cwd, name), "utf8"))
    await expect.poll(() => ids().map(alive), { timeout: 30_000 }).toEqual([true, true])
    caller.kill("SIGKILL")
    await expect.poll(() => ids().map(alive), { timeout: 10_000 }).toEqual([false, false])
  })

  test("the end of one script leaves another running", async () => {
    const [, other] = await Promise.all([shell("sleep 0.1"), shell("set -m; sleep 0.5 & wait $! && echo whole")])
    expect(other.stdout).toBe("whole\n")
  })

  test("endless output is stopped", async () => {
    expect(await shell("yes")).toMatchObject({ stopped: "output" })
  })

  test("interruption ends the group", async () => {
    const fiber = Effect.runFork(script("sleep 60 & echo $! > tmp; mv tmp pid; wait", { language: "shell" }))
    await expect.poll(() => existsSync(join(cwd, "pid")), { timeout: 10_000 }).toBe(true)
    await Effect.runPromise(Fiber.interrupt(fiber))
    await expect.poll(() => alive(readFileSync(join(cwd, "pid"), "utf8"))).toBe(false)
  })
})

describe.skipIf(!has("python3"))("Python", () => {
  test("is the default, imports from the folder, and its encodings are masked", async () => {
    writeFileSync(join(cwd, "local.py"), "import os\nkey = os.environ['KEY']\n")
    const code =
      "import json, urllib.parse as u\nfrom local import key\nprint(json.dumps(key), u.quote(key), repr(key))"
    expect((await run(code, { language: undefined })).stdout.trim()).toBe(`"[masked:KEY]" [masked:KEY] '[masked:KEY]'`)
  })

  test.skipIf(!has("uv"))("gets its dependencies through uv", async () => {
    vi.stubEnv("UV_OFFLINE", "1")
    vi.stubEnv("UV_CACHE_DIR", join(cwd, "cache"))
    const wheel = "./greeter-1.0-py3-none-any.whl"
    const files = {
      "greeter.py": "word = 'hello'\n",
      "greeter-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: greeter\nVersion: 1.0\n",
      "greeter-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
      "greeter-1.0.dist-info/RECORD": "",
    }
    const zip = `import zipfile\nwith zipfile.ZipFile("${wheel}", "w") as z:\n for f in ${JSON.stringify(files)}.items(): z.writestr(*f)`
    execFileSync("python3", ["-c", zip], { cwd })
    const using = (dependency) =>
      script("import greeter; print(greeter.word)", { language: "python", dependencies: [dependency] })
    expect((await Effect.runPromise(using(wheel))).stdout.trim()).toBe("hello")
    expect((await Effect.runPromise(Effect.flip(using("./absent.whl")))).message).toContain("absent.whl")
  })
})
