import { Graph } from "@solera/core/internal"
import { describe, expect, it } from "vitest"
import { project } from "./graph/project.ts"

const SHOP = {
  "src/price.ts": "export function cost(n) {\n  return n\n}\nexport default function tax() {}\n",
  "src/index.ts": 'export { cost as priceOf } from "./price.js"\nexport * from "./cart"\nexport * from "./index"\n',
  "src/cart.ts": `import levy, { cost } from "./price"
export class Cart {
  total() {
    return cost(this.weigh()) + levy()
  }
  weigh() {
    return 1
  }
}`,
  "src/till.ts": `import * as shop from "./index"
import { Cart, priceOf } from "."
export function ring(cart: Cart) {
  return cart.total() + shop.priceOf(1)
}
export function shadowed(priceOf) {
  return priceOf(1)
}`,
  "src/other.ts": "function cost() {}\nexport function unrelated() {\n  cost()\n}\n",
  "test/cart.test.ts": 'import { Cart } from "../src"\nit("totals", () => {\n  new Cart().total()\n})\n',
  "test/other.test.ts": 'it("runs the command", () => {})\n',
  "docs/guide.md": "# Carts\nCall `Cart.total()`.\n\n# Prices\nSee `src/price.ts`.\n\n# Other\nThe total cost.\n",
}

describe("relations", () => {
  it("follows callers through barrels, renames and defaults, and past namesakes", async () => {
    const { ask } = await project(SHOP)
    expect(await ask("callers", "src/price.ts#cost")).toEqual(["src/cart.ts#Cart.total", "src/till.ts#ring"])
    expect(await ask("callers", "tax")).toEqual(["src/cart.ts#Cart.total"])
    expect(await ask("callees", "src/cart.ts:4")).toEqual([
      "src/cart.ts#Cart.weigh",
      "src/price.ts#cost",
      "src/price.ts#tax",
    ])
  })

  it("marks a method on an unknown receiver as a guess, and all that lies past it", async () => {
    const { ask, answer } = await project({ ...SHOP, "src/till.ts": SHOP["src/till.ts"].replace("cart: Cart", "cart") })
    expect(await ask("callers", "Cart.total")).toEqual(["src/till.ts#ring?", "test/cart.test.ts#totals"])
    expect(Graph.render(await answer("impact", "weigh"))).toBe(
      [
        "impact of src/cart.ts:6-8 Cart.weigh: 4",
        "src/cart.ts:3-5 Cart.total",
        "  4: return cost(this.weigh()) + levy()",
        "test/cart.test.ts (guess)",
        "depth 2:",
        "test/cart.test.ts:2-4 totals (via Cart.total, line 3)",
        "src/till.ts:3-5 ring (via Cart.total, line 4) (guess)",
        "A guess is matched by name alone.\n",
      ].join("\n"),
    )
  })

  it("lists imports, importers, tests and mentions", async () => {
    const { ask } = await project(SHOP)
    expect(await ask("imports", "test/cart.test.ts")).toEqual(["src/cart.ts", "src/index.ts"])
    expect(await ask("importers", "src/price.ts")).toEqual(["src/cart.ts", "src/index.ts", "src/till.ts"])
    expect(await ask("importers", "src/price.ts", { depth: 2 })).toContain("test/cart.test.ts")
    expect(await ask("tests", "src/cart.ts")).toEqual(["test/cart.test.ts"])
    expect(await ask("tests", "src/other.ts")).toEqual(["test/other.test.ts?"])
    expect(await ask("mentions", "Cart.total")).toEqual(["docs/guide.md#Carts"])
    expect(await ask("mentions", "src/price.ts")).toEqual(["docs/guide.md#Prices"])
  })

  it("counts what the limit leaves out, and says when a name is ambiguous or unknown", async () => {
    const { answer } = await project(SHOP)
    expect(await answer("callers", "cost", { limit: 1 })).toMatchObject({
      more: 2,
      warnings: [expect.stringContaining("2 files declare cost")],
    })
    await expect(answer("callers", "weig")).rejects.toMatchObject({ code: "usage", hint: "Did you mean weigh?" })
    await expect(answer("callers", "src/cart.ts#gone")).rejects.toMatchObject({ message: "src/cart.ts has no gone." })
    await expect(answer("imports", "../outside.ts")).rejects.toThrow(/outside/)
    await expect(answer("imports", "src", { depth: 0 })).rejects.toThrow(/depth/)
  })

  it("takes a name after that of its file or folder", async () => {
    const { ask, answer } = await project(SHOP)
    expect(await ask("callers", "other.cost")).toEqual(["src/other.ts#unrelated"])
    expect((await answer("callers", "src.ring")).targets).toMatchObject([{ id: "src/till.ts#ring" }])
    await expect(answer("callers", "till.cost")).rejects.toMatchObject({ code: "usage" })
  })

  it("is true of the disk after a file or a config changes", async () => {
    const paths = (folder) => ({ compilerOptions: { paths: { "#app/*": [`${folder}/*`] } } })
    const { ask, write } = await project({ "a.ts": 'import "#app/x"', "one/x.ts": "", "tsconfig.json": paths("./two") })
    expect(await ask("imports", "a.ts")).toEqual([])
    write({ "two/x.ts": "" })
    expect(await ask("imports", "a.ts")).toEqual(["two/x.ts"])
    write({ "tsconfig.json": paths("./one") })
    expect(await ask("imports", "a.ts")).toEqual(["one/x.ts"])
  })
})

