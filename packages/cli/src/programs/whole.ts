import * as Command from "effect/cli/Command"
import { commands as bench } from "../commands/bench/index.ts"
import { commands as clients } from "../commands/clients/index.ts"
import { commands as context } from "../commands/context/index.ts"
import { commands as folder } from "../commands/folder/index.ts"
import { commands as graph } from "../commands/graph/index.ts"
import { commands as memory } from "../commands/memory/index.ts"
import { commands as model } from "../commands/model/index.ts"
import { commands as query } from "../commands/query/index.ts"
import { commands as ui } from "../commands/ui/index.ts"
import { programOf, solera } from "../Program.ts"

export const run = programOf(
  Command.withSubcommands(solera, [
    ...context,
    ...graph,
    ...query,
    ...memory,
    ...model,
    ...clients,
    ...folder,
    ...ui,
    ...bench,
  ]),
)
