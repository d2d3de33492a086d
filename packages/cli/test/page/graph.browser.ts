import { readFileSync } from "node:fs"
import { expect } from "vitest"
import { declaration, edit, json, repo, write } from "../harness.ts"
import { at, press, region, shows, test, visit } from "./browser.ts"
import { SHOP, served, shared } from "./served.ts"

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

/** An export, opened as a file would be. It must be readable at once. */
async function exported(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)])
  const picture = await page.context().newPage()
  const body = readFileSync(await download.path())
  await picture.route("**/*", (route) => route.fulfill({ body, contentType: "image/svg+xml" }))
  await picture.goto(new URL("/picture.svg", page.url()).href)
  const boxes = await picture.locator("text").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()))
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
  expect(boxes.filter((a) => a.height < 11 || boxes.some((b) => overlap(a, b)))).toEqual([])
  return picture
}

const drawn = (page, nodes) =>
  page.getByRole("img", { name: `A graph of ${nodes} node` }).and(page.locator("[aria-busy=false]"))

const large = shared(() =>
  repo({
    ...SHOP,
    "src/Queue.ts": declaration("make"),
    "lib/a-folder-with-a-long-name/and-another-one/deep.ts": "export const deeplyNested = 1\n",
    "src/long.ts": declaration("lengthy", 1000),
    ...Object.fromEntries(Array.from({ length: 700 }, (_, n) => [`lib/part${n}.ts`, 'import "../src/cart.ts"\n'])),
  }),
)

test("keeps markup in notes and code as text, on the page and in exported pictures", async () => {
  const { root, page, note, origin } = await withNote(`${MARKUP}\u202e\u{e0041}.`)
  expect(await note.locator("p.wording").textContent()).toBe(`${MARKUP}<U+202E><U+E0041>.`)
  const name = process.platform === "win32" ? "a&b.html" : "<b onclick=alert(4)>&\u0001.html"
  write(root, { [name]: MARKUP })
  await page.goto(`${origin}/graph?node=${encodeURIComponent(name)}`)
  expect(await region(page, "Source").textContent()).toBe(MARKUP)
  expect(await page.locator("main :is(img, script, b)").count()).toBe(0)

  for (const button of ["View", "Whole graph"]) {
    const picture = await exported(page, button)
    const parts = await picture.evaluate(() =>
      [...document.querySelectorAll("*")].map((it) => [it.localName, it.textContent]),
    )
    expect(new Set(parts.map(([tag]) => tag))).toEqual(
      new Set("svg style defs marker path rect g line circle title text".split(" ")),
    )
    expect(parts).toContainEqual(["title", name.replace("\u0001", "\uFFFD")])
    expect(parts).toContainEqual(["title", expect.stringContaining("<script>alert(2)</script>")])
    await picture.close()
  }
})

test("inspects, expands, filters, searches and queries the graph", async () => {
  const { url } = await served(repo(SHOP))
  const page = await visit(at(url, "/graph?hide=folder,section&q=imports+src/cart.ts"), { reducedMotion: "reduce" })
  // A lone node lies in the middle.
  await drawn(page, 1).click()
  await shows(region(page, "Source"), "cartTotal row 13")
  await drawn(page, 1).dblclick()
  await drawn(page, 3).waitFor()
  await page.getByRole("checkbox", { name: "symbol" }).click()
  await drawn(page, 2).waitFor()

  await page.getByLabel("Query").fill("callers cartTotl")
  await press(page, "Run")
  await shows(region(page, "Console").getByRole("alert"), "No file or symbol is named cartTotl")
  await page.getByLabel("Query").fill("callers cartTotal")
  await press(page, "Run")
  await shows(region(page, "Console").getByRole("link"), /checkout.*4 return cartTotal\(prices\)/)

  await press(page, "Reset")
  await drawn(page, 7).waitFor()
  await page.keyboard.press("/")
  await page.keyboard.type("cartTot")
  await shows(region(page, "Search").getByRole("link"), "cartTotal")
  await page.keyboard.press("ArrowDown")
  await page.keyboard.press("Enter")
  await shows(page.getByRole("complementary", { name: "Inspector" }), /callers.*checkout/)
  await drawn(page, 10).waitFor()
})