describe("a node is a declaration", () => {
  it("where several share an item", async () => {
    const { ask, answer } = await project({
      "a.ts": "export const Null = none()\nexport const Text = text()\nfunction none() {}\nfunction text() {}",
      "b.ts": 'import { Text } from "./a"\n\nfunction use() {\n  return Text\n}',
      "Cart.kt": "class Cart {\n  fun a() = 1\n  fun b() = a()\n  fun c() = 2\n}",
    })
    expect((await answer("callers", "Text")).targets).toMatchObject([{ id: "a.ts#Text", lines: [2, 2] }])
    expect([await ask("callers", "a.ts#Text"), await ask("callers", "Null")]).toEqual([["b.ts#use"], []])
    expect(await ask("callees", "a.ts:2")).toEqual(["a.ts#text"])
    expect(await ask("callers", "Cart.a")).toEqual(["Cart.kt#Cart.b"])
  })

  it("where one spans several items, or holds another", async () => {
    const steps = (count) => "  step()\n".repeat(count)
    const { ask, answer } = await project({
      "a.ts": `/** Long. */\nfunction long() {\n${steps(100)}  function inner() {\n${steps(9)}  }\n  last()\n}\nfunction step() {}\nfunction last() {}\n\nlast()`,
    })
    expect((await answer("callers", "step")).nodes).toMatchObject([
      { id: "a.ts#long", lines: [2, 115] },
      { id: "a.ts#long.inner", lines: [103, 113] },
    ])
    expect(await ask("callers", "last")).toEqual(["a.ts#(statements)", "a.ts#long"])
    for (const target of ["a.ts:1", "a.ts:90", "a.ts#long#2"])
      expect((await answer("callees", target)).targets).toMatchObject([{ id: "a.ts#long" }])
  })
})

describe("with notes", () => {
  const note = (id, kind, anchors, links = []) => ({ id, kind, status: "active", title: `About ${id}`, anchors, links })
  const NOTES = [
    note("n1", "decision", [{ path: "src/cart.ts", symbol: "Cart.total", lines: [3, 5] }]),
    note("n2", "task", [], [{ name: "blocks", to: "n1" }]),
  ]

  it("lists them by code, by kind, by link and in an impact", async () => {
    const { ask, answer } = await project(SHOP, NOTES)
    expect(await ask("notes", "Cart")).toEqual(["note:n1"])
    expect(await ask("notes", "weigh")).toEqual([])
    expect(await ask("notes", "kind:task")).toEqual(["note:n2"])
    expect(await ask("impact", "tax")).toContain("note:n1")
    expect((await answer("links", "note:n1")).edges).toMatchObject([
      { from: "note:n2", to: "note:n1", kind: "link", name: "blocks" },
      { from: "note:n1", to: "src/cart.ts#Cart.total", kind: "about" },
    ])
    await expect(answer("callers", "note:n1")).rejects.toMatchObject({ code: "usage" })
  })

  it("lifts every edge to the folders and files that a view shows", async () => {
    const { use } = await project(SHOP, NOTES)
    const edges = async (open) =>
      (await use((graph) => graph.view(open))).edges.map((it) => `${it.from} ${it.kind} ${it.to} ${it.weight}`)
    expect(await edges([])).toEqual([
      "test/ tests src/ 2",
      "docs/ mentions src/ 2",
      "note:n1 about src/ 1",
      "note:n2 link note:n1 1",
    ])
    expect(await edges(["src/", "src/cart.ts"])).toContain("src/cart.ts#Cart.total calls src/price.ts 2")
    expect((await use((graph) => graph.find("CART", 2))).map(({ id }) => id)).toEqual([
      "src/cart.ts#Cart",
      "docs/guide.md#Carts",
    ])
  })
})

