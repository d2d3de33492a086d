import { chmodSync } from "node:fs"
import { join } from "node:path"
import { PassThrough } from "node:stream"
import { expect, test } from "vitest"
import { commit, declaration, edit, write } from "../../cli/test/harness.ts"
import { Claims, Runs } from "../src/internal.ts"
import { FailureParser } from "../src/runs/FailureParser.ts"
import { AGENT, project } from "./project.ts"

test.each([
  [
    "node",
    "\x1b[31m✖ adds up (1.2ms)\x1b[0m\n✖ failing tests:\n  at x (file:///r/a%20b.js:3:9)",
    "adds up",
    "file:///r/a%20b.js:3",
  ],
  ["tap", "not ok 1 - adds up\n  location: '/my repo/a.js:3:1'\nnot ok 2 - later # TODO", "adds up", "/my repo/a.js:3"],
  ["vitest", "   × adds up 3ms\n FAIL  a.test.ts > cart > adds up\n ❯ src/a.ts:3:9", "cart > adds up", "src/a.ts:3"],
  [
    "jest",
    "  ✕ adds up (3 ms)\n  ● cart › adds up\n    at Object.<anonymous> (src/a.js:3:9)",
    "cart › adds up",
    "src/a.js:3",
  ],
  [
    "mocha",
    "  1) adds up\n  1 failing\n  1) cart\n   at Context.<anonymous> (test/a.js:3:9)",
    "adds up",
    "test/a.js:3",
  ],
  [
    "pytest",
    "src/a.py:3: AssertionError\nFAILED tests/test_a.py::test_adds[1] - assert 1 == 2",
    "test_adds[1]",
    "src/a.py:3",
  ],
  ["unittest", 'FAIL: test_adds (a.T.test_adds)\n  File "/r/a.py", line 3, in test_adds', "test_adds", "/r/a.py:3"],
  ["go", "--- FAIL: TestAdds (0.00s)\n    a_test.go:3: got 1", "TestAdds", "a_test.go:3"],
  ["cargo", "test cart::adds ... FAILED\nthread 'x' panicked at src/a.rs:3:9:", "cart::adds", "src/a.rs:3"],
  ["rspec", "rspec ./spec/a_spec.rb:3 # Cart adds up", "Cart adds up", "./spec/a_spec.rb:3"],
  ["gradle", "CartTest > adds() FAILED\n    at shop.Cart.add(Cart.java:3)", "CartTest > adds()", "Cart.java:3"],
  ["dotnet", "  Failed Shop.Adds [3 ms]\r\n   at Shop.Adds() in C:\\r\\A.cs:line 3", "Shop.Adds", "C:\\r\\A.cs:3"],
  ["tsc", "src/a.ts(3,9): error TS2322: no", undefined, "src/a.ts:3"],
  ["tsc in an odd folder", "app/(shop)/a b.ts(3,9): error TS2322: no", undefined, "app/(shop)/a b.ts:3"],
  ["jest in an odd folder", "✕ waits 5 s\n at x (app/(shop)/a.ts:3:9)", "waits 5 s", "app/(shop)/a.ts:3"],
  ["node in a suite", "1) a log\n▶ cart\n ✖ adds (1ms)\n✖ cart (2ms)\ntest at a.js:3:1", "adds", "a.js:3"],
  ["tap in a suite", "not ok 1 - adds\n a.js:3\nnot ok 1 - cart\nfailureType: 'subtestsFailed'", "adds", "a.js:3"],
  ["pytest with a dash", "a.py:3: in f\nFAILED a.py::test_a[x - y] - no", "test_a[x - y]", "a.py:3"],
  ["cargo -q", "cart::adds --- FAILED\npanicked at a.rs:3:9:", "cart::adds", "a.rs:3"],
  ["a test that should panic", "test adds - should panic ... FAILED\n at a.rs:3:9", "adds", "a.rs:3"],
  [
    "go in a package",
    "--- FAIL: TestAdds (0s)\n --- FAIL: TestAdds/one (0s)\n a_test.go:3: got 1\nFAIL\tshop/cart\t0.01s",
    "TestAdds/one",
    "shop/cart/a_test.go:3",
  ],
  [
    "go -json",
    ["a_test.go:3: got 1\n", "--- FAIL: TestAdds\n"].map((Output) => JSON.stringify({ Time: "", Output })).join("\n"),
    "TestAdds",
    "a_test.go:3",
  ],
])("a failure of %s gives its test and its place, however the output is cut", (_, output, name, place) => {
  const failure = new FailureParser((text) => text)
  const read = failure.reader()
  for (const byte of Buffer.from(output)) read(Uint8Array.of(byte))
  read()
  expect(failure.tests).toEqual(name ? [name] : [])
  expect(failure.mentions.map((mention) => mention.join(":"))).toContain(place)
})

