import { rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { commit, conversation, declaration, edit, folder, git, inState, opened, repo, textOf, write } from "./world.ts"

const SHOP = {
  "README.md": "# Desk\n\nLends books, and charges for the late ones.\n",
  "AGENTS.md": "# Style\n\nUse tabs.\n",
  "src/fee.ts":
    "export function lateFee(days: number) {\n  const cents = days * 33\n  return cents\n}\n\nexport function deposit() {\n  const cents = 500\n  return cents\n}\n",
  "src/desk.ts":
    'import { lateFee } from "./fee.ts"\n\nexport function giveBack(due: number, today: number) {\n  return lateFee(today - due)\n}\n',
  "src/cards/card.ts": 'import { deposit } from "../fee.ts"\n\nexport function issueCard() {\n  return deposit()\n}\n',
  "src/mail.ts": "export function review(changes: string) {\n  return changes\n}\n",
  "test/charges.test.ts":
    'import { lateFee } from "../src/fee.ts"\n\ntest("a week", () => {\n  expect(lateFee(7)).toBe(231)\n})\n',
}
const sent = ({ pack }) =>
  inState(pack, "NEW").flatMap((item) => (item.kind === "source" ? `${item.path}#${item.symbol}` : []))
const REVIEWED = ["src/fee.ts#lateFee", "src/desk.ts#giveBack", "test/charges.test.ts#a week"]

async function shop(files = {}) {
  const root = repo({ ...SHOP, ...files })
  return { root, solera: await opened(root) }
}

describe("a review", () => {
  test("has the changed declaration, its caller, its test and the edit, however it is asked for", async () => {
    const { root, solera } = await shop()
    edit(root, "src/fee.ts", "33", "40")
    const diff = git(root, "diff")
    for (const task of [
      "review my changes",
      diff,
      `Is this right?\n\`\`\`diff\n${diff.replaceAll("\n", "\r\n")}\`\`\``,
    ])
      expect(sent(await solera.compile({ task })), task).toEqual(REVIEWED)
    expect(sent(await solera.compile({ diff }))).toEqual(REVIEWED)
    const answer = await solera.compile({ diff: "HEAD" })
    expect(sent(answer)).toEqual(REVIEWED)
    expect(answer.pack.summaries).toEqual([
      {
        title: "Uncommitted changes",
        lines: ["src/fee.ts (+1 -1): lateFee", "@@ 2", "-  const cents = days * 33", "+  const cents = days * 40"],
      },
    ])
  })

  test("of a range finds the code where it stands now", async () => {
    const { root, solera } = await shop()
    git(root, "switch", "-qc", "topic")
    edit(root, "src/fee.ts", "33", "40")
    commit(root)
    edit(root, "src/fee.ts", /^/, declaration("later"))
    for (const diff of ["main..topic", "main...", "HEAD^!", "main HEAD"])
      expect(sent(await solera.compile({ diff })), diff).toEqual(REVIEWED)
    const last = await solera.compile({ task: "review the last commit" })
    expect(sent(last)).toEqual(REVIEWED)
    expect(last.text).toContain("not as the changes left them: src/fee.ts.")
    for (const request of [{ diff: "main" }, { task: "review this branch" }])
      expect(sent(await solera.compile(request))).toEqual(expect.arrayContaining([...REVIEWED, "src/fee.ts#later"]))
  })

  test("tells staged, untracked and first changes apart", async () => {
    const { root, solera } = await shop()
    expect(sent(await solera.compile({ diff: "HEAD^!" }))).toContain("src/mail.ts#review")
    expect((await solera.compile({ diff: "HEAD" })).pack).toMatchObject({
      items: [],
      warnings: [expect.stringContaining("Uncommitted changes: none.")],
    })
    expect((await solera.compile({ task: "review my changes" })).text).toContain("this is the last commit")
    edit(root, "src/fee.ts", "33", "40")
    git(root, "add", "-A")
    write(root, { "src/new.ts": declaration("fresh") })
    expect(sent(await solera.compile({ diff: "staged" }))).toEqual(REVIEWED)
    expect(sent(await solera.compile({ diff: "HEAD", files: ["src/new.ts"] }))).toEqual(["src/new.ts#fresh"])
  })

  test("counts the changed items that did not fit", async () => {
    const { root, solera } = await shop()
    write(root, Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`src/new${n}.ts`, declaration(`fresh${n}`)])))
    const answer = await solera.compile({ diff: "HEAD", tokenBudget: 700 })
    expect(answer.pack.warnings.join()).toContain(`Changed items past the budget: ${12 - sent(answer).length}.`)
  })

  test("names the code that still uses what was removed", async () => {
    const { root, solera } = await shop()
    edit(root, "src/fee.ts", /\nexport function deposit[\s\S]*/, "")
    const answer = await solera.compile({ diff: "HEAD" })
    expect(answer.pack.warnings).toContain(
      "deposit is gone from src/fee.ts, but src/cards/card.ts still uses that name.",
    )
    expect(sent(answer)).toContain("src/cards/card.ts#issueCard")
    expect(answer.pack.summaries[0].lines[0]).toBe("src/fee.ts (+0 -5)")
  })

  test("shows no secret of an old text, and names no hidden file", async () => {
    const key = `ghp_${"aB3dE5fG7hI9jK1lM3nO5pQ7rS9tU1vW3xY5"}`
    const { root, solera } = await shop({
      ".soleraignore": "private/\n",
      "private/plan.md": "one\n",
      "private/gone.md": "one\n",
      "src/key.ts": `export const key = "${key}"\n`,
    })
    write(root, { "private/plan.md": "two\n", "src/key.ts": "export const key = process.env.KEY\n" })
    rmSync(join(root, "private/gone.md"))
    const { text } = await solera.compile({ diff: "HEAD" })
    expect(text).toMatch(
      /Never write a mask[\s\S]*-export const key = "\[masked:[\s\S]*Ignored files that differ too: 2/,
    )
    for (const word of [key, "private"]) expect(text).not.toContain(word)
  })

  test("says when a pasted diff is not applied", async () => {
    const { root, solera } = await shop()
    edit(root, "src/fee.ts", "33", "40")
    const task = git(root, "diff")
    git(root, "checkout", ".")
    const answer = await solera.compile({ task })
    expect(sent(answer)).toEqual(REVIEWED)
    expect(answer.pack.warnings[0]).toMatch(/not applied here.*src\/fee\.ts/)
  })

  test("that is asked for again sends what the diff has come to touch", async () => {
    const { root, compile } = await conversation(SHOP)
    edit(root, "src/fee.ts", "33", "40")
    await compile("review my changes")
    edit(root, "src/fee.ts", "500", "600")
    expect(textOf(await compile("review my changes"))).toContain("issueCard")
  })

  test("refuses what names no commit, and a folder without git", async () => {
    const { solera } = await shop()
    for (const diff of ["nope", "HEAD~9", "--output=x", "HEAD..nope", "HEAD:src"])
      await expect(solera.compile({ diff }), diff).rejects.toMatchObject({
        code: "usage",
        message: expect.stringContaining("names no commit"),
      })
    await expect(solera.compile({})).rejects.toMatchObject({ code: "usage", message: "There is no task." })
    const plain = folder()
    write(plain, SHOP)
    await expect((await opened(plain)).compile({ diff: "HEAD" })).rejects.toMatchObject({
      message: expect.stringContaining("not a git repository"),
    })
  })
})

