import { spansNamed } from "@solera/core/internal"
import { describe, expect, it } from "vitest"
import { isManifest, languageOf, languagesOf, outline } from "../src/outline/index.ts"
import { MANIFESTS, SAMPLES } from "./outline-samples.ts"

const listed = ({ spans }) => spans.map(({ lines, name }) => `${lines.join("-")} ${name}`).join(", ")
const names = async (path, text) => (await outline(path, text)).spans.map(({ name }) => name)
const rows = (count, row) => Array.from({ length: count }, (_, at) => row(at)).join("\n")
const body = (count, word = "step") => rows(count, (at) => `  total += ${word}(${at})`)

async function texts(path, text) {
  const lines = text.split("\n")
  const { spans } = await outline(path, text)
  return new Map(spans.map(({ name, lines: [first, last] }) => [name, lines.slice(first - 1, last).join("\n")]))
}

function random(seed) {
  let state = seed
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return (state >>> 8) % below
  }
}

async function expectTiling(path, text, note = path) {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n")
  const { spans } = await outline(path, text)
  const faults = []
  let next = 1
  for (const { name, lines: range } of spans) {
    const own = lines.slice(range[0] - 1, range[1]).join("\n")
    if (range[0] !== next || range[1] < range[0]) faults.push(`${name} lies at ${range}`)
    if (own.length > 4400 && own.trim().includes("\n")) faults.push(`${name} has ${own.length} characters`)
    if (range[0] > 1 && own.trim() !== "" && lines[range[0] - 1].trim() === "") faults.push(`${name} opens blank`)
    next = range[1] + 1
  }
  if (next !== lines.length + 1) faults.push(`the last item ends at ${next - 1} of ${lines.length}`)
  if (new Set(spans.map(({ name }) => name)).size < spans.length) faults.push("a name is repeated")
  expect(faults, note).toEqual([])
}

describe("each language", () => {
  it.each(Object.entries(SAMPLES))("%s", async (path, { text, items, imports = "" }) => {
    const found = await outline(path, text)
    expect(listed(found)).toBe(items)
    const written = found.imports.map(
      ({ specifier, names }) => `${specifier} ${names.map(({ imported, local }) => `${imported}:${local}`)}`,
    )
    expect(written.join(", ")).toBe(imports)
  })

  it.each(Object.entries(MANIFESTS))("%s has an item for each dependency", async (path, [text, expected]) => {
    const { spans } = await outline(`app/${path}`, text)
    expect(isManifest(`app/${path}`)).toBe(true)
    expect(spans.flatMap(({ role, defines }) => (role === "dependency" ? defines : [])).join(" ")).toBe(expected)
  })

  it("still parses after a text has filled the parsers' memory", async () => {
    const python = rows(3000, (at) => `def f${at}(a):\n    return [a, ${at}]`)
    for (let round = 0; round < 2; round++) {
      expect((await outline("a.cs", "<script ".repeat(25_000))).spans[0].role).toBe("window")
      expect((await outline("a.py", python)).spans).toHaveLength(3000)
    }
  })

  it("is told by the file's name in any letter case", () => {
    expect(["a/B.TS", "a.d/notes", "x.mdc", ".rules", "udev.rules"].map(languageOf)).toEqual([
      "typescript",
      "text",
      "markdown",
      "markdown",
      "text",
    ])
    expect(languagesOf(["a.zig", "a.py", "b.py"])).toEqual([
      { language: "python", files: 2, gets: "declarations, imports, calls" },
      { language: "text", files: 1, gets: "windows" },
    ])
  })
})

describe("TypeScript", () => {
  it("finds declarations after an unclosed brace", async () => {
    const text = `export function a() {\n  if (x) {\n    go(\n\n/** B. */\nexport function b() {\n}\n\nclass C {}\n`
    expect(listed(await outline("a.ts", text))).toBe("1-4 a, 5-8 b, 9-9 C")
  })

  it("makes items of the methods of a large object, and of tests", async () => {
    const methods = `export default {\n  load() {\n${body(35)}\n  },\n  save: () => {\n${body(35)}\n  },\n}`
    expect(await names("a.js", methods)).toEqual(["default", "default.load", "default.save"])
    const tests = `describe("cart", () => {\n${rows(2, (at) => `it.each([1])("adds ${at}", () => {\n${body(15)}\n})`)}\n})`
    expect(await names("a.test.ts", tests)).toEqual(["cart", "cart > adds 0", "cart > adds 1"])
  })

  it("sets a long doc comment apart, and keeps the signature in part 0", async () => {
    const { spans } = await outline("a.ts", `/**\n${rows(40, () => " * Words.")}\n */\nexport const a = () => 1\n`)
    expect(spans).toMatchObject([
      { name: "a#doc", symbol: "a", role: "comment", defines: [] },
      { name: "a", part: 0, lines: [43, 43], defines: ["a"], exported: true },
    ])
  })

  it("records calls and mentions of known names, but not of locals", async () => {
    const text = `import * as m from "m"\nconst top = 1\nfunction f(top, g) { g(top); m.a(m.B); this.b(); top.c(); h() }\nfunction k() { return top }`
    const { spans } = await outline("a.ts", text)
    expect(spans.slice(-2).map(({ uses }) => uses)).toEqual([["m.a", "m.B", "this.b", ".c", "h"], ["top"]])
  })

  it.each([
    ["a.ts", "type T = 1\ninterface Box<T> { value: T }", []],
    ["a.ts", 'import { a, B } from "m"\nfunction f() { type B = 1; const a = (b: B) => b; a() }', []],
    ["a.tsx", 'import { html, Box, css } from "m"\nfunction f({ css: own }) { return <html><Box /></html> }', ["Box"]],
    ["a.py", "from m import request, debug\ndef f(request):\n    run(request.url(), debug=1)", ["run", ".url"]],
    ["a.py", "@app.before_request\ndef f():\n    pass", [".before_request"]],
    [
      "a.go",
      "package a\nfunc f(all ...Step) {\n\t_ = Box{Data: 1}\n\t_ = map[int]int{Key: 1}\n}",
      ["Step", "Box", "int", "Key"],
    ],
  ])("takes no label, tag or local for a use in %s", async (path, text, uses) => {
    expect((await outline(path, text)).spans.at(-1).uses).toEqual(uses)
  })

  it("keeps a long decorated method whole, and takes it for a test only in a test's class", async () => {
    const text = `class App:\n    @setup\n    def test_client(self):\n${rows(90, (at) => `        step(${at})`)}\n`
    const { spans } = await outline("a.py", text)
    expect(new Set(spans.slice(1).map(({ symbol, role }) => `${role} ${symbol}`))).toEqual(
      new Set(["member App.test_client"]),
    )
  })

  it("finds a symbol by its whole name, its end, or inside a run", async () => {
    const found = await outline("cart.ts", SAMPLES["cart.ts"].text)
    const of = (symbol) => spansNamed(found, symbol).map(({ name }) => name)
    expect(["Cart", "total", "CURRENCY", "Cart.goods", "otal"].map(of)).toEqual([
      ["Cart", "Cart.total", "Cart.size"],
      ["Cart.total"],
      ["LIMIT"],
      ["Cart"],
      [],
    ])
  })
})

