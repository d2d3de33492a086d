import { expect, it } from "vitest"
import { edit, json, mcp, output, repo, run } from "./harness.ts"

/** One file for each grammar, so that each is known to load from the bundle. */
const OTHERS = {
  "a.py": "def in_python():\n    pass",
  "a.go": "package a\nfunc in_go() {}",
  "a.rs": "fn in_rust() {}",
  "A.java": "class in_java {}",
  "a.kt": "fun in_kotlin() {}",
  "a.cs": "class in_csharp {}",
  "a.rb": "def in_ruby\nend",
  "a.php": "<?php\nfunction in_php() {}",
  "a.swift": "func in_swift() {}",
  "a.c": "void in_c() {}",
  "a.cpp": "class in_cpp {};",
  "a.sh": "in_shell() { :; }",
  "a.lua": "function in_lua() end",
  "a.dart": "void in_dart() {}",
  "a.ex": "def in_elixir, do: 1",
  "a.scala": "def in_scala = 1",
  "a.tf": "in_terraform {\n}",
}

const SHOP = {
  "src/price.ts": "export function cost() {}\n",
  "src/cart.ts": 'import { cost } from "./price"\n\nexport function total() {\n  return cost()\n}\n',
}

it("parses every language, and says so in status", () => {
  const root = repo(OTHERS)
  const { items } = json(root, ["read", ...Object.keys(OTHERS)])
  const languages =
    "python go rust java kotlin csharp ruby php swift c cpp shell lua dart elixir scala terraform".split(" ")
  expect(items.flatMap(({ symbol }) => symbol ?? [])).toEqual(languages.map((name) => `in_${name}`))
  expect(output(root, ["status"])).toContain("swift (1): declarations, imports, calls")
})

it("answers as text and as JSON, and refuses an unknown target", () => {
  const root = repo(SHOP)
  expect(output(root, ["graph", "callers", "cost"])).toBe(
    "callers of src/price.ts:1-1 cost: 1\nsrc/cart.ts:3-5 total\n  4: return cost()\n",
  )
  expect(json(root, ["graph", "importers", "src/price.ts", "--depth", "2"])).toMatchObject({
    format: "solera.graph/1",
    edges: [{ from: "src/cart.ts", to: "src/price.ts", kind: "imports", guessed: false }],
  })
  expect(run(root, ["graph", "callers", "cos"])).toMatchObject({ status: 1, stderr: expect.stringContaining("cost?") })
})

it("loads the checker from the bundle, and takes a path's end and no target for unused", () => {
  const root = repo({
    "a.ts":
      "class Cart {\n  total() {}\n}\nfunction ring() {\n  Promise.resolve(new Cart()).then((it) => it.total())\n}",
  })
  expect(json(root, ["graph", "path", "ring", "--to", "total"]).nodes).toMatchObject([
    { symbol: "Cart.total", guessed: false },
  ])
  expect(output(root, ["graph", "unused"])).toContain("unused in .: 1\na.ts:4-6 ring\n")
})

it("is a default tool, and follows edits", async () => {
  const root = repo(SHOP)
  const { tools } = await (await mcp(root, ["--tools", "graph"])).client.listTools()
  expect(tools.filter(({ name }) => name === "graph")).toHaveLength(1)
  const { call } = await mcp(root)
  expect(await call("graph", { relation: "callers", target: "cost" })).toContain("src/cart.ts:3-5 total")
  edit(root, "src/cart.ts", "cost()", "0")
  expect(await call("graph", { relation: "callers", target: "cost" })).toContain("none found")
})
