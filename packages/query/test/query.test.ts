import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { Worktrees } from "@solera/core/internal"
import { factsOver, graphOf } from "@solera/indexer/internal/facts"
import * as Effect from "effect/Effect"
import { describe, expect, onTestFinished, test } from "vitest"
import { edit, folder, git, write } from "../../cli/test/harness.ts"
import { AGENT, cachedBytes, shop } from "./shop.ts"

const { root, run, query, rows, notes } = shop()
const CACHE = join(root, ".solera/query/image")
const EDGES = "MATCH (a)-[e]->(b) WHERE label(e) <> 'CONTAINS' RETURN a.id, label(e), b.id, e.guessed"
const lines = async (cypher, ask = rows) => (await ask(cypher)).map((row) => row.join(" ")).sort()
const refresh = Worktrees.use(({ home }) => home.refresh)

describe("an answer", () => {
  test("has the code's edges, each a guess or not", async () => {
    expect(await lines(EDGES)).toEqual([
      "README.md#Prices MENTIONS src/price.ts#cost false",
      "src/cart.ts IMPORTS src/price.ts false",
      "src/cart.ts#Cart.total CALLS src/price.ts#cost false",
      "src/cart.ts#Cart.total USES src/price.ts#RATE false",
      "src/till.ts IMPORTS src/cart.ts false",
      "src/till.ts#ring CALLS src/cart.ts#Cart.total true",
      "test/price.test.ts IMPORTS src/price.ts false",
      "test/price.test.ts TESTS src/price.ts false",
      "test/price.test.ts#doubles CALLS src/price.ts#cost false",
      "test/price.test.ts#doubles TESTS src/price.ts#cost false",
    ])
    expect(
      await rows("MATCH (:File {id: 'src/cart.ts'})-[:CONTAINS]->(c)-[:CONTAINS]->(m) RETURN c.name, m.name"),
    ).toEqual([["Cart", "total"]])
  })

  test("has its nodes and edges, also the ends that it did not return", async () => {
    const { rows, nodes, edges } = await query("MATCH (:Symbol {name: 'ring'})-[e:CALLS]->() RETURN e")
    const [from, to] = ["src/till.ts#ring", "src/cart.ts#Cart.total"]
    expect(rows).toEqual([[{ _label: "CALLS", _from: from, _to: to, guessed: true }]])
    expect(edges).toEqual([{ from, to, type: "CALLS", guessed: true }])
    expect(nodes).toContainEqual({ id: to, kind: "symbol", path: "src/cart.ts", symbol: "Cart.total", lines: [4, 6] })
    expect(nodes).toHaveLength(2)
  })

  test("says when it is cut", async () => {
    const upTo = (last, limit?) => query(`UNWIND range(1, ${last}) AS n RETURN n`, { limit })
    expect(await upTo(101)).toMatchObject({ columns: ["n"], row_count: 100, truncated: true })
    expect(await upTo(2, 2)).toMatchObject({ rows: [[1], [2]], truncated: false })
  })

  test("is JSON, whatever the type", async () => {
    expect(
      await rows("\uFEFFRETURN 9007199254740993, 1.5, 1.0 / 0.0, date('2030-01-31'), [1], {a: null}, null;\r\n"),
    ).toEqual([["9007199254740993", 1.5, "Infinity", "2030-01-31", [1], { a: null }, null]])
  })

  test("takes parameters as data, and refuses those that the engine would misread", async () => {
    const given = { a: "' RETURN 1 //", b: [1, 2], c: { d: 0.5 }, e: null }
    expect(await rows("RETURN $a, $b, $c, $e", given)).toEqual([Object.values(given)])
    for (const a of [[], [1, 2.5], [1, "b"], [null], {}, 2 ** 53, [2 ** 60]])
      await expect(rows("RETURN $a", { a })).rejects.toThrow("Parameter a")
  })
})

