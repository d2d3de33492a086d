import { describe, expect, test } from "vitest"
import { layerFaults } from "../rules/layers.js"
import { linkFaults } from "../rules/links.js"

describe("the order of the packages", () => {
  test.each([
    ["packages/core/src/a.ts", 'import "@solera/storage"', "core depends on effect alone"],
    ["packages/core/src/a.ts", 'import { join } from "path"', "core does no I/O"],
    ["packages/core/src/a.ts", 'process.getBuiltinModule("node:fs")', "core does no I/O"],
    ["packages/node/src/a.ts", 'import type { Toolkit } from "@solera/mcp"', "node may import"],
    ["packages/indexer/src/a.ts", 'await import("@solera/storage/internal")', "indexer may import core"],
    ["packages/text/src/a.ts", 'type A = import("@solera/core").Item', "nothing of ours"],
    ["packages/mcp/src/a.ts", 'export * from "../../indexer/src/index.ts"', "leaves the package"],
    [
      "packages/indexer/src/tree/a.ts",
      'import type { A } from "../host/b.ts"',
      "tree may import basics, git, outline$",
    ],
    ["packages/indexer/src/git/a.ts", 'import "../outline/b.ts"', "git may import basics$"],
    ["packages/memory/src/a.ts", 'import * as Sql from "effect/sql/SqlClient"', "SQL belongs in storage"],
    ["packages/cli/src/a.ts", 'db.run("DELETE FROM turns")', "SQL belongs in storage"],
    ["apps/bench/src/a.ts", 'import "@solera/core/internal"', "public entries only"],
  ])("%s may not say %s", (path, text, reason) => {
    expect(layerFaults(path, `\n${text}`)).toEqual([expect.stringMatching(`^${path}:2: .*${reason}`)])
  })

  test.each([
    ["packages/core/src/a/b.ts", 'import * as Effect from "effect/Effect"; import "../c.ts"'],
    ["packages/core/src/a.ts", '// import "node:fs"\nconst example = \'import "node:fs"\''],
    ["packages/storage/src/a.ts", 'import "node:sqlite"; import "@solera/core/internal"; run("SELECT a FROM b")'],
    ["packages/cli/src/a.ts", 'import "@solera/mcp"; say("Select a client from the list")'],
  ])("%s may say %s", (path, text) => expect(layerFaults(path, text)).toEqual([]))
})

describe("links", () => {
  function faultsOf(page) {
    const files = { "docs/a.md": page, "docs/b c.md": "# The `read` tool\n## Use\n## Use", "README.md": "" }
    return linkFaults("docs/a.md", Object.keys(files), (path) => files[path])
  }

  test("files, folders, headings and other sites pass", () => {
    const links = [
      "../README.md",
      "/docs/",
      "b%20c.md#the-read-tool",
      "b%20c.md#use-1",
      "#top",
      "https://example.com/x",
    ]
    expect(faultsOf(`# Top\n${links.map((link) => `[x](${link})`).join(" ")} \`[code](none.md)\``)).toEqual([])
  })

  test("a missing file, heading or picture is named", () => {
    expect(faultsOf('| a |\n| - |\n| [x](../readme.md) |\n\n[y](b%20c.md#gone)\n\n<img src="chart.svg">')).toEqual([
      "docs/a.md: ../readme.md leads to no file",
      "docs/a.md: b%20c.md#gone leads to no heading",
      "docs/a.md: chart.svg leads to no file",
    ])
  })
})
