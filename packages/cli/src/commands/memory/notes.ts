import type { SoleraError } from "@solera/core"
import { oneLine } from "@solera/core/internal"
import { Notes, type Written } from "@solera/memory"
import { NoteText } from "@solera/memory/internal"
import { ChangeRequest, propertiesOf, RememberRequest, ShowRequest } from "@solera/memory/internal/requests"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, many } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { show, warn } from "../../Output.ts"
import { argumentOf, flagsOf, requestOf } from "../../RequestFlags.ts"
import { author, caller, folderOf } from "./Caller.ts"
import { erase } from "./data.ts"
import { withState } from "./State.ts"

const id = argumentOf("id", ShowRequest.fields.id)

const acknowledge = (json: boolean, written: Written): Effect.Effect<void, SoleraError> =>
  Effect.andThen(
    Effect.forEach(written.warnings ?? [], warn),
    show(
      json,
      written,
      ({ id, revision, shared }) =>
        `Note ${id} is at revision ${revision}${shared === undefined ? "" : `, in ${oneLine(shared)}`}.`,
    ),
  )

export const remember = Command.make(
  "remember",
  {
    text: Argument.withDefault(argumentOf("text", RememberRequest.fields.text, "; - reads standard input"), undefined),
    rest: flagsOf(RememberRequest, ["text", "properties"]),
    properties: many("property", "NAME=VALUE, or NAME= to remove one"),
    author,
    ...common,
  },
  ({ repo, json, author, text, properties, rest }) =>
    withState(
      repo,
      Effect.gen(function* () {
        const given = { text: text && (yield* textOf(text)).trim(), properties: yield* propertiesOf(properties) }
        const request = yield* requestOf(RememberRequest, { ...rest, ...given }, repo)
        yield* acknowledge(json, yield* (yield* Notes).remember(request, caller(author)))
      }),
    ),
).pipe(Command.withDescription("Write or correct a note, tied to the code that it is about"))

const showNote = Command.make("show", { id, ...common }, ({ repo, json, id }) =>
  withState(
    repo,
    Notes.use((notes) => notes.show({ id, cwd: folderOf(repo) })).pipe(
      Effect.flatMap((note) => show(json, note, NoteText.ofNote)),
    ),
  ),
).pipe(Command.withDescription("Show a note, and the change that made it stale"))

const history = Command.make("history", { id, ...common }, ({ repo, json, id }) =>
  withState(
    repo,
    Notes.use((notes) => notes.history(id, folderOf(repo))).pipe(
      Effect.flatMap((revisions) => show(json, { id, revisions }, () => NoteText.ofHistory(revisions))),
    ),
  ),
).pipe(Command.withDescription("List a note's revisions, latest first"))

type Fields = ReadonlyArray<keyof ChangeRequest>

/** `takes` names the fields that only some actions take. */
function change(action: ChangeRequest["action"], description: string, takes: Fields = [], own = {}) {
  const others: Fields = ["anchors", "expectedCodeHash", "name", "target", "id", "action"]
  const rest = flagsOf(
    ChangeRequest,
    others.filter((field) => !takes.includes(field)),
  )
  return Command.make(
    action,
    { request: { id, ...own, ...rest }, author, ...common },
    ({ repo, json, author, request }) =>
      withState(
        repo,
        Effect.gen(function* () {
          // This command is the person's way to accept, in a script too.
          const by = action === "accept" ? caller(author, true) : caller(author)
          const given = yield* requestOf(ChangeRequest, { ...request, action }, repo)
          yield* acknowledge(json, yield* (yield* Notes).change(given, by))
        }),
      ),
  ).pipe(Command.withDescription(description))
}

const target = (flag: string, description: string) => ({ target: Flag.withDescription(Flag.String(flag), description) })
const linked = target("to", "The other note's id")

export const note = Command.make("note").pipe(
  Command.withDescription("Show or change one note"),
  Command.withSubcommands([
    showNote,
    history,
    change("confirm", "Say that a note is true of its code as that is now", ["anchors", "expectedCodeHash"]),
    change("accept", "Vouch for a note as a person"),
    change("share", "Move a note to a file that you commit, for everyone who works here"),
    change("retire", "Stop offering a note; its text and history stay"),
    change("revive", "Bring back a retired, closed or superseded note"),
    change("supersede", "Put another note in this one's place", [], target("by", "The note that takes over")),
    change("close", "Mark a task as done, or a question as answered"),
    change("link", "Link a note to another", ["name"], linked),
    change("unlink", "Remove a link", ["name"], linked),
    erase,
  ]),
)
