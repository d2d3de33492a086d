import { Embedder } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, onTestFinished, test, vi } from "vitest"
import { defaultModel, saved, tinyModel } from "../../model/test/hub.ts"
import { layerLocalEmbedder } from "../src/index.ts"
import { boats, folder, opened, repo } from "./world.ts"

const eventually = (ask) => expect.poll(ask, { timeout: 60_000, interval: 200 })
const textsOf = ({ notes }) => notes.map(({ text }) => text)

test("the default model finds code and notes in other words, and nothing for what is not there", async ({ skip }) => {
  const root = repo({
    "src/a.ts":
      "export function hashPassword(password, salt) {\n  return argon2(password, salt)\n}\n\n" +
      "export function resizeImage(image, width) {\n  return scale(image, width)\n}\n",
    "src/b.ts": "export function sendEmail(recipient, subject) {\n  return smtp.deliver(recipient, subject)\n}\n",
  })
  const solera = await opened(root, { embedder: layerLocalEmbedder(await defaultModel(skip)) })
  const notes = ["Prices are stored as integer cents, never as floats.", "Images are resized on upload by a Lambda."]
  for (const text of notes) await solera.remember({ text })
  const search = async (query) => (await solera.search({ query })).pack

  await eventually(() => search("shrink a photo")).toMatchObject({ warnings: [], items: [{ symbol: "resizeImage" }] })
  await eventually(async () => textsOf(await solera.recall({ query: "represent money amounts" }))).toEqual([notes[0]])
  const { pack } = await solera.compile({ task: "scaling pictures to thumbnails" })
  expect(pack.items).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ state: "NEW", symbol: "resizeImage" }),
      expect.objectContaining({ kind: "note", text: expect.stringContaining(notes[1]) }),
    ]),
  )
  expect((await search("volcano eruptions in Iceland")).items).toEqual([])
  expect((await solera.recall({ query: "volcano eruptions in Iceland" })).notes).toEqual([])
})

test("an embedder that knows nothing of kinds works, and is given only masked text", async () => {
  const given = []
  const embed = (texts) =>
    Effect.sync(() => texts.map((text) => given.push(text) && (/vessel|canoe/i.test(text) ? [1, 0] : [0, 1])))
  const root = repo({ ...boats(), "secrets.env": "KEY=hush-hush-value\n" })
  const solera = await opened(root, { embedder: Layer.succeed(Embedder, { model: "m", embed }) })
  for (const text of ["The canoe leaks.", "Paint is dear."]) await solera.remember({ text })
  const recall = async () => textsOf(await solera.recall({ query: "vessel hush-hush-value" }))
  await eventually(recall).toEqual(["The canoe leaks."])
  await eventually(async () => (await solera.compile({ task: "vessel hush-hush-value" })).pack.items[0]?.path).toBe(
    "src/canoe.ts",
  )
  expect(given.join()).not.toContain("hush-hush")
})

test("a word that a far note shares is no answer, unless it is much of the query", async () => {
  const embed = (texts) =>
    Effect.sync(() => texts.map((text) => [/canoe/i.test(text), /volcano/.test(text), 0.1].map(Number)))
  const solera = await opened(repo(boats()), { embedder: Layer.succeed(Embedder, { model: "m", embed }) })
  for (const text of ["The canoe leaks at dawn.", "Paint is dear."]) await solera.remember({ text })
  const recall = (query) => solera.recall({ query })
  await eventually(() => recall("volcano ash plume at dawn")).toMatchObject({ notes: [], warnings: [] })
  expect(textsOf(await recall("volcano leaks"))).toEqual(["The canoe leaks at dawn."])
})

test("a task in the code's own words is ranked without the model, whose vectors fill meanwhile", async () => {
  const given = { query: [], document: [] }
  const embed = (texts, { kind }) => Effect.sync(() => texts.map((text) => given[kind].push(text) && [1, 0]))
  const root = repo({ ...boats(), ...Object.fromEntries(Array.from({ length: 9 }, (_, at) => [`${at}.md`, "Wool\n"])) })
  const solera = await opened(root, { embedder: Layer.succeed(Embedder, { model: "m", slow: true, embed }) })
  expect((await solera.compile({ task: "fix rigCanoe" })).pack.warnings).toEqual([])
  expect((await solera.compile({ task: "wool anchor" })).pack.items).not.toEqual([])
  await eventually(() => given.document).toContain("src canoe: paint canoe rig tow")
  expect(given.query).toEqual([])
})

test("a running program follows the user's choice, and goes on by words when the model is damaged", async () => {
  onTestFinished(() => vi.unstubAllEnvs())
  const solera = await opened(repo(boats()))
  const search = async (query) => (await solera.search({ query, limit: 1 })).pack
  const found = { warnings: [], items: [{ path: "src/canoe.ts" }] }
  expect((await search("vessel")).items).toEqual([])

  vi.stubEnv("SOLERA_MODEL", saved(folder(), tinyModel()).folder)
  await eventually(() => search("vessel")).toMatchObject(found)
  vi.stubEnv("SOLERA_MODEL", saved(folder(), { ...tinyModel(), "tokenizer.json": "{" }).folder)
  expect(await search("rigCanoe")).toMatchObject({
    ...found,
    warnings: [expect.stringMatching(/lexical only.*tokenizer.json/)],
  })
  vi.stubEnv("SOLERA_MODEL", "none")
  expect(await search("rigCanoe")).toMatchObject(found)
})
