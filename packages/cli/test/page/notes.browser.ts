import { expect } from "vitest"
import { declaration, edit, repo, write } from "../harness.ts"
import { at, press, region, shows, test, visit } from "./browser.ts"
import { SHOP, shared } from "./served.ts"

const server = shared(() => repo(SHOP))

/** A note on a function in a file of its own, both named `id`, and the page open on it. */
async function withNote(id, text = "Totals are in cents") {
  const { root, api, url } = server
  write(root, { [`src/${id}.ts`]: declaration(id) })
  await api("/note", { id, text, anchors: [`src/${id}.ts#${id}`] })
  const page = await visit(at(url, `/memories?note=${id}`))
  const stored = () => api(`/note?id=${id}`)
  const history = async () => (await stored()).history.map(({ action, text }) => [action, text])
  return { ...server, page, note: region(page, "Note"), stored, history }
}

const textOf = (page) => page.getByLabel("Text", { exact: true })
const saved = (note, revision) => shows(note.filter({ hasNot: textOf(note.page()) }), `revision ${revision}`)
const found = async (query) => (await server.api(`/notes?query=${query}`)).notes.map(({ text }) => text)
const loseAnswer = (page) =>
  page.route("**/api/v1/note", (route) => route.fetch().then(() => route.abort()), { times: 1 })

test("keeps the draft of a conflicting edit, through a reload too, and undoes nothing of the other writer's", async () => {
  const { page, note, api, history, stored } = await withNote("contested")
  await press(note, "Correct")
  await textOf(page).fill("Mine")
  // The page must not learn of it before it saves.
  await page.route(
    "**/api/v1/note",
    async (route) => {
      await api("/note", {
        id: "contested",
        text: "Theirs",
        kind: "decision",
        anchors: ["src/cart.ts"],
        expectedRevision: 1,
      })
      await route.continue()
    },
    { times: 1 },
  )
  const refused = page.waitForResponse((response) => response.status() === 409)
  await press(note, "Save")
  await refused
  await shows(note.getByRole("alert"), /changed while you were editing.*Theirs.*kind is now decision. That stays/)
  await page.reload()
  expect(await textOf(page).inputValue()).toBe("Mine")
  expect(await history()).toHaveLength(2)

  await press(note, "Go on from revision 2")
  await press(note, "Save")
  await saved(note, 3)
  expect((await history()).map(([, text]) => text)).toEqual(["Mine", "Theirs", "Totals are in cents"])
  expect((await stored()).note).toMatchObject({ kind: "decision", anchors: [{ target: "src/cart.ts" }] })
})

test("brings back a note that was retired while it was edited, and keeps the draft", async () => {
  const { page, note, api, stored } = await withNote("retired")
  await press(note, "Correct")
  await textOf(page).fill("Still wanted")
  await api("/note/change", { id: "retired", action: "retire", expectedRevision: 1 })
  await press(note, "Bring it back and go on")
  await press(note, "Save")
  await saved(note, 4)
  expect((await stored()).note).toMatchObject({ status: "current", text: "Still wanted" })
})

test("keeps the draft of a note that was erased while it was edited", async () => {
  const { page, note, api } = await withNote("erased")
  await press(note, "Correct")
  await textOf(page).fill("Orphans live on")
  await api("/note/erase", { id: "erased", expectedRevision: 1, confirm: true })
  await press(note, "Go on with this draft as a new note")
  await press(note, "Save")
  await saved(note, 1)
  expect(await found("orphans")).toEqual(["Orphans live on"])
})

test("gives each tab its own draft, and lists one that was left behind, of the release before too", async () => {
  const { url, origin, root } = server
  const first = await visit(at(url, "/memories?new="))
  const second = await first.context().newPage()
  await second.goto(`${origin}/memories?new=`)
  await textOf(first).fill("Of the first tab")
  await textOf(second).fill("Of the second tab")
  await press(first, "Save")
  await saved(region(first, "Note"), 1)
  await second.reload()
  expect(await textOf(second).inputValue()).toBe("Of the second tab")

  await second.evaluate(
    (key) => localStorage.setItem(key, "text=From+before&kind=task&anchors=&base=0"),
    `solera.draft.${root}`,
  )
  await second.close()
  for (const text of ["Of the second tab", "From before"]) {
    await region(first, "Notes")
      .getByRole("link", { name: `${text} not saved` })
      .click()
    await press(first, "Save")
    await saved(region(first, "Note"), 1)
    expect(await found(text)).toContain(text)
  }
  expect(await region(first, "Notes").textContent()).not.toContain("not saved")
})

test("writes one note when answers are lost, whether or not its text is changed in between", async () => {
  const page = await visit(at(server.url, "/memories?new="))
  const note = region(page, "Note")
  for (const text of ["Quokkas once", "Quokkas once!", "Quokkas once!"]) {
    await textOf(page).fill(text)
    await loseAnswer(page)
    await press(note, "Save")
    await shows(note.getByRole("alert"), "had no answer")
    await page.reload()
  }
  await press(note, "Save")
  await saved(note, 2)
  expect(await found("quokkas")).toEqual(["Quokkas once!"])
})

test("offers no Discard while a save is on its way, after a visit to another view too", async () => {
  const { page, note } = await withNote("slow")
  const { promise: released, resolve: release } = Promise.withResolvers()
  await page.route("**/api/v1/note", (route) => released.then(() => route.continue()))
  await press(note, "Correct")
  await textOf(page).fill("Slowly")
  await press(note, "Save")
  await page.getByRole("link", { name: "Health" }).click()
  await page.goBack()
  await note.getByRole("button", { name: "Discard", disabled: true }).click({ force: true })
  expect(await textOf(page).inputValue()).toBe("Slowly")
  release()
  await saved(note, 2)
})

