// Hooks around an agent's own tools, fed the events that the clients send. `npm run test:clients` runs the clients.
import { readFileSync, rmSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { History } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, test } from "vitest"
import { host, Toolkits } from "../../mcp/src/index.ts"
import { fitToClient } from "../src/Fit.ts"
import { layerServices } from "../src/Wiring.ts"
import { declaration, edit, folder, git, opened, repo, write } from "./world.ts"

const SHOP = {
  "src/cart.ts": `${declaration("cartTotal")}\n${declaration("cartWeight")}\nexport class Cart {\n  add(item: string) {\n    return [item]\n  }\n}\n`,
  "src/checkout.ts":
    'import { Cart, cartTotal } from "./cart.ts"\n\nexport function checkout() {\n  new Cart().add("tea")\n  return cartTotal([1])\n}\n',
  "src/fence.ts": declaration("paintFence"),
  "test/cart.test.ts": 'import { cartTotal } from "../src/cart.ts"\n\ntest("sums", () => {\n  cartTotal([2])\n})\n',
}
const cursorOf = (text) => text.match(/^cursor: (\S+)/m)[1]

/** An agent in a client. Each of its tools does its work, fires the client's hooks, and gives what they added. */
async function agentIn(client, files = SHOP) {
  const root = repo(files)
  const solera = await opened(root)
  const server = host({ toolkits: [Toolkits.context], layer: layerServices({ root }), around: fitToClient })
  onTestFinished(() => server.close())
  const textOf = (path) => readFileSync(join(root, path), "utf8")

  const as = (who = {}) => {
    const raw = async (hook_event_name, more = {}) => {
      const event = { session_id: "chat", cwd: root, hook_event_name, ...who, ...more }
      return JSON.parse((await solera.hook(client, JSON.stringify(event))) || "{}").hookSpecificOutput
    }
    const fire = async (name, more) => (await raw(name, more))?.additionalContext ?? ""
    const batch = (...tool_calls) => fire("PostToolBatch", { tool_calls })
    const change = async (path, oldString, newString) => {
      const tool_response = { filePath: join(root, path), originalFile: textOf(path), oldString, newString }
      edit(root, path, oldString, newString)
      expect(await fire("PostToolUse", { tool_name: "Edit", tool_response })).toBe("")
      return { tool_name: "Edit", tool_input: { file_path: join(root, path) } }
    }
    const reading = (path, from = 1, to = Infinity) => ({
      tool_name: "Read",
      tool_input: { file_path: join(root, path) },
      tool_response: textOf(path)
        .split("\n")
        .map((line, at) => `${at + 1}\t${line}`)
        .slice(from - 1, to)
        .join("\n"),
    })
    const call = async (name, input, about = {}) => {
      const amended = await raw("PreToolUse", { tool_name: `mcp__solera__${name}`, tool_input: input })
      const { result, confirm } = await server.call(name, amended?.updatedInput ?? input, about)
      await confirm()
      return result.content[0].text
    }
    return {
      ...{ raw, fire, batch, change, reading, call },
      prompt: (prompt) => fire(client === "gemini" ? "BeforeAgent" : "UserPromptSubmit", { prompt }),
      read: (...where) => batch(reading(...where)),
      edit: async (...what) => batch(await change(...what)),
      bash: (command, tool_response = "") => batch({ tool_name: "Bash", tool_input: { command }, tool_response }),
    }
  }
  return { root, solera, textOf, as, ...as() }
}

test("what it read is not sent, as far as it saw it, and it is told once when someone else changes that", async () => {
  const agent = await agentIn("claude-code")
  const cursor = cursorOf(await agent.prompt("fix paintFence"))
  expect(await agent.read("src/cart.ts", 1, 25)).toBe("")
  const reply = await agent.call("read", { targets: ["src/cart.ts"], cursor })
  expect(reply).not.toContain("cartTotal row")
  expect(reply).toContain("cartWeight row 1")

  await agent.read("src/checkout.ts")
  edit(agent.root, "src/checkout.ts", "[1]", "[1, 2]")
  expect(await agent.bash("npm run format")).toMatch(/CHANGED src\/checkout.ts.*cartTotal\(\[1, 2\]\)/s)
  expect(await agent.bash("ls")).toBe("")

  const turns = await Effect.runPromise(Effect.provide(History.turns("chat"), layerServices({ root: agent.root })))
  expect(turns[1]).toMatchObject({
    purpose: "observation",
    tokens: 0,
    observed: [{ action: "read", path: "src/cart.ts" }],
  })
})

