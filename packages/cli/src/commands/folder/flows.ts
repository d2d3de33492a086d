import { existsSync } from "node:fs"
import { join, resolve } from "node:path"
import { YamlFile } from "@solera/flows/internal"
import { AgentFolder } from "@solera/folder"
import { Listing } from "@solera/folder/internal"
import * as Effect from "effect/Effect"
import { show, warn } from "../../Output.ts"

interface Input {
  readonly dir: string | undefined
  readonly flow: string | undefined
  readonly json: boolean
}

export const run = Effect.fnUntraced(function* ({ dir = ".", flow, json }: Input) {
  // Flows need nothing else of an agent folder.
  const root = existsSync(join(dir, "flows")) ? resolve(dir) : yield* AgentFolder.locate(dir)
  const board = yield* Listing.board(yield* AgentFolder.read(root), flow)
  yield* show(json, board, () => Listing.flows({ ...board, problems: [] }))
  for (const problem of board.problems) yield* warn(YamlFile.describe(problem))
})
