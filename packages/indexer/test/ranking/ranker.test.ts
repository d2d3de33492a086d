import { describe, expect, test } from "vitest"
import { commit, git, write } from "../tree/harness.ts"
import { fn, shop, spec } from "./shop.ts"

describe("the task's wording", () => {
  test("leads to the item", async () => {
    const { rank } = await shop()
    const cases = {
      "weighBasket returns the wrong sum": "src/basket.ts#weighBasket",
      'fix(a/b): "weigh_basket* AND NOT -> NEAR(^x) 100%': "src/basket.ts#weighBasket",
      'users see "session has gone stale"': "src/authentication/index.ts#admit",
      "auth is broken": "src/authentication/index.ts#admit",
      'It crashes\nFile "/srv/lib/shop/tax.py", line 90, in levy': "shop/tax.py#levy",
      "src/units.ts:6 is wrong": "src/units.ts#toMiles",
      "leave daily as a rule in src": "docs/shipping.md#Shipping",
      "reword the README": "README.md#Shop",
      部署: "docs/shipping.md#部署",
    }
    for (const [task, item] of Object.entries(cases)) expect([task, (await rank(task)).sent[0]]).toEqual([task, item])
  })

  test("asks for tests only when they are its subject", async () => {
    const { rank } = await shop()
    const cases = {
      "npm test shows that the basket starts at zero": "src/basket.ts",
      "I ran the tests and the basket starts at zero": "src/basket.ts",
      "the basket starts at zero when I run the tests": "src/basket.ts",
      "add a test that the basket starts at zero": "src/basket.test.ts",
    }
    for (const [task, path] of Object.entries(cases)) expect([task, (await rank(task)).best.path]).toEqual([task, path])
  })

  test("may be any text", async () => {
    const { rank, search } = await shop()
    for (const text of [
      "",
      " \n",
      "\0'\"",
      "\ud800",
      "constructor __proto__",
      "a.".repeat(30_000),
      "<!--".repeat(9000),
      "\n".repeat(50_000),
    ]) {
      expect((await rank(text)).clear).toBe(false)
      expect(await search(text)).toEqual([])
    }
  })

  test("is clear only when it points to code", async () => {
    const { rank } = await shop({ "src/door.ts": fn("open", "return input") + fn("next", "return input") })
    for (const task of ["fix weighBasket", "`open` hangs", "the checkout doubles it"])
      expect([task, (await rank(task)).clear]).toEqual([task, true])
    for (const task of ["thanks", "next", "looks good, open a PR"])
      expect([task, (await rank(task)).clear]).toEqual([task, false])
  })
})

test("within a file, a relative of a word counts, and a word of the path counts for less", async () => {
  const { rank } = await shop({
    "src/crate.ts":
      fn("first", "return input.crate") + fn("second", "return input.env") + fn("third", "return input.scan"),
  })
  expect((await rank("crate environment")).best.name).toBe("second")
  expect((await rank("crate scanner")).best.name).toBe("third")
})

test("a plain question about documentation puts it before code", async () => {
  const { rank, search } = await shop({
    "docs/scales.md": "# Scales\n\nEach basket is weighed at the door.\n",
    "CHANGELOG.md": "# 2.0\n\nWeigh the basket in grams.\n",
  })
  const cases = {
    "what do the docs say about weighing a basket": "docs/scales.md",
    "documentation for basket weighing": "docs/scales.md",
    "document how a basket is weighed": "docs/scales.md",
    "the changelog entry for weighing a basket": "CHANGELOG.md",
    "weigh the basket twice, and update the docs": "src/basket.ts",
    "weigh the basket when the document loads": "src/basket.ts",
  }
  for (const [task, path] of Object.entries(cases))
    expect([task, (await rank(task)).best.path, (await search(task))[0].path]).toEqual([task, path, path])
})

test("a search for a member finds its owner's, at the part that has the signature", async () => {
  const rows = Array.from({ length: 90 }, (_, at) => `    step(${at < 60 ? at : "this.total"})\n`).join("")
  const { search } = await shop({
    "src/model.ts": `export class Cart {\n  total() {\n${rows}  }\n}\n`,
    "src/sums.ts": `/** Calls Cart.total. */\n${fn("total", "return input.cart.total()")}`,
  })
  expect((await search("Cart.total"))[0]).toMatchObject({ path: "src/model.ts", name: "Cart.total" })
})

test("hints outweigh words, and one that matches nothing is reported", async () => {
  const { rank } = await shop()
  const ask = (hints) => rank("weighBasket is slow", hints)
  expect((await ask({ files: ["src/cache.ts"] })).paths.slice(0, 2)).toEqual(["src/cache.ts", "src/basket.ts"])
  expect((await ask({ files: ["src/cache.ts"] })).sent).toContain("src/basket.ts#weighBasket")
  expect((await rank("a stale session", { files: ["src/units.ts"] })).sent).toContain("src/cache.ts#sweep")
  expect((await ask({ symbols: ["toMiles"] })).sent[0]).toBe("src/units.ts#toMiles")
  expect((await rank("fix it", { files: ["shop"] })).paths).toEqual(["shop/tax.py"])
  expect((await rank("fix it", { tests: ["src/basket.test.ts"] })).sent).toContain("src/basket.ts#weighBasket")
  expect((await rank("fix it", { tests: ["clears all"] })).sent[0]).toBe("src/basket.test.ts#clears all")
  expect((await ask({ symbols: ["nowhere"] })).warnings).toEqual([expect.stringContaining('"nowhere"')])
})

