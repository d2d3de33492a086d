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

test("keeps the draft of a conflicting edit, through a reload too, and overwrites nothing unseen", async () => {
  const { page, note, api, history } = await withNote("contested")
  await press(note, "Correct")
  await note.getByLabel("Text").fill("Mine")
  await api("/note", { id: "contested", text: "Theirs", expectedRevision: 1 })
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
  const { page, note, api } = await withNote("lost")
  await press(page, "New")
  await note.getByLabel("Text").fill("Only once")
  await page.route("**/api/v1/note", (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await press(note, "Save")
  await shows(note.getByRole("alert"), "does not answer")
  await page.reload()
  await press(note, "Save")
  await shows(note, "revision 1")
  expect((await api("/notes?query=once")).notes.map(({ text }) => text)).toEqual(["Only once"])
})

test("shows the change that made a note stale, and confirms, accepts, retires and brings it back", async () => {
  const { root, page, note, history } = await withNote("outdated")
  edit(root, "src/outdated.ts", "outdated row 3", "in euros now")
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