test("a read is judged by what was shown: a command's output, a cut one, and a file that changed meanwhile", async () => {
  const crlf = `\uFEFF${declaration("weighBasket").replaceAll("\n", "\r\n")}`
  const agent = await agentIn("claude-code", { ...SHOP, "src/basket.ts": crlf })
  await agent.bash("nl -ba 'src/fence.ts' | head -99", agent.reading("src/fence.ts").tool_response)
  await agent.bash("cat src/cart.ts", agent.textOf("src/cart.ts").slice(0, 300))
  await agent.read("src/basket.ts")
  expect(await agent.prompt("fix paintFence")).toBe("")
  expect(await agent.prompt("fix weighBasket")).toBe("")
  expect(await agent.edit("src/basket.ts", "row 2", "mine")).toBe("")
  expect(await agent.prompt("fix cartTotal")).toContain("cartTotal row 9")

  const call = agent.reading("src/fence.ts")
  edit(agent.root, "src/fence.ts", "row 2", "late")
  expect(await agent.as({ session_id: "other" }).batch(call)).toContain("INVALIDATE_PREVIOUS src/fence.ts")
})

test("a line that only has an item's text in it is not that item", async () => {
  const agent = await agentIn("claude-code", { ...SHOP, "src/limit.ts": "export const basketLimit = 10\n" })
  await agent.bash("git show HEAD~ -- src/limit.ts", "+export const basketLimit = 100")
  await agent.bash("git log -p src/limit.ts", "// export const basketLimit = 10")
  expect(await agent.prompt("raise basketLimit")).toContain("basketLimit = 10")
  const other = agent.as({ session_id: "other" })
  await other.bash("cat src/limit.ts", "export const basketLimit = 10")
  expect(await other.prompt("raise basketLimit")).not.toContain("basketLimit = 10")
})

test("its own edit is never echoed, with an old cursor either, and a formatter's or a person's is told", async () => {
  const agent = await agentIn("claude-code")
  const cursor = cursorOf(await agent.call("read", { targets: ["src/cart.ts"] }))
  expect(await agent.edit("src/cart.ts", "let total = 0", "let total = 1\n  // mine")).toBe("")
  const reply = await agent.call("read", { targets: ["src/cart.ts"], cursor })
  expect(reply).toContain("OMIT_UNCHANGED")
  expect(reply).not.toMatch(/mine|^CHANGED|INVALIDATE|moved/m)
  expect(await agent.call("read", { targets: ["src/cart.ts"] })).toContain("mine")

  const made = await agent.change("src/cart.ts", "// mine", "//   mine")
  edit(agent.root, "src/cart.ts", "//   mine", "// formatted")
  expect(await agent.batch(made)).toMatch(/CHANGED src\/cart.ts.*formatted/s)

  edit(agent.root, "src/cart.ts", "cartTotal row 9", "theirs")
  expect(await agent.edit("src/cart.ts", "cartTotal row 1", "again")).toMatch(/CHANGED src\/cart.ts.*theirs/s)
})

