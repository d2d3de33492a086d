// A script of its own in the bundle, since V8 pays at every start for all the code in a script, run or not.
import * as Command from "effect/cli/Command"
import { commands } from "../commands/turns.ts"
import { programOf, solera } from "../Program.ts"

export const run = programOf(Command.withSubcommands(solera, commands))
