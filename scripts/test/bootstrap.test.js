// The real bin/ and bootstrap, in a checkout whose pnpm, bundler and command only say that they ran.
import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { describe, expect, onTestFinished, test } from "vitest"
import { isSupported } from "../../bin/node-version.js"

const source = join(import.meta.dirname, "../..")

const COMMAND = `const [first] = process.argv.slice(2)
console.log(JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd(), via: process.env.VIA }))
if (first === "fail") process.exitCode = 2
if (first === "serve") process.on("SIGTERM", () => process.exit(7)), setInterval(() => {}, 1000), console.log("ready")`

const BUNDLER = `import fs from "node:fs"
console.log("bundler chatter")
fs.appendFileSync(process.env.LOG, "bundle ")
if (fs.readFileSync("packages/a/src/a.ts", "utf8") === "broken") process.exit(1)
fs.mkdirSync("dist", { recursive: true })
fs.writeFileSync("dist/main.js", ${JSON.stringify(COMMAND)})`

const nodeNamed = (name, version = "v24.1.0") =>
  `#!/bin/sh\n[ "$1" = --version ] && echo ${version} && exit\nVIA=${name} exec "${process.execPath}" "$@"\n`

function sandbox() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "solera setup ")))
  onTestFinished(() => rmSync(top, { recursive: true, force: true }))
  const at = (path) => join(top, path)
  function write(path, text) {
    mkdirSync(dirname(at(path)), { recursive: true })
    writeFileSync(at(path), text, { mode: 0o755 })
    return at(path)
  }
  for (const path of ["bin", "scripts", "package.json", ".npmrc"]) {
    cpSync(join(source, path), at(`checkout/${path}`), { recursive: true })
  }
  const pnpm = JSON.parse(readFileSync(join(source, "package.json"), "utf8")).packageManager.split("@")[1]
  write("path/pnpm", `#!/bin/sh\n[ "$1" = --version ] && echo ${pnpm} && exit\necho chatter\nprintf "$1 " >> "$LOG"\n`)
  write("checkout/scripts/bundle.js", BUNDLER)
  write("checkout/packages/a/package.json", "{}")
  write("checkout/packages/a/src/a.ts", "1")
  const old = write("old.mjs", 'Object.defineProperty(process, "version", { value: "v20.0.0" })')
  // Node's folder goes first on the tools' PATH, and may hold a real pnpm, so Node seems to lie in an empty one.
  mkdirSync(at("alone"))
  symlinkSync(process.execPath, at("alone/node"))
  const alone = write("alone.cjs", `process.execPath = ${JSON.stringify(at("alone/node"))}`)
  const env = {
    HOME: top,
    XDG_CACHE_HOME: at("cache"),
    N_PREFIX: top,
    PATH: at("path"),
    LOG: write("log", ""),
    NODE_OPTIONS: `--require "${alone}"`,
  }
  const run = (args, more) =>
    spawnSync(process.execPath, args, { cwd: top, env: { ...env, ...more }, encoding: "utf8" })
  const start = [at("checkout/scripts/run.js"), "start"]
  return {
    at,
    write,
    env,
    start,
    run,
    runOld: (args, more) => run(["--import", old, ...args], more),
    launch: (args, more) => spawn(process.execPath, ["--import", old, ...args], { env: { ...env, ...more } }),
    /** What set-up did since this was last called. */
    steps() {
      const log = readFileSync(env.LOG, "utf8")
      write("log", "")
      return log.trim()
    },
  }
}

test("the supported versions", () => {
  const versions = ["v20.20.2", "v22.18.0", "v22.19.0", "v23.11.0", "v24.0.0", "v100.0.0", ""]
  expect(versions.filter(isSupported)).toEqual(["v22.19.0", "v24.0.0", "v100.0.0"])
})

