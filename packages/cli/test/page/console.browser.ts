import { expect } from "vitest"
import { output, repo } from "../harness.ts"
import { at, press, region, shows, test, visit } from "./browser.ts"
import { SHOP, served } from "./served.ts"

test("the console takes Cypher, draws its answer, shows its rows, and lists the schema", async () => {
  const root = repo(SHOP)
  const page = await visit(at((await served(root)).url, "/graph"))
  const console = region(page, "Console")
  const run = async (query) => {
    await console.getByLabel("Query").fill(query)
    await console.getByLabel("Query").press("Enter")
  }
  const drawn = (words) => page.getByRole("img", { name: `A graph of ${words}` }).waitFor()

  await run("// who calls\nmatch (a)-[e:CALLS]->(b)\nreturn a, e, '<img src=x onerror=alert(1)>' AS text")
  await shows(console.getByRole("cell"), "<img src=x onerror=alert(1)>")
  await drawn("2 nodes and 1 edge")
  await console.getByRole("link", { name: "src/pay/checkout.ts#checkout" }).click()
  await shows(region(page, "Source"), "return cartTotal(prices)")

  await run("MATCH (a:Nope) RETURN a")
  await shows(console.getByRole("alert"), "Table Nope does not exist")
  await run("CREATE (:File {id: 'x'})")
  await shows(console.getByRole("alert"), "may only read")

  const tables = { node_tables: [{ name: "Order", properties: [{ name: "size", type: "INT64" }] }] }
  const order = (size) =>
    output(root, [
      "knowledge",
      "upsert",
      JSON.stringify({ nodes: [{ label: "Order", key: "a", properties: { size } }] }),
    ])
  output(root, ["knowledge", "define", JSON.stringify(tables)])
  order(41)
  await press(console, "Schema")
  await shows(region(page, "Schema"), "id STRING, size INT64")
  await press(region(page, "Schema"), "Order")
  await shows(console.getByRole("link"), "note:Order:a")
  await run("MATCH (o:`Order`) RETURN o.size")
  await shows(console.getByRole("cell"), "41")
  order(42)
  await shows(console.getByRole("cell"), "42")

  for (const [example, rows] of [
    ["Calls between files", "1 row"],
    ["Import cycles", "0 rows"],
    ["Most called", "1 row"],
    ["Notes on code", "0 rows"],
    ["Files by language", "2 rows"],
  ]) {
    await press(console, "Schema")
    await press(region(page, "Schema"), example)
    await shows(console.locator("form"), rows)
  }
  expect(await console.getByRole("columnheader").allTextContents()).toEqual(["f.language", "files", "lines"])
})
