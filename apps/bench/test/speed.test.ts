import { expect, test } from "vitest"
import { benchJson } from "./program.ts"

test("speed sets each kind of turn beside its floor", () => {
  const { server, command, served, session, index, changed, failures } = benchJson(
    "speed",
    "--rounds",
    "1",
    "--turns",
    "4",
  )
  for (const { wall, floor } of [
    server.unchanged,
    server.edited,
    server.newFile,
    server.newTask,
    index,
    ...[command, served].flatMap(Object.values),
  ])
    expect(Math.min(wall, floor.wall)).toBeGreaterThan(0)
  expect([index.stateMegabytes > 0, session.turns, failures]).toEqual([true, 4, []])
  expect(changed.parsed).toBe(index.parsed)
})
