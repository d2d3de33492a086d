import { resolve } from "node:path"
import { Packs } from "@solera/core"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { commaList, common, handle, toggle } from "../../Flags.ts"
import { inRepository } from "../../Repository.ts"
import { deliver } from "./Delivery.ts"

export const read = Command.make(
  "read",
  {
    targets: Argument.String("target").pipe(
      Argument.withDescription("PATH, PATH:FROM-TO, PATH#SYMBOL or a folder, from the root"),
      Argument.atLeast(0),
    ),
    outline: toggle("outline", "Give signatures with line numbers, in place of the text"),
    restore: commaList("restore", "The id of an item of this session"),
    ...handle,
    ...common,
  },
  ({ repo, json, ...request }) =>
    inRepository(
      repo,
      Packs.use((packs) => packs.read({ ...request, cwd: resolve(repo ?? ".") })).pipe(
        Effect.flatMap((reply) => deliver(reply, json)),
      ),
    ),
).pipe(Command.withDescription("Read files, ranges or symbols, less what the agent holds, or map a folder"))