describe("a query", () => {
  test.each([
    ["MATCH (a:Nope) RETURN a", "Table Nope does not exist"],
    ["MATCH (a RETURN a", "line: 1, offset: 9"],
    ["RETURN $who", "Parameter who not found"],
    ["RETURN 1; CREATE (:File {id: 'x'})", "multiple statements"],
  ])("%s is refused by its cause", (cypher, cause) =>
    expect(query(cypher)).rejects.toMatchObject({ code: "usage", message: expect.stringContaining(cause) }),
  )

  test("writes nothing", async () => {
    const [before, out] = [await lines(EDGES), join(folder(), "out.csv")]
    for (const cypher of [
      "CREATE (:File {id: 'x'})",
      "MATCH (f:File) DETACH DELETE f",
      "MATCH (f:File) SET f.name = 'x' RETURN f",
      "DROP TABLE CALLS",
      "COMMIT",
      "CALL threads = 2",
      `COPY (RETURN 1) TO '${out}'`,
      "/* a */ copy (RETURN 1) TO '/out.csv'",
      `EXPORT DATABASE '${out}'`,
    ])
      await expect(query(cypher), cypher).rejects.toThrow("may only read")
    expect(existsSync(out)).toBe(false)
    expect(await lines(EDGES)).toEqual(before)
  })

  test("reaches no file and no server", async () => {
    const file = join(folder(), "in.csv")
    writeFileSync(file, "a,b\n")
    await expect(query(`LOAD FROM '${file}' RETURN *`)).rejects.toThrow("No file found")
    let connections = 0
    const server = createServer((_, reply) => reply.end("a,b\n")).on("connection", () => connections++)
    onTestFinished(() => void server.close())
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening))
    await expect(query(`LOAD FROM 'http://127.0.0.1:${server.address().port}/in.csv' RETURN *`)).rejects.toThrow()
    expect(connections).toBe(0)
  })

  test("is stopped for its time or its size, and the next one runs", async () => {
    const endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b WITH a * b AS c WHERE c < 0 RETURN c"
    await expect(query(endless, { timeout: 1 })).rejects.toMatchObject({
      code: "unsafe",
      message: "The query was stopped after 1 s.",
    })
    await expect(query("RETURN range(1, 400000000)")).rejects.toThrow("too large")
    expect(await rows("MATCH (f:File) RETURN count(*)")).toEqual([[5]])
  })
})

test("notes come with their status, anchors and links, until they are retired", async () => {
  await notes(({ remember }) =>
    remember({ id: "twice", text: 'It "doubles",\nalways', anchors: ["src/price.ts#cost"] }, AGENT),
  )
  await notes(({ remember }) => remember({ id: "why", text: "Why?", kind: "question" }, AGENT))
  const change = (request) => notes(({ change }) => change(request, AGENT))
  await change({ id: "why", action: "link", name: "asks", target: "twice", expectedRevision: 1 })
  const path = "MATCH (q:Note)-[l:LINKS]->(n:Note)-[:ABOUT]->(s:Symbol) RETURN q.kind, l.name, n.text, n.status, s.name"
  expect(await rows(path)).toEqual([["question", "asks", 'It "doubles",\nalways', "current", "cost"]])
  edit(root, "src/price.ts", "n * 2", "n * 3")
  expect((await rows(path))[0][3]).toBe("stale")
  expect(cachedBytes(root)).not.toContain("always")
  await change({ id: "twice", action: "retire", expectedRevision: 1 })
  await change({ id: "why", action: "retire", expectedRevision: 2 })
  expect(await rows("MATCH (n:Note) RETURN n")).toEqual([])
})

