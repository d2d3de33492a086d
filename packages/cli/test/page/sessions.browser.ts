import { rmSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { edit, folder, git, json, output, repo } from "../harness.ts"
import { at, region, shows, test, visit } from "./browser.ts"
import { SHOP, served } from "./served.ts"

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
