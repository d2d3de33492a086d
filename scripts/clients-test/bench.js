import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { USAGE } from "./model.js"
import { SUBTASK, sandbox, write } from "./sandbox.js"

const [BUG, FIX] = ["export const halve = (n) => n * 2", "export const halve = (n) => n / 2"]

/** The scripted agent mends the bug only where it was shown the code, so the two sides must come out as they were played. */
export async function benchTasks({ tools, ...client }) {
  const box = await sandbox(client, { "package.json": { type: "module" }, "src/halve.js": `${BUG}\n` })
  write(box.root, {
    "src/halve.js": `${FIX}\n`,
    "test/halve.test.js": 'import { halve } from "../src/halve.js"\nprocess.exit(halve(4) - 2)\n',
  })
  box.commit("Fix: halve in src/halve.js doubles its number")

  const unaided = [tools.subagent(`${SUBTASK} look around`), ...(tools.waitForSubagent ? [tools.waitForSubagent] : [])]
  const answer = ({ all, prompts }) => {
    if (prompts.includes(SUBTASK)) return tools.finish ?? "Done."
    if (all.includes("Solera: exact repository text"))
      return all.includes("n / 2") ? "Done." : tools.edit("src/halve.js", BUG, FIX)
    return unaided.shift() ?? "Done."
  }
  let requests = 0
  const command = [
    "solera",
    "bench",
    "tasks",
    "--client",
    client.id,
    "--repo",
    ".",
    "--test",
    "node test/halve.test.js",
  ]
  const report = JSON.parse(await box.run([...command, "--yes", "--json"], (request) => ++requests && answer(request)))

  const [alone, helped] = [false, true].map((solera) => report.runs.find((run) => run.solera === solera))
  expect([alone.accepted, helped.accepted]).toEqual([false, true])
  expect(helped).toMatchObject({
    calls: 2,
    tokens: { input: 2 * USAGE.input, cacheRead: 2 * USAGE.cacheRead, output: 2 * USAGE.output },
  })
  expect(alone.calls + helped.calls).toBe(requests)
  expect(alone.tokens.output).toBe(alone.calls * USAGE.output)
  expect(readFileSync(join(box.root, "src/halve.js"), "utf8")).toBe(`${FIX}\n`)
  return report
}
