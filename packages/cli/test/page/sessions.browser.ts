import { rmSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { declaration, edit, folder, git, json, output, repo } from "../harness.ts"
import { at, press, region, shows, test, visit } from "./browser.ts"
import { SHOP, served, shared } from "./served.ts"

const server = shared(() => {
  const root = repo({
    ...SHOP,
    "src/auth.ts": "export function rejectsEmpty(passwords: string[]) {\n  return passwords.includes('') // cart\n}\n",
    "src/private.ts": "export const cartKey = 1\n",
    ".cursorignore": "private.ts\n",
    ...Object.fromEntries(
      Array.from({ length: 8 }, (_, n) => [`src/cart${n}.ts`, declaration(`cartPart${n}`, 4 + 9 * n)]),
    ),
  })
  git(root, "worktree", "add", "-q", join(folder(), "other"))
  return root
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
  expect(await page.getByRole("figure").textContent()).not.toMatch(/saved|resent/)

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
  await shows(region(page, "Sent"), /\d+%.*It has the word cartTotal from the request/)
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

test("says which words matched, orders by the number that it shows, and says why a file is missing", async () => {
  const page = await visit(at(server.url, "/try?task=should+reject+an+empty+password"))
  const best = region(page, "Sent").locator(".item").first()
  await shows(best, "It has the words reject, empty and password from the request.")
  expect(await best.locator(".code mark").allTextContents()).toEqual(["rejectsEmpty", "passwords", "passwords"])
  expect(await best.getByRole("table").isVisible()).toBe(false)
  await best.getByText(/signals behind its score/).click()
  await shows(best.getByRole("table"), "One part of the file matches the task well")

  await page.getByLabel("Task").fill("the total of cart values is wrong")
  await page.getByLabel("Token budget").fill("1200")
  await press(page, "Run")
  await shows(region(page, "Offered").locator(".excerpt"), /total|values/)
  expect(await page.locator(":focus").textContent()).toContain("Run")
  for (const group of ["Sent", "Offered"]) {
    const scores = (await region(page, group).locator(".score").allTextContents()).map(
      (it) => Number.parseInt(it, 10) || 0,
    )
    expect(scores.length).toBeGreaterThan(1)
    expect(scores).toEqual(scores.toSorted((a, b) => b - a))
  }
  for (const path of ["src/private.ts", "src/cart7.ts"]) {
    await page.getByLabel("Path").fill(path)
    await press(page, "Say why")
    const args = ["compile", "--task", "the total of cart values is wrong", "--token-budget", "1200", "--why", path]
    await shows(page.getByRole("status"), output(server.root, args).split("\n")[0])
  }
})

test("keeps a long task through a reload, Back and a switch of worktree, run or not", async () => {
  const page = await visit(at(server.url, "/try"))
  const task = page.getByLabel("Task")
  const long = `fix cartTotal\n${"a stack frame ".repeat(2000)}`
  const holds = (text) => expect.poll(() => task.inputValue()).toBe(text)
  await task.fill(long)
  await page.reload()
  await holds(long)
  await press(page, "Run")
  await shows(region(page, "Sent"), "cartTotal")
  await task.fill("checkout")
  await press(page, "Run")
  await page.goBack()
  await holds(long)
  await page.reload()
  await page.getByLabel("Worktree", { exact: true }).selectOption("other")
  await holds(long)
  await shows(region(page, "Sent"), "cartTotal")
})

test("stays on the turn that is read, names and filters sessions, and leaves their order to a compaction", async () => {
  const { root, url, api } = server
  const ask = (task, ...flags) => json(root, ["compile", "--task", task, ...flags])
  const unnamed = ask("fix checkout").sessionId
  ask("fix rejectsEmpty", "--session", "reading")
  const page = await visit(url)
  const [list, turn] = [page.getByRole("navigation", { name: "Sessions" }), region(page, "Turn")]
  await shows(turn, "fix rejectsEmpty")
  ask("fix cartTotal", "--session", "busy")
  await shows(list.getByRole("link").first(), /busy.*fix cartTotal/)
  expect(await turn.getByRole("heading", { level: 1 }).textContent()).toBe("fix rejectsEmpty")

  // Too short for a patch, so it is sent whole.
  await turn.hover()
  edit(root, "src/auth.ts", "// cart", "// mended")
  ask("fix rejectsEmpty", "--session", "reading")
  await shows(page.getByRole("navigation", { name: "Turns" }).getByRole("link"), /^2/)
  await shows(turn, "Turn 1")
  await page.getByRole("link", { name: "Follow the latest" }).click()
  await shows(turn.locator('.line[data-sign="+"]'), "// mended")
  expect(await turn.locator(".line").count()).toBe(4)

  const before = await api("/sessions")
  const event = { hook_event_name: "SessionStart", source: "compact", session_id: "unknown", cwd: root }
  output(root, ["hook", "claude-code"], { input: JSON.stringify(event) })
  expect((await api(`/turns?sessionId=${unnamed}`)).turns.at(-1).purpose).toBe("compaction")
  expect(await api("/sessions")).toEqual(before)
  expect((await api("/sessions?limit=1")).sessions).toEqual(before.sessions.slice(0, 1))

  await page.keyboard.press("/")
  await page.keyboard.type("CHECKOUT")
  await shows(list, "1 session")
  expect(await list.getByRole("link").textContent()).toContain(unnamed)
})

test("shows what hooks saw the agent read, between its turns", async () => {
  const { root, url, api } = server
  const fire = (hook_event_name, fields) =>
    output(root, ["hook", "claude-code"], {
      input: JSON.stringify({ hook_event_name, session_id: "hooked", cwd: root, ...fields }),
    })
  const tool_response = declaration("cartPart0", 4)
    .split("\n")
    .map((line, at) => `${at + 1}\t${line}`)
    .join("\n")
  const tool_calls = [{ tool_name: "Read", tool_input: { file_path: join(root, "src/cart0.ts") }, tool_response }]
  fire("PostToolBatch", { tool_calls })
  const page = await visit(url)
  await shows(page.getByRole("list", { name: "Seen by hooks" }), /read ?src\/cart0\.ts:1-8/)
  await shows(region(page, "Turn"), "Nothing was sent in this session")
  fire("UserPromptSubmit", { prompt: "fix rejectsEmpty" })
  await shows(page.getByRole("navigation", { name: "Turns" }), /fix rejectsEmpty.*src\/cart0\.ts/)
  const [{ sessionId }] = (await api("/sessions")).sessions
  expect((await api(`/turns?sessionId=${sessionId}`)).turns).toMatchObject([{ purpose: "prompt", parent: null }])
})

test("makes each list one stop, and clips no figure", async () => {
  for (const name of ["one", "two"]) output(server.root, ["read", "src/cart6.ts", "src/cart7.ts", "--session", name])
  output(server.root, ["read", "src/cart5.ts", "--session", "two"])
  const page = await visit(server.url)
  await shows(region(page, "Sent"), "cartPart5")
  await page.getByRole("navigation", { name: "Sessions" }).getByRole("link").first().focus()
  await page.keyboard.press("Tab")
  expect(await page.locator(":focus").textContent()).toMatch(/^2read/)
  await page.keyboard.press("End")
  await page.keyboard.press("Enter")
  await shows(region(page, "Sent"), "cartPart6")
  await page.keyboard.press("Tab")
  expect(await page.locator(":focus").textContent()).toBe("Items")
  const clipped = (all) =>
    all.filter((it) => /\d (tokens|min)|just now/.test(it.textContent) && it.scrollWidth > it.clientWidth)
  expect(await page.locator("main span").evaluateAll(clipped)).toEqual([])
})

test("shows the map that a question about the layout gets", async () => {
  const page = await visit(at(server.url, "/try?task=how+is+this+repository+organised"))
  await shows(page.locator("pre"), "src/")
})