test.each([
  ["vitest", "stderr | a.ts > ok\n at noise.ts:1:1\n FAIL  a.ts > adds\n ❯ a.ts:3:9", "a.ts"],
  ["jest", "● Console\n console.log\n at noise.js:1:1\n● adds\n at a.js:3:9", "a.js"],
  ["pytest", "a.py:3: in f\n=== warnings summary ===\n noise.py:1: DeprecationWarning", "a.py"],
  ["cargo", "warning: unused\n --> noise.rs:1:4\nerror[E0308]: mismatched types\n --> a.rs:3:9", "a.rs"],
  ["go", "=== RUN TestA\n noise.go:1: hi\n--- PASS: TestA\n=== RUN TestB\n a.go:3: no\n--- FAIL: TestB", "a.go"],
  ["a linter", "warning: unused\n --> a.rs:3:9\n", "a.rs"],
])("with %s, logs and warnings lead nowhere unless they are all that there is", (_, output, path) => {
  const failure = new FailureParser((text) => text)
  failure.reader()(Buffer.from(`${output}\n`))
  expect(failure.mentions).toEqual([[path, 3]])
})

function runner() {
  const one = project({
    "src/basket.ts": declaration("weighBasket"),
    "src/mail.ts": declaration("sendLetter"),
    "yarn.lock": "1",
    ".soleraignore": "vendor/\n",
    "vendor/scale.js": "1",
  })
  const observe = async (script, request = {}) => {
    const outputs = { stdout: new PassThrough().resume(), stderr: new PassThrough().resume() }
    return (await one.run(Runs.observe([process.execPath, "-e", script], { cwd: one.root, ...request }, outputs))).run
  }
  return { ...one, observe, turn: () => one.packed("run", "fix weighBasket", { sessionId: "s" }) }
}

test("a pass is offered only while the tree is as it was", async () => {
  const { root, observe, turn } = runner()
  await observe("")
  expect(await turn()).toMatchObject([{ state: "NEW", text: expect.stringContaining("passed, observed on this tree") }])
  commit(root)
  expect(await turn()).toMatchObject([{ state: "OMIT_UNCHANGED" }])
  edit(root, "src/mail.ts", "row 3", "row three")
  expect(await turn()).toMatchObject([{ state: "INVALIDATE_PREVIOUS" }])
  expect(await turn()).toEqual([])
  edit(root, "src/mail.ts", "row three", "row 3")
  expect(await turn()).toMatchObject([{ state: "NEW" }])
  edit(root, "src/mail.ts", /\n/g, "\r\n")
  expect(await turn()).toMatchObject([{ state: "INVALIDATE_PREVIOUS" }])
  edit(root, "src/mail.ts", /\r/g, "")
  expect(await turn()).toMatchObject([{ state: "NEW" }])
  for (const unread of ["yarn.lock", "vendor/scale.js"]) {
    write(root, { [unread]: "22" })
    expect(await turn()).toMatchObject([{ state: "INVALIDATE_PREVIOUS" }])
    await observe("")
    expect(await turn()).toMatchObject([{ state: "NEW" }])
  }
})

