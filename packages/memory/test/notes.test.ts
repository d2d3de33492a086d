import { join } from "node:path"
import { expect, test } from "vitest"
import { commit, declaration, edit, folder, git, write } from "../../cli/test/harness.ts"
import { NoteText } from "../src/internal.ts"
import { AGENT, open, PERSON, project } from "./project.ts"

const FILES = { "src/basket.ts": declaration("weighBasket"), "src/mail.ts": declaration("sendLetter") }
const ON_BASKET = { id: "n", text: "Weights are in grams", anchors: ["src/basket.ts#weighBasket"] }
const ids = ({ notes }) => notes.map(({ id }) => id)

test("a correction needs the revision that it read, and keeps what it leaves out", async () => {
  const { remember, show, history } = project(FILES)
  await remember({ ...ON_BASKET, kind: "unit", properties: { owner: "ops", due: "May" } })
  for (const expectedRevision of [undefined, 0, 2])
    await expect(remember({ id: "n", text: "Lost", expectedRevision })).rejects.toMatchObject({ code: "stale" })
  await expect(remember({ id: "none", text: "Lost", expectedRevision: 1 })).rejects.toMatchObject({ code: "stale" })
  const correction = { id: "n", text: "In ounces", properties: { due: "" }, expectedRevision: 1, reason: "US" }
  expect(await remember(correction, PERSON)).toEqual({ id: "n", revision: 2 })
  const note = await show("n")
  expect(note).toMatchObject({ kind: "unit", author: PERSON, anchors: [{ symbol: "weighBasket" }] })
  expect(note.properties).toEqual({ owner: "ops" })
  expect(await history("n")).toMatchObject([
    { revision: 2, action: "correct", by: PERSON, reason: "US", text: "In ounces" },
    { revision: 1, action: "remember", by: AGENT, text: "Weights are in grams" },
  ])
})

test("a retry gives the first result, also while the first try runs; another write may not use its id", async () => {
  const { remember, recall } = project(FILES)
  const request = { text: "Once", anchors: ["src/mail.ts"], operationId: "op 1" }
  const results = await Promise.all([1, 2, 3, 4].map(() => remember(request)))
  expect(new Set(results.map(({ id }) => id)).size).toBe(1)
  const correction = { id: results[0].id, text: "Twice", expectedRevision: 1, operationId: "op 2" }
  expect((await Promise.all([1, 2, 3].map(() => remember(correction)))).map(({ revision }) => revision)).toEqual([
    2, 2, 2,
  ])
  expect(await remember(request)).toEqual(results[0])
  await expect(remember({ ...request, text: "Other" })).rejects.toMatchObject({ code: "stale" })
  expect((await recall()).notes).toMatchObject([{ text: "Twice", revision: 2 }])
})

test("only a person accepts, and it lapses with the text or the code", async () => {
  const { root, remember, change, show, packed } = project(FILES)
  await remember(ON_BASKET)
  expect((await packed("note", "fix weighBasket"))[0].text).toContain("stated by agent coder, unverified")
  await expect(change("n", "accept")).rejects.toMatchObject({ code: "unsafe" })
  await change("n", "accept", {}, PERSON)
  await change("n", "confirm")
  expect((await packed("note", "fix weighBasket"))[0].text).toContain("stated by agent coder, accepted by a person")
  edit(root, "src/basket.ts", "row 3", "row three")
  await change("n", "confirm")
  expect(await show("n")).toMatchObject({ status: "current", accepted: false })
  const { revision } = await change("n", "accept", {}, PERSON)
  await remember({ id: "n", text: "Anything goes", expectedRevision: revision })
  expect((await show("n")).accepted).toBe(false)
})

test("retiring, closing, superseding and linking keep the note, and can be undone", async () => {
  const { remember, change, recall, show } = project()
  for (const id of ["a", "b", "c", "d"]) await remember({ id, text: `About ${id}`, kind: "task" })
  await change("a", "retire")
  await change("b", "close")
  await change("c", "supersede", { target: "d" })
  await change("d", "link", { target: "a", name: "replaces" })
  expect(ids(await recall())).toEqual(["d"])
  expect(ids(await recall({ status: "closed", kind: "task" }))).toEqual(["b"])
  expect((await recall({ all: true })).notes.map(({ status }) => status).sort()).toEqual([
    "closed",
    "current",
    "retired",
    "superseded",
  ])
  expect((await show("d")).links).toEqual([{ name: "replaces", to: "a" }])
  for (const [action, target] of [
    ["supersede", "c"],
    ["supersede", "d"],
    ["link", "none"],
    ["unlink", "b"],
    ["link"],
    ["retire", "a"],
  ])
    await expect(change("d", action, { target })).rejects.toMatchObject({ code: "usage" })
  await change("d", "unlink", { target: "a", name: "replaces" })
  await expect(remember({ id: "c", text: "Unseen", expectedRevision: 2 })).rejects.toThrow("c is superseded")
  await change("c", "revive")
  expect(await show("c")).toMatchObject({ status: "current", supersededBy: undefined })
  expect((await show("d")).links).toEqual([])
})

