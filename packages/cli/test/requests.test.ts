import { expect, test } from "vitest"
import { edit, json, mcp, output, repo, run } from "./harness.ts"

const FILES = {
  "src/size.mjs": "export function parseSize(text) {\n  return parseFloat(text) * 1024 || 0\n}\n",
  "src/disk.mjs": 'import { parseSize } from "./size.mjs"\n\nexport const free = () => parseSize("2k")\n',
  "test/units.test.mjs":
    'import assert from "node:assert"\nimport { test } from "node:test"\nimport { parseSize } from "../src/size.mjs"\n\ntest("rounds down", () => {\n  assert.strictEqual(parseSize("1.1k"), 1126, "off at " + process.env.HUSH)\n})\n',
}

test("the calls that a model tries first work, though they are not listed", async () => {
  const { client, call } = await mcp(repo(FILES))
  const line = "export function parseSize"
  for (const [name, input] of [
    ["code_search", { pattern: line }],
    ["code_search", { pattern: "function parseSize(", glob: "*.mjs" }],
    ["code_search", { pattern: "nope|function \\w+Size" }],
    ["code_search", { pattern: "nope\\|function parse" }],
    ["code_search", { pattern: "FUNCTION", caseSensitive: false }],
    ["code_search", { query: line, exact: true }],
    ["code_search", { exact: line }],
    ["code_search", { exact: { pattern: line } }],
    ["code_search", { query: "parseSize", pattern: "", exact: false, rerank: true, limit: 1 }],
    ["code_search", { query: line, exact: "true" }],
    ["code_search", { pattern: "FUNCTION", "-i": true, "-n": true, output_mode: "content", head_limit: 5 }],
    ["read", { path: "src/size.mjs" }],
    ["read", { path: "src/size.mjs", lines: [1, 2] }],
    ["read", { path: "src/size.mjs#L1-L2" }],
    ["read", { path: "src/size.mjs", symbol: "parseSize" }],
    ["read", { file_path: "src/size.mjs", offset: 2, limit: 1 }],
    ["read", { path: "src/size.mjs", outline: true }],
    ["get_context", { task: "parseSize is off", diff: "", taskType: "bug_fix", tokenBudget: 900 }],
    ["get_context", { diff: "HEAD^!" }],
  ])
    expect(await call(name, input), JSON.stringify(input)).toContain(line)
  expect(await call("code_search", { pattern: "1024 || 0" })).toMatch(/:\n- src\/size\.mjs\n2:.*\n$/)
  expect(await call("code_search", { pattern: "parseSize()" })).toContain("Nothing matches")
  expect(await call("graph", { symbol: "parseSize" })).toContain("src/disk.mjs")
  expect(await call("get_context", { task: "parseSize", why: "src/size.mjs" })).toMatch(/^src\/size\.mjs is sent/)
  expect(await call("get_context", { task: "one", query: "two" })).toContain('"task" is wrong')
  expect(await call("code_search", {})).toContain("nothing to search for")
  expect(JSON.stringify((await client.listTools()).tools)).not.toContain("rerank")
})

test("the command reviews, maps, outlines and says why", () => {
  const root = repo(FILES)
  edit(root, "src/size.mjs", "1024", "1000")
  expect(output(root, ["compile", "--diff", "HEAD"])).toMatch(/parseSize\("2k"\)[\s\S]*-.*1024/)
  expect(run(root, ["compile", "--diff", "nope"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"nope"'),
  })
  expect(run(root, ["compile"])).toMatchObject({ status: 1, stderr: expect.stringContaining("no task") })
  expect(output(root, ["read", "src"])).toContain("src/size.mjs (3, 2): parseSize")
  expect(output(root, ["read", "src/size.mjs", "--outline"])).toContain("1: export function parseSize(text)\n")
  expect(json(root, ["compile", "--task", "parseSize", "--why", "src/size.mjs"])).toMatchObject({ sent: true })
})

test("after a failed test, the code under test leads and the assertion's message comes masked", () => {
  const root = repo({ ...FILES, ".gitignore": "secrets.env\n", "secrets.env": "HUSH=hush-hush-value\n" })
  expect(run(root, ["test", "--", process.execPath, "--env-file=secrets.env", "test/units.test.mjs"]).status).toBe(1)
  const { items } = json(root, ["compile", "--task", "make the tests pass"])
  expect(items.map(({ symbol, kind }) => symbol ?? kind)).toEqual(["parseSize", "rounds down", "run"])
  expect(items[2].text).toMatch(/Message: .*off at \[masked:/)
  expect(json(root, ["compile", "--task", "commit it"]).items.map(({ kind }) => kind)).toEqual(["run"])
})

test("a failed test leads to an uncommitted edit that it reaches only through other code", () => {
  const link = (name, next) =>
    `import { ${next} } from "./${next}.mjs"\n\nexport const ${name} = (text) => ${next}(text)\n`
  const root = repo({
    ...FILES,
    "src/size.mjs": link("parseSize", "scale"),
    "src/scale.mjs": link("scale", "whole"),
    "src/whole.mjs": "export function whole(text) {\n  return Math.floor(parseFloat(text) * 1024)\n}\n",
  })
  edit(root, "src/whole.mjs", "floor", "ceil")
  edit(root, "src/disk.mjs", "2k", "3k")
  expect(run(root, ["test", "--", process.execPath, "test/units.test.mjs"]).status).toBe(1)
  const { items } = json(root, ["compile", "--task", "fix the failing test"])
  expect(items.slice(0, 2).map(({ symbol }) => symbol)).toEqual(["parseSize", "whole"])
  expect(items.map(({ path }) => path)).not.toContain("src/disk.mjs")
})

test("a field that is not listed means over MCP what its flag means", async () => {
  const root = repo(FILES)
  const { call } = await mcp(root)
  await call("remember", {
    id: "ci",
    text: "Sizes are binary",
    kind: "decision",
    featureFlags: ["a", "b=2"],
    scope: "",
  })
  json(root, ["remember", "Sizes are rounded", "--id", "cli", "--feature-flags", "a, b=2"])
  expect(json(root, ["recall"]).notes.map(({ featureFlags }) => featureFlags.join())).toEqual(["a,b=2", "a,b=2"])
  expect((await call("recall", { kind: "decision" })).match(/Sizes are \w+/g)).toEqual(["Sizes are binary"])
  expect(await call("recall", { limit: 0 })).toMatch(/"limit" is wrong.* takes query, id, all, cwd, limit\.$/)

  const retire = { id: "ci", expectedRevision: 1, action: "retire" }
  expect(await call("remember", { ...retire, environmentScope: "ci" })).toMatch(/^An action changes no/)
  await call("remember", { ...retire, reason: "Outdated" })
  expect(json(root, ["note", "history", "ci"]).revisions[0]).toMatchObject({ action: "retire", reason: "Outdated" })

  // An empty list clears the flags, and none leaves them.
  const flagsAfter = (revision, ...flags) => {
    json(root, ["remember", "--id", "cli", "--kind", `k${revision}`, "--expected-revision", revision, ...flags])
    return json(root, ["note", "show", "cli"]).featureFlags
  }
  expect([flagsAfter("1"), flagsAfter("2", "--feature-flags", "")]).toEqual([["a", "b=2"], []])
})
