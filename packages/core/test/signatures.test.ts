import { expect, test } from "vitest"
import { callAt, signatureOf } from "../src/observe/Declarations.ts"

const signature = (text, role = "function") =>
  signatureOf({ name: "total", role, lines: [1, text.split("\n").length] }, text.split("\n"))

test.each([
  ["export function total<T>(a: Map<string, T>, b = { c: 1, d: 2 }): number {\n}", [1, 2]],
  ["const total = async (a, ...rest) => a", [1, null]],
  ["total(done: () => void, b?: string) {}", [1, 2]],
  ['@route("/total")\ndef total(self, a, *, b=")", **more) -> int:\n  pass', [1, null]],
  ["func (c *Cart) total(a, b int) (int, error) {\n}", [2, 2]],
  ["pub fn total(&mut self, a: Vec<(u8, u8)>) -> u8 {\n}", [1, 1]],
  ["public int total(String a, // the first, or (any)\n  int... b) throws E {\n}", [1, null]],
])("%j takes %j arguments", (text, arity) => expect(signature(text).arity).toEqual(arity))

test.each([
  ["function total(a) { return 1 }", "function total(\n  a, // why\n) {\n  return 2\n}", true],
  ["const total = (a) => a + 1", "const total = (a) => a + 2", true],
  ["def total(a): return 1", "def total(a): return 2", true],
  ["def total(a) -> int:\n  pass", "def total(a) -> str:\n  pass", false],
  ["function total(a) {}", "async function total(a) {}", false],
  ["function total(a): string {}", "function total(a): number {}", false],
  ["def total a\nend", "def total a, b\nend", false],
])("%j and %j have one signature: %s", (one, other, isSame) =>
  expect(signature(one).text === signature(other).text).toBe(isSame),
)

test.each(["total = compute(1)", "const total = (a + b) * 2"])("%j has no signature", (text) =>
  expect(signature(text, "variable")).toBeUndefined(),
)

test("a call's arguments are counted over its lines", () => {
  expect(callAt("total", ['x = cart.total("a, b", f(1, 2),', "  (a) => a > 1,", ")"])).toEqual({ count: 3, length: 3 })
  expect(callAt("total", ["items.map(total)"])).toBeUndefined()
})
