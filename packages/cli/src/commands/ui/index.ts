import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, maybe, toggle, withFlag } from "../../Flags.ts"

const flags = {
  dir: Argument.String("dir").pipe(
    Argument.withDescription("An agent folder or a repository (default: the current folder)"),
    Argument.withDefault(undefined),
  ),
  port: maybe(
    Flag.filter(
      Flag.Int("port"),
      (port) => port >= 0 && port < 65_536,
      () => "a port from 0 to 65535",
    ),
    "The page's port (default: 4243, or any free one)",
  ),
  noOpen: toggle("no-open", "Only print the address"),
  with: withFlag,
  ...common,
}

const ui = Command.make("ui", flags, (input) =>
  Effect.flatMap(
    Effect.promise(() => import("./ui.ts")),
    ({ run }) => run(input),
  ),
).pipe(Command.withDescription("Open a local page that shows sessions, notes, the code graph and health"))

export const commands = [ui] as const
