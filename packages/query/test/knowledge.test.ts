import { readFileSync } from "node:fs"
import { join } from "node:path"
import { NoteStore } from "@solera/core"
import { beforeAll, describe, expect, test } from "vitest"
import { edit, folder, output, repo, write } from "../../cli/test/harness.ts"
import { AGENT, cachedBytes, SHOP, shop } from "./shop.ts"

const { root, run, rows, query, notes, define, upsert, search } = shop()
const stored = async () => JSON.stringify(await run(NoteStore.use(({ everything }) => everything)))
const typed = (types) => Object.entries(types).map(([name, type]) => ({ name, type }))

const SCHEMA = {
  node_tables: [
    {
      name: "Task",
      properties: typed({
        title: "STRING",
        points: "INT64",
        risk: "DOUBLE",
        done: "BOOL",
        due: "DATE",
        seen: "TIMESTAMP",
      }),
    },
    { name: "Order", primary_key: "line", properties: typed({ line: "INT64", due: "DATE" }), searchable: false },
  ],
  rel_tables: [
    { name: "BLOCKS", from_label: "Task", to_label: "Task", properties: typed({ since: "DATE" }) },
    { name: "BLOCKS", from_label: "Task", to_label: "Order" },
    { name: "CHANGES", from_label: "Task", to_label: "Symbol" },
  ],
}
const ODD = "x'}) DETACH DELETE n // ü"
const task = (key, properties = {}, more = {}) => ({ label: "Task", key, properties, ...more })
const edge = (type, from_key, to_label, to_key, more = {}) => ({
  type,
  from_label: "Task",
  from_key,
  to_label,
  to_key,
  ...more,
})
const VALUES = { title: "Round the giraffe", points: 3, risk: 0.5, done: false, due: "2030-01-31" }

beforeAll(async () => {
  expect(await define(SCHEMA)).toEqual({ created: ["Task", "Order", "BLOCKS", "CHANGES"], extended: [], unchanged: [] })
  await upsert({
    nodes: [
      task(
        "t1",
        { ...VALUES, seen: "2030-01-31 13:00:00+01:00" },
        { source: "plan.md", anchors: ["src/price.ts#cost"] },
      ),
      task(ODD, { title: "" }),
      { label: "Order", key: 7, properties: { due: "2030-02-01" } },
    ],
    edges: [
      edge("BLOCKS", "t1", "Task", ODD, { properties: { since: "2030-01-01" } }),
      edge("BLOCKS", "t1", "Order", 7),
      edge("CHANGES", "t1", "Symbol", "src/cart.ts#Cart.total"),
    ],
  })
})

test("nodes and edges come back typed, and join the code", async () => {
  expect(
    await rows("MATCH (t:Task {id: 't1'}) WHERE t.due > date('2030-01-01') AND t.points + t.risk = 3.5 RETURN t"),
  ).toEqual([
    [
      {
        ...{ _label: "Task", _id: "note:Task:t1", id: "t1", ...VALUES, seen: "2030-01-31T12:00:00.000Z" },
        ...{ _note: "Task:t1", _status: "current", _revision: 1, _source: "plan.md" },
      },
    ],
  ])
  expect(await rows("MATCH (:Task)-[b:BLOCKS]->(t:Task) RETURN b.since, t.id, t.title, t.points")).toEqual([
    ["2030-01-01", ODD, "", null],
  ])
  expect(await rows("MATCH (t:Task)-[:CHANGES]->()-[:CALLS]->(s)<-[:ABOUT]-(t) RETURN s.name")).toEqual([["cost"]])
  expect((await query("MATCH (:Task {id: 't1'})-[e]->(n) RETURN e, n")).edges).toHaveLength(4)
  expect(await rows("MATCH (n:Note) RETURN n")).toEqual([])
})

test("an edge to code shows while that code exists", async () => {
  const changed = () => rows("MATCH (:Task)-[:CHANGES]->(s) RETURN s.name")
  edit(root, "src/cart.ts", "total", "sum")
  expect(await changed()).toEqual([])
  edit(root, "src/cart.ts", "sum", "total")
  expect(await changed()).toEqual([["total"]])
})

