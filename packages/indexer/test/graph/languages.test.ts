import { spansNamed } from "@solera/core/internal"
import { expect, it } from "vitest"
import { outline } from "../../src/outline/index.ts"
import { project } from "./project.ts"

const notebook = (...cells) => JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, 1)
const cell = (source, outputs = []) => ({ cell_type: "code", outputs, source: source.split(/(?<=\n)/) })

/** By kind: the files, then the callers of each target. */
const KINDS = {
  "objects that hold or hand on functions": [
    {
      "net.js": "export function ping() {}\nexport function pong() {}\nexport const garden = {\n  water() {},\n}",
      "kit.js":
        'import * as net from "./net"\nimport { ping } from "./net"\nexport const kit = { ping }\nexport default Object.freeze({ back: net.pong })',
      "old.js": "function deep() {}\nmodule.exports = { net: { deep } }",
      "older.js": 'const old = require("./old")\nfunction d() { old.net.deep() }',
      "counter.ts":
        "export function useCounter() {\n  function inc() {}\n  return {\n    inc,\n    reset: () => {},\n  }\n}",
      "use.js": `import api, { kit } from "./kit"
import { garden } from "./net"
import { useCounter } from "./counter"
function a() { kit.ping(); garden.water() }
function b() { api.back(); useCounter().reset() }
function c() { const { inc } = useCounter() }`,
    },
    {
      ping: "kit.js#kit use.js#a",
      pong: "kit.js#default use.js#b",
      deep: "old.js#module.exports older.js#d",
      water: "use.js#a",
      reset: "use.js#b",
      inc: "counter.ts#useCounter use.js#c",
    },
  ],
  components: [
    {
      "StarBar.vue":
        '<template><i @click="save" /></template>\n<script>\nexport default {\n  methods: {\n    save() {},\n  },\n}\n</script>',
      "Page.vue":
        '<template>\n  <star-bar />\n</template>\n<script setup>\nimport StarBar from "./StarBar.vue"\n</script>',
      "Auto.vue": "<template>\n  <StarBar />\n</template>",
      "Knob.svelte": "<script>\nfunction turn() {}\n</script>\n<b on:click={turn}>turn</b>",
      "when.ts": "export function niceDate() {}",
      "Post.astro":
        '---\nimport Dial from "./Knob.svelte"\nimport { niceDate } from "./when"\n---\n<Dial>{niceDate()}</Dial>',
    },
    {
      StarBar: "Auto.vue#template? Page.vue#template",
      save: "StarBar.vue#template",
      Knob: "Post.astro#template",
      turn: "Knob.svelte#template",
      niceDate: "Post.astro#template",
    },
  ],
  "Rust modules that lie elsewhere": [
    {
      "src/lib.rs": 'mod scale;\n#[path = "sys/unix.rs"]\nmod os;\nuse os::open;\npub fn weigh() {\n    open()\n}',
      "src/sys/unix.rs": "pub fn open() {}",
      "src/scale.rs":
        'pub fn weigh() {\n    crate::os::open()\n}\n#[path = "scale_checks.rs"]\n#[cfg(test)]\nmod checks;',
      "src/scale_checks.rs": "use super::*;\nfn check() {\n    weigh();\n}",
    },
    {
      "src/scale.rs#weigh": "src/scale_checks.rs#check",
      "src/lib.rs#weigh": "",
      open: "src/lib.rs#weigh src/scale.rs#weigh",
    },
  ],
  "shell, scripts and other endings": [
    {
      "solera.json": { languages: { "*.inc": "Shell", Tiltfile: "python" } },
      "lib.inc": "say-hi() {\n  :\n}\nclean_up() {\n  :\n}",
      "bin/run":
        '#!/usr/bin/env -S bash -e\n. ../lib.inc\nroute() {\n  case "$1" in\n    a|b) X=1 say-hi ;;\n  esac\n}\ntrap clean_up EXIT',
      "kiln.py": "def fire():\n    pass",
      bake: "#!/usr/bin/python3.12\nfrom kiln import fire\ndef main():\n    fire()",
      Tiltfile: "from kiln import fire\ndef up():\n    fire()",
      "Code.gs": "function tally() {}\nfunction onOpen() {\n  tally()\n}",
    },
    {
      "say-hi": "bin/run#route",
      clean_up: "bin/run#(statements)",
      fire: "Tiltfile#up bake#main",
      tally: "Code.gs#onOpen",
    },
  ],
  "C macros and values": [
    {
      "k.h": "void idle(void);",
      "k.c":
        "void reset(void)\n{\n    FILL(cfg_t, cfg,\n        .lo = 1,\n        .hi = { 3, 4 },\n    );\n}\nvoid idle(void)\n{\n}\nint spin(void)\n{\n    idle();\n}",
      "ops.c": '#include "k.h"\nstruct ops table = { .wait = idle };',
    },
    { idle: "k.c#spin ops.c#table" },
  ],
  "extensions and one-line methods": [
    {
      "A.cs":
        "static class Words\n{\n    extension<T>(string s)\n    {\n        public string Shout() => s;\n        public bool IsBare => true;\n    }\n    public static int Loud(this string s) => Quiet();\n    static int Quiet() => 1;\n}",
      "B.cs":
        'class Day\n{\n    string Go() => "a".Shout();\n    int Come(string s) => s.Loud();\n    bool Ask(string s) => s.IsBare;\n}',
      "a.kt": "fun String.slug() = this\nfun page(title: String) = title.slug()",
    },
    {
      Shout: "B.cs#Day.Go?",
      IsBare: "B.cs#Day.Ask?",
      Loud: "B.cs#Day.Come?",
      Quiet: "A.cs#Words.Loud",
      slug: "a.kt#page?",
    },
  ],
  "framework callbacks": [
    {
      "base.rb": "class BaseController\n  def admin?\n  end\nend",
      "pets.rb":
        "class PetsController < BaseController\n  before_action :load_pet, if: :admin?\n  def show\n  end\n  def load_pet\n  end\nend",
      "routes.rb": 'get "/pets", to: "pets#show"',
      "app/Users.php": "<?php\nnamespace App;\nclass Users {\n  function all() {}\n  function one() {}\n}",
      "routes/a.php": "<?php\nuse App\\Users;\nfunction a() { get('/', [Users::class, 'all']); }",
      "routes/b.php": "<?php\nfunction b() { get('/', 'Users@one'); }",
      "hooks.php": "<?php\nfunction boot() {}\nadd_action('init', 'boot');",
    },
    {
      load_pet: "pets.rb#PetsController",
      "admin?": "pets.rb#PetsController",
      show: "routes.rb#(statements)",
      all: "routes/a.php#a?",
      one: "routes/b.php#b",
      boot: "hooks.php#(statements)",
    },
  ],
  "locals that hide a name": [
    {
      "b.rs": "const MAX: u8 = 1;\nfn pick(n: u8) {\n    match n { MAX => {} }\n}",
      "c.c": "#define MASK 1\nint mix(int a) {\n  return (ALL & MASK) | a;\n}",
      "a.py":
        "def cost():\n    pass\ndef own():\n    cost = 1\n    return cost\ndef outer():\n    def cost():\n        pass\n    cost()\ndef real():\n    cost()",
    },
    { MAX: "b.rs#pick", MASK: "c.c#mix", "a.py#cost": "a.py#real", "outer.cost": "a.py#outer" },
  ],
  notebooks: [
    {
      "rain.py": "def smooth():\n    pass",
      "a.ipynb": notebook(
        cell("%matplotlib inline\nfrom rain import smooth"),
        cell("def plot():\n    smooth()"),
        cell("plot()"),
      ),
    },
    { smooth: "a.ipynb#plot" },
  ],
  lua: [
    {
      "lua/shop/price.lua":
        "local M = {}\nlocal function round(n) return n end\nfunction M.cost() return round(1) end\nfunction M:tax() return self:cost() end\nreturn M",
      "main.lua": 'local price = require("shop.price")\nfunction update()\n  return price.cost()\nend',
    },
    { round: "lua/shop/price.lua#M.cost", cost: "lua/shop/price.lua#M.tax main.lua#update" },
  ],
  dart: [
    {
      "pubspec.yaml": "name: shop",
      "lib/shop.dart": "export 'src/price.dart';",
      "lib/src/price.dart": "/// Of one.\nint cost() {\n  return 1;\n}",
      "bin/main.dart": `import 'package:shop/shop.dart';\nclass Till {\n  @override\n  String get sum => 'It is \${cost()}';\n}`,
    },
    { cost: "bin/main.dart#Till.sum" },
  ],
  elixir: [
    {
      "lib/prices.ex":
        'defmodule Shop.Price do\n  @doc """\n  cost(1)\n  """\n  def cost(0), do: 0\n  def cost(n) when n > 0, do: n |> free?\n  defp free?(n), do: n\nend',
      "lib/till.ex":
        "defmodule Shop.Till do\n  alias Shop.{Price}\n  def ring(n), do: n |> Price.cost()\n  def all(ns), do: Enum.map(ns, &Shop.Price.cost/1)\nend",
    },
    { cost: "lib/till.ex#Shop.Till.all lib/till.ex#Shop.Till.ring", "free?": "lib/prices.ex#Shop.Price.cost" },
  ],
  scala: [
    {
      "src/main/scala/shop/Price.scala": "package shop\nobject Price {\n  def cost(): Int = 1\n}",
      "src/main/scala/app/Till.scala":
        "package app\nimport shop.{Price => P}\nobject Till:\n  def ring(): Int = P.cost()",
    },
    { cost: "src/main/scala/app/Till.scala#Till.ring" },
  ],
  terraform: [
    {
      "variables.tf": `variable "zone" {\n  type = string\n}\nlocals {\n  name = "a-\${var.zone}"\n}`,
      "main.tf": 'resource "disk" "my-data" {\n  name = local.name\n}\noutput "id" {\n  value = disk.my-data.id\n}',
      "other/main.tf": 'output "zone" {\n  value = each.value.zone + var.zone\n}',
    },
    {
      "var.zone": "variables.tf#local.name",
      "local.name": "main.tf#disk.my-data",
      "disk.my-data": "main.tf#output.id",
    },
  ],
  sql: [
    {
      "1.sql":
        '-- From users.\nCREATE TABLE IF NOT EXISTS public."Users" (\n  id int\n);\ncreate or replace function total() returns int as $$\nbegin\n  return (select count(*) from USERS);\nend;\n$$ language plpgsql;',
      "2.sql":
        "CREATE PROCEDURE dbo.Report AS\nBEGIN\n  SELECT 'from users';\n  SELECT total();\nEND\nGO\nCREATE TABLE orders (buyer int REFERENCES users (id));",
    },
    { Users: "1.sql#total 2.sql#orders", total: "2.sql#Report" },
  ],
  protobuf: [
    {
      "shop/money.proto": "package shop;\nmessage Money {\n  enum Unit { CENT = 0; }\n  int64 amount = 1;\n}",
      "shop/till.proto":
        'import "shop/money.proto";\nmessage Sale {\n  Money.Unit unit = 1;\n}\nservice Till {\n  rpc Ring (Sale) returns (shop.Money);\n}',
    },
    { Money: "shop/till.proto#Sale shop/till.proto#Till.Ring", Unit: "shop/till.proto#Sale" },
  ],
}

