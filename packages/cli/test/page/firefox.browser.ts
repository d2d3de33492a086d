// Playwright needs a Firefox of its own making, so Puppeteer drives the stock one, over WebDriver BiDi.
import { join } from "node:path"
import { launch } from "puppeteer-core"
import { expect, onTestFinished } from "vitest"
import { folder, output, repo } from "../harness.ts"
import { findBrowser } from "./browser.ts"
import { SHOP, served } from "./served.ts"

const { executablePath, test } = findBrowser("FIREFOX", ["firefox", "firefox-esr"])

test("goes through each view in Firefox", async () => {
  const [root, agent] = [repo(SHOP), join(folder(), "agent")]
  output(root, ["folder", "init", agent])
  output(root, ["compile", "--session", "work", "--task", "fix cartTotal"])
  const { url } = await served(root, ["ui", agent, "--repo", root, "--no-open", "--port", "0"])
  // With no name look-ups, it cannot reach its maker's services.
  const extraPrefsFirefox = { "network.dns.disabled": true }
  const defaultViewport = { width: 1280, height: 800 }
  const browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox, defaultViewport })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const faults = []
  page.on("pageerror", (error) => faults.push(error.message))

  const textOf = (label) => page.$eval(`[aria-label="${label}"]`, (it) => it.textContent)
  const shows = (label, text) => expect.poll(() => textOf(label)).toContain(text)
  const click = (selector) => page.locator(selector).click()
  const type = async (label, text) => (await page.waitForSelector(`[aria-label="${label}"]`)).type(text)

  await page.goto(url)
  await shows("Sent", "cartTotal row 3")

  await click('nav [href="/try"]')
  await type("Task", "checkout is wrong")
  await click("button.primary")
  await shows("Sent", "return cartTotal(prices)")

  await click('nav [href="/memories"]')
  await click('[aria-label="Notes"] button')
  await type("Text", "Totals are in cents")
  await page.reload()
  await click("button.primary")
  await shows("Note", "revision 1")

  await click('nav [href="/graph"]')
  await type("Search the graph", "cartTot")
  await click('[aria-label="Search"] a')
  await shows("Source", "cartTotal row 13")

  await click('nav [href="/flows"]')
  await shows("ready", "draft")
  await click('nav [href="/health"]')
  await shows("Context ledger", "get_context")
  expect(faults).toEqual([])
})
