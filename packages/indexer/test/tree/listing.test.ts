import { rmSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { git, randomFrom, repo, view, write } from "./harness.ts"

const FOLDERS = ["", "a/", "a/b/", "a/b/archive/", "c/"]
const NAMES = ["x.ts", "y.ts", ".gitignore", ".soleraignore", "solera.yaml"]
const PATTERNS = ["x.ts\n", "b/\n", "*.ts\n!y.ts\n", "\n"]

test("a process that has listed the tree before lists what a new one does, whatever changes", async () => {
  const root = repo({ "a/b/archive/x.ts": "one\n", "c/x.ts": "two\n" })
  const [random, kept] = [randomFrom(7), await view(root)]
  const pick = (list) => list[random(list.length)]
  const seen = new Set()
  for (let step = 0; step < 80; step++) {
    const [path, action] = [pick(FOLDERS) + pick(NAMES), random(10)]
    if (action === 0) git(root, "add", "-A")
    else if (action < 4) rmSync(join(root, path), { force: true })
    else write(root, { [path]: pick(PATTERNS) })
    // Nothing is kept of a folder that changed within the last tick of the file clock.
    await sleep(40)
    const fresh = await view(root)
    const paths = await fresh.paths()
    expect([step, await kept.paths()]).toEqual([step, paths])
    seen.add(paths.join())
    await fresh.close()
  }
  expect(seen.size).toBeGreaterThan(20)
})
