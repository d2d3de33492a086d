import { Packs } from "@solera/core"
import { ReadRequest } from "@solera/core/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common, withFlag } from "../../Flags.ts"
import { inRepository } from "../../Repository.ts"
import { argumentOf, flagsOf, requestOf } from "../../RequestFlags.ts"
import { deliver } from "./Delivery.ts"

export const read = Command.make(
  "read",
  {
    request: {
      targets: Argument.atLeast(argumentOf("target", ReadRequest.fields.targets), 0),
      ...flagsOf(ReadRequest, ["targets"]),
    },
    with: withFlag,
    ...common,
  },
  ({ repo, json, request, with: further }) =>
    inRepository(
      repo,
      requestOf(ReadRequest, request, repo).pipe(
        Effect.flatMap((request) => Packs.use((packs) => packs.read(request))),
        Effect.flatMap((reply) => deliver(reply, json)),
      ),
      further,
    ),
).pipe(Command.withDescription("Read files, ranges or symbols, less what the agent holds, or map a folder"))