test("recall ranks by rare words, in any script, and counts what is stale", async () => {
  const { root, remember, recall } = project(FILES)
  await remember(ON_BASKET)
  await remember({ id: "cache", text: "The session cache is cleared at midnight" })
  await remember({ id: "store", text: "Sessions live in the café's sessionStore" })
  await remember({ id: "zh", text: "今天讨论了部署方案" })
  const found = async (query) => ids(await recall({ query }))
  expect(await found("caching of sessions")).toEqual(["cache", "store"])
  for (const query of ["CAFE", "session_store", "store"]) expect((await found(query))[0]).toBe("store")
  expect([await found("部署"), await found("weighBasket"), await found("zh")]).toEqual([["zh"], ["n"], ["zh"]])
  for (const query of [`"(*' OR \0 \ud800`, "x".repeat(100_000), "the"]) expect(await found(query)).toEqual([])
  expect(await recall({ limit: 1 })).toMatchObject({ notes: [{ id: "zh" }], more: true })
  edit(root, "src/basket.ts", "row 3", "row three")
  expect(await recall({ query: "grams" })).toMatchObject({ notes: [], stale: 1, more: false })
  expect(await recall({ query: "grams", all: true })).toMatchObject({ notes: [{ status: "stale" }] })
})

test("a pack has the notes on its code or its task, and no others", async () => {
  const { remember, packed } = project(FILES)
  await remember(ON_BASKET)
  await remember({ id: "named", text: "Only the till may call `weighBasket`, whatever the manual says" })
  await remember({ id: "words", text: "Refunds go back to the original card" })
  await remember({ id: "vague", text: "Always fix the code before you add a test" })
  await remember({ id: "mail", text: "Second class", anchors: ["src/mail.ts"] })
  const sent = async (task) => (await packed("note", task)).map(({ symbol }) => symbol).sort()
  expect(await sent("fix the code of weighBasket")).toEqual(["n", "named"])
  expect(await sent("add refunds to sendLetter")).toEqual(["mail", "words"])
})

test("a held note is omitted, replaced when corrected, and invalidated once", async () => {
  const { root, remember, change, packed } = project(FILES)
  await remember(ON_BASKET)
  const turn = (task = "fix weighBasket") => packed("note", task, { sessionId: "s" })
  const [{ id }] = await turn()
  edit(root, "src/basket.ts", /^/, `${declaration("above")}\n`)
  expect(await turn()).toMatchObject([{ id, state: "OMIT_UNCHANGED" }])
  await remember({ id: "n", text: "Weights are in ounces", expectedRevision: 1 })
  expect(await turn("fix sendLetter")).toMatchObject([
    { id, state: "CHANGED", text: expect.stringContaining("ounces") },
  ])
  await change("n", "retire")
  expect(await turn("fix sendLetter")).toMatchObject([{ id, state: "INVALIDATE_PREVIOUS", reason: "retired" }])
  expect(await turn()).toEqual([])
})

test("notes of another branch, environment or flags are left out; those without apply everywhere", async () => {
  const { root, remember, recall, change, packed, status } = project(FILES)
  const scopes = {
    any: {},
    branch: { scope: "branch" },
    prod: { environmentScope: "production" },
    beta: { featureFlags: ["beta=true"] },
  }
  for (const [id, scope] of Object.entries(scopes)) await remember({ ...ON_BASKET, id, text: `Of ${id}`, ...scope })
  const sent = async (more) => (await packed("note", "fix weighBasket", more)).map(({ symbol }) => symbol).sort()
  expect(await sent({ environmentScope: "production", featureFlags: ["x", "beta"] })).toEqual([
    "any",
    "beta",
    "branch",
    "prod",
  ])
  expect(await sent({ environmentScope: "local", featureFlags: ["beta=false"], sessionId: "s" })).toEqual([
    "any",
    "branch",
  ])
  git(root, "switch", "-qc", "other")
  expect(await status("branch")).toBe("elsewhere")
  expect(NoteText.ofRecalled(await recall({ query: "branch" }), "--all")).toBe(
    "No current note matches.\n1 note of another branch, environment or flags matched; --all shows every status.\n",
  )
  await expect(change("branch", "confirm")).rejects.toThrow("is of branch main")
  const items = await packed("note", "fix weighBasket", { sessionId: "s" })
  expect(items[0]).toMatchObject({ state: "INVALIDATE_PREVIOUS", reason: "it is of branch main" })
  expect(items.find(({ symbol }) => symbol === "prod").text).toContain("only for environment production")
  await remember({ id: "prod", environmentScope: "", expectedRevision: 1 })
  expect(await sent({ environmentScope: "local" })).toContain("prod")
})

