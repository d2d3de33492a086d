import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { chromium } from "playwright-core"
import { afterAll, test as anywhere, expect, onTestFinished } from "vitest"

const onPath = (name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))

/** The browser that a variable names, or one of these programs, with a `test` that is skipped where there is none. */
export function findBrowser(variable, programs) {
  const executablePath = process.env[variable] || programs.flatMap(onPath).find(existsSync)
  const test = (name, run) => {
    if (executablePath !== undefined) return anywhere(name, run)
    console.warn(`Skipped, since ${programs[0]} is not on PATH and ${variable} is not set: ${name}`)
    anywhere.skip(name, run)
  }
  return { executablePath, test }
}

export const { executablePath, test } = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"])

let launched: ReturnType<typeof chromium.launch> | undefined
afterAll(async () => (await launched)?.close())

/** A page in a browser profile of its own. A script error, a breach of policy or a request elsewhere fails the test. */
export async function visit(url, options = {}) {
  // Without a GPU, WebGL is drawn in software, which must be asked for.
  launched ??= chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] })
  const context = await (await launched).newContext({ viewport: { width: 1280, height: 800 }, ...options })
  const faults = []
  context.on("weberror", (fault) => faults.push(fault.error().message))
  context.on("dialog", (dialog) => faults.push(dialog.message()))
  context.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()))
  context.on("request", (request) => request.url().includes(new URL(url).origin) || faults.push(request.url()))
  onTestFinished(async () => {
    await context.close()
    expect(faults).toEqual([])
  })
  const page = await context.newPage()
  await page.goto(url)
  return page
}

/** The printed address, led to a place in the page. */
export const at = (url, path) => url.replace("/#", `${path}#`)

export const region = (page, name) => page.getByRole("region", { name, exact: true })

/** Waits until the locator's element shows this text. */
export const shows = (locator, text) => locator.filter({ hasText: text }).first().waitFor()

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click()