test("a changed signature: the calls that have not followed, the tests and the stale notes, once", async () => {
  const agent = await agentIn("claude-code")
  const { id } = await agent.solera.remember({ text: "Totals are in cents.", anchors: ["src/cart.ts#cartTotal"] })
  const signature = await agent.change(
    "src/cart.ts",
    "cartTotal(values: number[])",
    "cartTotal(values: number[], tax: number)",
  )
  const told = await agent.batch(signature, await agent.change("test/cart.test.ts", "[2]", "[2], 0"))
  expect(told).toBe(
    [
      "Solera: you changed the signature of cartTotal (src/cart.ts:1). These lines have not followed:",
      "src/checkout.ts:5: return cartTotal([1])",
      "Tests: test/cart.test.ts",
      `Notes now stale: ${id} "Totals are in cents."\n`,
    ].join("\n"),
  )
  expect(await agent.bash("ls")).toBe("")
  expect(
    await agent.edit("src/cart.ts", "(values: number[], tax: number)", "(\n  values: number[],\n  tax: number,\n)"),
  ).toBe("")
})

test("where not every call could be checked, it says so and gives no all-clear", async () => {
  const agent = await agentIn("claude-code", {
    "src/cart.ts": declaration("cartTotal"),
    "src/cart.ejs": "<p><%= cartTotal([1]) %></p>\n",
  })
  await agent.solera.remember({ text: "Totals are in cents.", anchors: ["src/cart.ts#cartTotal"] })
  const told = await agent.edit("src/cart.ts", "(values: number[])", "(values: number[], tax: number)")
  expect(told).toMatch(/Not every use could be checked.*src\/cart.ejs/)
  expect(told).not.toContain("No call was found")
})

test("a rename and a removal name the lines that are left, within 300 tokens", async () => {
  const many = Array.from({ length: 40 }, (_, n) => `export const w${n} = () => cartWeight([${n}])`).join("\n")
  const agent = await agentIn("claude-code", {
    ...SHOP,
    "src/many.ts": `import { cartWeight } from "./cart.ts"\n${many}\n`,
  })
  expect(await agent.edit("src/cart.ts", "function cartTotal", "function sumCart")).toMatch(
    /renamed cartTotal to sumCart in src\/cart.ts.*checkout.ts:1: import.*checkout.ts:5: .*cart.test.ts:4: /s,
  )
  expect(await agent.edit("src/cart.ts", "  add(item: string) {\n    return [item]\n  }\n", "")).toMatch(
    /removed Cart.add from src\/cart.ts.*checkout.ts:4.*add\("tea"\)/s,
  )
  const long = await agent.edit("src/cart.ts", declaration("cartWeight"), "")
  expect(long).toMatch(/removed cartWeight.*and \d+ more/s)
  expect(long.length).toBeLessThan(1000)
})

test("a change that calls still fit is not said to have broken them, nor is a move within a Go package", async () => {
  const go = {
    "a/one.go": "package a\n\nfunc One() int { return two() }\n\nfunc two() int { return 2 }\n",
    "a/two.go": "package a\n",
  }
  const agent = await agentIn("claude-code", { ...SHOP, ...go })
  const told = await agent.edit("src/cart.ts", "cartTotal(values: number[])", "cartTotal(values: number[], tax = 0)")
  expect(told).toMatch(/\(src\/cart.ts:1\)\.\nUnchanged uses, which may still fit:\nsrc\/checkout.ts:5/)
  expect(await agent.edit("a/two.go", "package a\n", "package a\n\nfunc two() int { return 2 }\n")).toBe("")
  expect(await agent.edit("a/one.go", "\nfunc two() int { return 2 }\n", "")).toBe("")
  expect(await agent.edit("a/two.go", "func two", "func deux")).toMatch(/renamed two to deux.*a\/one.go:3: /s)
})

