import { expect, test } from "vitest"
import { boats, conversation, edit, inState, opened, repo, textOf } from "./world.ts"

const RULES = `# Rules

## Money

Never log card numbers.

## Style

Indent with two spaces.

<!-- solera:pin -->
## Releases

Never push to main.
`
const pins = (pack) => inState(pack, "PINNED").map((item) => item.text.trim().split("\n").at(-1))

test("marked, listed and risk-bearing rules are pinned on every compile, and others are sent once", async () => {
  const settings = '{ "pins": ["docs/care.md#Keys"] }'
  const care = "# Keys\n\nLock the shed.\n\n# Other\n\nSweep.\n"
  const { compile, read } = await conversation({
    ...boats(),
    "AGENTS.md": RULES,
    "docs/care.md": care,
    "solera.json": settings,
  })
  const first = await compile("paintAnchor", { tokenBudget: 6000 })
  expect(pins(first)).toEqual(["Lock the shed.", "Never push to main."])
  expect(textOf(first)).toContain("two spaces")
  const risky = await compile("refund in paintAnchor")
  expect(risky.risks).toEqual(["payments"])
  expect(pins(risky)).toEqual(["Lock the shed.", "Never log card numbers.", "Never push to main."])
  expect(textOf(risky)).not.toContain("two spaces")
  expect(pins(await read("src/canoe.ts"))).toEqual([])
})

test("a rule is sent only for work in its folder", async () => {
  const solera = await opened(
    repo({ ...boats(), "web/AGENTS.md": "Use hooks.\n", "web/page.ts": "export function showBanner() {}\n" }),
  )
  expect((await solera.compile({ task: "paintAnchor" })).text).not.toContain("Use hooks")
  expect((await solera.compile({ task: "showBanner" })).pack.items.at(-1)).toMatchObject({
    kind: "rule",
    text: "Use hooks.",
  })
})

test("pins that do not fit fail the call, and the budget that it names is enough", async () => {
  const solera = await opened(
    repo({ ...boats(), "AGENTS.md": `<!-- solera:pin -->\n${"Take great care of it. ".repeat(80)}\n` }),
  )
  const error = await solera.compile({ task: "paintAnchor", tokenBudget: 200 }).catch((error) => error)
  expect(error.code).toBe("unsafe")
  const { pack } = await solera.compile({
    task: "paintAnchor",
    tokenBudget: Number(error.message.match(/needs (\d+)/)[1]),
  })
  expect(pack.items[0].state).toBe("PINNED")
})

test("a risky task gets no patch, and is warned when its best source is cut or missing", async () => {
  const { root, compile, solera } = await conversation()
  await compile("paintAnchor")
  edit(root, "src/anchor.ts", "row 7", "edited")
  expect(inState(await compile("paintAnchor", { risks: ["crypto"] }), "CHANGED")).toMatchObject([
    { text: expect.stringContaining("edited") },
  ])
  const cut = await solera.compile({ task: "paintAnchor", risks: ["auth"], tokenBudget: 200 })
  expect(cut.pack.warnings[0]).toMatch(/risky.*src\/anchor.ts:1-19/)
  expect((await solera.compile({ task: "webhook" })).pack.warnings[0]).toMatch(/risky, and no source/)
})

test("the entry of a package that the chosen code imports comes when the task names it", async () => {
  const manifest = JSON.stringify({ name: "a", dependencies: { "left-pad": "1.3.0", unrelated: "2.0.0" } }, null, 2)
  const { compile } = await conversation({
    "package.json": manifest,
    "src/label.ts": 'import pad from "left-pad"\n\nexport function widenLabel(text) {\n  return pad(text, 8)\n}\n',
  })
  expect(textOf(await compile("widenLabel"))).not.toContain("1.3.0")
  const entries = inState(await compile("widenLabel fails with left-pad"), "NEW").filter(
    (item) => item.kind === "manifest",
  )
  expect(entries.map((item) => item.text.trim())).toEqual(['"left-pad": "1.3.0",'])
})

test("a file that is left out is named when the task names it", async () => {
  const { compile } = await conversation({ ...boats(), "art/logo.png": Buffer.from([0, 1, 0]) })
  expect((await compile("paintAnchor like logo.png")).warnings).toEqual(["art/logo.png is left out: binary."])
})

test("with no budget, only rules that speak of the task or name its code are sent", async () => {
  const rules =
    "## Style\n\nIndent with tabs.\n\n## Rust\n\nDry an anchor before you paint it.\n\n## Owner\n\nAsk before changing anchor.ts.\n"
  const { pack, text } = await (await opened(repo({ ...boats(), "AGENTS.md": rules }))).compile({ task: "paintAnchor" })
  expect(
    pack.items
      .filter(({ kind }) => kind === "rule")
      .map(({ symbol }) => symbol)
      .sort(),
  ).toEqual(["Owner", "Rust"])
  expect(text).toContain("More rules for this code are in AGENTS.md.")
})

test("within a given budget, rules get the room that source leaves, and those that still do not fit are named", async () => {
  const rules = Array.from({ length: 16 }, (_, n) => `## Rule ${n}\n\n${"Keep it tidy and neat. ".repeat(30)}\n`).join(
    "\n",
  )
  const solera = await opened(repo({ ...boats(), "AGENTS.md": rules }))
  const { pack } = await solera.compile({ task: "paintAnchor", tokenBudget: 6000 })
  expect(inState(pack, "NEW").filter((item) => item.kind === "rule")).toHaveLength(16)
  const tight = await solera.compile({ task: "paintAnchor", tokenBudget: 900 })
  expect(tight.pack.warnings).toEqual(["More rules for this code are in AGENTS.md."])
})
