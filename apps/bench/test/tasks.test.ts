// No client is started here. `npm run test:clients` runs this benchmark through each of them.
import { join } from "node:path"
import { expect, test } from "vitest"
import { folder, repo, run, write } from "../../../packages/cli/test/harness.ts"
import { ofAmount, ofMean, ofShare, ofShareDifference } from "../src/tasks/intervals.ts"

const near = (...values) => values.map((value) => expect.closeTo(value, 2))

test("intervals are those of the textbooks", () => {
  expect(ofMean([1, 2, 3, 4, 5])).toEqual({ mean: 3, interval: near(1.037, 4.963) })
  expect(ofMean(Array.from({ length: 20 }, (_, n) => n % 2)).interval).toEqual(near(0.26, 0.74))
  expect(ofAmount([1, 9]).interval[0]).toBe(0)
  expect(ofMean([7]).interval).toBeNull()
  const shares = (accepted, all) => Array.from({ length: all }, (_, n) => Number(n < accepted))
  expect(ofShare(shares(10, 10)).interval).toEqual(near(0.722, 1))
  expect(ofShareDifference(shares(48, 80), shares(56, 70)).interval).toEqual(near(0.052, 0.334))
})

test.skipIf(process.platform === "win32")(
  "it says what it would run, runs nothing unasked, and spends nothing on a task that cannot be judged",
  () => {
    const [root, place] = [repo({ "a.txt": "" }), folder()]
    write(place, {
      "tasks.jsonl": `\uFEFF${JSON.stringify({ repo: root, commit: "main", task: "mend it", test: "true" })}\r\n`,
    })
    const bench = (...flags) =>
      run(place, ["bench", "tasks", join(place, "tasks.jsonl"), "--client", "codex", ...flags])
    expect(bench()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/2 runs.*codex exec.*mend it.*Nothing was run/s),
    })
    expect(bench("--yes")).toMatchObject({ status: 1, stderr: expect.stringContaining("passes before any work") })
  },
)
