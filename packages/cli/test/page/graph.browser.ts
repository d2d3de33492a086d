import { readFileSync } from "node:fs"
import { expect } from "vitest"
import { edit, json, repo, write } from "../harness.ts"
import { at, press, region, shows, test, visit } from "./browser.ts"
import { SHOP, served } from "./served.ts"

const MARKUP = `<img src=x onerror=alert(1)><script>alert(2)</script></text></svg> & "quotes" ]]> [a](javascript:alert(3))`

/** A repository with the note `cents`, and the page open on it. */
async function withNote(text = "Totals are in cents") {
  const root = repo(SHOP)
  json(root, ["remember", text, "--id", "cents", "--anchor", "src/cart.ts#cartTotal"])
  const server = await served(root)
  const page = await visit(at(server.url, "/memories?note=cents"))
  const history = async () => (await server.api("/note?id=cents")).history.map(({ action, text }) => [action, text])
  return { root, page, note: region(page, "Note"), history, ...server }
}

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