it.each(Object.entries(KINDS))("finds callers in %s", async (_, [files, expected]) => {
  const { ask } = await project(files)
  const found = {}
  for (const target of Object.keys(expected)) found[target] = (await ask("callers", target)).join(" ")
  expect(found).toEqual(expected)
})

it.each([
  ["Shape.java", "interface Shape {\n  double area();\n}", "Shape.area"],
  ["a.ts", "type Shape = { area(): number }", "area"],
  ["a.go", "package a\ntype Shape interface {\n\tArea() int\n}", "Area"],
  ["a.swift", "protocol Shape {\n  func area()\n}", "area"],
  ["a.js", "const shape = {\n  area() {},\n}", "shape.area"],
  ["a.proto", "service Shapes {\n  rpc Area (A) returns (B) {}\n}", "Area"],
])("reads a member of a small declaration in %s", async (path, text, symbol) => {
  expect(spansNamed(await outline(path, text), symbol)).toHaveLength(1)
})

it("reads files again when their language is set, and refuses a language that it does not know", async () => {
  const { ask, answer, write } = await project({ "a.inc": "<?php\nfunction a() {}\nfunction b() {\n  a();\n}" })
  await expect(answer("callers", "a.inc#a")).rejects.toMatchObject({ code: "usage" })
  write({ "solera.json": { languages: { ".inc": "php" } } })
  expect(await ask("callers", "a.inc#a")).toEqual(["a.inc#b"])
  write({ "solera.json": { languages: { ".inc": "pascal" } } })
  await expect(answer("callers", "a")).rejects.toMatchObject({ code: "setup", hint: expect.stringContaining("php") })
})

it("gives a notebook's cells on their own lines, and none of its images, however large", async () => {
  const [image, svg] = ["iVBOR".repeat(600_000), ["<svg>\n", "iVBOR</svg>"]]
  const text = notebook(
    { cell_type: "markdown", source: ["# Rain\n", `![a](data:image/png;base64,${image.slice(0, 500)})`] },
    cell("def smooth():\n    pass", [
      { data: { "image/png": image, "image/svg+xml": svg, "text/plain": ["<Figure>"] } },
    ]),
  )
  const { open } = await project({ "a.ipynb": text })
  const { items } = await open("a.ipynb")
  expect(items.map((it) => it.text).join("\n")).not.toContain("iVBOR")
  expect(items.map(({ name }) => name)).toContain("Rain")
  const { lines, text: own } = items.find(({ name }) => name === "smooth")
  expect(own).toBe(
    text
      .split("\n")
      .slice(lines[0] - 1, lines[1])
      .join("\n"),
  )
})
