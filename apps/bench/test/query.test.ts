import { expect, test } from "vitest"
import { folder, json } from "../../../packages/cli/test/harness.ts"

test("the query benchmark finds each edit, alone and beside a server", () => {
  const { later, failures } = json(folder(), ["bench", "query", "--rounds", "1", "--nodes", "3"])
  expect(later.filter(({ query }) => query === "after an edit").map(({ way }) => way)).toEqual([
    "beside a server",
    "alone",
  ])
  expect(failures).toEqual([])
})
