import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { writeAtomically } from "../src/AtomicWrite.ts"

const folder = () => {
  const made = fs.mkdtempSync(join(tmpdir(), "solera-write-"))
  onTestFinished(() => fs.rmSync(made, { recursive: true }))
  return made
}

test.skipIf(process.platform === "win32")("a file keeps its permissions, unless others are given", () => {
  const file = join(folder(), "n".repeat(250))
  const state = () => [fs.readFileSync(file, "utf8"), fs.statSync(file).mode & 0o777]
  fs.writeFileSync(file, "old")
  fs.chmodSync(file, 0o777)
  writeAtomically(file, "new")
  expect(state()).toEqual(["new", 0o777])
  writeAtomically(file, "private", 0o600)
  expect(state()).toEqual(["private", 0o600])
})

test("a write that fails leaves nothing behind", () => {
  const root = folder()
  fs.mkdirSync(join(root, "taken"))
  expect(() => writeAtomically(join(root, "taken"), "text")).toThrow()
  expect(fs.readdirSync(root)).toEqual(["taken"])
})
