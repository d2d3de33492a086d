import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { mcp, output, repo, run } from "./harness.ts"

const root = repo({ "a.ts": "export function cost() {}\n\nexport const total = () => cost()\n" })

test("the knowledge tools take grag's arguments, and their server answers the command too", async () => {
  expect(output(root, ["query", "MATCH (f:File) RETURN f.id"])).toBe("f.id\na.ts\n")
  expect(existsSync(join(root, ".solera/query/image"))).toBe(true)
  const { client, call } = await mcp(root, ["--tools", "knowledge"])
  const ask = async (name, input) => JSON.parse(await call(name, input))
  await ask("define_schema", {
    node_tables: [{ name: "Task", primary_key: "n", properties: [{ name: "n", type: "INT64" }, { name: "title" }] }],
    rel_tables: [{ name: "CHANGES", from_label: "Task", to_label: "Symbol" }],
  })
  expect(await call("describe_schema", { detail: "full" })).toContain("(:Task {n INT64 PRIMARY KEY, title STRING")
  await ask("upsert_nodes", {
    nodes: [{ label: "Task", key: 1, properties: { title: "Feed the okapi" }, source: null }],
  })
  const edge = { type: "CHANGES", from_label: "Task", from_key: 1, to_label: "Symbol", to_key: "a.ts#cost" }
  expect(await ask("upsert_edges", { edges: [edge] })).toMatchObject({ edges: 1, revisions: { "Task:1": 2 } })
  const cypher = "MATCH (t:Task)-[:CHANGES]->()<-[:CALLS]-(s) RETURN t.n, s.name"
  expect(await ask("cypher_query", { cypher, freshness: "require" })).toEqual({
    columns: ["t.n", "s.name"],
    rows: [[1, "total"]],
    row_count: 1,
    truncated: false,
  })
  expect(await call("search_knowledge", { query: "okapi", hops: 2 })).toContain(
    "(a.ts#total)-[:CALLS]->(a.ts#cost)\n---\n",
  )
  const long = await ask("cypher_query", { cypher: "UNWIND range(1, 50) AS n RETURN repeat('a', 1000)" })
  expect(long).toMatchObject({ row_count: 23, truncated: true })
  expect(await client.callTool({ name: "cypher_query", arguments: { cypher: "CREATE (:Task {n: 2})" } })).toMatchObject(
    { isError: true },
  )

  const args = ["query", "-", "--param", "name=cost", "--params", '{"n": 2}', "--limit", "1"]
  const input = "MATCH p = ()-[:CALLS]->({name: $name}) UNWIND range(1, $n) AS n RETURN p, n"
  expect(output(root, args, { input }).split("\n")).toEqual([
    expect.stringMatching(/^p +n$/),
    "(a.ts#total)-[:CALLS]->(a.ts#cost)  1",
    "More rows follow; raise --limit.",
    "",
  ])
  expect(run(root, ["query", "MATCH (a:Nope) RETURN a", "--json"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Table Nope does not exist"),
  })
})