test("browses the graph as a list, and follows the disk while it is open", async () => {
  const { root, page, origin } = await withNote()
  const inspector = page.getByRole("complementary", { name: "Inspector" })
  await page.goto(`${origin}/graph`)
  await page.getByRole("link", { name: "browse as a list" }).press("Enter")
  for (const name of [/^folder src\//, /^folder pay\//, /^src\/$/, /cart\.ts/])
    await inspector.getByRole("link", { name }).press("Enter")
  expect(await inspector.evaluate((it) => it.contains(document.activeElement))).toBe(true)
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

test("draws the same picture after a reload and Back, and a searched symbol after a mistyped query", async () => {
  const page = await visit(at(large.url, "/graph?q=callers+cartTotl"), { reducedMotion: "reduce" })
  await shows(region(page, "Console").getByRole("alert"), "No file or symbol is named cartTotl")
  await drawn(page, 10).waitFor()
  await page.getByLabel("Search the graph").fill("Queue.make")
  await region(page, "Search").getByRole("link", { name: /make/ }).click()
  await drawn(page, 11).waitFor()
  await page.getByLabel("Search the graph").fill("checkout.ts")
  await region(page, "Search")
    .getByRole("link", { name: /checkout\.ts/ })
    .click()
  await press(page, "Expand")
  const picture = async () => {
    await drawn(page, 12).waitFor()
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "View")])
    const places = readFileSync(await download.path(), "utf8").matchAll(/c[xy]="([\d.]+)"/g)
    return Array.from(places, ([, place]) => expect.closeTo(Number(place), -1.2))
  }
  const before = (await picture()).map(({ sample }) => sample)
  await page.reload()
  expect(before).toEqual(await picture())
  await page.getByRole("link", { name: "Health" }).click()
  await page.goBack()
  expect(before).toEqual(await picture())
  await page.goBack()
  await drawn(page, 11).waitFor()
})

test("says how much a search leaves out, reads a long source to its end, and asks little while idle", async () => {
  const page = await visit(at(large.url, "/graph?find=part&node=src/long.ts"))
  await shows(region(page, "Search"), "The closest 30 of 700")
  await press(page, "Show more")
  await shows(region(page, "Search"), "The closest 120 of 700")
  await press(page, "Show 400 more")
  await shows(region(page, "Source"), /row 797.*204 more lines/)
  await press(page, "Show all")
  await shows(region(page, "Source"), "lengthy row 999")
  await press(page, "Widen")
  await expect.poll(async () => (await region(page, "Source").boundingBox()).width).toBeGreaterThan(900)

  await page.getByLabel("Search the graph").fill("deeplyNested")
  const path = region(page, "Search").locator(".path", { hasText: "deep.ts" })
  const [room, text] = [await path.boundingBox(), await path.locator("bdi").boundingBox()]
  expect([text.x < room.x, text.x + text.width <= room.x + room.width + 1]).toEqual([true, true])

  const asked = new Set()
  page.on("request", (request) => asked.add(new URL(request.url()).pathname))
  for (const _ of [1, 2]) await page.waitForResponse(/graph\/schema/)
  expect(asked).toEqual(new Set(["/api/v1/repository", "/api/v1/graph/schema"]))
})

test("exports pictures that can be read as they open, and warns before it draws a blot", async () => {
  const page = await visit(at(large.url, "/graph"), { reducedMotion: "reduce" })
  await drawn(page, 10).waitFor()
  const view = await exported(page, "View")
  await shows(view.locator("text").first(), "folders and files")
  await shows(view.getByLabel("Legend"), /folder.*imports/)
  expect(await view.locator('line[marker-end="url(#imports)"]').count()).toBeGreaterThan(1)
  const whole = await exported(page, "Whole graph")
  expect(await whole.locator("text", { hasText: /^part\d+\.ts$/ }).count()).toBe(700)

  await page.goto(`${large.origin}/graph?open=lib/`)
  await shows(page.getByRole("main"), /7\d\d nodes are too many to read/)
  await press(page, "Draw them anyway")
  await page.getByRole("img", { name: /A graph of 7\d\d nodes/ }).waitFor()
})
