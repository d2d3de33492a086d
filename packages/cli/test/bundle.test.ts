import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { BIN, env, folder, json, output, repo } from "./harness.ts"

const padding = `${"-".repeat(99)}\n`.repeat(30)

test("the bundle's workers load both kinds of parser", () => {
  const notes = Array.from({ length: 450 }, (_, at) => [`notes/${at}.txt`, `${at}\n${padding}`])
  const root = repo({
    ...Object.fromEntries(notes),
    "z.py": "def quartz():\n  pass\n",
    "z.ts": "function basalt() {}\n",
  })
  const { items } = json(root, ["read", "z.py#quartz", "z.ts#basalt"])
  expect(items.map(({ symbol }) => symbol)).toEqual(["quartz", "basalt"])
})

test("a turn does not load all of Schema, as it must where a module takes `Schema` apart or passes it on", () => {
  const script = readFileSync(join(BIN, "../../dist/turn.cjs"), "latin1")
  expect(script.match(/\b(Schema|Effect)_exports\b/)?.[0]).toBeUndefined()
})

test("a code cache is kept, and one that is damaged or of another build is passed over", () => {
  const cache = folder()
  const version = () => output(cache, ["--version"], { env: { ...env, NODE_COMPILE_CACHE: cache } })
  const first = version()
  const kept = readdirSync(cache, { recursive: true, encoding: "utf8" }).filter((name) => name.includes("solera-"))
  expect([kept.length, version()]).toEqual([2, first])
  for (const name of kept) writeFileSync(join(cache, name), "// another build\n".repeat(100))
  expect(version()).toBe(first)
})
