import { once } from "node:events"
import { chmodSync, existsSync, readFileSync } from "node:fs"
import { get } from "node:http"
import { delimiter, join } from "node:path"
import { expect, test } from "vitest"
import { signalsOf } from "../../../../apps/ui/src/sessions/signals.ts"
import { SHAPE_SIGNALS, WEIGHTS_BY_TASK_TYPE } from "../../../indexer/src/ranking/weights.ts"
import { cursorOf, env, folder, git, json, output, repo, run, write } from "../harness.ts"
import { SHOP, served } from "./served.ts"

test("the API needs the token and its own origin, and the page's files hold a strict policy", async () => {
  const root = repo(SHOP)
  const { origin, token, api, stop } = await served(root)
  const statusOf = async (path, headers = {}) =>
    (await once(get(origin + path, { headers }), "response"))[0].resume().statusCode
  const authorization = `Bearer ${token}`
  expect(await statusOf("/api/v1/sessions", { authorization })).toBe(200)
  expect(await statusOf("/api/v1/sessions")).toBe(401)
  expect(await statusOf("/api/v1/sessions", { authorization, origin: "https://example.com" })).toBe(403)
  expect(await statusOf("/api/v1/sessions", { authorization, host: "example.com" })).toBe(403)
  expect(await statusOf("/.well-known/oauth-authorization-server")).toBe(404)

  const page = await fetch(`${origin}/graph`, { headers: { accept: "text/html" } })
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'.*frame-ancestors 'none'/)
  expect(page.headers.get("content-security-policy")).not.toMatch(/unsafe|\*/)
  expect(await page.text()).toContain("<title>Solera</title>")

  for (const [path, body, http, words] of [
    ["/nothing", undefined, 404, /no GET \/nothing/],
    ["/sessions?limit=many", undefined, 400, /limit/],
    ["/sessions?colour=red", undefined, 400, /colour/],
    ["/turns?sessionId=none", undefined, 409, /no session none/],
    ["/health?worktree=none", undefined, 400, /no worktree named none/],
    ["/trial", "{", 400, /JSON/],
    ["/trial", { task: " " }, 400, /task/],
    ["/graph", { query: "friends cartTotal" }, 400, /no relation "friends"/],
    ["/graph", { query: "callers" }, 400, /needs a target/],
    ["/graph", { query: "callers cartTotal --depth 99" }, 400, /depth/],
    ["/graph", { query: "path checkout --to 'noSuchName'" }, 400, /named noSuchName\./],
    ["/graph", { query: "callers cartTotal --json" }, 400, /--json/],
  ]) {
    const error = { message: expect.stringMatching(words), hint: expect.any(String) }
    expect(await api(path, body), path).toMatchObject({ http, error })
  }

  const taken = run(root, ["ui", "--no-open", "--port", new URL(origin).port])
  expect([taken.status, taken.stderr]).toEqual([3, expect.stringContaining("already in use")])
  if (process.platform !== "win32") expect(await stop()).toEqual([0, null])
})

test("the OpenAPI document and the manual name the same endpoints", async () => {
  const { api } = await served(repo(SHOP))
  const { paths } = await api("/openapi.json")
  const endpoints = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  )
  const manual = readFileSync(join(import.meta.dirname, "../../../../docs/reference/web-page.md"), "utf8")
  expect(Array.from(manual.matchAll(/^\| `((?:GET|POST) \S+)`/gm), ([, name]) => name).sort()).toEqual(endpoints.sort())
  expect(paths["/turns"].get.parameters).toMatchObject([{ name: "sessionId", required: true }])
  expect(paths["/sessions"].get.parameters).toMatchObject([
    { name: "limit", required: false, schema: { anyOf: [{ type: "integer" }, {}] } },
    { name: "query", required: false },
  ])
  expect(JSON.stringify(paths["/sessions"].get.responses)).not.toContain("additionalProperties")
  expect(JSON.stringify(paths)).not.toContain("$ref")

  // What it says of a body is what the server does.
  expect(paths["/graph/node"].get.operationId).toBe("getGraphNode")
  expect(paths["/sync"].post.requestBody.content["application/json"].schema).toMatchObject({
    properties: { worktree: { anyOf: [{ type: "string" }, { type: "null" }] } },
    additionalProperties: false,
  })
  const statuses = [{ worktree: null }, "", { colour: "red" }].map(async (body) => (await api("/sync", body)).http)
  expect(await Promise.all(statuses)).toEqual([200, 200, 400])
})

test("a reply is the very text that the agent got, until its file is ignored; a trial leaves no trace", async () => {
  const root = repo({ ...SHOP, ".gitignore": ".env\n", ".env": "HIDDEN=value" })
  const text = output(root, ["compile", "--session", "a/b ?", "--task", "fix cartTotal"])
  const { api } = await served(root)
  const before = await api("/sessions")
  expect(before).toMatchObject({ total: 1, sessions: [{ sessionId: "a/b ?", title: "fix cartTotal", turns: 1 }] })
  expect((await api(`/reply?cursor=${cursorOf(text)}`)).text).toBe(text)

  const trial = await api("/trial", { task: "fix cartTotal" })
  expect(trial.items[0]).toMatchObject({ state: "NEW", symbol: "cartTotal", score: expect.any(Number) })
  expect(await api("/sessions")).toEqual(before)

  write(root, { ".soleraignore": "src/cart.ts\n" })
  const later = await api(`/reply?cursor=${cursorOf(text)}`)
  expect(later.items[0].withheld).toBe(true)
  expect(JSON.stringify(later)).not.toContain("cartTotal row")
  for (const id of ["src/cart.ts", ".env", "../outside"])
    expect(await api(`/graph/node?id=${id}`)).toHaveProperty("error")
})

