import { expect, test } from "vitest"
import { fn, shop } from "./shop.ts"

test("a precise task gets its item, what that calls and its test, and no filler", async () => {
  const { sent, best } = await (await shop()).rank("weighBasket returns the wrong sum")
  expect(sent).toEqual(expect.arrayContaining(["src/units.ts#roundGrams", "src/basket.test.ts#starts at zero"]))
  expect(sent.join()).not.toMatch(/toMiles|sweep|admit|tax\.py|\.md/)
  expect(best.signals.definition).toBeGreaterThan(0)
  expect(Object.values(best.signals).reduce((a, b) => a + b)).toBeCloseTo(1)
})

test("a constant that the best item uses is not sent for its signature", async () => {
  const { rank } = await shop({
    "src/log.ts": "export const trace = createLogger()\n",
    "src/till.ts": `import { trace } from "./log"\n\n${fn("ringUp", "trace(input)")}`,
  })
  expect((await rank("ringUp")).paths).toEqual(["src/till.ts"])
})

test("the lines that call the best item are pointed to, and a namesake's callers are not", async () => {
  const { rank } = await shop({
    "src/scale.ts": fn("weighBasket", "return 0").replace("export ", "") + fn("calibrate", "return weighBasket(input)"),
  })
  const { items } = await rank("src/basket.ts: weighBasket returns the wrong sum", { byWorth: true })
  expect(items.filter(({ reason }) => reason === "uses weighBasket")).toMatchObject([
    { path: "src/checkout.ts", name: "shipOrder", line: 4 },
  ])
})

test("among many equal files, the pack says that it is a guess and sends less than a budget would", async () => {
  const steps = Array.from({ length: 40 }, (_, at) => `const step${at} = convert(input.voucher, input.rate, ${at})`)
  const alike = Array.from({ length: 30 }, (_, at) => [`lib/part${at}.ts`, fn(`apply${at}`, ...steps)])
  const { rank } = await shop(Object.fromEntries(alike))
  const [byWorth, filled] = [await rank("voucher rate", { byWorth: true }), await rank("voucher rate")]
  expect(byWorth.warnings).toEqual([expect.stringContaining("is a guess")])
  expect(byWorth.sent.length).toBeLessThan(filled.sent.length)
  expect(byWorth.items.length).toBeGreaterThan(5)
  expect((await rank("apply7 drops the rate", { byWorth: true })).warnings).toEqual([])
})