test("what a removal leaves behind is found in other languages too, and a namesake is not", async () => {
  const agent = await agentIn("claude-code", {
    "shop/cart.py": "def weigh(x):\n    return x\n",
    "shop/use.py": "from shop import cart\nfrom .cart import weigh as w\n\ncart.weigh(1)\nw(2)\n",
    "shop/own.py": "def weigh(x):\n    return 0\n\nweigh(3)\n",
    "go.mod": "module example.com/m\n",
    "cart/a.go": "package cart\n\nfunc Weigh() int { return 1 }\n",
    "main.go": 'package main\n\nimport "example.com/m/cart"\n\nfunc main() { cart.Weigh() }\n',
    "src/cart.rs": "pub fn weigh() {}\n",
    "src/main.rs": "mod cart;\nuse crate::cart::weigh;\n\nfn main() {\n    weigh();\n    cart::weigh();\n}\n",
    "j/Cart.java": "class Cart {\n  int weigh() { return 1; }\n  int twice() { return 2 * weigh(); }\n}\n",
    "j/Use.java": "class Use {\n  int go(Cart cart) { return cart.weigh(); }\n}\n",
  })
  const left = async (path, name) => (await agent.edit(path, name, "other")).match(/^\S+:\d+/gm)
  expect.soft(await left("shop/cart.py", "weigh")).toEqual(["shop/use.py:2", "shop/use.py:4", "shop/use.py:5"])
  expect.soft(await left("cart/a.go", "Weigh")).toEqual(["main.go:5"])
  expect.soft(await left("src/cart.rs", "weigh")).toEqual(["src/main.rs:2", "src/main.rs:5", "src/main.rs:6"])
  expect.soft(await left("j/Cart.java", "weigh")).toEqual(["j/Cart.java:3", "j/Use.java:2"])
})

test("after a failed command, the code at its frames that is not held", async () => {
  const agent = await agentIn("claude-code")
  const trace = `TypeError: no\n    at cartTotal (${agent.root}/src/cart.ts:4:3)\n    at checkout (src/checkout.ts:5:10)`
  await agent.read("src/checkout.ts")
  expect(await agent.bash("cat crash.log", trace)).toBe("")
  const told = await agent.bash("npm test", `Exit code 1\n${trace}`)
  expect(told).toContain("cartTotal row 3")
  expect(told).not.toContain("function checkout")
  expect(await agent.bash("npm test", `Exit code 1\n${trace}`)).toBe("")
})