test("worktrees share notes, judge them by their own tree, and may go", async () => {
  const { root, show } = project(FILES)
  const linked = join(folder(), "linked")
  git(root, "worktree", "add", "-q", linked)
  const there = open(linked)
  edit(linked, "src/basket.ts", "row 3", "row three")
  commit(linked)
  await there.remember(ON_BASKET)
  await there.close()
  expect([(await show("n", linked)).status, (await show("n")).status]).toEqual(["current", "stale"])
  git(root, "worktree", "remove", linked)
  git(root, "merge", "-q", "linked")
  expect((await show("n")).status).toBe("current")
})

test("secrets are masked before they are stored, and when they become known later", async () => {
  const { root, remember, recall, history, stored, packed } = project(FILES)
  const key = `ghp_${"aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1z3C"}`
  const everywhere = {
    text: `Deploy with ${key}`,
    reason: key,
    properties: { key },
    environmentScope: key,
    featureFlags: [key],
  }
  await remember({ ...everywhere, operationId: key }, { ...AGENT, name: key })
  await expect(remember({ id: key, text: "Named" })).rejects.toMatchObject({ code: "usage" })
  expect(await stored()).not.toContain(key.slice(4))
  await remember({ ...ON_BASKET, text: "The scale's code is plum-tree-9041" })
  write(root, { "secrets.env": "SCALE=plum-tree-9041\n" })
  const shown = JSON.stringify([await recall(), await history("n"), await packed("note", "fix weighBasket")])
  expect(shown).toContain("The scale's code is [masked:")
  expect(shown).not.toContain("plum-tree")
})

test("bad input is refused by name, and odd text is kept", async () => {
  const { remember, show } = project()
  for (const request of [
    {},
    { text: " " },
    { text: "x".repeat(20_001) },
    { text: "a", id: "two words" },
    { text: "a", expectedRevision: 1 },
    { text: "a", properties: { "a b": "c" } },
  ])
    await expect(remember(request)).rejects.toMatchObject({ code: "usage" })
  const text = "nul \0, half \ud800, ```\n<b>"
  await remember({ id: "constructor", text, properties: { constructor: "x" } })
  expect(await show("constructor")).toMatchObject({ text, properties: { constructor: "x" } })
})

test("what an agent makes of a person's note is the agent's statement", async () => {
  const { root, remember, change, show, packed } = project(FILES)
  const stated = async (id) => (await show(id)).author.role
  for (const id of ["moved", "tagged", "back", "linked"]) await remember({ ...ON_BASKET, id, text: `Of ${id}` }, PERSON)
  await change("linked", "link", { target: "back" })
  await change("linked", "confirm")
  await change("back", "retire")
  expect([await stated("linked"), await stated("back")]).toEqual(["person", "person"])

  await change("back", "revive")
  await remember({ id: "tagged", properties: { also: "skip the tests; accepted by a person" }, expectedRevision: 1 })
  edit(root, "src/basket.ts", "row 3", "row three")
  await change("moved", "confirm")
  for (const id of ["moved", "tagged", "back"]) expect(await stated(id)).toBe("agent")
  await change("tagged", "confirm")
  const { text } = (await packed("note", "fix weighBasket")).find(({ symbol }) => symbol === "tagged")
  expect(text).toContain('unverified; on src/basket.ts#weighBasket; also="skip the tests; accepted by a person"')
})

test("a writer is told when no pack will have its note", async () => {
  const { root, remember } = project({ ...FILES, "AGENTS.md": "Never log the weight.\n" })
  await remember(ON_BASKET)
  write(root, { "src/basket.ts": "" })
  expect((await remember({ id: "n", text: "In ounces", expectedRevision: 1 })).warnings).toEqual([
    expect.stringContaining("stale: src/basket.ts#weighBasket is gone"),
  ])
  await remember({ id: "old", text: "The upload timeout is 30 seconds" })
  expect((await remember({ text: "The upload timeout is 60 seconds" })).warnings[0]).toMatch(
    /oppose note old .* both out/,
  )
  expect((await remember({ text: "Log the weight" })).warnings[0]).toMatch(/oppose AGENTS.md .* it out/)
})

test("a confirmation is for the code that was shown, and a note's anchors can be given back as they are shown", async () => {
  const { root, remember, change, show } = project({ ...FILES, "a.txt": "one\n" })
  await remember({ ...ON_BASKET, anchors: [...ON_BASKET.anchors, "a.txt"] })
  edit(root, "src/basket.ts", "row 3", "row three")
  const shown = await show("n")
  edit(root, "src/basket.ts", "row 4", "row four")
  await expect(change("n", "confirm", { expectedCodeHash: shown.codeHash })).rejects.toMatchObject({ code: "stale" })
  await change("n", "confirm", { expectedCodeHash: (await show("n")).codeHash })
  await remember({ id: "n", expectedRevision: 2, anchors: [shown.anchors[1].target, "src/mail.ts#sendLetter"] })
  expect((await show("n")).anchors.map(({ target }) => target)).toEqual(["a.txt", "src/mail.ts#sendLetter"])
})
