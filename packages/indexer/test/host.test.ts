import { rmSync } from "node:fs"
import { join } from "node:path"
import { derivation } from "@solera/core/internal"
import { expect, test } from "vitest"
import { graphOf } from "../src/graph/index.ts"
import { folder, randomFrom, run, view, write } from "./tree/harness.ts"

test("snapshots are numbered, and a derived value is told what changed since it was made", async () => {
  const tree = await view(folder({ "a.txt": "a", "b.txt": "b" }))
  const { root } = tree.place
  const changes = derivation("changes", (_, earlier) => ({ since: earlier?.changes }))
  const first = await tree.refresh()
  const value = first.derive(changes)
  const again = await tree.refresh()
  expect([first.revision, again.revision, value.since]).toEqual([1, 1, undefined])
  expect(again.derive(changes)).toBe(value)

  write(root, { "a.txt": "edited", "c.txt": "c" })
  expect(await tree.refresh()).toMatchObject({ revision: 2, changes: { added: ["c.txt"], modified: ["a.txt"] } })
  rmSync(join(root, "b.txt"))
  const third = await tree.refresh()
  expect(third).toMatchObject({ revision: 3, changes: { added: [], modified: [], removed: ["b.txt"] } })
  expect(third.derive(changes).since).toEqual({ added: ["c.txt"], modified: ["a.txt"], removed: ["b.txt"] })
  expect(first.derive(changes).since).toEqual({ added: ["b.txt"], modified: ["a.txt"], removed: ["c.txt"] })
  expect((await (await view(root)).refresh()).derive(changes).since).toBeUndefined()
})

test("a change drops only the edges that rest on it", async () => {
  const tree = await view(
    folder({
      "a.ts": 'import { cost } from "./index"',
      "index.ts": 'export * from "./price"',
      "price.ts": "export const cost = 1",
      "other.ts": "",
    }),
  )
  const importsAfter = async (files) => {
    write(tree.place.root, files)
    return run(graphOf(await tree.refresh()).imports("a.ts"))
  }
  const before = await importsAfter({})
  expect(await importsAfter({ "other.ts": "export const edited = 1" })).toBe(before)
  expect(await importsAfter({ "new.ts": "export const added = 1" })).toBe(before)
  expect((await importsAfter({ "price.ts": "export const gone = 1" })).map(({ path }) => path)).toEqual(["index.ts"])
})

test("after any changes, and on an older snapshot too, the graph answers as a new one does", async () => {
  const random = randomFrom(3)
  const pick = (...choices) => choices[random(choices.length)]
  const script = () =>
    [
      `import { f } from "${pick("./a", "./b", "../a", "@/b", "./lib", "lib")}"`,
      pick("export function f() {}", 'export * from "./b"', 'export { g as f } from "./a"', ""),
      "export function g() {\n  f()\n}",
    ].join("\n")
  const aliases = () => JSON.stringify({ compilerOptions: { paths: { "@/*": [pick("./*", "lib/*")] } } })
  const go = () => `package p\nfunc ${pick("F", "G")}() {\n\t${pick("F", "G")}()\n}`
  const texts = {
    ...Object.fromEntries(["a.ts", "a.js", "b.ts", "lib.ts", "lib/index.ts", "lib/b.ts"].map((it) => [it, script])),
    "tsconfig.json": () => pick(aliases(), '{ "extends": "./base" }'),
    "base.json": aliases,
    "lib/package.json": () => JSON.stringify({ name: "lib", main: pick("b.ts", "index.ts") }),
    "p/a.go": go,
    "p/b.go": go,
  }
  const edgesOf = async (snapshot) => {
    const graph = graphOf(snapshot)
    const edges = []
    for (const path of snapshot.files.keys())
      edges.push(path, await run(graph.imports(path)), await run(graph.importers(path)))
    return edges
  }
  const tree = await view(folder())
  let before = await tree.refresh()
  for (let step = 0; step < 80; step++) {
    const path = pick(...Object.keys(texts))
    if (random(4) === 0) rmSync(join(tree.place.root, path), { force: true })
    else write(tree.place.root, { [path]: texts[path]() })
    const [now, fresh] = [await tree.refresh(), await view(tree.place.root)]
    const expected = await edgesOf(await fresh.refresh())
    if (random(3) === 0) await edgesOf(before)
    expect(await edgesOf(now), `step ${step}`).toEqual(expected)
    await fresh.close()
    before = now
  }
})

test("an edge has the lines and the kind of its uses", async () => {
  const tree = await view(
    folder({
      "price.ts": "export function cost() {}",
      "cart.ts": `import { cost } from "./price"
export const alias = cost
export function total(till) {
  cost()
  till.each(cost)
}`,
    }),
  )
  const graph = graphOf(await tree.refresh())
  const [declaration] = (await run(graph.codebase.symbols("price.ts"))).declarations
  expect(await run(graph.callers({ path: "price.ts", declaration }))).toMatchObject([
    { declaration: { id: "alias" }, kind: "use", lines: [2], guessed: false },
    { declaration: { id: "total" }, kind: "call", lines: [4, 5], guessed: false },
  ])
  expect(await run(graph.callees("cart.ts", [5, 5]))).toMatchObject([{ path: "price.ts", kind: "use", lines: [5] }])
})
