// The bundle loads the detector, its models and the stemmers in its own way, so these run on the command.
import { expect, test } from "vitest"
import { json, output, repo, write } from "./harness.ts"

const GBK = Buffer.from("2f2f20bcecb2e9bfe2b4e6cafdc1bf0a", "hex")

test("a reply names each file that is not UTF-8, on every turn and no longer than that holds", () => {
  const root = repo({ "stock.c": GBK, "page.html": '<meta charset="windows-1252">\n', "b.ts": "\uFEFFconst é = 1\n" })
  for (const args of [
    ["read", "stock.c"],
    ["search", "库存"],
    ["read", "stock.c"],
  ]) {
    const { items, warnings } = json(root, args)
    expect(items[0].text).toBe("// 检查库存数量")
    expect(warnings).toContain("Not UTF-8, and read as GB18030, so edit with care: stock.c.")
  }
  write(root, { "stock.c": "// 检查库存数量\n" })
  expect(json(root, ["read", "stock.c", "page.html", "b.ts"]).warnings).toEqual([])
})

test("one stray byte does not unmask a known value", () => {
  const source = Buffer.concat([Buffer.from('const pw = "grün-walrus-tango"\n// '), Buffer.of(0xa9, 10)])
  const root = repo({ "m.ts": source, "secrets.env": "PW=grün-walrus-tango\n" })
  expect(output(root, ["read", "m.ts"])).toContain('const pw = "[masked:PW]"')
})

test("standard input is decoded as a file is, and words are found in any of their forms", () => {
  const root = repo({ "a.md": "Резервная копия базы\n", "b.md": "Chúng tôi bán thẻ\n", "c.md": "Read the manual\n" })
  const input = Buffer.from("\uFEFFрезервную копию", "utf16le").swap16()
  expect(json(root, ["compile", "--task", "-"], { input }).items[0].path).toBe("a.md")
  expect(json(root, ["search", "thẻ"]).items.map(({ path }) => path)).toEqual(["b.md"])
})
