import { once } from "node:events"
import { readFileSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test, vi } from "vitest"
import { cursorOf, declaration, edit, env, folder, git, json, mcp, output, repo, run, start, write } from "./harness.ts"

const FILE = "src/kite.ts"
const ROW = "flyKite row 7"
const kites = () => repo({ [FILE]: `${declaration("flyKite")}\n${declaration("foldKite")}` })

test("a session on the command line: compile, omit, restore, patch, and look back", () => {
  const root = kites()
  const first = json(root, ["compile", "--task", "-", "--session", "s"], { input: "flyKite sinks" })
  const [item] = first.items
  expect([first.format, item.state, item.symbol]).toEqual(["solera.pack/1", "NEW", "flyKite"])
  expect(git(root, "status", "--porcelain")).toBe("")

  const explained = output(join(root, "src"), [
    "diff-context",
    "--task",
    "flyKite sinks",
    "--session",
    "s",
    "--explain",
  ])
  expect(explained).toMatch(
    new RegExp(`OMIT_UNCHANGED ${FILE} \\(\\d\\)[\\s\\S]*${item.id} .*held and still true.*\\d+%`),
  )
  expect(json(root, ["omitted", "--session", "s"]).items).toContainEqual(expect.objectContaining({ id: item.id }))
  expect(json(root, ["omitted", "--session", "s", "--token", item.id]).items).toEqual([item])

  edit(root, FILE, ROW, "edited")
  const refused = run(root, ["omitted", "--session", "s", "--token", item.id, "--json"])
  expect([refused.status, JSON.parse(refused.stdout).error.code]).toEqual([3, "stale"])
  expect(output(root, ["read", `${FILE}#flyKite`, "--session", "s"])).toMatch(/^CHANGED [\s\S]*^\+.*edited/m)

  const checked = run(root, ["artifacts", "--artifact", first.artifactId, "--check"])
  expect([checked.status, checked.stdout]).toEqual([3, expect.stringContaining(": changed.")])
  expect(checked.stdout).not.toContain("flyKite row")
  expect(json(root, ["artifacts"]).artifacts.map(({ artifactId }) => artifactId)).toContain(first.artifactId)

  write(root, { [FILE]: "" })
  output(root, ["search", "- any * text (", "--session", "s"])
  expect(json(root, ["stale"]).items).toContainEqual(
    expect.objectContaining({ id: item.id, reason: expect.any(String) }),
  )
  const [session] = json(root, ["sessions"]).sessions
  expect(session).toMatchObject({ sessionId: "s", turns: 5 })
  expect(Math.min(session.sent, session.omitted, session.invalidated, session.tokensSaved)).toBeGreaterThan(0)
})

test("an artifact is checked against the worktree that it was made in", () => {
  const [root, linked] = [kites(), join(folder(), "linked")]
  git(root, "worktree", "add", "-q", "-b", "side", linked)
  const { artifactId } = json(linked, ["compile", "--task", "flyKite"])
  edit(linked, FILE, ROW, "edited")
  expect(json(root, ["artifacts", "--artifact", artifactId]).current).toBe(false)
})

test.each([
  [["compile", "--task", "a", "--token-budget", "lots"], 1, /token-budget/],
  [["compile", "--task", " "], 1, /^The field "task" is wrong\. Expected some text, got none\.$/],
  [["compile", "--task", "a", "--risk", "weather"], 1, /payments/],
  [["compiel"], 1, /"solera"\. Did you mean compile\?$/],
  [["compile", "--task", "--task that opens with dashes", "--token-budget", "5"], 2, /needs \d+/],
  [["read", "../outside"], 2, /outside/],
  [["stale", "--session", "unknown"], 3, /no session unknown/],
])("%j exits %i with its cause and next step", (args, status, cause) => {
  const result = run(kites(), [...args, "--json"])
  const { error } = JSON.parse(result.stdout)
  expect([result.status, error.message, error.hint]).toEqual([
    status,
    expect.stringMatching(cause),
    expect.stringMatching(/\w/),
  ])
  expect(result.stderr).toBe(`solera: ${error.message}\n${error.hint}\n`)
})

test("a reply that cannot be written is sent again to the same session", async () => {
  const root = kites()
  const args = ["compile", "--task", "flyKite", "--session", "s"]
  const child = start(root, args)
  child.stdout.destroy()
  const [[code], said] = await Promise.all([once(child, "exit"), child.stderr.toArray()])
  expect([code, said]).toEqual([4, []])
  expect(output(root, args)).toContain(ROW)
})

