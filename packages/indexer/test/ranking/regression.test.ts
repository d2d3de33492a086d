import { expect, test } from "vitest"
import { regress } from "../../training/regression.ts"

const pair = (firstWins) => ({
  columns: new Map([
    ["telling", Float64Array.of(1, 0)],
    ["constant", Float64Array.of(1, 1)],
    ["given", Float64Array.of(1, 0)],
  ]),
  shares: firstWins ? Float64Array.of(1, 0) : Float64Array.of(0, 1),
})
const NINE_TO_ONE = Array.from({ length: 5000 }, (_, at) => pair(at % 10 !== 0))

test("a weight is the log of the odds that its signal gives", () => {
  const { telling, constant } = regress(NINE_TO_ONE, ["telling", "constant"], {})
  expect(telling).toBeCloseTo(Math.log(9), 1)
  expect(constant).toBeCloseTo(0)
})

test("a fitted weight adds only what the given ones leave", () => {
  expect(regress(NINE_TO_ONE, ["telling"], { given: 1 }).telling).toBeCloseTo(Math.log(9) - 1, 1)
})