describe("script imports", () => {
  it("resolve through tsconfig, package exports and workspace packages", async () => {
    const specifiers = "@/a @ws/lib @ws/lib/deep/b #c built ./d.js ./e react node:fs ../../../../x".split(" ")
    const { ask } = await project({
      "base.json": "{",
      "configs/shared.json": '{ // shared\n"compilerOptions": { "paths": { "@/*": ["none/*", "../app/src/*"], }, }, }',
      "app/tsconfig.json": { extends: ["../base.json", "../configs/shared", "./tsconfig.json"] },
      "app/package.json": { imports: { "#c": { node: "./src/c.js" } } },
      "app/src/main.ts": specifiers.map((it) => `import "${it}"`).join("\n"),
      "lib/package.json": { name: "@ws/lib", exports: { ".": "./entry.ts", "./deep/*": { import: "./dist/in/*.js" } } },
      "built/package.json": { name: "built", main: "dist/index.js" },
      "broken/package.json": '{ "name": 1',
      ...Object.fromEntries(
        "app/src/a.ts app/src/c.ts app/src/d.tsx app/src/e/index.js lib/entry.ts lib/src/in/b.ts built/src/index.ts"
          .split(" ")
          .map((path) => [path, ""]),
      ),
    })
    expect((await ask("imports", "app/src/main.ts")).join(" ")).toBe(
      "app/src/a.ts app/src/c.ts app/src/d.tsx app/src/e/index.js built/src/index.ts lib/entry.ts lib/src/in/b.ts",
    )
  })
})

/** In each, the last file calls the first file's `cost` from the item named. */
const CALLS = {
  commonjs: [
    "#total",
    { "price.js": "function cost() {}\nmodule.exports = { cost }" },
    { "cart.js": 'const price = require("./price")\nfunction total() {\n  price.cost()\n}' },
  ],
  svelte: [
    "#template",
    { "price.ts": "export function cost() {}" },
    { "Cart.svelte": '<script>\nimport { cost } from "./price"\n</script>\n<p>{cost()}</p>' },
  ],
  python: [
    "#total",
    { "src/shop/price.py": "def cost():\n    pass", "src/shop/__init__.py": "from .price import *" },
    { "app/cart.py": "from shop import cost as c\n\ndef total():\n    c()" },
  ],
  go: [
    "#Total",
    { "price/p.go": "package price\nfunc Cost() {}", "price/q.go": "package price", "go.mod": "module a.io/shop" },
    { "cart.go": 'package shop\nimport "a.io/shop/price"\nfunc Total() {\n\tprice.Cost()\n}' },
  ],
  rust: [
    "#total",
    { "src/price/tax.rs": "pub fn cost() {}", "src/price.rs": "pub mod tax;", "src/lib.rs": "mod cart;\nmod price;" },
    { "src/cart.rs": "use super::price::tax;\nfn total() {\n    tax::cost()\n}" },
  ],
  java: [
    "#Cart.total",
    { "src/main/java/shop/Price.java": "class Price {\n  static int cost() {\n  }\n}" },
    {
      "app/src/main/java/app/Cart.java": "import shop.Price;\nclass Cart {\n  int total() {\n    Price.cost();\n  }\n}",
    },
  ],
  kotlin: [
    "#total",
    { "src/main/kotlin/shop/prices.kt": "fun cost() = 1" },
    { "src/main/kotlin/shop/carts.kt": "fun total() {\n  cost()\n}" },
  ],
  csharp: [
    "#Cart.Total",
    { "Shop/Prices/Price.cs": "class Price {\n  static int Cost() {\n  }\n}", "Shop/Shop.csproj": "<Project/>" },
    { "Shop/Cart.cs": "using Shop.Prices;\nclass Cart {\n  int Total() {\n    Price.Cost();\n  }\n}" },
  ],
  ruby: [
    "#total",
    { "lib/shop/price.rb": "module Shop\n  class Price\n    def self.cost\n    end\n  end\nend" },
    { "lib/cart.rb": 'require "shop/price"\ndef total\n  Shop::Price.cost\nend' },
  ],
  php: [
    "#total",
    {
      "src/Prices/Price.php": "<?php\nclass Price {\n  static function cost() {\n  }\n}",
      "composer.json": { autoload: { "psr-4": { "Shop\\": "src/" } } },
    },
    { "src/cart.php": "<?php\nuse Shop\\Prices\\Price;\nfunction total() {\n  Price::cost();\n}" },
  ],
  swift: [
    "#total",
    { "Sources/Prices/Price.swift": "public func cost() {}" },
    { "Sources/Shop/Cart.swift": "import Prices\nfunc total() {\n  cost()\n}" },
  ],
  c: [
    "#total",
    { "lib/price.c": "int cost(void) { return 1; }", "include/price.h": "int cost(void);" },
    { "src/cart.c": '#include "price.h"\nint total(void) {\n  return cost();\n}' },
  ],
  shell: ["#total", { "lib/price.sh": "cost() {\n  :\n}" }, { "cart.sh": ". lib/price.sh\ntotal() {\n  cost 1\n}" }],
}

