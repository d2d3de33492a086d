import { cpSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { folder, git, write } from "../../cli/test/harness.ts"
import { AGENT, shop } from "./shop.ts"

const CHECKOUT = join(import.meta.dirname, "../../..")

test("the manual's ten queries answer what it says", async () => {
  const root = folder()
  cpSync(join(CHECKOUT, "apps/bench/fixtures/bikeshare/api"), root, { recursive: true })
  write(root, { "docs/caps.md": "# Caps\n\nSee `remainingCap`.\n" })
  git(root, "init", "-q")
  const { rows, notes } = shop(root)
  const decision = {
    kind: "decision",
    text: "A day ends at local midnight",
    anchors: ["src/fares/fare.ts#remainingCap"],
  }
  await notes(({ remember }) => remember(decision, AGENT))
  const page = readFileSync(join(CHECKOUT, "docs/reference/query.md"), "utf8").replaceAll("\r\n", "\n")
  const answers = {}
  for (const [, question, cypher] of page.matchAll(/^(.+):\n\n```cypher\n([^`]+)```/gm))
    answers[question] = (await rows(cypher)).map((row) => row.join(" "))
  expect(answers).toMatchInlineSnapshot(`
    {
      "Decisions about the code that a function calls": [
        "remainingCap current A day ends at local midnight",
      ],
      "Everything that reaches a function within three calls": [
        "src/fares/fare.ts#priceRide",
        "src/fares/fare.ts#remainingCap",
        "src/rides/rides.ts#Rides.finish",
      ],
      "Exported functions that nothing calls or names": [
        "src/fares/fare.ts#estimateFare",
        "src/fares/plans.ts#prorate",
        "src/fares/receipt.ts#receiptLines",
        "src/fares/vouchers.ts#redeem",
        "src/http/throttle.ts#createThrottle",
        "src/http/throttle.ts#tooManyRequests",
        "src/riders/rider.ts#register",
        "src/stations/geo.ts#nearestStations",
        "src/stations/rebalance.ts#planMoves",
        "src/stations/station.ts#isOffline",
      ],
      "Files of code without a test": [
        "src/rides/rides.ts",
        "src/stations/station.ts",
        "src/fares/wallet.ts",
      ],
      "Imports that cross a boundary": [
        "src/rides/rides.ts src/fares/fare.ts",
        "src/rides/rides.ts src/fares/plans.ts",
      ],
      "The documents to update with a file": [
        "docs/caps.md#Caps",
      ],
      "The longest functions": [
        "src/fares/fare.ts#priceRide 19",
        "src/rides/rides.ts#Rides.start 16",
        "src/fares/receipt.ts#receiptLines 14",
      ],
      "The most called functions, without guesses": [
        "src/clock.ts#minutesBetween 6",
        "src/rides/rides.ts#Rides.rideOf 3",
        "src/stations/geo.ts#metresBetween 2",
      ],
      "The shortest chain of calls between two functions": [
        "finish,priceRide,remainingCap,calendarDay",
      ],
      "The tests to run after a change to a file": [
        "test/fare.test.ts",
      ],
    }
  `)
})
