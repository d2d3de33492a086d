import { Graph } from "@solera/core/internal"
import { expect, it } from "vitest"
import { project } from "./project.ts"

it("gives each caller its lines, and credits a line that a callback only shares to the code around it", async () => {
  const { answer } = await project({
    "a.ts": `export function step() {}
export function run() {
  const done = () => {
    step()
  }
  send(step(), { after: () => 1 })
  step()
  step()
  step()
  send({
    after() {},
  })
  step()
  send({
    after() {},
  })
}`,
  })
  const result = await answer("callers", "step")
  expect(result.edges.map(({ lines }) => lines)).toEqual([[6, 7, 8, 9, 13], [4]])
  expect(Graph.render(result).split("\n").slice(1)).toEqual([
    "a.ts:2-17 run",
    "  6: send(step(), { after: () => 1 })",
    ...["  7: step()", "  8: step()", "  also lines 9, 13", "a.ts:3-5 run.done", "  4: step()", ""],
  ])
})

it("follows callers to the tests, however far, and not through a local's name", async () => {
  const chain = Array.from({ length: 5 }, (_, at) => `export function step${at + 1}() {\n  step${at}()\n}`).join("\n")
  const { ask } = await project({
    "src/steps.ts": `export function step0() {}\n${chain}`,
    "src/hook.ts":
      'import { step0 } from "./steps"\nexport function hook() {\n  const result = () => {\n    step0()\n  }\n}',
    "src/far.ts": 'import "./hook"\nexport function far(reply) {\n  reply.result()\n}',
    "test/set-up.ts": 'import { step5 } from "../src/steps"\nexport function prepare() {\n  step5()\n}',
    "test/a.test.ts":
      'import { step5 } from "../src/steps"\ndescribe("a", () => {\n  it("runs", () => {\n    const go = () => {\n      step5()\n    }\n  })\n})',
  })
  expect(await ask("tests", "step0")).toContain("test/a.test.ts#a > runs")
  expect(await ask("tests", "step0", { depth: 1 })).toEqual(["test/a.test.ts?"])
  expect(await ask("impact", "step0")).not.toContain("src/far.ts#far?")
})

it("suggests near names, and names the files that it cannot read", async () => {
  const { answer } = await project({
    "a.ts": "export function mergePath() {}\nexport class Cart {\n  total() {}\n}",
    "b.zig": "const x = mergePath(onlyHere);",
    "README.md": "`mergePath`",
  })
  const typos = { mergPath: "mergePath", mergepaht: "mergePath", "Cart.totl": "Cart.total", "a.ts#Crat": "Cart" }
  for (const [typed, meant] of Object.entries(typos))
    await expect(answer("callers", typed)).rejects.toMatchObject({ hint: `Did you mean ${meant}?` })
  expect((await answer("callers", "mergePath")).warnings).toEqual([
    "mergePath occurs in files that are not parsed for calls: b.zig.",
  ])
  await expect(answer("callers", "onlyHere")).rejects.toMatchObject({ message: expect.stringContaining("b.zig") })
})

it("lists what is unused, doubts what something unseen may use, and says what it cannot see", async () => {
  const { ask, answer } = await project({
    "a.ts": `import { used as renamed } from "./b"
import { Base } from "library"
function dead() { dead() }
function twin() {}
function configured() {}
class Job extends Base {
  private onStart() {}
  private run() { renamed(this.passed) }
  private passed() {}
}
class Plain {
  private idle() {}
  toString() {}
}
new Job().run(new Plain())`,
    "b.ts": "export function used() { twin() }\nfunction twin() {}\nexport function offered() {}",
    "jobs.yaml": "handler: configured",
    "main.go": "package main\nfunc main() {\n\tserve(handler)\n}\nfunc stale() {}",
    "handler.go": "package main\nfunc handler() {}",
    "a.test.ts": "function helper() {}",
  })
  expect(await ask("unused", ".")).toEqual([
    "a.ts#Job.onStart?",
    "a.ts#Plain.idle",
    "a.ts#configured?",
    "a.ts#dead",
    "a.ts#twin",
    "b.ts#offered?",
    "main.go#stale",
  ])
  expect(Graph.render(await answer("unused", "b.ts"))).toMatch(/^warning: Uses by reflection.*\nunused in b.ts: 1\n/)
})
