import { expect, test } from "vitest"
import { declaration, edit } from "../../cli/test/harness.ts"
import { oppose, ownKeys, rivalKeys, statementsIn } from "../src/conflicts/Statement.ts"
import { Claims, Conflicts } from "../src/internal.ts"
import { PERSON, project } from "./project.ts"

const pairs = (a, b) => statementsIn(a, true).flatMap((x) => statementsIn(b, true).map((y) => [x, y]))

test.each([
  ["Always use tabs.", "Never use tabs."],
  ["Use tabs for indentation", "Don't use tabs"],
  ["Use tabs for indentation.", "Use spaces for indentation."],
  ["Use pnpm, not npm.", "Use npm."],
  ["Prefer named exports over default exports.", "Use default exports."],
  ["No semicolons.", "Use semicolons."],
  ["Retries are enabled for the mail client.", "Retries are disabled for the mail client."],
  ["The upload timeout is 30 seconds.", "The upload timeout is 60 seconds."],
  ["We use Redis for sessions.", "We use PostgreSQL for sessions, because it is there."],
  ["Totals must be rounded to cents", "Totals must not be\nrounded to cents"],
  ["weighBasket must always round up", "weighBasket must never round up"],
])("%j opposes %j, and each finds the other", (a, b) => {
  for (const both of [pairs(a, b), pairs(b, a)]) {
    const [x, y] = both.find(([x, y]) => oppose(x, y))
    expect(rivalKeys(x).filter((key) => ownKeys(y).includes(key))).not.toEqual([])
  }
})

test.each([
  ["Use pnpm, not npm.", "Never use npm."],
  ["Use pnpm instead of npm.", "npm publishes the tarball."],
  ["Use mocks in unit tests.", "Do not use mocks in integration tests."],
  ["Never merge without a review.", "Merge with a review."],
  ["Run migrations before a deploy.", "Never run migrations after a deploy."],
  ["Should we use tabs?", "Never use tabs."],
  ["```\nuse tabs\n```", "Never use tabs."],
  ["Never raise the limit in config/app/limits.json.", "config/app/limits.json: the limit"],
  ["It does not start a worker.", "Jobs that fail twice go back to the queue that started workers for them."],
  ["Use TypeScript for all code.", "Prefer interfaces over types."],
  ["Never commit secrets.", "Commit secrets.env.example with every new variable."],
  ["Never use npm.", "Use npm scripts through pnpm run."],
  ["Never force push", "Force push fails on main"],
  ["Do not edit generated files.", "Edit generated files only through the generator."],
  ["This is not a common pattern.", "A common pattern is to open it once."],
  ["The cart is priced by the till, not the shop.", "Cart shops"],
  ["Warn if the scale is not installed.", "Warn if the scale is installed."],
  ["expect(total).not.toBeVisible();", "expect(total).toBeVisible();"],
  ["Finding 1 about the cart", "Finding 2 about the cart"],
  ["The upload timeout is 30 seconds.", "The download timeout is 60 seconds."],
])("%j does not oppose %j", (a, b) => {
  expect(pairs(a, b).filter(([x, y]) => oppose(x, y))).toEqual([])
})

const CODE = { "src/basket.ts": declaration("weighBasket"), "src/mail.ts": declaration("sendLetter") }

test("notes in an open conflict leave the pack until someone resolves it", async () => {
  const { remember, compile, run, show } = project(CODE)
  const turn = async () => (await compile("fix weighBasket", { sessionId: "s" })).pack
  const notesIn = ({ items }) => items.filter(({ kind }) => kind === "note").map(({ state }) => state)
  await remember({ id: "up", text: "Always round the weight up", anchors: ["src/basket.ts"] })
  await remember({ id: "mail", text: "Never round the weight up", anchors: ["src/mail.ts"] })
  expect(notesIn(await turn())).toEqual(["NEW"])

  await remember({ id: "down", text: "Never round the weight up", anchors: ["src/basket.ts#weighBasket"] })
  const disputed = await turn()
  expect(notesIn(disputed)).toEqual(["INVALIDATE_PREVIOUS"])
  expect(disputed.warnings.join()).toMatch(/open conflict are left out: (up, down|down, up)/)
  const conflicts = await run(Conflicts.list())
  expect(conflicts).toMatchObject([{ status: "open", sides: [{ kind: "note" }, { kind: "note" }] }])
  const [{ id }] = conflicts
  expect((await show("up")).conflicts).toEqual([id])

  await expect(run(Conflicts.resolve({ id: "none", as: "variant_of" }, PERSON))).rejects.toMatchObject({
    code: "stale",
  })
  await run(Conflicts.resolve({ id, as: "variant_of" }, PERSON))
  expect(notesIn(await turn())).toEqual(["NEW", "NEW"])
  expect(await run(Conflicts.list())).toMatchObject([{ id, status: "resolved", resolution: "variant_of" }])
})

