import { hash } from "node:crypto"
import { encode } from "gpt-tokenizer/encoding/o200k_base"
import { expect, test } from "vitest"
import { cursorOf, declaration, edit, git, json, mcp, repo } from "./harness.ts"

const many = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/basket${n}.ts`, declaration(`weighBasket${n}`)]))

test("the default tools and the instructions are cheap to have", async () => {
  const { client } = await mcp(repo(many(1)))
  const { tools } = await client.listTools()
  const text = JSON.stringify(tools) + client.getInstructions()
  expect(encode(text).length).toBeLessThanOrEqual(1200)
  expect(text.length).toBeLessThanOrEqual(6500)
  for (const { name, annotations } of tools) {
    const effect = name === "remember" ? { destructiveHint: false } : { readOnlyHint: true }
    expect(annotations, name).toEqual({ ...effect, openWorldHint: false })
  }
})

test("VS Code gets at most 8 KB, and what did not fit is not taken as held", async () => {
  const targets = ["src/all.ts"]
  const root = repo({ [targets[0]]: Object.values(many(24)).join("\n") })
  const { call } = await mcp(root, ["--tools", "inspect"], { clientName: "Visual Studio Code" })
  const replies = []
  for (let turn = 0; turn < 4; turn++)
    replies.push(await call("read", { targets, cursor: cursorOf(replies.at(-1) ?? "") }))
  for (let n = 0; n < 24; n++) expect(replies.join()).toContain(`weighBasket${n} row 13`)
  replies.push(await call("get_context", { query: "weighBasket", tokenBudget: 50_000 }))
  replies.push(await call("get_artifact", { cursor: cursorOf(replies.at(-1)), outputMode: "full" }))
  for (const topic of ["red", "green"]) await call("remember", { text: `basket ${topic} ${"重".repeat(3000)}` })
  replies.push(await call("recall", { query: "basket" }))
  for (const reply of replies) expect(Buffer.byteLength(reply)).toBeLessThanOrEqual(8192)
})

test("a rule file that the client loads is not sent again, but for its pins", async () => {
  const root = repo({
    ...many(1),
    "CLAUDE.md": "# Style\n\nIndent with tabs.\n\n# Safety\n\n<!-- solera:pin -->\nNever push.\n",
    "AGENTS.md": "Write short names.\n",
  })
  const { call } = await mcp(root, [], { clientName: "claude-code" })
  const pack = await call("get_context", { query: "weighBasket0", tokenBudget: 6000 })
  expect(pack).toContain("Never push.")
  expect(pack).toContain("Write short names.")
  expect(pack).not.toContain("Indent with tabs.")
})

test("a call reports the progress of a first index", async () => {
  const { client } = await mcp(repo(many(400)))
  const seen = []
  await client.callTool({ name: "get_context", arguments: { query: "weighBasket7" } }, undefined, {
    onprogress: ({ progress }) => seen.push(progress),
  })
  expect(seen.length).toBeGreaterThan(0)
  expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b))
})

test("Grape's names work with Grape's arguments", async () => {
  const root = repo({ ...many(12), "AGENTS.md": "Write short names.\n" })
  const { call } = await mcp(root, ["--compat", "grape"])
  const request = {
    query: "weighBasket",
    agentName: "codex",
    agentSessionId: "7",
    taskType: "bug_fix",
    files: ["src/basket3.ts"],
    environmentScope: "local",
    featureFlags: { betaCheckout: true, theme: "dark" },
    tokenBudget: 1200,
    outputMode: "agent_pack",
  }
  const first = await call("grape_get_context", request)
  expect(first).toContain("weighBasket3 row 3")
  expect(encode(first).length).toBeLessThanOrEqual(1200)
  expect(await call("grape_get_context", request)).not.toContain("weighBasket3 row 3")

  const [, sessionId, artifactId] = first.match(/^sessionId: (.+)\nartifactId: (.+)/)
  const [, restoreToken] = first.match(/^RESTORE_AVAILABLE.*\n- (src\S+)/m)
  expect(await call("grape_get_omitted_item", { sessionId, restoreToken })).toContain(`NEW ${restoreToken}`)
  edit(root, "src/basket3.ts", /[\s\S]*/, "")
  await call("grape_get_context", request)
  expect(await call("grape_get_stale_items", { sessionId })).toContain("src/basket3.ts")
  expect(await call("grape_get_artifact", { artifactId, outputMode: "metadata" })).toMatch(
    /src\/basket3\.ts.* proof gone/,
  )
  expect(await call("grape_get_rules")).toContain("Write short names.")
  expect(await call("grape_get_status")).toContain("branch: main")
})

test("Grape's full output adds the artifact, within the client's limit", async () => {
  const { call } = await mcp(repo(many(40)), ["--compat", "grape"], { clientName: "Visual Studio Code" })
  const ask = (outputMode) => call("grape_get_context", { query: "weighBasket", files: ["src/basket3.ts"], outputMode })
  const [plain, full] = [await ask("agent_pack"), await ask("full")]
  const listed = /^src\/basket3\.ts:1-\d+ weighBasket3 \(source, chosen: .*proof holds$/m
  expect(plain).toContain("never previews")
  expect(plain).not.toMatch(listed)
  expect(full).toContain("weighBasket3 row 3")
  expect(full).toMatch(listed)
  expect(Buffer.byteLength(full)).toBeLessThanOrEqual(8000)
})

test("a record's scope limits its note, and the reply names what limits nothing", async () => {
  const root = repo(many(1))
  const { call } = await mcp(root, ["--compat", "grape"])
  const record = (claimText, scope) => call("grape_record_candidate", { subject: "weighBasket0", claimText, scope })
  const scope = { branch: "main", environment: "ci", featureFlags: { beta: true }, commit: "abc" }
  expect(await record("uses grams", scope)).toMatch(/branch, environment, featureFlags\. .*nothing: its scope's commit/)
  const ask = (more) => call("grape_get_context", { query: "weighBasket0 grams", ...more })
  expect(await ask({ environmentScope: "ci", featureFlags: { beta: true } })).toContain("uses grams")
  expect(await ask({ environmentScope: "local" })).not.toContain("uses grams")
  expect(await ask({ featureFlags: { beta: false } })).not.toContain("uses grams")
  git(root, "switch", "-qc", "other")
  expect(await ask({})).not.toContain("uses grams")
  expect(await record("rounds up", { branch: "main" })).toContain("branch (it is not checked out)")
})

test("the budget that a Grape tool asks for is enough", async () => {
  const root = repo({ "AGENTS.md": `<!-- solera:pin -->\n- ${"Never push on a Friday. ".repeat(40)}\n` })
  const { call } = await mcp(root, ["--compat", "grape"])
  const ask = (tokenBudget) => call("grape_get_context", { query: "push", tokenBudget })
  const [, needed] = (await ask(150)).match(/budget of (\d+) or more/)
  expect(await ask(Number(needed))).toContain("PINNED")
})

test("Grape's fourteen tools are there, and what an agent records stays its statement", async () => {
  const root = repo({ ...many(1), "AGENTS.md": "- Always use tabs.\n", "CLAUDE.md": "- Never use tabs.\n" })
  const { client, call } = await mcp(root, ["--compat", "grape"], { clientName: "codex-mcp-client" })
  const { tools } = await client.listTools()
  expect(tools.map(({ name }) => name.replace(/^grape_/, "")).sort()).toEqual([
    ...["artifact", "claims", "conflicts", "context", "omitted_item", "proofs", "rules", "stale_items", "status"].map(
      (it) => `get_${it}`,
    ),
    ...["candidate", "command_result", "test_result", "user_decision"].map((it) => `record_${it}`),
    "request_user_confirmation",
  ])
  for (const { name, inputSchema, annotations } of tools) {
    expect(annotations.readOnlyHint ?? false, name).toBe(name.startsWith("grape_get_"))
    for (const field of Object.values(inputSchema.properties)) {
      expect(field, name).toMatchObject({ type: expect.any(String), description: expect.any(String) })
    }
  }

  const [made, at] = ["0".repeat(64), "2026-01-02T03:04:05.000Z"]
  const from = { sessionId: "s", reportedBy: "agent" }
  const note = { ...from, scope: { branch: "main" } }
  const ran = {
    ...from,
    command: "npm test",
    commandHash: made,
    cwd: ".",
    exitCode: 0,
    stdoutHash: made,
    stderrHash: made,
    startedAt: at,
    endedAt: at,
  }
  for (const [name, input] of Object.entries({
    record_candidate: { ...note, subject: "basket", claimType: "behavior", claimText: "Weights are grams." },
    record_user_decision: {
      ...note,
      prompt: "Round up?",
      promptHash: made,
      response: "Yes",
      responseHash: made,
      confirmationChannel: "cli_prompt",
      confirmedByUser: true,
      confirmedAt: at,
    },
    request_user_confirmation: { ...note, prompt: "Drop ounces?", reason: "unused" },
    record_command_result: { command: "make", exitCode: 2, stderr: "no rule" },
    record_test_result: { ...ran, passed: true, testFramework: "vitest", testFiles: ["a.test.ts"] },
  })) {
    expect(await call(`grape_${name}`, input)).toMatch(/^Stored as/)
  }
  const { notes } = json(root, ["recall"])
  expect(notes.map(({ kind }) => kind).sort()).toEqual(["decision", "insight", "question"])
  for (const { author } of notes) expect(author).toMatchObject({ role: "agent", name: "codex-mcp-client" })
  expect(notes.find(({ kind }) => kind === "decision").properties.responseHash).toBe(hash("sha256", "Yes"))

  await call("grape_get_context", { query: "weighBasket0", sessionId: "s" })
  expect(await call("grape_get_claims")).toMatch(/reported run: .*npm test/)
  expect(await call("grape_get_claims", { activeOnly: true })).not.toContain("npm test")
  expect(await call("grape_get_proofs", { sourceId: "src/basket0.ts" })).toContain("holds: src/basket0.ts")
  expect(await call("grape_get_conflicts")).toContain("Never use tabs")
})