it.each(Object.entries(CALLS))("proves a call across files in %s", async (language, [item, called, calling]) => {
  const { ask } = await project({ ...called, ...calling })
  const [[callee], [caller]] = [Object.keys(called), Object.keys(calling)]
  expect(await ask("callers", ["go", "csharp"].includes(language) ? "Cost" : "cost")).toEqual([caller + item])
  expect(await ask("imports", caller)).toContain(callee)
  expect(await ask("importers", callee)).toContain(caller)
})

it("reaches overloads, overrides and each platform's version", async () => {
  const steps = "    step();\n".repeat(20)
  const { ask } = await project({
    "Cart.java": `class Cart {\n  void add() {\n${steps}  }\n  void add(int n) {\n  }\n  void fill() {\n    add(1);\n  }\n}`,
    "base.py": "class Base:\n    def run(self):\n        self.work()\n\n    def work(self):\n        pass",
    "job.py": "from base import Base\n\nclass Job(Base):\n    def work(self):\n        pass",
    "a_linux.go": "package a\nfunc open() {}",
    "a_windows.go": "package a\nfunc open() {}",
    "main.go": "package a\nfunc main() {\n\topen()\n}",
  })
  expect(await ask("callers", "Cart.java:24")).toEqual(["Cart.java#Cart.fill"])
  expect(await ask("callers", "Job.work")).toEqual(["base.py#Base.run?"])
  expect(await ask("callers", "a_windows.go#open")).toEqual(["main.go#main?"])
})

it("takes no bare name for a method where a call needs a receiver", async () => {
  const { ask } = await project({
    "a.go": "package a\ntype Cart struct{}\nfunc (c Cart) Item() {\n}\nfunc (c Cart) Add() {\n\tnew(Item)\n}",
    "item.go": "package a\ntype Item struct{}",
    "b.py": "class Log:\n    def print(self):\n        pass\n\n    def flush(self):\n        print(1)",
  })
  expect(await ask("callers", "Cart.Item")).toEqual([])
  expect(await ask("callers", "item.go#Item")).toEqual(["a.go#Cart.Add"])
  expect(await ask("callers", "Log.print")).toEqual([])
})

it("lets a Go test see its fellows, whichever file is asked about first", async () => {
  const { ask } = await project({
    "test_helpers.go": "package a\nfunc Make() {\n\tother()\n}",
    "a_test.go": "package a\nfunc perform() {}",
    "b_test.go": "package a\nfunc TestB() {\n\tperform()\n}",
  })
  await ask("imports", "test_helpers.go")
  expect(await ask("callers", "perform")).toEqual(["b_test.go#TestB"])
})