test("rules in conflict are both sent and flagged, and a note cannot overrule one", async () => {
  const { remember, compile, run } = project({
    ...CODE,
    "AGENTS.md": "# Style\n\n- Always use tabs.\n\n# Logs\n\nNever log the weight.\n",
    "src/AGENTS.md": "Never use tabs.\n",
    "docs/AGENTS.md": "Use long sentences.\n",
    "web/AGENTS.md": "Never use long sentences.\n",
  })
  await remember({ id: "log", text: "Log the weight", anchors: ["src/basket.ts"] })
  const { pack, text } = await compile("fix weighBasket")
  expect(pack.items.filter(({ kind, text }) => kind === "rule" && text.includes("tabs"))).toHaveLength(2)
  expect(text).toMatch(/warning: Rules seem to conflict \(c\w+\): .*Never use tabs.*Always use tabs/)
  expect(text).toContain("open conflict are left out: log")
  const sides = (await run(Conflicts.list())).map(({ sides }) => sides.map((side) => side.path ?? side.id))
  expect(sides).toEqual([
    ["src/AGENTS.md", "AGENTS.md"],
    ["log", "AGENTS.md"],
  ])
})

test("rules that agreed are looked at again when one changes", async () => {
  const { root, compile } = project({ ...CODE, "AGENTS.md": "- Use tabs.\n- Never log the weight.\n" })
  const warnings = async () => (await compile("fix weighBasket", { tokenBudget: 6000 })).pack.warnings.join()
  expect([await warnings(), await warnings()]).toEqual(["", ""])
  edit(root, "AGENTS.md", "log the weight", "use tabs")
  expect(await warnings()).toContain("Rules seem to conflict")
})

test("claims come from packs and anchors, never from what a note says, and are checked against the tree", async () => {
  const { root, remember, compile, run } = project({
    "src/basket.ts": `import { z } from "zod"\n\n${declaration("weighBasket").replace("let total = 0", "let total = z.number()")}`,
    "src/mail.ts": declaration("sendLetter"),
    "package.json": '{\n  "name": "shop",\n  "dependencies": {\n    "zod": "^4"\n  }\n}\n',
    "AGENTS.md": "Keep functions short.\n",
  })
  await compile("fix weighBasket", { tokenBudget: 6000 })
  await remember({ id: "n", text: "Perfect code", anchors: ["src/mail.ts"], environmentScope: "ci" })
  const types = async (request) => [
    ...new Set((await run(Claims.list({ active: true, ...request }))).map(({ type }) => type)),
  ]
  expect(await types({})).toEqual(expect.arrayContaining(["declaration", "dependency", "excerpt", "rule"]))
  expect(JSON.stringify(await run(Claims.list()))).not.toContain("Perfect")
  expect((await run(Claims.list({ environmentScope: "local" })))[0].status).toBe("elsewhere")

  edit(root, "src/basket.ts", "row 3", "row three")
  expect(await types({})).not.toContain("declaration")
  const [proof] = await run(Claims.proofs({ source: "n" }))
  expect(await run(Claims.proofs({ proof: proof.id }))).toMatchObject([{ holds: true, path: "src/mail.ts" }])
  expect((await run(Claims.proofs({ source: "src/basket.ts" }))).map(({ holds }) => holds)).toContain(false)
})