describe("orientation", () => {
  test("a question about the whole gets a map, with what the rest depends on first", async () => {
    const { pack } = await (await shop()).solera.compile({ task: "How is this project organised?" })
    const [{ title, lines }] = pack.summaries
    expect([pack.items, title]).toEqual([[], "Map of the repository (7 files)"])
    expect(lines[0]).toBe("README.md: Lends books, and charges for the late ones.")
    expect(lines.find((line) => line.startsWith("src/"))).toBe("src/fee.ts (9, 3): lateFee, deposit")
  })

  test("a folder has its own map, whether it is read or asked about", async () => {
    const { solera } = await shop()
    const read = await solera.read({ targets: ["src/cards/"] })
    expect(read.text).toContain("src/cards/card.ts (5, 0): issueCard")
    expect(read.text).not.toContain("fee.ts")
    expect((await solera.compile({ task: "give me an overview of the cards module" })).pack.summaries).toEqual(
      read.pack.summaries,
    )
    expect(sent(await solera.compile({ task: "give me an overview of lateFee" }))).toContain("src/fee.ts#lateFee")
  })

  test("an outline has signatures with their lines, and is never held", async () => {
    const { read } = await conversation({
      "a.py":
        "class Cart:\n    # total is below\n    @cached\n    def total(\n        self,\n        tax: int,\n    ) -> int:\n        return 1\n",
      "a.rs": "struct Cart;\n\nimpl Default for Cart {\n    fn default() -> Self {\n        Cart\n    }\n}\n",
      "a.md": "# One\n\nText.\n\n## Two\n\nMore.\n",
    })
    const { items, summaries } = await read(["a.py", "a.rs", "a.md"], { outline: true })
    expect(items).toEqual([])
    expect(summaries.map(({ lines }) => lines)).toEqual([
      ["1: class Cart", "4:  def total(self, tax: int) -> int"],
      ["1: struct Cart;", "3: impl Default for Cart", "4:  fn default() -> Self"],
      ["1: # One", "5: ## Two"],
    ])
    expect(textOf(await read("a.py"))).toContain("return 1")
  })

  test("the part of a long file that does not fit comes in outline, within any budget", async () => {
    const names = Array.from({ length: 12 }, (_, n) => `step${n}`)
    const solera = await opened(repo({ "long.ts": names.map((name) => declaration(name)).join("\n") }))
    const { pack } = await solera.read({ targets: ["long.ts"], tokenBudget: 1500 })
    const outlined = pack.summaries[0].lines.map((line) => line.match(/step\d+/)[0])
    expect([...inState(pack, "NEW").map(({ symbol }) => symbol), ...outlined]).toEqual(names)
    for (const request of [{ tokenBudget: 500 }, { tokenBudget: 100, outline: true }])
      expect((await solera.read({ targets: ["long.ts", "."], ...request })).pack.tokens).toBeLessThanOrEqual(
        request.tokenBudget,
      )
  })
})

