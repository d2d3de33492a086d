import { expect, test } from "vitest"
import { purposeOf } from "../../src/basics/purpose.ts"
import { stem, termsIn } from "../../src/basics/terms.ts"
import { pairsIn, wordsOf } from "../../src/basics/words.ts"
import { outline } from "../../src/outline/index.ts"
import { readTask } from "../../src/ranking/task.ts"
import { relatedForms } from "../../src/ranking/word-forms.ts"

test.each([
  ["weighBaskets", ["weigh", "basket", "weighbasket"]],
  ["WEIGH_BASKET", ["weigh", "basket", "weighbasket"]],
  ["XMLHttp utf8 URLs", ["xml", "http", "xmlhttp", "utf8", "url"]],
  ["café Привет", ["caf", "привет"]],
  ["重跑build了", ["重跑", "build", "了", "重", "跑"]],
  [`x ${"f".repeat(200)}`, []],
])("the terms of %s", (text, terms) => expect(termsIn(text)).toEqual(terms))

test.each([
  "parse parses parsed parsing",
  "map maps mapped mapping",
  "entry entries",
  "class classes",
  "validate validation validated",
  "serialize serialise serialization",
])("one stem for %s", (words) => expect(new Set(words.split(" ").map(stem)).size).toBe(1))

test.each(["scanner scan", "watch watcher", "validate validator", "directory dir", "minification minify"])(
  "%s are related",
  (words) => {
    const [word, form] = words.split(" ").map(stem)
    expect(relatedForms(word)).toContain(form)
  },
)

test.each(
  Object.entries({
    source: "src/latest/cart.ts src/workbench/view.ts src/main/java/com/example/Cart.java bin/deploy src/block.ts",
    test: "src/cart.test.ts test/data/a.json cart_test.go tests/test_cart.py CartTest.java src/__tests__/a.js",
    doc: "README.md docs/guide.rst CHANGELOG",
    example: "examples/shop/app.js docs/conf.py benches/route.rs",
    config: "package.json tsconfig.spec.json .github/workflows/ci.yml Dockerfile CMakeLists.txt",
    generated: "pnpm-lock.yaml Cargo.lock vendor/x/y.go app.min.js",
  }),
)("paths of %s files", (purpose, paths) => {
  for (const path of paths.split(" ")) expect([path, purposeOf(path)]).toEqual([path, purpose])
})

test("each span is stored with its counts, names and pairs", async () => {
  const text = "export function weighBasket(basket) {\n  return basket\n}\n\nexport class Cart {}"
  const { spans, lengths, pairs } = wordsOf(text, await outline("a.ts", text))
  expect(spans[0].split(" ")).toEqual(
    expect.arrayContaining(["basket.3", "weighbasket.1", "@weigh.1", "=weighbasket.1"]),
  )
  expect(spans[1]).not.toContain("basket")
  expect(lengths).toEqual([7, 3])
  expect([...pairs.subarray(0, pairs.indexOf(0))]).toEqual(expect.arrayContaining([...pairsIn("weighing the baskets")]))
})

test("an issue is read for its title, names and frames, and not for its template", () => {
  const task = readTask(
    [
      "`total` is wrong in weighBasket since 2.1",
      "<!-- describe the platform -->",
      '  File "C:\\app\\shop\\main.py", line 3, in run',
      '  File "/app/shop/cart.py", line 40, in total',
      "    at Cart.weigh (/app/src/cart.js:12:5)",
      "numpy: 1.26.0",
    ].join("\r\n"),
  )
  expect([...task.title.keys()]).toEqual(expect.arrayContaining(["total", "weighbasket"]))
  expect([task.text.has("platform"), task.text.has("numpy")]).toEqual([false, false])
  expect([task.names.get("total"), task.names.get("weighBasket")]).toEqual([1, 1])
  expect(task.places.map(({ path, line, symbol }) => [path, line, symbol])).toEqual([
    ["app/shop/cart.py", 40, "total"],
    ["C:/app/shop/main.py", 3, "run"],
    ["app/src/cart.js", 12, "weigh"],
  ])
})

test.each([
  ["ข้อมูล", "สำรองข้อมูลทุกคืนก่อนปิดระบบ"],
  ["สำรอง", "ระบบจะสำรองข้อมูล"],
  ["ទិន្នន័យ", "បម្រុងទុកទិន្នន័យរៀងរាល់យប់"],
  ["резервную копию", "Резервная копия базы"],
  ["отчет", "месячныйОтчёт"],
  ["ΑΠΟΘΗΚΗ", "αποθήκη"],
  ["بيانات مستخدم", "البيانات للمستخدمين"],
  ["duong strasse Lodz", "đường Straße Łódź"],
  ["thẻ", "bán THẺ".normalize("NFD")],
])("%s is found in %s", (query, text) => {
  expect(termsIn(query).length).toBeGreaterThan(0)
  expect(termsIn(text)).toEqual(expect.arrayContaining(termsIn(query)))
})

test("a word that would fold to a stop word keeps its accents", () =>
  expect(termsIn("thé thẻ nợ the")).toEqual(["thé", "thẻ", "nợ", "the"]))