test("a subagent gets the pack for its task, holds nothing of its parent's, and its edits are news to the parent", async () => {
  const agent = await agentIn("claude-code")
  const delegate = (prompt) => agent.fire("PreToolUse", { tool_name: "Agent", tool_input: { prompt } })
  const cursor = cursorOf(await agent.prompt("fix paintFence"))
  await delegate("mend paintFence")
  const child = agent.as({ agent_id: "a" })
  expect(await child.fire("SubagentStart")).toContain("paintFence row 3")
  expect(await agent.as({ agent_id: "b" }).call("read", { targets: ["src/fence.ts"], cursor })).toContain("row 3")
  expect(await child.edit("src/fence.ts", "row 2", "child's")).toBe("")
  expect(await agent.batch({ tool_name: "Agent" })).toMatch(/CHANGED src\/fence.ts.*child's/s)

  // Nothing says which of two tasks is whose.
  await delegate("mend cartTotal")
  await delegate("mend cartWeight")
  expect(await agent.as({ agent_id: "c" }).fire("SubagentStart")).toBe("")
  // Its compaction may come under the parent's id.
  await agent.fire("PreCompact")
  expect(await child.prompt("fix paintFence")).toContain("paintFence row 3")
})

test("a fork is told what went stale, and a call from a linked worktree is answered from there", async () => {
  const agent = await agentIn("claude-code")
  const transcripts = folder()
  await agent.read("src/fence.ts")
  await agent.as({ session_id: "old" }).read("src/cart.ts")
  write(transcripts, { "chat.jsonl": "", "old.jsonl": "" })
  utimesSync(join(transcripts, "old.jsonl"), 0, 0)
  for (const path of ["src/fence.ts", "src/cart.ts"]) edit(agent.root, path, "row 2", "edited")
  const start = { source: "fork", transcript_path: join(transcripts, "fork.jsonl"), seconds_since_last_response: 60 }
  const told = await agent.as({ session_id: "fork" }).fire("SessionStart", start)
  expect(told).toContain("INVALIDATE_PREVIOUS src/fence.ts")
  expect(told).not.toContain("cart.ts")

  const linked = join(folder(), "linked")
  git(agent.root, "worktree", "add", "-q", linked)
  const there = await agent.as({ cwd: linked }).call("read", { targets: ["src/cart.ts"] })
  expect(there).toContain("cartTotal row 2")
  expect(await agent.call("read", { targets: ["src/cart.ts"], cursor: cursorOf(there) })).toContain("edited")
})

test("Codex: a patch is its own, a thread names itself, and what a script ran justifies no omission", async () => {
  const agent = await agentIn("codex")
  const tool = (tool_name, command, tool_response) =>
    agent.fire("PostToolUse", { tool_name, tool_input: { command }, tool_response })
  const patch = (body) =>
    tool("apply_patch", `*** Begin Patch\n${body}\n*** End Patch`, "Success. Updated the following files:")
  const about = { clientName: "codex-mcp-client", meta: { sessionId: "chat", threadId: "chat" } }
  const cursor = cursorOf(await agent.call("read", { targets: ["src/fence.ts"] }, about))
  edit(agent.root, "src/fence.ts", "let total = 0", "let total = 7")
  expect(
    await patch(
      "*** Update File: src/fence.ts\n@@ export function paintFence(values: number[]) {\n-  let total = 0\n+  let total = 7",
    ),
  ).toBe("")
  expect(await tool("Bash", "cat src/checkout.ts", agent.textOf("src/checkout.ts"))).toBe("")
  const reply = await agent.call("read", { targets: ["src/checkout.ts"], cursor }, about)
  expect(reply).toContain("function checkout")
  expect(reply).not.toContain("fence")

  rmSync(join(agent.root, "src/cart.ts"))
  expect(await patch("*** Delete File: src/cart.ts")).toMatch(/removed cartTotal from src\/cart.ts.*checkout.ts:5/s)
})

test("Gemini CLI: escaped text is said to be so and is sent again exactly, and a subagent's edit is not the parent's", async () => {
  const agent = await agentIn("gemini", {
    ...SHOP,
    "src/tags.ts": 'export const escapeTags = (all: Array<string>) => all.join("&lt;")\n',
  })
  const pack = await agent.prompt("fix escapeTags")
  expect(pack).toMatch(/^This text is HTML-escaped.*&amp;lt;/s)
  expect(await agent.prompt("fix escapeTags")).toBe("")
  expect(await agent.call("read", { targets: ["src/tags.ts"], cursor: cursorOf(pack) })).toContain("Array<string>")

  await agent.prompt("fix paintFence")
  const replace = (from, to) => {
    const originalContent = agent.textOf("src/fence.ts")
    edit(agent.root, "src/fence.ts", from, to)
    const returnDisplay = {
      filePath: join(agent.root, "src/fence.ts"),
      originalContent,
      newContent: agent.textOf("src/fence.ts"),
    }
    return agent.fire("AfterTool", { tool_name: "replace", tool_response: { returnDisplay } })
  }
  expect(await replace("row 1", "own")).toBe("")
  const delegation = { tool_name: "invoke_agent", tool_input: { prompt: "mend it" } }
  await agent.fire("BeforeTool", delegation)
  expect(await replace("row 2", "child's")).toBe("")
  expect(await agent.fire("AfterTool", delegation)).toMatch(/src\/fence.ts/)
})

test("a hidden file leaves no trace, and a secret in an edit is not stored", async () => {
  const key = `ghp_${"a1B2".repeat(9)}`
  const agent = await agentIn("claude-code", { ...SHOP, ".soleraignore": "src/fence.ts\n" })
  await agent.read("src/fence.ts")
  expect(await agent.edit("src/fence.ts", "paintFence(", "hiddenName(")).toBe("")
  await agent.read("src/cart.ts")
  expect(await agent.edit("src/cart.ts", "cartTotal row 2", key)).toBe("")
  await agent.fire("PreToolUse", { tool_name: "Agent", tool_input: { prompt: `use ${key}` } })
  await agent.solera.close()
  const stored = readFileSync(join(agent.root, ".git/solera/state.db"), "latin1")
  expect(stored).toContain("src/cart.ts")
  for (const text of [key, "fence", "hiddenName"]) expect(stored).not.toContain(text)
})