test("talk gets no code and no rules, even with a budget to spend", async () => {
  const { root, solera } = await shop()
  edit(root, "src/fee.ts", "33", "40")
  const { pack } = await solera.compile({ task: "looks good, commit it", tokenBudget: 6000 })
  expect(pack).toMatchObject({
    items: [],
    warnings: [expect.stringContaining("no code"), "Uncommitted changes: src/fee.ts"],
  })
  expect((await solera.compile({ task: "fix the failing test" })).text).toContain("No failed run is on record")
})

test("a named path that is missing or ignored is said to be, and a word with a dot is not", async () => {
  const { root, solera } = await shop({ ".gitignore": "out/\n", ".soleraignore": "*.pem\n" })
  write(root, { "out/app.js": "1\n" })
  const warnings = async (task) =>
    (await solera.compile({ task })).pack.warnings.filter((it) => /exist|ignored|hidden/.test(it))
  expect(await warnings("lateFee crashes in lib/fee.ts, out/app.js and src/key.pem.")).toEqual([
    "lib/fee.ts does not exist. Did you mean src/fee.ts?",
    'out/app.js is ignored by "out/" in .gitignore.',
    'src/key.pem is hidden by "*.pem" in .soleraignore.',
  ])
  expect(
    await warnings(
      "lateFee in fee.ts breaks res.json and/or Node.js, see https://a.example/b.ts\nat /app/x.js:1\nin my repro.js",
    ),
  ).toEqual([])
  expect(sent(await solera.compile({ task: "fix the crash in lib/fee.ts" }))).toEqual([])
  expect(sent(await solera.compile({ task: "fix lateFee in lib/fee.ts" }))).toContain("src/fee.ts#lateFee")
  await expect(solera.read({ targets: ["out/app.js"] })).rejects.toMatchObject({
    message: expect.stringContaining(".gitignore"),
  })
})

describe("asked why", () => {
  const task = "lateFee should stop growing"

  test("it names the rule that hides a path", async () => {
    const { root, solera } = await shop({
      "src/.gitignore": "*.gen.ts\n",
      "solera.json": '{ "exclude": ["old/"] }',
      "old/a.ts": "1\n",
      "yarn.lock": "1\n",
    })
    write(root, { "src/a.gen.ts": "1\n", "mine.txt": "1\n", ".git/info/exclude": "mine.txt\n" })
    const reasons = {
      "src/a.gen.ts": 'ignored by "*.gen.ts" in src/.gitignore',
      "mine.txt": ".git/info/exclude",
      "old/a.ts": '"exclude" of solera.json',
      "yarn.lock": "a lockfile",
      "src/nope.ts": "does not exist",
      "src/mail.ts": "shares no word",
    }
    for (const [why, reason] of Object.entries(reasons))
      expect((await solera.compile({ task, why })).why).toEqual({
        path: why,
        sent: false,
        reason: expect.stringContaining(reason),
      })
  })

  test("it gives the rank, blames the budget only when that is so, and stores no turn", async () => {
    const { solera } = await shop({ "src/big.ts": declaration("weighParcel", 40) })
    const ask = async (request) =>
      (await solera.compile({ task: "weighParcel", why: "src/big.ts", sessionId: "s", ...request })).text
    expect(await ask({})).toMatch(/^src\/big\.ts is sent[\s\S]*number 1 of[\s\S]*weighParcel/)
    expect(await ask({})).not.toContain("budget")
    expect(await ask({ tokenBudget: 200 })).toMatch(/is offered[\s\S]*budget of 200/)
    expect(textOf((await solera.compile({ task: "weighParcel", sessionId: "s" })).pack)).toContain("row 3")
    expect(await ask({})).toContain("are held")
  })
})

test("a test that imports only the package's entry is offered, even when the offers are many", async () => {
  const alike = Array.from({ length: 30 }, (_, at) => declaration(`voucherRate${at}`, 40))
  const root = repo({
    "src/vouchers.ts": alike.join("\n"),
    "src/index.ts": "export const start = () => 1\n",
    "test/main.ts":
      'import { start } from "../src/index.ts"\n\ntest("a voucher keeps its rate", () => {\n  start()\n})\n',
  })
  const { pack } = await (await opened(root)).compile({ task: "voucherRate7 drops the voucher rate" })
  const offers = inState(pack, "RESTORE_AVAILABLE")
  expect(offers).toHaveLength(20)
  expect(offers.map(({ path }) => path)).toContain("test/main.ts")
})