test("over MCP: one text block, a delta by cursor or session, and errors that a model can read", async () => {
  const root = kites()
  const { client, call } = await mcp(root)
  const first = await client.callTool({ name: "get_context", arguments: { query: "flyKite", files: null } })
  expect(first).toEqual({ content: [{ type: "text", text: expect.stringContaining(ROW) }] })
  const cursor = cursorOf(first.content[0].text)
  expect(
    await call("code_search", { query: "flyKite", exact: { pattern: ROW, regex: null }, rerank: true, cursor }),
  ).toContain("OMIT_UNCHANGED")

  // A subagent on the same connection holds nothing.
  expect(await call("read", { targets: [FILE] })).toContain(ROW)
  expect(await call("get_context", { query: "flyKite", sessionId: "s" })).toContain(ROW)
  edit(root, FILE, ROW, "edited")
  expect(await call("get_context", { query: "flyKite", sessionId: "s" })).toMatch(/^CHANGED [\s\S]*^\+.*edited/m)

  expect(await call("status")).toContain("branch: main")
  const bad = await client.callTool({ name: "read", arguments: { place: FILE } })
  expect(bad).toEqual({
    isError: true,
    content: [{ type: "text", text: expect.stringContaining("read takes targets, outline, restore") }],
  })
})

test("a cancelled call's retry gets the text", async () => {
  const { client, call } = await mcp(kites())
  const request = { query: "flyKite", sessionId: "s" }
  const abort = new AbortController()
  const cancelled = client.callTool({ name: "get_context", arguments: request }, undefined, { signal: abort.signal })
  abort.abort()
  await expect(cancelled).rejects.toThrow()
  expect(await call("get_context", request)).toContain(ROW)
})

test("a cancellation that crosses its reply takes that reply back", async () => {
  const { client, call } = await mcp(kites())
  const request = { targets: FILE, sessionId: "s" }
  const send = vi.spyOn(client.transport, "send")
  expect(await call("read", request)).toContain(ROW)
  await client.notification({ method: "notifications/cancelled", params: { requestId: send.mock.calls[0][0].id } })
  expect(await call("read", request)).toContain(ROW)
})

test("a value that becomes a known secret shows in no later pack or listing", () => {
  const value = "plum-violet-orchard"
  const root = repo({ "n.md": `## Staging uses ${value}\n\nZebra.\n` })
  const { artifactId } = json(root, ["compile", "--task", `zebra ${value}`, "--session", "s"])
  write(root, { "secrets.env": `KEY=${value}\n` })
  const calls = [
    ["read", "n.md", "--session", "s"],
    ["stale", "--json"],
    ["artifacts"],
    ["artifacts", "--artifact", artifactId],
  ]
  for (const shown of calls.map((args) => output(root, args))) {
    expect([shown.includes("[masked:KEY]"), shown.includes(value)]).toEqual([true, false])
  }
})

test("no connection is opened, and no name is looked up", async () => {
  const place = folder()
  const log = join(place, "log")
  write(place, {
    log: "",
    "watch.mjs": `
      import { createHook } from "node:async_hooks"
      import { appendFileSync } from "node:fs"
      const network = /^(TCP|UDP|TLS|GETADDRINFO|GETNAMEINFO|QUERY|PIPECONNECT)/
      createHook({ init: (_, type) => network.test(type) && appendFileSync(${JSON.stringify(log)}, type + "\\n") }).enable()`,
  })
  const watched = { ...env, NODE_OPTIONS: `--import ${pathToFileURL(join(place, "watch.mjs"))}` }
  const root = kites()
  output(root, ["compile", "--task", "flyKite"], { env: watched })
  const { call } = await mcp(root, [], { env: watched })
  expect(await call("code_search", { query: "flyKite" })).toContain(ROW)
  expect(readFileSync(log, "utf8")).toBe("")

  // The same watch sees the connection that a user asks for.
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1")
  await once(server, "listening")
  const embedder = { SOLERA_EMBEDDINGS_URL: `http://127.0.0.1:${server.address().port}`, SOLERA_EMBEDDINGS_MODEL: "m" }
  await once(start(root, ["search", "flyKite"], { env: { ...watched, ...embedder }, stdio: "ignore" }), "exit")
  server.close()
  expect(readFileSync(log, "utf8")).toContain("TCP")
})
