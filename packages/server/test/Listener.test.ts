import { once } from "node:events"
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs"
import { request } from "node:http"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { afterAll, expect, onTestFinished, test, vi } from "vitest"
import { listen } from "../src/index.ts"
import { Token } from "../src/internal.ts"

const token = "a-token-for-this-test"
const seen = []
const noting = (reply) => (got) => {
  seen.push("began")
  // The request is held, since a signal stops following its source once its request is collected.
  got.signal.addEventListener("abort", () => seen.push(`left ${new URL(got.url).pathname}`))
  const start = (body) => body.enqueue(Buffer.from("first"))
  return reply(got, new Response(new ReadableStream({ start, cancel: () => void seen.push("cancelled") })))
}
const routes = [
  { prefix: "/streams", handle: noting((_, response) => response) },
  { prefix: "/waits", handle: noting((got, response) => once(got.signal, "abort").then(() => response)) },
  { prefix: "/", open: true, handle: () => new Response("page") },
  { prefix: "/api", handle: async (got) => new Response(`${(await got.text()).length} bytes`) },
  { prefix: "/broken", handle: () => Promise.reject(new Error("private detail")) },
]
const scope = Effect.runSync(Scope.make())
const origin = await Effect.runPromise(Scope.provide(listen({ port: 0, token, routes }), scope))
const { port } = new URL(origin)
afterAll(() => Effect.runPromise(Scope.close(scope, Exit.void)))

const post = (path, headers = {}, body = "") =>
  new Promise((resolve, reject) => {
    const options = { method: "POST", headers: { authorization: `Bearer ${token}`, ...headers } }
    const sent = request(origin + path, options, async (got) =>
      resolve([got.statusCode, (await got.toArray()).join("")]),
    )
    sent.on("error", reject).end(body)
  })
const failure = (options) => Effect.runPromise(Effect.flip(Effect.scoped(listen({ port: 0, routes, ...options }))))

test.each([
  ["/api/x", {}, 200],
  ["/api", { authorization: "" }, 401],
  ["/api/x", { authorization: `Bearer ${token}x` }, 401],
  ["/page", { authorization: "" }, 200],
  ["/page", { host: "site.example" }, 403],
  ["/api", { host: `localhost.site.example:${port}` }, 403],
  ["/api", { host: "not a host" }, 403],
  ["/api", { origin: "https://site.example" }, 403],
  ["/api", { origin: "null" }, 403],
  ["/api", { origin: "http://127.0.0.1:1" }, 403],
  ["/api", { origin, host: `localhost:${port}` }, 200],
])("%s with %j gets %i", async (path, headers, status) => {
  expect((await post(path, headers))[0]).toBe(status)
})

test("a body has a limit, with or without a stated length", async () => {
  expect(await post("/api", {}, "x".repeat(4 << 20))).toEqual([200, `${4 << 20} bytes`])
  for (const headers of [{}, { "transfer-encoding": "chunked" }])
    expect((await post("/api", headers, "x".repeat(5 << 20)))[0]).toBe(413)
})

test.each(["/waits", "/streams"])("%s hears that its caller has left, and its body is cancelled", async (path) => {
  seen.length = 0
  const sent = request(origin + path, { headers: { authorization: `Bearer ${token}` } }).on("error", () => {})
  sent.end()
  await (path === "/streams" ? once(sent, "response") : expect.poll(() => seen).toEqual(["began"]))
  sent.destroy()
  await expect.poll(() => seen.toSorted()).toEqual(["began", "cancelled", `left ${path}`])
})

test("a route that throws tells nothing of why", async () => {
  expect(await post("/broken")).toEqual([500, expect.not.stringContaining("private")])
})

test("a taken port is a clear error, and only loopback may go without the token", async () => {
  expect((await failure({ token, port: Number(port) })).message).toBe(`Port ${port} is already in use.`)
  expect((await failure({ token: null, host: "0.0.0.0" })).code).toBe("unsafe")
  expect((await failure({ token: null, allowedHosts: ["proxy.example"] })).code).toBe("unsafe")
})

test("each root has one lasting token that only the user can read", () => {
  const state = mkdtempSync(join(tmpdir(), "solera-token-"))
  onTestFinished(() => rmSync(state, { recursive: true }))
  vi.stubEnv("XDG_STATE_HOME", state)
  const [first, again, other] = ["/a", "/a", "/b"].map((root) => Effect.runSync(Token.load(root)))
  expect([again === first, other === first]).toEqual([true, false])
  if (process.platform !== "win32") expect(statSync(Token.fileOf("/a")).mode & 0o777).toBe(0o600)
  writeFileSync(Token.fileOf("/a"), "\n")
  expect(Effect.runSync(Effect.flip(Token.load("/a"))).code).toBe("setup")
})