test("the graph starts from folders, opens on request, and follows the worktree", async () => {
  const many = Array.from({ length: 90 }, (_, n) => [`lib/part${n}.ts`, 'import "../src/cart.ts"\n'])
  const root = repo({ ...SHOP, ...Object.fromEntries(many) })
  const linked = join(folder(), "other")
  git(root, "worktree", "add", "-q", linked)
  write(linked, { "src/only.ts": "export const onlyHere = 1\n" })
  json(root, [
    "remember",
    "Totals are in cents",
    "--id",
    "cents",
    "--kind",
    "decision",
    "--anchor",
    "src/cart.ts#cartTotal",
  ])
  const { api } = await served(root)
  const ids = ({ nodes }) => nodes.map(({ id }) => id)

  const first = await api("/graph", {})
  expect(ids(first)).toEqual(expect.arrayContaining(["lib/", "src/cart.ts", "note:cents"]))
  expect(ids(first)).not.toContain("lib/part0.ts")
  expect(first.edges).toContainEqual({ from: "lib/", to: "src/cart.ts", kind: "imports", guessed: false, weight: 90 })
  expect(ids(await api("/graph", { open: ["lib/", "gone/", "gone.ts"] }))).toContain("lib/part0.ts")
  expect(ids(await api("/graph/whole"))).toHaveLength(93 + 5 + 1)

  const around = await api("/graph", { open: ["src/cart.ts#cartTotal"] })
  expect(around.edges).toContainEqual(expect.objectContaining({ from: "src/pay/checkout.ts#checkout", kind: "calls" }))
  expect(around.edges).toContainEqual(
    expect.objectContaining({ from: "src/", to: "src/cart.ts#cartTotal", kind: "contains" }),
  )
  expect((await api("/graph/node?id=src/pay/checkout.ts%23checkout")).source).toEqual({
    text: "export function checkout(prices: number[]) {\n  return cartTotal(prices)\n}",
    firstLine: 3,
    more: 0,
  })
  expect((await api("/graph", { query: "solera graph importers 'src/cart.ts' --limit=5" })).answer).toHaveLength(5)
  expect(ids(await api("/graph", { query: "links kind:decision" }))).toEqual(["note:cents", "src/cart.ts#cartTotal"])
  const { id } = await api("/note", { text: "Show euros" })
  expect((await api(`/note?id=none&id=${id}`)).note).not.toHaveProperty("reason")
  json(root, ["note", "link", id, "--to", "cents", "--as", "follows", "--expected-revision", "1"])
  expect((await api("/graph", { query: `links note:${id}` })).answer).toMatchObject([
    { id: "note:cents", link: "follows" },
  ])
  expect(await api("/graph/schema")).toMatchObject({ linkNames: [{ name: "follows", count: 1 }] })

  expect((await api("/graph/node?id=lib/")).neighbours).toMatchObject([{ nodes: { length: 90 }, more: 0 }])
  write(root, { "long.ts": `/**\n${" * Words.\n".repeat(40)} */\nexport const long = () => 1\n` })
  expect((await api("/graph/node?id=long.ts%23long")).source).toMatchObject({ firstLine: 43 })

  expect(ids(await api("/graph/search?query=onlyHere"))).toEqual([])
  expect(ids(await api("/graph/search?query=onlyHere&worktree=other"))).toEqual(["src/only.ts#onlyHere"])
})

test.runIf(process.platform === "linux")("the browser is started with a ticket that is good once", async () => {
  const bin = folder()
  write(bin, { "xdg-open": `#!/bin/sh\nprintf %s "$1" > "${bin}/part" && mv "${bin}/part" "${bin}/opened"\n` })
  chmodSync(join(bin, "xdg-open"), 0o755)
  const options = { env: { ...env, PATH: bin + delimiter + env.PATH } }
  const { origin, token } = await served(repo(SHOP), ["ui", "--port", "0"], options)
  await expect.poll(() => existsSync(join(bin, "opened")), { timeout: 30_000 }).toBe(true)
  const address = readFileSync(join(bin, "opened"), "utf8")
  expect(address).not.toContain(token)
  const trade = async (body) => (await (await fetch(`${origin}/login`, { method: "POST", body })).json()).token
  const ticket = address.split("#ticket=")[1]
  expect([await trade("wrong"), await trade(ticket), await trade(ticket)]).toEqual([undefined, token, undefined])
})

test("the page has a meaning for every signal that can speak for an item", () => {
  const weights = Object.values(WEIGHTS_BY_TASK_TYPE).flatMap(({ rerank, item }) =>
    [rerank, item].flatMap(Object.entries),
  )
  const shown = weights.filter(([name, weight]) => weight > 0 && !SHAPE_SIGNALS.has(name))
  expect(signalsOf(Object.fromEntries(shown)).filter(({ name, meaning }) => name === meaning)).toEqual([])
})