it("follows a barrel that imports before it exports, and a package that comes with its submodule", async () => {
  const { ask } = await project({
    "cart.ts": "export class Cart {}",
    "index.ts": 'import { Cart } from "./cart"\nexport { Cart as Basket }\nexport const other = 1',
    "user.ts": 'import { Basket } from "."',
    "bystander.ts": 'import { other } from "."',
    "shop/__init__.py": "from .prices import cost",
    "shop/prices.py": "def cost():\n    pass",
    "shop/views.py": "",
    "app.py": "import shop.views\n\ndef total():\n    shop.cost()",
  })
  expect(await ask("importers", "cart.ts")).toEqual(["index.ts", "user.ts"])
  expect(await ask("callers", "cost")).toEqual(["app.py#total"])
  expect(await ask("imports", "app.py")).toEqual(["shop/prices.py", "shop/views.py"])
})

it("guesses at a method through the classes that extend or hold its own", async () => {
  const { ask } = await project({
    "base.ts": "export class Base {\n  get() {}\n  header() {}\n}",
    "app.ts": 'import { Base } from "./base"\nexport class App extends Base {\n  run() {}\n}',
    "reply.ts": "export class Reply {\n  header() {}\n}",
    "use.ts": 'import { App } from "./app"\nimport "./reply"\nfunction use(app) {\n  app.get(app.header())\n}',
    "map.ts": 'import "./reply"\nfunction far(map) {\n  map.get(map.header())\n}',
    "views.py": "class View:\n    def as_view(cls):\n        pass",
    "local.py": "from views import View\n\ndef make():\n    class Mine(View):\n        pass\n    Mine.as_view()",
  })
  expect(await ask("callers", "Base.get")).toEqual(["use.ts#use?"])
  expect(await ask("callers", "Base.header")).toEqual(["use.ts#use?"])
  expect(await ask("callers", "as_view")).toEqual(["local.py#make"])
})

it("doubts a mention of an example's name, of a name that a method has too, and of an inherited method", async () => {
  const { ask } = await project({
    "base.py": "class Base:\n    def route(self):\n        pass\n\n    def send(self):\n        pass",
    "app.py": "class App(Base):\n    pass\n\ndef send():\n    pass",
    "examples/a.py": "def login():\n    pass",
    "README.md": "# Use\n`App.route`, `send`, `login`, `App`",
  })
  for (const name of ["route", "app.py#send", "login"]) expect(await ask("mentions", name)).toEqual(["README.md#Use?"])
  expect(await ask("mentions", "App")).toEqual(["README.md#Use"])
})

it("finds tests that reach a file through its package, and leaves out their set-up", async () => {
  const { ask } = await project({
    "shop/__init__.py": "from .carts import Cart\nfrom .tills import Till",
    "shop/carts.py": "class Cart:\n    pass",
    "shop/tills.py": "class Till:\n    pass",
    "tests/conftest.py": "from shop import Cart",
    "tests/test_a.py": "import shop\n\ndef test_a():\n    shop.Cart()",
    "tests/test_b.py": "import shop\n\ndef test_b():\n    shop.Till()",
  })
  expect(await ask("tests", "shop/carts.py")).toEqual(["tests/test_a.py"])
})

it("finds the entries that an item uses, each in the nearest manifest that has it", async () => {
  const { dependencies } = await project({
    "package.json": { dependencies: { left: "1", "@a/right": "1", unused: "1" } },
    "app/package.json": { devDependencies: { left: "2" } },
    "app/a.ts":
      'import l from "left/x"\nimport { r } from "@a/right"\nimport u from "unused"\nfunction f() {\n  l(r)\n}',
    "requirements.txt": "PyYAML==6\nflask",
    "a.py": "import flask, yaml\n\ndef f():\n    yaml.load()",
  })
  expect(await dependencies("app/a.ts", "f")).toEqual(["app/package.json#left", "package.json#@a/right"])
  expect(await dependencies("app/a.ts", "(imports)")).toEqual([])
  expect(await dependencies("a.py", "f")).toEqual(["requirements.txt#PyYAML"])
})
