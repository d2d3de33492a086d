import { readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"
import { expect, onTestFinished } from "vitest"
import { saved, tinyModel } from "../../../model/test/hub.ts"
import { declaration, env, folder, git, json, output, repo, write } from "../harness.ts"
import { at, press, region, shows, test, visit } from "./browser.ts"
import { SHOP, served } from "./served.ts"

test("logs in where it was asked to go, and keeps a good token against a cut one", async () => {
  const { url, origin, token } = await served(repo(SHOP))
  const page = await visit(`${origin}/memories?list=stale`)
  await shows(page.getByRole("main"), "not logged in")
  await page.getByLabel("Address or token").fill(url.slice(0, -3))
  await press(page, "Log in")
  await shows(page.getByRole("alert"), "not this server's token")
  await page.goto(url)
  await shows(page.getByRole("main"), "No note is stale")
  expect(page.url()).toBe(`${origin}/memories?list=stale`)
  expect(await page.context().cookies()).toEqual([])

  await page.goto(url.slice(0, -3))
  await shows(page.getByRole("main"), "No agent has asked for context yet")
  expect(page.url()).toBe(`${origin}/`)
  await page.keyboard.press("3")
  await page.keyboard.press("t")
  await page.reload()
  await shows(page.getByRole("main"), "No notes yet")
  expect([page.url(), await page.locator("html").getAttribute("data-theme")]).toEqual([`${origin}/memories`, "dark"])

  await page.evaluate(() => localStorage.clear())
  await page.getByLabel("Address or token").fill(` ${token} `)
  await press(page, "Log in")
  await shows(page.getByRole("main"), "No notes yet")
})

test("says when the server hangs or is gone, and recovers by itself", async () => {
  const root = repo(SHOP)
  output(root, ["compile", "--task", "fix cartTotal"])
  const { url, origin, stop } = await served(root)
  const page = await visit(url)
  await shows(region(page, "Session"), "live")
  await page.route("**/api/**", () => {})
  await shows(page.getByRole("alert"), "Solera does not answer")
  await shows(region(page, "Session"), "not updating")

  await stop()
  await page.unrouteAll()
  await page.getByRole("link", { name: "Health" }).click()
  await shows(page.getByRole("main"), "Solera does not answer")
  await served(root, ["ui", "--no-open", "--port", new URL(origin).port])
  await shows(region(page, "Index"), "up to date")
  expect(await page.getByRole("alert").count()).toBe(0)
})

test("says in Health what is hidden and why, and counts the tools that are installed", async () => {
  const root = repo({ ...SHOP, ".cursorignore": "src/pay/\n" })
  output(root, [
    "mcp",
    "--install",
    "--client",
    "cursor",
    "--scope",
    "project",
    "--tools",
    "graph",
    "--tools",
    "inspect",
  ])
  const { loadedTokens } = json(root, ["context", "--tools", "inspect"])
  const page = await visit(at((await served(root)).url, "/health"))
  const index = region(page, "Index")
  await shows(index, /1 tracked file is hidden from agents.*"src\/pay\/" in \.cursorignore/)
  for (const [path, answer] of [
    ["src/pay/checkout.ts", "since it is hidden by"],
    ["src/cart.ts", "is served"],
    ["src/kart.ts", "does not exist"],
  ]) {
    await page.getByLabel("Path").fill(path)
    await page.keyboard.press("Enter")
    await shows(index.getByRole("status"), answer)
  }
  await shows(region(page, "Context ledger"), `${loadedTokens.toLocaleString("en")} tokens on every model call`)
  await shows(region(page, "Context ledger"), "as installed in Cursor")

  write(root, { "solera.json": '{"include":["scr"]}' })
  await shows(index, /no files.*"include"/)
  expect(await index.locator(".badge.green").count()).toBe(0)
})

test("shows the model's state as it is turned on, filled and damaged", async () => {
  const root = repo({ "a.txt": "canoe\n", "b.txt": "kite\n" })
  const options = { env: { ...env, XDG_CONFIG_HOME: folder() } }
  const { url } = await served(root, undefined, options)
  const card = region(await visit(at(url, "/health")), "Search by meaning")
  await shows(card, /off.*solera model pull/)
  const model = saved(folder(), tinyModel())
  output(root, ["model", "use", model.folder], options)
  await shows(card, new RegExp(`partial.*${basename(model.folder)}0 of 2 files`))
  await press(card, "Embed the rest")
  await shows(card, /ready.*2 of 2 files/)
  write(model.folder, { "model.safetensors": "cut" })
  // The first server goes on with the copy that it has loaded.
  const later = await visit(at((await served(root, undefined, options)).url, "/health"))
  await shows(region(later, "Search by meaning"), /not working.*Answers go by words alone/)
})

test("lists further repositories, and reads their code in a trial and in the graph", async () => {
  const [root, library] = [repo(SHOP), repo({ "src/tax.ts": declaration("taxRate") })]
  const path = `../${basename(library)}`
  const { url } = await served(root, ["ui", "--no-open", "--port", "0", "--with", library])
  const page = await visit(at(url, "/try?task=fix+taxRate"))
  await page.getByRole("link", { name: "Show in graph" }).first().click()
  await shows(region(page, "Source"), "taxRate row 3")
  await page.getByRole("link", { name: `${basename(library)}/`, exact: true }).click()
  await shows(page.getByRole("complementary", { name: "Inspector" }), /contains.*src\//)
  await page.getByRole("link", { name: "Health" }).click()
  await shows(region(page, "Further repositories"), `${path} main1 of 1`)
})

test("says why a step of a flow has a status that may surprise", async () => {
  const agent = join(folder(), "agent")
  output(folder(), ["folder", "init", agent])
  const steps = ["id: none", "id: slip, produces: [out/reprot.md]", "id: whole, produces: [out]"].map((it) => `{${it}}`)
  write(agent, { "out/report.md": "Done", "flows/odd/flow.yaml": `name: odd\nsteps: [${steps}]\n` })
  const board = region(await visit(at((await served(agent)).url, "/flows")), "odd")
  await shows(region(board, "done"), /none.*lists nothing under "produces"/)
  await shows(region(board, "ready"), /slip.*but out\/report\.md does.*whole.*out is a folder/)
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
  expect(await page.getByRole("checkbox", { name: "symbol" }).isVisible()).toBe(true)
})