describe("front matter", () => {
  it.each([
    ['---\ntags: [a, "b c"]\n---', ["a", "b c"]],
    ["---\ntitle: x\ntags:\n  - a\n  - '#b'\nnext: y\n---", ["a", "b"]],
    ["---\nTags: a, b # old\n---", ["a", "b"]],
    ['+++\ntags = [\n  "a",\n]\n+++', ["a"]],
    ["tags: a", []],
  ])("%j has tags %j", async (text, tags) => expect((await outline("a.md", text)).tags).toEqual(tags))
})

describe("cutting", () => {
  const large = (inner) => `export function large() {\n${inner}\n}\n`

  it("keeps 60 lines whole, and cuts more between statements", async () => {
    expect(await names("a.ts", large(body(58)))).toEqual(["large"])
    const parts = await texts("a.ts", large(rows(60, (at) => `  call(\n    ${at},\n  )`)))
    expect(parts.size).toBeGreaterThan(3)
    for (const text of [...parts.values()].slice(1)) {
      expect(text).toMatch(/^ {2}call\(/)
      expect(text.split("\n").length).toBeGreaterThanOrEqual(16)
      expect(text.split("\n").length).toBeLessThanOrEqual(46)
    }
  })

  it("changes one part, seldom more, for a line put into a large function", async () => {
    const lines = body(400).split("\n")
    const before = new Set((await texts("a.ts", large(lines.join("\n")))).values())
    let changed = 0
    for (let at = 0; at < 400; at += 4) {
      const after = await texts("a.ts", large(lines.toSpliced(at, 0, `  check(${at})`).join("\n")))
      changed += [...after.values()].filter((text) => !before.has(text)).length
    }
    expect(changed / 100).toBeLessThan(1.5)
  })

  it("reads Python past a long run of comment lines, and past a string that looks like one", async () => {
    const comments = rows(20_000, () => "    # Words.")
    const text = `def f():\n    a = """\n# one\n# two"""\n    # three\n${comments}\n\n# Of g.\ndef g():\n    pass\n`
    expect((await outline("a.py", text)).spans.at(-1)).toMatchObject({ name: "g", role: "function" })
  })

  it("keeps every name and text when code is put above", async () => {
    const { text } = SAMPLES["cart.ts"]
    const after = await texts("a.ts", text.replace("/** Holds", `${large(body(100))}\n/** Holds`))
    for (const [name, own] of await texts("a.ts", text)) expect(after.get(name)).toBe(own)
  })

  it.each([1, 2, 3])("tiles mangled files with unique names (seed %i)", async (seed) => {
    const below = random(seed)
    const samples = [...Object.entries(SAMPLES).map(([path, { text }]) => [path, text]), ["notes.txt", body(9)]]
    for (const [path, text] of [...samples, ...Object.entries(MANIFESTS).map(([path, [text]]) => [path, text])]) {
      for (let round = 0; round < 4; round++) {
        const lines = text.repeat(1 + below(12)).split("\n")
        for (let edits = below(12); edits > 0; edits--) {
          const at = below(lines.length + 1)
          const line = lines[below(lines.length || 1)] ?? ""
          const others = [
            [],
            ["", " "],
            [line.slice(below(20))],
            [line.repeat(below(300))],
            Array(below(90)).fill(line),
          ]
          lines.splice(at, below(3), ...others[below(others.length)])
        }
        await expectTiling(path, lines.join(below(20) === 0 ? " " : "\n"), `${path}, seed ${seed}, round ${round}`)
      }
    }
  })

  it.each(Object.keys(SAMPLES))("tiles empty, blank and deeply nested text as %s", async (path) => {
    const nested = `a = ${"[\n".repeat(8000)}${"]\n".repeat(8000)}`
    for (const text of ["", "\n", "\n".repeat(9000), "x", nested]) await expectTiling(path, text)
  })
})