describe("the database", () => {
  /** All that a database made anew would hold. */
  const expected = Effect.gen(function* () {
    const snapshot = yield* refresh
    const all = []
    for (const { nodes, edges } of yield* Effect.forEach(
      snapshot.files.keys(),
      (yield* factsOver(graphOf(snapshot))).all,
    )) {
      all.push(...nodes.map(({ id, properties }) => [id, properties.name, properties.line].join(" ")))
      all.push(...edges.map(({ from, type, to, guessed }) => [from.id, type, to.id, guessed].join(" ")))
    }
    return all.sort()
  })
  const held = async (ask = rows) =>
    [
      ...(await lines("MATCH (n) RETURN n.id, n.name, n.line", ask)),
      ...(await lines("MATCH (a)-[e]->(b) RETURN a.id, label(e), b.id, e.guessed", ask)),
    ].sort()
  const TYPES = {
    "t/a.ts": "export class Top {\n  run() {}\n}\n\nexport class A {}\n\nexport type Either = Top | A\n",
    "t/b.ts": 'import { A } from "./a.ts"\n\nexport class B extends A {}\n',
    "t/c.ts": 'import { B } from "./b.ts"\n\nexport class C extends B {\n  run() {}\n}\n',
    "g/lid.go": "package g\n\ntype Lid interface {\n\tOpen()\n\tClose()\n}\n",
    "g/box.go": "package g\n\ntype Box struct{}\n",
    "g/open.go": "package g\n\nfunc (b Box) Open() {}\n",
  }
  const ODD = " \"a\\\", 'b'; ü😀 \\"

  test.each([
    ["lines shift", () => edit(root, "src/cart.ts", "export", "\n\nexport")],
    [
      "files use what is not there yet",
      () =>
        write(root, {
          "src/tax.ts":
            'import { vat, levy } from "./all.ts"\nimport fee from "@/fee"\nexport const tax = (it) => vat() + levy() + fee() + it.weigh()\n',
          "src/all.ts": 'export { duty as levy } from "./price.ts"\n',
          "docs/a, b.md": `# ${ODD}\n\nSee \`duty\` and \`rates.ts\`.\n`,
        }),
    ],
    [
      "a name appears behind an alias",
      () => edit(root, "src/price.ts", "export const", "export function duty() {}\n\nexport const"),
    ],
    [
      "a file appears",
      () =>
        write(root, {
          "src/rates.ts": "export function vat() {}\n",
          "lib/fee.ts": "export default function pay() {}\n",
        }),
    ],
    ["a barrel hands on more", () => edit(root, "src/all.ts", "export", 'export * from "./rates.ts"\nexport')],
    [
      "a config maps a path",
      () => write(root, { "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}}' }),
    ],
    ["a default export is renamed", () => edit(root, "lib/fee.ts", "pay", "charge")],
    ["a method can be guessed", () => edit(root, "src/cart.ts", "  total", "  weigh() {}\n\n  total")],
    ["types gain bases", () => write(root, TYPES)],
    ["a far base changes", () => edit(root, "t/a.ts", "class A", "class A extends Top")],
    ["a type gains its last method", () => write(root, { "g/more.go": "package g\n\nfunc (b Box) Close() {}\n" })],
    ["a file is deleted", () => rmSync(join(root, "src/price.ts"))],
    ["it comes back", () => git(root, "checkout", "src/price.ts")],
  ])("is true of the disk after %s", async (_, change) => {
    change()
    expect(await held()).toEqual(await run(expected))
  })

  test("knows what extends, implements and overrides what", async () => {
    expect(await lines("MATCH (a)-[:IMPLEMENTS]->(b) RETURN a.qualified_name, b.qualified_name")).toEqual([
      "A Top",
      "B A",
      "Box Lid",
      "Box.Close Lid.Close",
      "Box.Open Lid.Open",
      "C B",
      "C.run Top.run",
    ])
  })

  test("folds many changes into its image", async () => {
    const many = Array.from({ length: 1100 }, (_, n) => `export function f${n}() {\n  return cost(${n})\n}\n`)
    write(root, { "src/many.ts": `import { cost } from "./price.ts"\n${many.join("")}` })
    expect(
      await rows("MATCH (:Symbol {name: 'cost'})<-[:CALLS]-(f:Symbol {path: 'src/many.ts'}) RETURN count(*)"),
    ).toEqual([[1100]])
    rmSync(join(root, "src/many.ts"))
    expect(await held()).toEqual(await run(expected))
  })

  test("is taken over by another process, and made anew when it is damaged", async () => {
    edit(root, "src/till.ts", "ring", "ringUp")
    await query("RETURN 1")
    const [bytes, kept] = [readFileSync(CACHE), cachedBytes(root)]
    expect(await held(shop(root).rows)).toEqual(await run(expected))
    expect(cachedBytes(root) === kept).toBe(true)
    writeFileSync(CACHE, bytes.fill(7, bytes.length - 100_000))
    expect(await held(shop(root).rows)).toEqual(await run(expected))
  })

  test.each([
    ["hidden", "ringUp", { ".soleraignore": "src/till.ts\n" }],
    ["a secret", "plum-walrus-tango", { "secrets.env": "PW=plum-walrus-tango\n" }],
  ])("loses what has become %s, on disk with no query", async (_, text, files) => {
    write(root, { "docs/login.md": "# Use plum-walrus-tango\n" })
    expect((await held()).join()).toContain(text)
    expect(cachedBytes(root)).toContain(text)
    write(root, files)
    await run(refresh)
    expect(cachedBytes(root)).not.toContain(text)
    expect((await held()).join() + cachedBytes(root)).not.toContain(text)
    expect(existsSync(CACHE)).toBe(true)
  })
})
