import { once } from "node:events"
import { createServer } from "node:http"
import { json, text } from "node:stream/consumers"
import { expect, onTestFinished, test } from "vitest"
import { env, repo, start } from "./harness.ts"

const FILES = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`f${n}.txt`, `plain words ${n}\n`]))

/** `refuse` may answer a request with a status and headers. The endpoint knows that a vessel is a canoe. */
async function project(files, refuse) {
  const root = repo({ ...FILES, ...files })
  const requests = []
  const server = createServer(async (request, response) => {
    const { input } = await json(request)
    requests.push({ input, at: performance.now() })
    const refusal = refuse(input, requests.length)
    if (refusal) return response.writeHead(...refusal).end()
    const data = input.map((one) => ({ embedding: /vessel|canoe/.test(one) ? [1, 0] : [0, 1] }))
    response.end(JSON.stringify({ data }))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  const endpoint = {
    SOLERA_EMBEDDINGS_URL: `http://127.0.0.1:${server.address().port}/v1`,
    SOLERA_EMBEDDINGS_MODEL: "m",
  }
  async function solera(...args) {
    const child = start(root, args, { env: { ...env, ...endpoint } })
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
    return { status, said: stdout + stderr }
  }
  return { solera, requests }
}

test.each([500, 400])("items that are refused with %i are shortened or left out, once", async (status) => {
  const { solera, requests } = await project(
    { "long.txt": `canoe ${"paddle ".repeat(200)}\n`, "odd.txt": "poison\n" },
    (input) => input.some((one) => one.length > 600 || one.includes("poison")) && [status],
  )
  expect(await solera("sync")).toEqual({ status: 0, said: expect.stringMatching(/start of 1 item.*refused 1 item/s) })
  requests.length = 0
  await solera("sync")
  expect(requests).toEqual([])
  const { said } = await solera("search", "vessel")
  expect(said).toContain("canoe paddle")
  expect(said).not.toContain("covers")
  expect((await solera("search", "poison")).said).toMatch(/refused the query.*odd\.txt/s)
})

test("an endpoint that fails for every text ends the sync, and no item is given up", async () => {
  let isBroken = true
  const { solera, requests } = await project({ "a.txt": "canoe\n" }, () => isBroken && [500])
  expect(await solera("sync")).toEqual({ status: 4, said: expect.stringContaining("answered 500") })
  expect(requests).toHaveLength(2)
  isBroken = false
  expect(await solera("sync")).toMatchObject({ status: 0 })
  expect((await solera("search", "vessel")).said).toContain("a.txt")
})

test.each([
  [429, { "retry-after": "2" }, 2000],
  [429, { date: "Mon, 01 Jan 2024 00:00:00 GMT", "retry-after": "Mon, 01 Jan 2024 00:00:02 GMT" }, 2000],
  [503, {}, 1000],
])("%i with %j is tried again, and no sooner", async (status, headers, least) => {
  const { solera, requests } = await project({}, (_, count) => count === 1 && [status, headers])
  expect(await solera("sync")).toMatchObject({ status: 0 })
  expect(requests[1].input).toEqual(requests[0].input)
  expect(requests[1].at - requests[0].at).toBeGreaterThan(least - 50)
})

test("a long wait is named and not sat out, and the next sync goes on from there", async () => {
  const busy = [429, { "retry-after": "3600" }]
  const { solera, requests } = await project({}, (_, count) => (count === 2 || count === 3) && busy)
  expect(await solera("sync")).toEqual({ status: 4, said: expect.stringContaining("a wait of 3600 s") })
  expect((await solera("search", "plain")).said).toMatch(/lexical only.*429/)
  expect(await solera("sync")).toMatchObject({ status: 0 })
  expect(requests[3].input).toEqual(requests[1].input)
  expect(requests.slice(3).flatMap(({ input }) => input.filter((one) => requests[0].input.includes(one)))).toEqual([])
})
