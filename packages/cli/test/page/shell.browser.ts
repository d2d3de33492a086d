import { readFileSync } from "node:fs"
import { join } from "node:path"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"
import { expect, onTestFinished } from "vitest"
import { folder, git, output, repo } from "../harness.ts"
import { region, shows, test, visit } from "./browser.ts"
import { SHOP, served } from "./served.ts"

test("logs in from the printed address, and says what to do without it or without the server", async () => {
  const { url, origin, stop } = await served(repo(SHOP))
  const page = await visit(origin)
  await shows(page.getByRole("main"), "not logged in")
  await page.goto(url)
  await shows(page.getByRole("main"), "No agent has asked for context yet")
  expect(page.url()).toBe(`${origin}/`)
  expect(await page.context().cookies()).toEqual([])

  await page.keyboard.press("3")
  await page.keyboard.press("t")
  await page.reload()
  await shows(page.getByRole("main"), "No notes yet")
  expect([page.url(), await page.locator("html").getAttribute("data-theme")]).toEqual([`${origin}/memories`, "dark"])
  await stop()
  await shows(page.getByRole("alert"), "Solera does not answer")
})

test("is served by `up` beside MCP, with flows, clients and worktrees, and fits a narrow window", async () => {
  const [root, agent, linked] = [repo({ ...SHOP, "logo.png": "\0" }), join(folder(), "agent"), join(folder(), "other")]
  git(root, "worktree", "add", "-q", linked)
  output(root, ["folder", "init", agent])
  const server = await served(root, ["up", agent, "--repo", root, "--port", "0"])
  const token = readFileSync(server.tokenFile, "utf8").trim()
  const client = new Client({ name: "some-editor", version: "2" })
  const requestInit = { headers: { authorization: `Bearer ${token}` } }
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), { requestInit }))
  onTestFinished(() => client.close())
  await client.callTool({ name: "get_context", arguments: { query: "fix cartTotal" } })

  const page = await visit(`${server.page}#token=${token}`, { viewport: { width: 380, height: 700 } })
  const fits = async () =>
    expect(
      await page
        .locator("html, .pane")
        .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.className)),
    ).toEqual([])
  for (const list of ["Sessions", "Turns"]) await page.getByRole("navigation", { name: list }).getByRole("link").click()
  await shows(region(page, "Sent"), "cartTotal row 3")
  await fits()
  await page.getByRole("link", { name: "Flows" }).click()
  await shows(region(page, "ready"), "draft")
  await fits()
  await page.getByRole("link", { name: "Health" }).click()
  await shows(region(page, "Attached clients"), "some-editor 2")
  await shows(region(page, "Skipped files"), /logo\.png.*binary/)
  await shows(region(page, "Context ledger"), "get_context")
  await fits()
  await page.getByLabel("Worktree", { exact: true }).selectOption("other")
  await shows(region(page, "Index"), linked)

  // Half of a common screen.
  await page.setViewportSize({ width: 960, height: 700 })
  await page.goto(`${server.origin}/graph?node=src/cart.ts`)
  await shows(region(page, "Source"), "cartTotal row 3")
  expect((await page.locator(".stage").boundingBox()).width).toBeGreaterThan(600)
})
