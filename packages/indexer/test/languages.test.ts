// A language that is missing from one of these lists fails without a word: its files become windows, or leave the graph.
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { GRAMMARS } from "../../../scripts/grammars.js"
import { familyOfLanguage } from "../src/graph/families/index.ts"
import { LANGUAGES } from "../src/outline/languages.ts"

const FOLDER = join(import.meta.dirname, "../src/outline/tree-sitter/grammars")

test("scripts/grammars.js lists every grammar, so that the bundle has it", async () => {
  const modules = await Promise.all(readdirSync(FOLDER).map((file) => import(join(FOLDER, file))))
  expect(Object.keys(GRAMMARS).sort()).toEqual(modules.map(({ grammar }) => grammar.wasm).sort())
})

test("every language of code has a family in graph/families/index.ts", () => {
  const without = LANGUAGES.filter(({ kind, name }) => kind === "code" && !familyOfLanguage(name))
  expect(without.map(({ name }) => name)).toEqual([])
})