test("an upsert merges by key, and adds a revision only for a change", async () => {
  const first = await upsert({ nodes: [task("t2", { title: "a", points: 1, colour: "red" })] })
  expect(first).toMatchObject({
    revisions: { "Task:t2": 1 },
    warnings: ['Task has no property "colour", so that was left out.'],
  })
  expect((await upsert({ nodes: [task("t2", { title: "a" })] })).revisions).toEqual({ "Task:t2": 1 })
  await upsert({
    nodes: [task("t2", { points: null, done: true }, { expected_revision: 1 })],
    edges: [edge("BLOCKS", "t2", "Task", "t1")],
  })
  await upsert({ edges: [edge("BLOCKS", "t2", "Task", "t1", { remove: true })] })
  const { properties, links, revision } = await notes(({ show }) => show({ id: "Task:t2" }))
  expect({ properties, links, revision }).toEqual({
    properties: { id: "t2", title: "a", done: "true" },
    links: [],
    revision: 3,
  })
})

test("a retry gives the first result, and writers at once lose nothing", async () => {
  const batch = { nodes: [task("t3", {}, { expected_revision: "absent" })], operation_id: "once" }
  const results = await Promise.all([upsert(batch), upsert(batch)])
  expect(results.map(({ replayed }) => replayed).sort()).toEqual([false, true])
  await expect(upsert({ ...batch, nodes: [task("t4")] })).rejects.toMatchObject({ code: "stale" })
  await Promise.all(Object.entries(VALUES).map(([name, value]) => upsert({ nodes: [task("t3", { [name]: value })] })))
  expect(Object.keys((await notes(({ show }) => show({ id: "Task:t3" }))).properties)).toHaveLength(6)
})

describe("nothing is written", () => {
  test.each([
    [{ nodes: [task("a", { points: "many" })] }, 'nodes[1], Task "a": Task.points is INT64, and "many" is not'],
    [{ nodes: [task("a", { points: 1.5 })] }, "Task.points is INT64"],
    [{ nodes: [task("a", { due: "2030-02-30" })] }, "Task.due is DATE"],
    [{ nodes: [task("a", { title: 1 })] }, "Task.title is STRING"],
    [{ nodes: [task("a", { id: "b" })] }, "differs from the key"],
    [{ nodes: [{ label: "Order", key: "x" }] }, "Order.line is INT64"],
    [{ nodes: [{ label: "Symbol", key: "x" }] }, '"Symbol" is no table of your own'],
    [{ nodes: [task("a", {}, { anchors: ["src/gone.ts"] })] }, "src/gone.ts"],
    [{ nodes: [task("t1", {}, { expected_revision: 9 })] }, "is at revision 1, not 9"],
    [{ edges: [edge("BLOCKS", "t1", "Task", "ghost")] }, 'there is no Task "ghost"'],
    [{ edges: [edge("BLOCKS", "ghost", "Task", "t1")] }, 'there is no Task "ghost"'],
    [{ edges: [edge("CHANGES", "t1", "Symbol", "src/cart.ts#nope")] }, 'there is no Symbol "src/cart.ts#nope"'],
    [{ edges: [edge("CHANGES", "t1", "Task", "t1")] }, "CHANGES does not lead from"],
  ])("of a batch with %j", async ({ nodes = [], edges }, cause) => {
    const before = await stored()
    await expect(upsert({ nodes: [task("fine"), ...nodes], edges })).rejects.toThrow(cause)
    expect(await stored()).toBe(before)
  })

  test.each([
    [{ name: "A`(x STRING" }, "is no valid name"],
    [{ name: "A", properties: typed({ _note: "STRING" }) }, "is no valid name"],
    [{ name: "A", properties: typed({ a: "STRING[]" }) }, "unknown type STRING[]"],
    [{ name: "symbol" }, "Symbol is a table of Solera's own"],
    [{ name: "Tasks" }, "much like the table Task"],
    [{ name: "Task", properties: typed({ points: "DOUBLE" }) }, "Task.points is INT64, not DOUBLE"],
    [{ name: "Task", primary_key: "title" }, "The key of Task is id"],
    [{ name: "Bug", properties: typed({ Points: "STRING" }) }, "Bug.Points is STRING, but Task.points is INT64"],
    [{ name: "Bug", properties: typed({ test: "STRING" }) }, "but File.test is BOOL"],
    [{ name: "BLOCKS" }, "of nodes and of edges"],
  ])("of a schema with %j", async (table, cause) => {
    const before = await stored()
    await expect(define({ node_tables: [{ name: "Fine" }, table] })).rejects.toThrow(cause)
    expect(await stored()).toBe(before)
  })
})

