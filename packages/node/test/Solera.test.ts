import { Masker, Packs } from "@solera/core"
import { AgentFolder, Folder } from "@solera/folder"
import { Ledgers } from "@solera/storage"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, test } from "vitest"
import { layer, layerFolder, open, SoleraError } from "../src/index.ts"
import { declaration, edit, folder, opened, repo } from "./world.ts"

const cart = () => repo({ "cart.ts": declaration("cartTotal") })

test("a note is recalled until its code changes", async () => {
  const root = cart()
  const solera = await opened(root)
  const { id } = await solera.remember({ text: "Totals are in cents.", anchors: ["cart.ts#cartTotal"] })
  expect((await solera.recall()).notes).toMatchObject([{ id, author: { role: "agent", source: "library" } }])
  edit(root, "cart.ts", "* 5", "* 55")
  expect(await solera.recall({ query: "cents" })).toMatchObject({ notes: [], stale: 1 })
  expect(await solera.status()).toMatchObject({ root, branch: "main", dirty: true })
})

test("every failure is a SoleraError", async () => {
  const failure = (promise) => promise.then(expect.unreachable, (error) => error instanceof SoleraError && error)
  expect(await failure(open({ root: `${folder()}/missing` }))).toMatchObject({ code: "usage" })

  const solera = await opened(cart())
  const person = { role: "boss", name: "", source: "" }
  for (const call of [solera.compile(), solera.read({}), solera.remember(null), solera.remember({ text: "x" }, person)])
    expect(await failure(call)).toMatchObject({ code: "usage" })
  expect(await failure(solera.expire())).toMatchObject({ code: "usage" })

  const cause = new Error("A bug in the embedder's masker")
  const faulty = await opened(cart(), { masker: Layer.succeed(Masker, { current: Effect.die(cause) }) })
  expect(await failure(faulty.compile({ task: "cartTotal" }))).toMatchObject({ code: "failure", cause })
})

test("closing waits for the calls under way, and refuses later ones", async () => {
  const solera = await opened(cart())
  const [answer] = await Promise.all([solera.compile({ task: "cartTotal" }), solera.close()])
  expect(answer.text).toContain("cartTotal row 3")
  await expect(solera.status()).rejects.toMatchObject({ code: "usage", message: "This Solera is closed." })
})

test("layers in one program each keep to their own repository", async () => {
  const agentFolder = folder()
  await Effect.runPromise(AgentFolder.init(agentFolder))
  const program = Effect.gen(function* () {
    const first = yield* Layer.build(layer({ root: repo({ "a.md": "First\n" }) }))
    const read = (packs) => Effect.map(packs.read({ targets: ["a.md"] }), ({ pack }) => pack.items[0].text)
    const texts = [yield* read(Context.get(first, Packs)), yield* read(yield* Packs)]
    return { texts, files: yield* (yield* Folder).files }
  })
  const both = Layer.merge(layer({ root: repo({ "a.md": "Second\n" }) }), layerFolder(agentFolder))
  const { texts, files } = await Effect.runPromise(Effect.scoped(Effect.provide(program, both)))
  expect(texts).toEqual(["First", "Second"])
  expect(files).toContain("instructions.md")
})

test("the graph answers, and a note is confirmed, but accepted only by a person", async () => {
  const root = repo({ "cart.ts": declaration("cartTotal"), "pay.ts": 'import { cartTotal } from "./cart"\n' })
  const solera = await opened(root)
  expect((await solera.graph({ relation: "importers", target: "cart.ts" })).nodes).toMatchObject([{ path: "pay.ts" }])

  const { id } = await solera.remember({ text: "Totals are in cents.", anchors: ["cart.ts#cartTotal"] })
  edit(root, "cart.ts", "* 5", "* 55")
  expect(await solera.changeNote({ id, action: "confirm", expectedRevision: 1 })).toMatchObject({ id, revision: 2 })
  expect((await solera.recall()).notes).toMatchObject([{ id }])
  const accept = { id, action: "accept", expectedRevision: 2 }
  await expect(solera.changeNote(accept)).rejects.toBeInstanceOf(SoleraError)
  expect(await solera.changeNote(accept, { role: "person", name: "Ann", source: "app" })).toMatchObject({ revision: 3 })
})

test("a prompt gets its code once, then nothing, then what went stale", async () => {
  const root = cart()
  const solera = await opened(root)
  const first = await solera.prompt({ text: "fix the sum in cartTotal" })
  expect(first.text).toContain("cartTotal row 3")
  const { cursor } = first.pack
  expect(await solera.prompt({ text: "thanks", cursor })).toBeUndefined()
  edit(root, "cart.ts", "row 2", "edited")
  expect((await solera.prompt({ cursor })).text).toMatch(/(CHANGED|INVALIDATE_PREVIOUS) cart\.ts/)
  await expect(solera.prompt({ prompt: "misspelled" })).rejects.toMatchObject({ code: "usage" })
})

test("a client's hook is answered in its own shape, and a large index is built meanwhile", async () => {
  const files = Array.from({ length: 80 }, (_, n) => [`f${n}.ts`, `export const n${n} = ${n}\n`])
  const root = repo({ ...Object.fromEntries(files), "cart.ts": declaration("cartTotal") })
  const solera = await opened(root)
  const send = (event) => solera.hook("claude-code", JSON.stringify({ session_id: "chat", cwd: root, ...event }))
  const ask = () => send({ hook_event_name: "UserPromptSubmit", prompt: "fix the sum in cartTotal" })
  await send({ hook_event_name: "SessionStart" })
  await expect.poll(async () => (await solera.status()).index.indexed, { timeout: 40_000 }).toBe(81)

  expect(JSON.parse(await ask()).hookSpecificOutput.additionalContext).toContain("cartTotal row 3")
  expect([await ask(), await send({ hook_event_name: "PreCompact" })]).toEqual(["", ""])
  expect(await ask()).toContain("cartTotal row 3")
  await expect(solera.hook("nobody", "{}")).rejects.toMatchObject({ code: "usage" })
})

test("the privacy audit names masks, and the stores that options put in", async () => {
  const root = repo({ "secrets.env": "DB_PASSWORD=plum-orchard-41\n", "db.ts": 'connect("plum-orchard-41")\n' })
  const report = await (await opened(root, { ledger: Ledgers.layerMemory })).auditPrivacy()
  expect(report.masked).toEqual([{ path: "db.ts", line: 1, kind: "DB_PASSWORD" }])
  expect(report.stored.slice(1)).toEqual([
    { place: "the ledger option", holds: expect.stringContaining("tasks") },
    { place: expect.stringContaining("state.db"), holds: "your data: notes, and runs without their output" },
  ])
  expect(JSON.stringify(report)).not.toContain("plum-orchard")
})