test.skipIf(process.platform === "win32")("a change of the executable bit invalidates a pass", async () => {
  const { root, observe, turn } = runner()
  await observe("")
  expect(await turn()).toMatchObject([{ state: "NEW" }])
  chmodSync(join(root, "src/mail.ts"), 0o755)
  expect(await turn()).toMatchObject([{ state: "INVALIDATE_PREVIOUS" }])
  chmodSync(join(root, "src/mail.ts"), 0o644)
  expect(await turn()).toMatchObject([{ state: "NEW" }])
})

test("a later failure of the same command replaces the pass", async () => {
  const { root, observe, turn } = runner()
  const script = 'process.exit(fs.existsSync(".git/flaky") ? 2 : 0)'
  await observe(script)
  await turn()
  write(root, { ".git/flaky": "" })
  await observe(script)
  expect(await turn()).toMatchObject([{ state: "CHANGED", text: expect.stringContaining("failed with exit code 2") }])
})

test("a run during which source changed speaks for no tree; one that only left a cache does", async () => {
  const { observe, turn } = runner()
  expect((await observe('fs.appendFileSync("src/mail.ts", "// later")')).changedFiles).toEqual(["src/mail.ts"])
  expect((await observe('fs.rmSync("vendor/scale.js")')).changedFiles).toEqual(["(an excluded file)"])
  const andBack = 'const a = "src/mail.ts", was = fs.readFileSync(a); fs.writeFileSync(a, ""); fs.writeFileSync(a, was)'
  expect((await observe(andBack)).changedFiles).toEqual(["src/mail.ts"])
  expect(await turn()).toEqual([])
  await observe('fs.writeFileSync("mail.pyc", "x")')
  expect(await turn()).toHaveLength(1)
})

test("the next pack leads with where it failed, and the output is not kept", async () => {
  const { root, observe, compile, stored } = runner()
  const script =
    'console.log("not ok 1 - posts\\n at mail.ts:5:1\\n at /else/x.ts:1\\n" + "pri" + "vate"); process.exit(1)'
  const run = await observe(script, { sessionId: "mine" })
  expect(run).toMatchObject({ passed: false, failedTests: ["posts"], locations: [{ path: "src/mail.ts", line: 5 }] })
  expect(await stored()).not.toContain("private")
  const first = async (more) => (await compile("fix weighBasket", more)).pack.items[0].symbol
  expect(await first({})).toBe("sendLetter")
  expect((await compile("fix it")).pack.warnings).toEqual([])
  edit(root, "src/mail.ts", "row 3", "row three")
  expect([await first({}), await first({ sessionId: "mine" })]).toEqual(["weighBasket", "sendLetter"])
})

test("a Go file is found by its package", async () => {
  const { run, root } = project({ "cart/a_test.go": "package cart\n", "mail/a_test.go": "package mail\n" })
  const script = 'console.log("a_test.go:1: no\\nFAIL\\texample.com/shop/mail\\t0.1s"); process.exit(1)'
  const outputs = { stdout: new PassThrough().resume(), stderr: new PassThrough().resume() }
  const observed = await run(Runs.observe([process.execPath, "-e", script], { cwd: root }, outputs))
  expect(observed.run.locations).toMatchObject([{ path: "mail/a_test.go" }])
})

test("a reported result stays marked, and is no proof", async () => {
  const { run, turn, observe, packed } = runner()
  await run(Runs.report({ command: "npm test", exitCode: 0, kind: "test" }, AGENT))
  const [{ text }] = await turn()
  expect(text).toBe("Not observed: agent coder reported success (exit code 0) of `npm test`.")
  expect((await run(Claims.list())).filter(({ type }) => type === "run")).toMatchObject([
    { status: "reported", proofs: [] },
  ])
  await observe("", { environmentScope: "ci" })
  expect(await packed("run", "fix weighBasket", { environmentScope: "local" })).toHaveLength(1)
  expect(await packed("run", "fix weighBasket", { environmentScope: "ci" })).toHaveLength(2)
})