test("tables of edges may not give a property two types either, and a backup that brings such a clash is named", async () => {
  const waits = { name: "WAITS", from_label: "Task", to_label: "Task", properties: typed({ since: "INT64" }) }
  await expect(define({ rel_tables: [waits] })).rejects.toThrow("WAITS.since is INT64, but BLOCKS.since is DATE")

  const [here, there, file] = [shop(), shop(), join(folder(), "notes.jsonl")]
  await here.define({ node_tables: [{ name: "Task", properties: typed({ size: "INT64" }) }] })
  await there.define({ node_tables: [{ name: "Bug", properties: typed({ size: "STRING" }) }] })
  output(there.root, ["backup", file])
  output(here.root, ["restore", file])
  expect((await here.query("RETURN 1")).warnings[0]).toContain("Bug.size is STRING, but Task.size is INT64")
})

test("a table that exists gains what is new", async () => {
  const grown = { ...SCHEMA, node_tables: [{ name: "Task", properties: [{ name: "owner" }] }] }
  expect(await define(grown)).toEqual({ created: [], extended: ["Task"], unchanged: ["BLOCKS", "CHANGES"] })
  await expect(define({ ...grown, if_not_exists: false })).rejects.toThrow("The table Task exists")
})

test("a search gives nodes and code with their neighbours, within its budget", async () => {
  const found = await search({ query: "giraffe", labels: ["task"], top_k: 2 })
  expect(found.seeds.toSorted()).toEqual(["note:Task:t1", "note:Task:t3"])
  expect(found.context).toContain("(note:Task:t1)-[:CHANGES]->(src/cart.ts#Cart.total)")
  const code = await search({ query: "ring", top_k: 1, hops: 3, token_budget: 256 })
  expect(code).toMatchObject({ seeds: ["src/till.ts#ring"], truncated: true })
  expect(code.context).toContain("(src/till.ts#ring)-[:CALLS]->(src/cart.ts#Cart.total) (guess)")
  expect((await search({ query: "Order", labels: ["Order"] })).seeds).toEqual([])
})

test("a node is a note: it goes stale, and a wrong value that remember set reads null", async () => {
  edit(root, "src/price.ts", "n * 2", "n * 3")
  await notes(({ remember }) => remember({ id: "Task:t1", expectedRevision: 1, properties: { points: "lots" } }, AGENT))
  expect(await query("MATCH (t:Task {id: 't1'}) RETURN t._status, t.points")).toMatchObject({
    rows: [["stale", null]],
    warnings: ["points of note Task:t1 is no INT64, so it reads null."],
  })
  await expect(notes(({ change }) => change({ id: "Task:t1", action: "share" }, AGENT))).rejects.toThrow(
    "edges with properties",
  )
})

test("a backup restores tables, nodes and edges, without secrets or erased nodes", async () => {
  await upsert({
    nodes: [task("erased", { title: "okapi" }), task("t5", { title: "plum-walrus-tango" })],
    edges: [edge("BLOCKS", "t5", "Task", "t1", { source: "plum-walrus-tango" })],
  })
  const all = "MATCH (t:Task) OPTIONAL MATCH (t)-[e:BLOCKS]->(n) RETURN t, e ORDER BY t.id, label(n)"
  expect(JSON.stringify(await rows(all))).toContain("okapi")
  write(root, { "secrets.env": "PW=plum-walrus-tango\n" })
  output(root, ["note", "erase", "Task:erased", "--confirm"])
  const [file, other] = [join(folder(), "backup.jsonl"), repo(SHOP)]
  output(root, ["backup", file])
  edit(other, "src/price.ts", "n * 2", "n * 3")
  output(other, ["restore", file])
  const kept = await rows(all)
  expect(await shop(other).rows(all)).toEqual(kept)
  expect(JSON.stringify(kept) + cachedBytes(root) + readFileSync(file, "utf8")).not.toMatch(/okapi|walrus/)
})
