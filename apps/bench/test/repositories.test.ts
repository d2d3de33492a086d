import { expect, test } from "vitest"
import { benchJson } from "./program.ts"

test("turns on several repositories are timed beside their git status", () => {
  const timed = { wall: expect.any(Number), floor: { wall: expect.any(Number) } }
  expect(benchJson("repositories", "--count", "2", "--rounds", "1")).toMatchObject({
    count: 2,
    turns: { unchanged: timed, edited: timed, newTask: timed },
  })
})
