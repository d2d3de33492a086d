// A small repository with the default services, in this process.
import { existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { Cypher } from "@solera/core/internal"
import { Notes } from "@solera/memory"
import { Knowledge } from "@solera/memory/internal"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { afterAll, vi } from "vitest"
import { repo } from "../../cli/test/harness.ts"
import { layerServices } from "../../node/src/Wiring.ts"

// The bundle's engine, which starts in a fifth of the time.
vi.mock("../src/engine/Script.ts", () => ({ SCRIPT: `${import.meta.dirname}/../../../dist/engine-process.js` }))

export const AGENT = { role: "agent", name: "coder", source: "mcp" }

export const SHOP = {
  "src/price.ts": "export function cost(n: number) {\n  return n * 2\n}\n\nexport const RATE = 3\n",
  "src/cart.ts":
    'import { cost, RATE } from "./price.ts"\n\nexport class Cart {\n  total() {\n    return cost(RATE)\n  }\n}\n',
  "src/till.ts": 'import "./cart.ts"\n\nexport function ring(cart) {\n  return cart.total()\n}\n',
  "test/price.test.ts": 'import { cost } from "../src/price.ts"\n\ntest("doubles", () => {\n  cost(1)\n})\n',
  "README.md": "# Shop\n\n## Prices\n\nSee `cost`.\n",
}

const runtimes = []
afterAll(() => Promise.all(runtimes.map((runtime) => runtime.dispose())))

/** It stays open to the end of the file. */
export function shop(root = repo(SHOP)) {
  const runtime = ManagedRuntime.make(layerServices({ root }))
  runtimes.push(runtime)
  const run = (effect) => runtime.runPromise(effect)
  const query = (cypher, more = {}) => run(Cypher.Cypher.use((it) => it.run({ cypher, ...more })))
  return {
    root,
    run,
    query,
    rows: async (cypher, parameters?) => (await query(cypher, { parameters })).rows,
    notes: (use) => run(Notes.use(use)),
    define: (request) => run(Knowledge.use(({ define }) => define(request))),
    upsert: (request) => run(Knowledge.use(({ upsert }) => upsert(request, AGENT))),
    search: (request) => run(Knowledge.use(({ search }) => search(request))),
  }
}

export function cachedBytes(root) {
  const folder = join(root, ".solera/query")
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join("")
}