test("the task type moves tests and callers up", async () => {
  const { rank } = await shop()
  const chance = async (path, taskType) =>
    (await rank("weighBasket", { taskType })).items.find((item) => item.path === path).score
  expect(await chance("src/checkout.ts", "refactor")).toBeGreaterThan(2 * (await chance("src/checkout.ts")))
  expect((await rank("weighBasket starts at zero", { taskType: "test_repair" })).paths[0]).toBe("src/basket.test.ts")
})

describe("between two files that read the same", () => {
  const TWINS = { "lib/a.ts": fn("first", "return input.voucher"), "lib/b.ts": fn("other", "return input.voucher") }

  test("an uncommitted change decides", async () => {
    const { root, rank } = await shop(TWINS)
    expect((await rank("voucher")).paths).toEqual(["lib/a.ts", "lib/b.ts"])
    write(root, { "lib/b.ts": `${TWINS["lib/b.ts"]}\n` })
    expect((await rank("voucher")).best).toMatchObject({
      path: "lib/b.ts",
      signals: { uncommitted: expect.any(Number) },
    })
  })

  test("past commits decide, but only those that HEAD reaches", async () => {
    const { root, rank } = await shop(TWINS)
    git(root, "switch", "-qc", "later")
    commit(write(root, { "lib/b.ts": `${TWINS["lib/b.ts"]}\n` }), "Honour the expiry date")
    expect((await rank("voucher expiry")).best).toMatchObject({
      path: "lib/b.ts",
      signals: { ownCommits: expect.any(Number) },
    })
    expect((await (await shop({}, root)).rank("voucher expiry")).best.signals).toHaveProperty("ownCommits")
    git(root, "switch", "-q", "main")
    expect((await rank("voucher expiry")).best.path).toBe("lib/a.ts")
  })

  test("a test that matches points to the source that was changed with it", async () => {
    const { root, rank } = await shop(TWINS)
    const e2e = { "e2e/refund.test.ts": spec("refunds a voucher", "visit") }
    commit(write(root, { ...e2e, "lib/b.ts": `${TWINS["lib/b.ts"]}\n` }), "More")
    commit(write(root, { "lib/a.ts": `${TWINS["lib/a.ts"]}\n` }), "More")
    expect((await rank("refund voucher")).items.find(({ path }) => path.startsWith("lib/"))).toMatchObject({
      path: "lib/b.ts",
      signals: { changedWithTest: expect.any(Number) },
    })
  })

  test.each([
    ["test", { "lib/refund.test.ts": `import { other } from "./b"\n\n${spec("refunds a voucher", "other")}` }],
    ["doc", { "docs/refund.md": "# Money\n\nCall `other` to refund a voucher.\n" }],
  ])("a %s that matches points to its source", async (signal, pointer) => {
    const { items } = await (await shop({ ...TWINS, ...pointer })).rank("refund voucher")
    expect(items.find((item) => /\/[ab]\.ts/.test(item.path))).toMatchObject({
      path: "lib/b.ts",
      signals: { [signal]: expect.any(Number) },
    })
  })
})

test("what only another branch holds changes no score", async () => {
  const { root, rank } = await shop()
  const before = await rank("weigh the basket in grams")
  git(root, "switch", "-qc", "other")
  commit(write(root, { "src/scale.ts": fn("weighGrams", "return input.basket.grams") }))
  expect((await rank("weigh the basket in grams")).paths).toContain("src/scale.ts")
  git(root, "switch", "-q", "main")
  expect(await rank("weigh the basket in grams")).toEqual(before)
})

test("when nothing matches, the answer says so and has the changed files and a map", async () => {
  const { root, rank } = await shop()
  write(root, { "src/cache.ts": fn("sweep", "return 0") })
  const { warnings, sent } = await rank("explain the files I need to edit")
  expect(warnings[0]).toMatch(/^Nothing/)
  expect(warnings).toEqual(
    expect.arrayContaining(["Uncommitted changes: src/cache.ts", expect.stringMatching(/^Map.*src\/.*README\.md/)]),
  )
  expect(sent).toEqual(["src/cache.ts#sweep"])
})

test("when little matches, one item is sent with the words that are missing", async () => {
  const { warnings, sent } = await (await shop()).rank("stale kubernetes helm chart")
  expect(sent).toHaveLength(1)
  expect(warnings).toEqual([expect.stringContaining('"kubernetes", "helm", "chart"')])
})

test("a search puts the definition first, shows several files and keeps to its filter", async () => {
  const { search } = await shop()
  const hits = await search("weighBasket")
  expect(hits[0]).toMatchObject({ path: "src/basket.ts", name: "weighBasket", score: 1 })
  expect(hits.map((hit) => hit.score)).toEqual(hits.map((hit) => hit.score).sort((a, b) => b - a))
  expect(hits.map((hit) => hit.path)).toContain("src/checkout.ts")
  expect(new Set((await search("weighBasket", (path) => path.includes("check"))).map((hit) => hit.path))).toEqual(
    new Set(["src/checkout.ts"]),
  )
})
