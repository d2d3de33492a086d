import type { SoleraError } from "@solera/core"
import { type ChangeRequest, Notes, type Written } from "@solera/memory"
import { NoteSchemas, NoteText, propertiesOf } from "@solera/memory/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, many, maybe, toggle } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { show, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { author, caller, conditions, folderOf } from "./Caller.ts"
import { erase } from "./data.ts"
import { withState } from "./State.ts"

const id = Argument.String("id").pipe(Argument.withDescription("The note's id"))

const anchors = Flag.map(
  many("anchor", "The code that it is about: PATH, PATH#SYMBOL or PATH:FROM-TO, from the root"),
  (all) => (all.length > 0 ? all : undefined),
)

const guard = {
  expectedRevision: maybe(Flag.Int("expected-revision"), "The revision that you read; a change needs it"),
  operationId: maybe(Flag.String("operation-id"), "A retry with the same key gives the first result"),
  reason: maybe(Flag.String("reason"), "Why, for the history"),
  author,
  ...common,
}

const acknowledge = (json: boolean, written: Written): Effect.Effect<void, SoleraError> =>
  Effect.andThen(
    Effect.forEach(written.warnings ?? [], warn),
    show(json, written, ({ id, revision }) => `Note ${id} is at revision ${revision}.`),
  )

export const remember = Command.make(
  "remember",
  {
    text: Argument.String("text").pipe(
      Argument.withDescription("What to remember; - reads standard input"),
      Argument.withDefault(undefined),
    ),
    kind: maybe(Flag.String("kind"), "decision, task, insight (the default), question, or one of your own"),
    anchors,
    scope: maybe(Flag.Literals("scope", ["repo", "branch"]), "Where it applies (default: repo)"),
    properties: many("property", "NAME=VALUE, or NAME= to remove one"),
    ...conditions("It applies only with"),
    id: maybe(Flag.String("id"), "The id of a new note, or of the one to correct"),
    ...guard,
  },
  ({ repo, json, author, text, properties, ...request }) =>
    withState(
      repo,
      Effect.gen(function* () {
        const given = { text: text && (yield* textOf(text)).trim(), properties: yield* propertiesOf(properties) }
        const notes = yield* Notes
        yield* acknowledge(json, yield* notes.remember({ ...request, ...given, cwd: folderOf(repo) }, caller(author)))
      }),
    ),
).pipe(Command.withDescription("Write or correct a note, tied to the code that it is about"))

export const recall = Command.make(
  "recall",
  {
    query: Argument.String("query").pipe(
      Argument.withDescription("Words to look for (default: the last changed notes)"),
      Argument.atLeast(0),
    ),
    all: toggle("all", "Notes of every status, not only current ones"),
    status: maybe(Flag.Literals("status", NoteSchemas.Status.literals), "Only notes of this status"),
    kind: maybe(Flag.String("kind"), "Only notes of this kind"),
    limit: maybe(Flag.Int("limit"), "The most notes to give (default: 20)"),
    ...conditions("Only notes that apply with"),
    ...common,
  },
  ({ repo, json, query, ...request }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const recalled = yield* (yield* Notes).recall({ ...request, query: query.join(" "), cwd: folderOf(repo) })
        yield* Effect.forEach(recalled.warnings, warn)
        yield* show(json, recalled, () => NoteText.ofRecalled(recalled, "--all"))
      }),
    ),
).pipe(Command.withDescription("Find notes that are still true"))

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
    Notes.use((notes) => notes.history(id)).pipe(
      Effect.flatMap((revisions) => show(json, { id, revisions }, () => NoteText.ofHistory(revisions))),
    ),
  ),
).pipe(Command.withDescription("List a note's revisions, latest first"))

type Given = Omit<ChangeRequest, "action"> & {
  readonly repo: string | undefined
  readonly json: boolean
  readonly author: string | undefined
}

const change =
  (action: ChangeRequest["action"]) =>
  ({ repo, json, author, ...request }: Given): Effect.Effect<void, SoleraError> => {
    // This command is the person's way to accept, in a script too.
    const by = action === "accept" ? caller(author, true) : caller(author)
    const changed = Notes.use((notes) => notes.change({ ...request, action, cwd: folderOf(repo) }, by))
    return withState(repo, changed).pipe(Effect.flatMap((written) => acknowledge(json, written)))
  }

const plain = (action: ChangeRequest["action"], description: string) =>
  Command.make(action, { id, ...guard }, change(action)).pipe(Command.withDescription(description))

const other = (flag: string, description: string) => Flag.String(flag).pipe(Flag.withDescription(description))

const linking = (action: "link" | "unlink", description: string) =>
  Command.make(
    action,
    {
      id,
      target: other("to", "The other note's id"),
      name: maybe(Flag.String("as"), "The link's name (default: related)"),
      ...guard,
    },
    change(action),
  ).pipe(Command.withDescription(description))

export const note = Command.make("note").pipe(
  Command.withDescription("Show or change one note"),
  Command.withSubcommands([
    showNote,
    history,
    Command.make("confirm", { id, anchors, ...guard }, change("confirm")).pipe(
      Command.withDescription("Say that a note is true of its code as that is now"),
    ),
    plain("accept", "Vouch for a note as a person"),
    plain("retire", "Stop offering a note; its text and history stay"),
    plain("revive", "Bring back a retired, closed or superseded note"),
    Command.make(
      "supersede",
      { id, target: other("by", "The note that takes over"), ...guard },
      change("supersede"),
    ).pipe(Command.withDescription("Put another note in this one's place")),
    plain("close", "Mark a task as done, or a question as answered"),
    linking("link", "Link a note to another"),
    linking("unlink", "Remove a link"),
    erase,
  ]),
)
