import { expect, test } from "vitest"
import { repo, view, write } from "./harness.ts"

const [COMPOSED, DECOMPOSED] = ["B\u00fcro", "Bu\u0308ro"]
const SOURCES = {
  ".gitignore": (pattern) => `${pattern}\r\n`,
  ".soleraignore": (pattern) => `${pattern}\r\n`,
  "solera.json": (pattern) => JSON.stringify({ exclude: [pattern] }),
}

async function pathsWith(source, pattern, path) {
  const root = write(repo({ [source]: SOURCES[source](pattern) }), { [path]: "a\n", "open/a.ts": "a\n" })
  return (await (await view(root)).paths()).filter((one) => one !== source)
}

test.each([
  ["private\\a.ts", "private/a.ts"],
  [".\\private\\", "private/a.ts"],
  ["\\private\\*.ts", "private/a.ts"],
  ["  private", "private/a.ts"],
  [`./${COMPOSED}`, `${COMPOSED}/a.ts`],
  [DECOMPOSED, `${COMPOSED}/a.ts`],
  [COMPOSED, `${DECOMPOSED}/a.ts`],
  ["\\[id\\].ts", "[id].ts"],
  ["\\#*\\#", "#a#"],
  ["*\\[*", "a[.ts"],
])("%s hides %s, and no more", async (pattern, path) => {
  for (const source of Object.keys(SOURCES))
    expect([source, await pathsWith(source, pattern, path)]).toEqual([source, ["open/a.ts"]])
})

test("an escaped wildcard hides no folder", async () => {
  expect(await pathsWith(".gitignore", "*\\**", "b.ts")).toEqual(["b.ts", "open/a.ts"])
})

test("an exception in .gitignore shows no more than it does in git", async () => {
  expect(await pathsWith(".gitignore", "*.key\n!./a.key", "a.key")).toEqual(["open/a.ts"])
})