// The stand-ins are shell scripts.
describe.skipIf(process.platform === "win32")("set-up", () => {
  test("npm start runs in the caller's folder, and standard output holds only the result", () => {
    const { at, env } = sandbox()
    const PATH = `${env.PATH}:${dirname(process.execPath)}:${process.env.PATH}`
    const args = ["fail", 'a "b" $HOME']
    const { stdout, status } = spawnSync("npm", ["start", "--prefix", at("checkout"), "--", ...args], {
      cwd: at("path"),
      env: { ...env, PATH, npm_config_update_notifier: "false" },
      encoding: "utf8",
    })
    expect(JSON.parse(stdout)).toEqual({ args, cwd: at("path") })
    expect(status).toBe(2)
  })

  test("each step runs again only when its inputs change or its output is gone", () => {
    const { at, write, run, start, steps } = sandbox()
    function stepsAfter(change) {
      change()
      expect(run(start).status).toBe(0)
      return steps()
    }
    expect(stepsAfter(() => {})).toBe("install bundle")
    expect(run(start).stderr).toBe("")
    expect(stepsAfter(() => write("checkout/packages/a/test/a.test.ts", "1"))).toBe("")
    expect(stepsAfter(() => write("checkout/packages/a/src/a.ts", "2"))).toBe("bundle")
    expect(stepsAfter(() => rmSync(at("checkout/dist"), { recursive: true }))).toBe("bundle")
    expect(stepsAfter(() => write("checkout/pnpm-lock.yaml", "2"))).toBe("install bundle")
  })

  test("a failed build never runs the bundle before it", () => {
    const { write, run, start } = sandbox()
    run(start)
    write("checkout/packages/a/src/a.ts", "broken")
    const failure = { status: 3, stdout: "", stderr: expect.stringContaining("scripts/bundle.js` failed") }
    expect([run(start), run(start)]).toMatchObject([failure, failure])
  })

  test("calls made at once set up once, past the lock of a process that died", async () => {
    const { at, write, run, launch, start, steps } = sandbox()
    write("checkout/.setup.lock", String(run(["--version"]).pid))
    expect(run(start).status).toBe(0)
    steps()
    write("checkout/pnpm-lock.yaml", "2")
    const exits = [1, 2, 3].map(() => once(launch(start, { SOLERA_NODE: at("alone/node") }), "exit"))
    expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0, 0])
    expect(steps()).toBe("install bundle")
  })

  test("an old Node takes SOLERA_NODE, then a version manager's newest that fits", () => {
    const { write, runOld, start } = sandbox()
    const via = (env) => JSON.parse(runOld(start, env).stdout).via
    for (const version of ["v9.0.0", "v22.19.0", "v22.20.0", "v23.1.0"]) {
      write(`.nvm/versions/node/${version}/bin/node`, nodeNamed(version, version))
    }
    expect(via({ SOLERA_NODE: write("mine", nodeNamed("mine")) })).toBe("mine")
    expect(via()).toBe("v22.20.0")
    expect(runOld(start, { SOLERA_NODE: write("stale", nodeNamed("stale", "v18.0.0")) })).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/SOLERA_NODE .* is Node v18/),
    })
  })

  test("with none installed, set-up provisions one, once; the command never does", () => {
    const { at, write, runOld, start, steps } = sandbox()
    const refusal = { status: 3, stdout: "", stderr: expect.stringMatching(/^solera: Node 22.19 or newer.*\n$/) }
    expect(runOld(start)).toMatchObject(refusal)

    mkdirSync(at("tools"))
    symlinkSync("/bin/cp", at("path/cp"))
    write("tools/bin/node", nodeNamed("conda"))
    write(
      "path/micromamba",
      `#!/bin/sh\n[ "$1" = create ] || exit 0\nprintf "provision " >> "$LOG"\ncp -R "$HOME/tools" "$5"\n`,
    )
    mkdirSync(at("cache/solera/node"), { recursive: true })
    const command = [at("checkout/bin/solera.js")]
    expect(runOld(command)).toMatchObject(refusal)
    expect(JSON.parse(runOld(start).stdout).via).toBe("conda")
    expect(JSON.parse(runOld(start).stdout).via).toBe("conda")
    expect(steps()).toBe("provision install bundle")
    expect(JSON.parse(runOld(command, { XDG_CACHE_HOME: at("elsewhere") }).stdout).via).toBe("conda")
  })

  test("a signal reaches the Node that took over, and its exit code comes back", async () => {
    const { at, run, launch, start } = sandbox()
    run(start)
    const child = launch([at("checkout/bin/solera.js"), "serve"])
    child.stdout.on("data", (text) => String(text).includes("ready") && child.kill("SIGTERM"))
    expect(await once(child, "exit")).toEqual([7, null])
  })
})
