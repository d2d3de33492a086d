import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { declaration, edit, env, folder, output, repo, run, write } from "./harness.ts"

/** Options for a command whose clock is an hour behind the one that files and earlier commands went by. */
function setBack() {
  const place = folder()
  write(place, { "clock.mjs": "const now = Date.now\nDate.now = () => now() - 3_600_000\n" })
  return { env: { ...env, NODE_OPTIONS: `--import=${pathToFileURL(join(place, "clock.mjs"))}` } }
}

test("after the clock is set back, a hook answers from a whole index, and sees an edit", () => {
  const files = Array.from({ length: 100 }, (_, n) => [`src/f${n}.ts`, `export const f${n} = ${n}\n`])
  const root = repo({ ...Object.fromEntries(files), "src/basket.ts": declaration("weighBasket") })
  const options = setBack()
  output(root, ["sync"], options)
  const event = { session_id: "chat", cwd: root, hook_event_name: "UserPromptSubmit", prompt: "fix weighBasket" }
  const say = () => output(root, ["hook", "claude-code"], { ...options, input: JSON.stringify(event) })
  const first = say()
  expect(first).toContain("weighBasket row 3")
  expect(first).not.toContain("partial")
  edit(root, "src/basket.ts", "row 3", "row Z")
  expect(say()).toContain("weighBasket row Z")
})

test("what was sent before the clock was set back is of unknown age, and is sent again once", () => {
  const root = repo({ "a.ts": declaration("weighBasket") })
  const read = (options) => output(root, ["read", "a.ts", "--session", "chat"], options)
  read({})
  expect(read(setBack())).toContain("row 3")
  expect(read(setBack())).not.toContain("row 3")
})

test("a test that fails after the clock was set back no longer counts as passed", () => {
  const root = repo({ "a.ts": declaration("weighBasket") })
  const test = (code, options) =>
    run(root, ["test", "--", process.execPath, "-e", "process.exit(+process.env.CODE)"], {
      env: { ...options.env, CODE: code },
    })
  expect([test("0", { env }).status, test("1", setBack()).status]).toEqual([0, 1])
  const reply = output(root, ["compile", "--task", "do the tests of weighBasket pass"], setBack())
  expect(reply).toMatch(/failed/i)
  expect(reply).not.toMatch(/passed/i)
})
