import { printable } from "@solera/core/internal"
import { AgentFolder, Folder } from "@solera/folder"
import { Listing } from "@solera/folder/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { handle, optional, READS, Texts } from "../Fields.ts"
import { type Toolkit, type ToolReply, tool } from "../Tool.ts"

const text = (description: string) => Schema.String.annotate({ description })
const reply = (words: string): ToolReply => ({ text: printable(words) })
const contents = Folder.use(({ root }) => AgentFolder.read(root))
const files = Folder.use((folder) => folder.files)

const overview = tool({
  name: "overview",
  description: "What the user's agent folder holds: connections, modules, flows and files. Call it first.",
  input: Schema.Struct({}),
  annotations: READS,
  run: () => Effect.zipWith(contents, files, (found, readable) => reply(Listing.overview(found, readable))),
})

const readContext = tool({
  name: "read_context",
  description: "Read a file of the agent folder. With a cursor, only what is new, changed or no longer true.",
  input: Schema.Struct({
    path: text("PATH, PATH:FROM-TO or PATH#HEADING, from the folder's root"),
    restore: optional(Texts, "Only these offered places of it"),
    cursor: optional(Schema.String, "The last cursor from read_context that you can still see"),
    sessionId: handle.sessionId,
    tokenBudget: handle.tokenBudget,
  }),
  annotations: READS,
  run: ({ path, ...held }) => Folder.use((folder) => folder.read(path, held)),
})

const writeContext = tool({
  name: "write_context",
  description: "Create or replace one file of the agent folder. Returns the diff.",
  input: Schema.Struct({ path: text("From the folder's root"), content: text("The whole new text") }),
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  run: Effect.fnUntraced(function* ({ path, content }) {
    const written = yield* (yield* Folder).write(path, content)
    return reply(Listing.written(written, written.path.endsWith(".yaml") ? (yield* contents).problems : []))
  }),
})

const runScript = tool({
  name: "run_script",
  description:
    "Run a script in the agent folder, with a connection's secrets as environment variables. Their values are masked in the output.",
  input: Schema.Struct({
    code: text("The whole script"),
    language: optional(Schema.Literals(["python", "node", "shell"]), "Default python"),
    connection: optional(Schema.String, "Whose secrets and packages it gets. Default all"),
    timeoutSeconds: optional(
      Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 600 })),
      "Default 60, at most 600",
    ),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  run: (request) =>
    Folder.use(({ root }) =>
      Effect.map(AgentFolder.runScript(root, request), (ended) => reply(Listing.outcome(ended))),
    ),
})

const listConnections = tool({
  name: "list_connections",
  description:
    "The services that scripts can reach: names of secrets, whether each is filled, and documentation files.",
  input: Schema.Struct({}),
  annotations: READS,
  run: () =>
    Effect.zipWith(contents, files, (found, readable) => reply(Listing.connections(Listing.narrowed(found, readable)))),
})

const flows = tool({
  name: "flows",
  description: "Each flow's steps and their status. Finish a ready or stale step by writing the files it produces.",
  input: Schema.Struct({ name: optional(Schema.String, "One flow. Default all") }),
  annotations: READS,
  run: Effect.fnUntraced(function* ({ name }) {
    return reply(Listing.flows(yield* Listing.board(yield* contents, name || undefined)))
  }),
})

export const folder: Toolkit<Folder> = {
  name: "folder",
  tools: [overview, readContext, writeContext, runScript, listConnections, flows],
}
