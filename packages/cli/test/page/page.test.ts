import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"
import { describe, expect, onTestFinished, test } from "vitest"
import { edit, folder, git, json, output, repo, write } from "../harness.ts"
import { executablePath, press, shows, visit } from "./browser.ts"
import { SHOP, served } from "./served.ts"

const MARKUP = `<img src=x onerror=alert(1)><script>alert(2)</script></text></svg> & "quotes" ]]> [a](javascript:alert(3))`

const at = (url, path) => url.replace("/#", `${path}#`)
const region = (page, name) => page.getByRole("region", { name, exact: true })

/** A repository with the note `cents`, and the page open on it. */
async function withNote(text = "Totals are in cents") {
  const root = repo(SHOP)
  json(root, ["remember", text, "--id", "cents", "--anchor", "src/cart.ts#cartTotal"])
  const server = await served(root)
  const page = await visit(at(server.url, "/memories?note=cents"))
  const history = async () => (await server.api("/note?id=cents")).history.map(({ action, text }) => [action, text])
  return { root, page, note: region(page, "Note"), history, ...server }
}

describe.skipIf(executablePath === undefined)("the page, in Chromium", () => {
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

  test("shows turns as they happen, each with its items and exact reply, and explains a trial", async () => {
    const root = repo(SHOP)
    const turn = () => output(root, ["compile", "--session", "work", "--task", "fix cartTotal and checkout"])
    const first = turn()
    const page = await visit((await served(root)).url)
    await shows(region(page, "Sent"), /return cartTotal\(prices\).*src\/cart\.ts/s)

    edit(root, "src/cart.ts", "cartTotal row 3", "mended")
    rmSync(join(root, "src/pay/checkout.ts"))
    turn()
    await shows(region(page, "Invalidated"), /deleted.*src\/pay\/checkout\.ts/)
    await shows(region(page, "Sent").locator('.line[data-sign="+"]'), "mended")
    expect(await page.getByRole("figure").getByRole("link").count()).toBe(2)

    await page.getByRole("navigation", { name: "Turns" }).getByRole("link").first().focus()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await shows(region(page, "Turn"), "Turn 1")
    await page.getByRole("link", { name: "Exact reply" }).click()
    await page.reload()
    const withheld = /checkout\(prices/
    expect(first).toMatch(withheld)
    expect(await page.locator(".exact").textContent()).toContain(first.slice(0, first.indexOf("\n")))
    expect(await page.locator(".exact").textContent()).not.toMatch(withheld)

    await page.keyboard.press("2")
    await page.getByLabel("Task").fill("cartTotal is wrong")
    await page.keyboard.press("Control+Enter")
    await shows(region(page, "Sent"), /matches the task.*\d+%/)
    expect(json(root, ["sessions"]).sessions).toMatchObject([{ sessionId: "work", turns: 2 }])
  })

  test("keeps the draft of a conflicting edit, through a reload too, and overwrites nothing unseen", async () => {
    const { page, note, api, history } = await withNote()
    await press(note, "Correct")
    await note.getByLabel("Text").fill("Mine")
    await api("/note", { id: "cents", text: "Theirs", expectedRevision: 1 })
    const refused = page.waitForResponse((response) => response.status() === 409)
    await press(note, "Save")
    await refused
    await shows(note.getByRole("alert"), /changed while you were editing.*Theirs/)
    await page.reload()
    expect(await note.getByLabel("Text").inputValue()).toBe("Mine")
    expect(await history()).toHaveLength(2)

    await press(note, "Go on from revision 2")
    await press(note, "Save")
    await note.getByRole("button", { name: "Correct" }).waitFor()
    expect((await history()).map(([, text]) => text)).toEqual(["Mine", "Theirs", "Totals are in cents"])
  })

  test("applies a write once when its answer is lost and it is sent again", async () => {
    const { page, note, api } = await withNote()
    await press(page, "New")
    await note.getByLabel("Text").fill("Only once")
    await page.route("**/api/v1/note", (route) => route.fetch().then(() => route.abort()), { times: 1 })
    await press(note, "Save")
    await shows(note.getByRole("alert"), "does not answer")
    await page.reload()
    await press(note, "Save")
    await shows(note, "revision 1")
    expect((await api("/notes")).notes.map(({ text }) => text)).toEqual(["Only once", "Totals are in cents"])
  })

  test("shows the change that made a note stale, and confirms, accepts, retires and brings it back", async () => {
    const { root, page, note, history } = await withNote()
    edit(root, "src/cart.ts", "cartTotal row 3", "in euros now")
    await page.getByRole("link", { name: "Stale", exact: true }).click()
    await shows(region(page, "Notes"), "Totals are in cents")
    await shows(note.locator('.line[data-sign="+"]'), "in euros now")
    for (const action of ["Still true", "Accept", "Retire", "Bring back"]) await press(note, action)
    await shows(note, "revision 5")
    expect((await history()).map(([action]) => action)).toEqual(["revive", "retire", "accept", "confirm", "remember"])

    await page.getByRole("link", { name: "Recent" }).click()
    await page.getByLabel("Search notes").fill("zebra")
    await shows(region(page, "Notes"), "No note matches")
  })

  test("keeps markup in notes and code as text, on the page and in exported pictures", async () => {
    const { root, page, note, origin } = await withNote(`${MARKUP}\u202e\u{e0041}.`)
    expect(await note.locator("p.wording").textContent()).toBe(`${MARKUP}<U+202E><U+E0041>.`)
    const name = process.platform === "win32" ? "a&b.html" : "<b onclick=alert(4)>&\u0001.html"
    write(root, { [name]: MARKUP })
    await page.goto(`${origin}/graph?node=${encodeURIComponent(name)}`)
    expect(await region(page, "Source").textContent()).toBe(MARKUP)
    expect(await page.locator("main :is(img, script, b)").count()).toBe(0)

    for (const button of ["View", "Whole graph"]) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)])
      const picture = await page.context().newPage()
      const body = readFileSync(await download.path())
      await picture.route("**/*", (route) => route.fulfill({ body, contentType: "image/svg+xml" }))
      await picture.goto(`${origin}/picture.svg`)
      const parts = await picture.evaluate(() =>
        [...document.querySelectorAll("*")].map((it) => [it.localName, it.textContent]),
      )
      expect(new Set(parts.map(([tag]) => tag))).toEqual(new Set("svg rect g line circle title text".split(" ")))
      const boxes = await picture
        .locator("text")
        .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()))
      const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
      if (button === "View") expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([])
      expect(parts).toContainEqual(["title", name.replace("\u0001", "\uFFFD")])
      expect(parts).toContainEqual(["title", expect.stringContaining("<script>alert(2)</script>")])
      await picture.close()
    }
  })

  test("inspects, expands, filters, searches and queries the graph", async () => {
    const { url } = await served(repo(SHOP))
    const page = await visit(at(url, "/graph?hide=folder,section&q=imports+src/cart.ts"), { reducedMotion: "reduce" })
    const drawn = (nodes) =>
      page.getByRole("img", { name: `A graph of ${nodes} node` }).and(page.locator("[aria-busy=false]"))
    // A lone node lies in the middle.
    await drawn(1).click()
    await shows(region(page, "Source"), "cartTotal row 13")
    await drawn(1).dblclick()
    await drawn(3).waitFor()
    await page.getByRole("checkbox", { name: "symbol" }).click()
    await drawn(2).waitFor()

    await page.getByLabel("Query").fill("callers cartTotl")
    await press(page, "Run")
    await shows(region(page, "Console").getByRole("alert"), "No file or symbol is named cartTotl")
    await page.getByLabel("Query").fill("callers cartTotal")
    await press(page, "Run")
    await shows(region(page, "Console").getByRole("link"), "checkout")

    await press(page, "Reset")
    await drawn(7).waitFor()
    await page.keyboard.press("/")
    await page.keyboard.type("cartTot")
    await shows(region(page, "Search").getByRole("link"), "cartTotal")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await shows(page.getByRole("complementary", { name: "Inspector" }), /callers.*checkout/)
    await drawn(10).waitFor()
  })

  test("browses the graph as a list, and follows the disk while it is open", async () => {
    const { root, page, origin } = await withNote()
    const inspector = page.getByRole("complementary", { name: "Inspector" })
    await page.goto(`${origin}/graph`)
    await page.getByRole("link", { name: "browse as a list" }).press("Enter")
    for (const name of [/^folder src\//, /^folder pay\//, /^src\/$/, /cart\.ts/])
      await inspector.getByRole("link", { name }).press("Enter")
    await page.goto(`${page.url()}&q=notes+cartTotal`)
    await shows(region(page, "Console"), "current insight")
    await shows(region(page, "Source"), "cartTotal row 3")

    edit(root, "src/cart.ts", "cartTotal row 3", "in euros now")
    await shows(region(page, "Source"), "in euros now")
    await shows(region(page, "Console"), "stale insight")
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Whole graph")])
    expect(readFileSync(await download.path(), "utf8")).toContain("(stale) Totals are in cents")

    write(root, { "src/cart.ts": "" })
    await press(page, "Run")
    await shows(region(page, "Console").getByRole("alert"), "No file or symbol is named cartTotal")
    expect(await region(page, "Console").getByRole("link").count()).toBe(0)
  })

  test("leads from a turn to the code of its own worktree, and shows no other turn for one that is gone", async () => {
    const [root, linked] = [repo(SHOP), join(folder(), "other")]
    git(root, "worktree", "add", "-q", linked)
    edit(linked, "src/cart.ts", "cartTotal row 3", "only over here")
    output(linked, ["read", "src/cart.ts", "--session", "work"])
    const page = await visit(at((await served(root)).url, "/sessions?session=work&turn=gone"))
    await shows(region(page, "Turn"), "no such turn")
    await page.getByRole("navigation", { name: "Turns" }).getByRole("link").click()
    await page.getByRole("link", { name: "Show in graph" }).click()
    await shows(region(page, "Source"), "only over here")
  })

  test("still inspects and exports the graph where there is no WebGL", async () => {
    const { url, origin } = await served(repo(SHOP))
    const page = await visit(url)
    await page.addInitScript(() => {
      HTMLCanvasElement.prototype.getContext = () => null
    })
    await page.goto(`${origin}/graph?node=src/cart.ts`)
    await shows(page.getByRole("main"), "cannot draw the graph")
    await shows(region(page, "Source"), "cartTotal row 13")
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Whole graph")])
    expect(readFileSync(await download.path(), "utf8")).toContain("<title>src/pay/checkout.ts</title>")
  })

  test("is served by `up` beside MCP, with flows, clients and worktrees, and fits a narrow window", async () => {
    const [root, agent, linked] = [
      repo({ ...SHOP, "logo.png": "\0" }),
      join(folder(), "agent"),
      join(folder(), "other"),
    ]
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
    for (const list of ["Sessions", "Turns"])
      await page.getByRole("navigation", { name: list }).getByRole("link").click()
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
})
