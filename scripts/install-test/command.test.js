// Installs the command as a user would, and runs it outside the checkout.
import { execFileSync, execSync, spawn } from "node:child_process"
import { once } from "node:events"
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest"

const root = join(import.meta.dirname, "../..")
const windows = process.platform === "win32"
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "solera-install-")))
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))

// Through a shell, since npm and the installed command are batch files on Windows.
const shell = (line, cwd) => execSync(line, { cwd, encoding: "utf8", stdio: "pipe" })
const git = (cwd, ...args) =>
  execFileSync(
    "git",
    ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args],
    { cwd, encoding: "utf8" },
  )

function tarball() {
  shell(`npm pack --pack-destination "${scratch}"`, root)
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(".tgz")),
  )
}

/** Of the working tree, so that changes count before they are committed. */
function gitUrl() {
  const copy = join(scratch, "source")
  for (const path of git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (path !== "" && existsSync(join(root, path))) cpSync(join(root, path), join(copy, path))
  }
  git(copy, "init", "--quiet")
  git(copy, "add", "--all")
  git(copy, "commit", "--quiet", "--message", "Copy")
  return `git+${pathToFileURL(copy)}`
}

describe.each([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s", (name, source) => {
  const prefix = join(scratch, `from ${name}`)
  const project = join(scratch, `project for ${name}`)
  const installed = join(prefix, windows ? "" : "lib", "node_modules/solera")
  const solera = (words) => shell(`"${join(prefix, windows ? "solera.cmd" : "bin/solera")}" ${words}`, project)

  beforeAll(() => {
    mkdirSync(project)
    writeFileSync(join(project, "cart.ts"), "export class Cart {\n  parcelTotal() {\n    return 1\n  }\n}\n")
    writeFileSync(join(project, "scale.py"), "def weigh_parcel(parcel):\n    return parcel.grams\n")
    shell(`npm install --global --no-audit --no-fund --prefix "${prefix}" "${source()}"`, scratch)
  })

  test("it runs the main job, with both kinds of parser", () => {
    const { items } = JSON.parse(solera('compile --task "weigh the parcel for the cart total" --json'))
    const symbols = items.filter(({ state }) => state === "NEW").map(({ symbol }) => symbol)
    expect(symbols).toEqual(expect.arrayContaining(["weigh_parcel", expect.stringMatching(/^Cart/)]))
    expect(solera('query "MATCH (s:Symbol) RETURN s.name"')).toContain("weigh_parcel")
  })

  test("it has the package's version, and completions", () => {
    const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
    expect(solera("--version")).toContain(version)
    expect(solera("--completions bash")).toContain("token-budget")
  })

  test("it serves the web page", async () => {
    const server = spawn(process.execPath, [join(installed, "bin/solera.js"), "ui", "--no-open", "--port", "0"], {
      cwd: project,
      env: { ...process.env, XDG_STATE_HOME: scratch },
    })
    onTestFinished(() => server.kill())
    const [url] = String(await once(server.stdout, "data")).match(/http:\S+/)
    const script = (await (await fetch(url)).text()).match(/<script[^>]* src="([^"]+)"/)[1]
    expect((await fetch(new URL(script, url))).headers.get("content-type")).toContain("javascript")
  })

  test("it runs a benchmark on the sample project", () => {
    expect(JSON.parse(solera("bench retrieval --limit 1 --json")).cases[0].scores.all.top5).toBe(1)
  })

  test("it holds the bundle and the licences, and depends on nothing", () => {
    expect(
      readdirSync(installed)
        .filter((file) => file !== "README.md")
        .sort(),
    ).toEqual(["LICENSE", "bin", "dist", "package.json"])
    const licences = readFileSync(join(installed, "dist/THIRD-PARTY-LICENSES.txt"), "utf8")
    const credited = [...licences.matchAll(/^-{80}\n([^ ,]+)/gm)].map(([, part]) => part)
    expect(credited).toEqual(expect.arrayContaining(["effect", "typescript", "tree-sitter-python", "Zstandard"]))
  })
})
