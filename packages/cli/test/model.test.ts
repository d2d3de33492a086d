import { once } from "node:events"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { expect, test } from "vitest"
import { defaultModel, hub, saved, tinyModel } from "../../model/test/hub.ts"
import { env, folder, repo, start } from "./harness.ts"

const FILES = { "a.txt": "canoe\n", "b.txt": "kite\n" }

function user(root, more) {
  const own = { ...env, XDG_CACHE_HOME: folder(), XDG_CONFIG_HOME: folder(), ...more }
  return async (...args) => {
    const child = start(root, args, { env: own })
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
    return { status, stdout, stderr }
  }
}

test("a model is pulled, used offline, found damaged and removed", async () => {
  const { requests, HF_ENDPOINT } = await hub()
  const root = repo(FILES)
  const solera = user(root, { HF_ENDPOINT })
  saved(join(root, "tiny/boats"), tinyModel())
  expect(await solera("model", "use", "tiny/boats")).toMatchObject({ status: 1 })

  const { model } = JSON.parse((await solera("model", "pull", "tiny/boats", "--json")).stdout)
  expect(model).toMatchObject({ name: "tiny/boats", dimensions: 3 })
  requests.length = 0
  await solera("remember", "Use cents.", "--id", "cents")
  expect(await solera("sync")).toMatchObject({ status: 0, stderr: "" })
  expect(await solera("recall", "money")).toMatchObject({ stdout: expect.stringContaining("Use cents."), stderr: "" })
  expect(requests).toEqual([])
  const vectors = join(root, ".solera/vectors-2-notes.db")
  const existed = existsSync(vectors)
  await solera("note", "erase", "cents", "--confirm")
  expect([existed, existsSync(vectors)]).toEqual([true, false])

  const weights = join(model.folder, "model.safetensors")
  writeFileSync(weights, readFileSync(weights).fill(1, 150))
  expect((await solera("search", "kite")).stdout).toMatch(/is damaged.*model pull tiny\/boats.*b\.txt/s)
  expect(await solera("model", "use", "tiny/boats")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("is damaged"),
  })
  await solera("model", "remove", "Tiny/Boats")
  expect(JSON.parse((await solera("model", "list", "--json")).stdout)).toEqual({ model: null, models: [] })
})

test("the bundle runs the default model, and a command leaves the rest to the background", async ({ skip }) => {
  const many = Object.fromEntries(Array.from({ length: 70 }, (_, at) => [`f${at}.txt`, "wool\n"]))
  const root = repo({ ...many, "z.txt": "How to paddle a canoe\n" })
  const solera = user(root, { SOLERA_MODEL: (await defaultModel(skip)).folder })
  const search = async () => (await solera("search", "kayak rowing", "--limit", "1")).stdout
  expect(await search()).toContain("covers 0 of 71 files")
  await expect.poll(search, { timeout: 90_000, interval: 3000 }).toContain("paddle a canoe")
})
