import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, many, maybe, toggle, withFlag } from "../../Flags.ts"
import { toolkitsFlag } from "../clients/Offer.ts"

// Each command's work is loaded when it runs, so that none of it slows the start of a turn.
const lazily =
  <Input, E, R>(load: () => Promise<{ readonly run: (input: Input) => Effect.Effect<void, E, R> }>) =>
  (input: Input): Effect.Effect<void, E, R> =>
    Effect.flatMap(Effect.promise(load), ({ run }) => run(input))

const argument = (name: string, description: string) =>
  Argument.String(name).pipe(Argument.withDescription(description))
const dir = (what: string) => Argument.withDefault(argument("dir", `${what} (default: the current folder)`), undefined)

const { json } = common
const served = {
  dir: dir("An agent folder or a repository"),
  repo: maybe(Flag.String("repo"), "A repository to serve beside the agent folder"),
  toolkits: toolkitsFlag,
}
const port = maybe(
  Flag.Int("port").pipe(
    Flag.filter(
      (number) => number >= 0 && number < 65_536,
      () => "a port from 0 to 65535",
    ),
  ),
  "The server's port (default: the folder's, else 4242)",
)

const init = Command.make(
  "init",
  { dir: argument("dir", "A new or empty folder"), json },
  lazily(() => import("./init.ts")),
).pipe(Command.withDescription("Write a small working agent folder"))

const folder = Command.make("folder").pipe(
  Command.withDescription("Make an agent folder: instructions, know-how, connections and flows"),
  Command.withSubcommands([init]),
)

const flows = Command.make(
  "flows",
  { dir: dir("An agent folder"), flow: maybe(Flag.String("flow"), "Show only this flow"), json },
  lazily(() => import("./flows.ts")),
).pipe(Command.withDescription("Show each flow's steps and their status"))

const context = Command.make(
  "context",
  { ...served, json },
  lazily(() => import("./context.ts")),
).pipe(Command.withDescription("List each source of text in an agent's context, with its cost"))

const up = Command.make(
  "up",
  {
    ...served,
    with: withFlag,
    port,
    host: maybe(Flag.String("host"), "The address to listen on (default: 127.0.0.1)"),
    allowedHosts: many("allow-host", "Another name to accept in the Host header"),
    noAuth: toggle("no-auth", "Ask for no token; on loopback only"),
    json,
  },
  lazily(() => import("./up.ts")),
).pipe(Command.withDescription("Serve MCP over HTTP until Ctrl+C"))

const connect = Command.make(
  "connect",
  {
    client: Argument.withDefault(argument("client", "The client's name (default: generic)"), "generic"),
    ...served,
    port,
    json,
  },
  lazily(() => import("./connect.ts")),
).pipe(Command.withDescription("Print what to paste into a client to reach `solera up`"))

const chat = Command.make(
  "chat",
  { operands: Argument.variadic(argument("dir", "An agent folder; then, after --, arguments for claude")) },
  lazily(() => import("./chat.ts")),
).pipe(Command.withDescription("Start claude with an agent folder's instructions and tools only"))

export const commands = [folder, flows, context, up, connect, chat] as const