test("takes two clicks on a button as one, and keeps the button's place and focus", async () => {
  const { page, note, history } = await withNote("clicked")
  const places = () => note.getByRole("button").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().x))
  await note.getByRole("button", { name: "Accept" }).waitFor()
  const before = await places()
  for (const [name, next] of [
    ["Accept", "Retire"],
    ["Retire", "Bring back"],
  ]) {
    await note.getByRole("button", { name, disabled: false }).evaluate(async (button) => {
      const { x, y } = button.getBoundingClientRect()
      button.focus()
      button.click()
      await new Promise((resolve) => setTimeout(resolve, 300))
      document
        .elementFromPoint(x + 20, y + 10)
        .closest("button")
        .click()
    })
    await note.getByRole("button", { name: next, disabled: false }).waitFor()
    expect(await places()).toEqual(before)
  }
  expect((await history()).map(([action]) => action)).toEqual(["retire", "accept", "remember"])
  expect(await page.locator(":focus").textContent()).toContain("Bring back")
  await press(note, "Bring back")
  await shows(note, /current.*revision 4/)
})

test("confirms only the change of code that it showed", async () => {
  const { root, page, note, history } = await withNote("outdated")
  edit(root, "src/outdated.ts", "outdated row 3", "in euros now")
  await page.getByRole("link", { name: "Stale", exact: true }).click()
  await shows(region(page, "Notes"), "Totals are in cents")
  await shows(note.locator('.line[data-sign="+"]'), "in euros now")
  await page.route(
    "**/api/v1/note/change",
    (route) => {
      edit(root, "src/outdated.ts", "outdated row 9", "unseen")
      return route.continue()
    },
    { times: 1 },
  )
  await press(note, "Still true")
  await shows(note.getByRole("alert"), "The code had changed, so nothing was done")
  await shows(note.locator('.line[data-sign="+"]'), "unseen")
  expect(await history()).toHaveLength(1)
  await press(note, "Still true")
  await shows(note, /current.*revision 2/)
})

test("anchors a note anew when its function was renamed and changed", async () => {
  const { root, page, note, stored } = await withNote("vanished")
  write(root, { "src/vanished.ts": "export const successor = (all: number[]) => all.length\n" })
  await shows(note, "Correct the note to anchor it anew")
  await press(note, "Correct")
  await page.getByLabel("Find the code that replaces src/vanished.ts#vanished").fill("success")
  await note.getByRole("button", { name: /successor/ }).click()
  await press(note, "Save")
  await saved(note, 2)
  expect((await stored()).note).toMatchObject({ status: "current", anchors: [{ target: "src/vanished.ts#successor" }] })
})

test("links the note that another opposes", async () => {
  const { note, api } = await withNote("pro", "Always round the totals")
  await api("/note", { id: "contra", text: "Never round the totals", anchors: ["src/pro.ts#pro"] })
  await note.getByRole("link", { name: "note contra" }).click()
  await shows(note.locator("p.wording"), "Never round the totals")
})

test("finds a note by the start of a word, and erases it once asked twice", async () => {
  const { page, note, api } = await withNote("doomed", "Use the idempotencyHeader for refunds")
  for (const [typed, shown] of [
    ["zebra", "No note matches"],
    ["idemp", "for refunds"],
    ["zebra", "No note matches"],
    ["Head", "for refunds"],
  ]) {
    await page.getByLabel("Search notes").fill(typed)
    await shows(region(page, "Notes"), shown)
  }
  await press(note, "Erase")
  await shows(page.getByRole("dialog"), "This removes 1 revision")
  await page.keyboard.press("Enter")
  expect((await api("/note/erase", { id: "doomed", expectedRevision: 2, confirm: true })).http).toBe(409)
  await press(note, "Erase")
  await press(page, "Erase for good")
  await shows(region(page, "Notes"), "No note matches")
  expect((await api("/note?id=doomed")).http).toBe(400)
})

test("undoes a discard, writes a shared note, and keeps a draft when its file is edited by hand", async () => {
  const page = await visit(at(server.url, "/memories?list=shared&new="))
  const note = region(page, "Note")
  await textOf(page).fill("Ship on Tuesdays")
  await page.getByLabel("Kept").selectOption("shared")
  await press(note, "Discard")
  await press(page, "Undo the discard")
  await press(note, "Save")
  await shows(region(page, "Notes"), /Ship on Tuesdays.*shared/)
  const [{ shared: path }] = (await server.api("/notes?shared=true")).notes
  await shows(note, `Shared as${path}`)

  await press(note, "Correct")
  await textOf(page).fill("Ship on Mondays")
  for (const [from, to] of [
    ["Tuesdays", "Fridays"],
    ["Fridays", "Sundays"],
  ]) {
    edit(server.root, path, `Ship on ${from}`, `Ship on ${to}`)
    await shows(note.getByRole("alert"), `Ship on ${to}`)
    await note.getByRole("button", { name: "Go on from" }).click()
  }
  await press(note, "Save")
  await shows(note.locator("p.wording"), "Ship on Mondays")
})

test("marks the change to a large file, and shares a note", async () => {
  const { root, api, url } = server
  write(root, { "src/large.ts": declaration("large", 1600) })
  await api("/note", { id: "large", text: "Generated by hand", anchors: ["src/large.ts"] })
  edit(root, "src/large.ts", "large row 1500", "far down")
  const note = region(await visit(at(url, "/memories?note=large")), "Note")
  await shows(note.locator('.line[data-sign="+"]'), "far down")
  await press(note, "Share")
  await shows(note, "Shared as.agents/notes/large.md")
})
