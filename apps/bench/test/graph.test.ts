import { createRequire } from "node:module"
import { expect, test, vi } from "vitest"
import { folder, repo, write } from "../../../packages/cli/test/harness.ts"
import { bench, benchJson } from "./program.ts"

const SHOP = {
  "cart.ts": "export class Cart {\n  total() {\n    return cost()\n  }\n}\nexport function cost() {}\n",
  "till.ts":
    'import { Cart } from "./cart"\nfunction ring(cart: Cart) {\n  cart.total()\n}\nfunction any(it) {\n  it.total()\n}\n',
}

test("callers are graded by the compiler, and a guess that it cannot confirm counts as wrong", () => {
  const packages = folder()
  const compiler = createRequire(import.meta.resolve("../../../packages/indexer/package.json")).resolve("ts-morph")
  write(packages, { "typescript.js": `module.exports = require(${JSON.stringify(compiler)}).ts` })
  vi.stubEnv("NODE_PATH", packages)
  const [figures] = benchJson("graph", repo(SHOP)).repositories
  expect(figures).toMatchObject({
    language: "typescript",
    functions: { targets: 1, precision: 1, recall: 1 },
    methods: { targets: 1, precision: 0.5, recall: 1, surePrecision: 1 },
    faults: [{ wrong: [{ symbol: "any" }], missed: [] }],
  })
  vi.stubEnv("NODE_PATH", "")
  expect(bench("graph", repo(SHOP))).toMatchObject({ status: 3, stderr: expect.stringContaining("NODE_PATH") })
})
