import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { folder } from "../../cli/test/harness.ts"
import * as Hub from "../src/Hub.ts"
import * as Library from "../src/Library.ts"
import { hub, saved, tinyModel } from "./hub.ts"

const WEIGHTS = tinyModel()["model.safetensors"]

async function user(...served) {
  const { requests, HF_ENDPOINT } = await hub(...served)
  const env = { HF_ENDPOINT, XDG_CACHE_HOME: folder() }
  return {
    requests,
    pull: (name = "tiny/boats") => Effect.runPromise(Hub.pull(name, env, () => {})),
    list: () => Effect.runPromise(Library.list(env)),
  }
}
const weightsOf = ({ folder }) => readFileSync(join(folder, "model.safetensors"))

test("a cut download goes on where it stopped, in a later pull too", async () => {
  let isDown = true
  const { pull, list, requests } = await user(tinyModel(), (response, bytes, { range }) => {
    if (isDown && range) return response.writeHead(503).end()
    return isDown && response.writeHead(200).write(bytes.subarray(0, 50), () => setTimeout(() => response.end(), 20))
  })
  await expect(pull()).rejects.toMatchObject({ code: "failure" })
  expect(await list()).toMatchObject([{ name: "tiny/boats", complete: false }])
  isDown = false
  requests.length = 0
  expect(weightsOf(await pull())).toEqual(WEIGHTS)
  expect(requests.slice(2)).toEqual(["model.safetensors bytes=50-"])
  expect(await list()).toMatchObject([{ complete: true }])
})

test("it starts again where the hub does not resume", async () => {
  let asked = 0
  const { pull } = await user(tinyModel(), (response, bytes) => response.end(asked++ ? bytes : bytes.subarray(0, 50)))
  expect(weightsOf(await pull())).toEqual(WEIGHTS)
})

test("a file with another checksum is refused", async () => {
  const { pull, list } = await user(tinyModel(), (response, bytes) => response.end(Buffer.from(bytes).reverse()))
  await expect(pull()).rejects.toMatchObject({ message: expect.stringContaining("checksum") })
  expect(await list()).toMatchObject([{ complete: false }])
})

test("a second pull fetches only what is damaged, and never a file that the model does not need", async () => {
  const { pull, requests } = await user({ ...tinyModel(), "../escape": "x", "onnx/model.onnx": "x" })
  const model = await pull()
  expect(requests.splice(0).slice(2)).toEqual(["config.json", "tokenizer.json", "model.safetensors"])
  writeFileSync(join(model.folder, "model.safetensors"), Buffer.alloc(WEIGHTS.length))
  expect(weightsOf(await pull())).toEqual(WEIGHTS)
  expect(requests.slice(2)).toEqual(["model.safetensors"])
})

test("a wrong name, and a model that cannot run, are refused and leave nothing", async () => {
  const { pull, list } = await user({ ...tinyModel(), "config.json": '{ "model_type": "bert" }' })
  const refusals = { "tiny/boats": "no ONNX file", "tiny/other": "answered 404", "../x": "no model's name" }
  for (const [name, why] of Object.entries(refusals))
    await expect(pull(name)).rejects.toMatchObject({ code: "usage", message: expect.stringContaining(why) })
  expect(await list()).toEqual([])
})

test("a choice is read from no relative path, and as an editor saves it", async () => {
  const current = (env) => Effect.runPromise(Library.current(env))
  await expect(current({ SOLERA_MODEL: "./model" })).rejects.toMatchObject({ code: "setup" })
  expect(Library.named("a/b", { XDG_CACHE_HOME: ".cache" }).folder).not.toMatch(/^\.cache/)
  const choice = '\ufeff{\r\n\t"version": 1, "model": { "name": "a/b", "folder": "/b" }\r\n}'
  const XDG_CONFIG_HOME = saved(folder(), { "solera/model.json": choice }).folder
  expect(await current({ XDG_CONFIG_HOME })).toEqual({ name: "a/b", folder: "/b" })
  expect(await current({ XDG_CONFIG_HOME, SOLERA_MODEL: "None" })).toBeUndefined()
})
