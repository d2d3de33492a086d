import { ChangeRequest, RecallRequest, RememberRequest, ShowRequest } from "@solera/memory/internal/requests"
import * as HttpApiGroup from "effect/http-api/HttpApiGroup"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import { get, post } from "./Endpoint.ts"
import { Lines, optional, Strings, worktree } from "./Fields.ts"

const Text = Schema.String

const Status = Schema.Literals(["current", "stale", "elsewhere", "closed", "superseded", "retired"])

const Author = Schema.Struct({ role: Schema.Literals(["agent", "person"]), name: Text, source: Text })

const Anchor = Schema.Struct({
  path: Text,
  symbol: optional(Text),
  lines: Lines,
  proof: Schema.Literals(["holds", "moved", "renamed", "changed", "gone"]),
  was: optional(Text),
  /** From the anchored text to the present one, as unified-diff hunks. Only `GET /note` gives it. */
  change: optional(Text),
})

const Note = Schema.Struct({
  id: Text,
  revision: Schema.Int,
  status: Status,
  /** Why it is not current. */
  reason: optional(Text),
  text: Text,
  kind: Text,
  author: Author,
  accepted: Schema.Boolean,
  branch: Schema.NullOr(Text),
  environmentScope: optional(Text),
  featureFlags: Strings,
  properties: Schema.Record(Text, Text),
  links: Schema.Array(Schema.Struct({ name: Text, to: Text })),
  supersededBy: optional(Text),
  anchors: Schema.Array(Anchor),
  conflicts: Strings,
  createdAt: Text,
  updatedAt: Text,
})

const Revision = Schema.Struct({
  revision: Schema.Int,
  action: Text,
  by: Author,
  reason: optional(Text),
  at: Text,
  text: Text,
  kind: Text,
})

const written = { id: Text, revision: Schema.Int }

export const group = HttpApiGroup.make("notes").add(
  get("/notes", {
    summary: "Notes of every status or of one: the best matches first, or the last changed",
    input: { ...Struct.pick(RecallRequest.fields, ["query", "kind", "status", "limit"]), worktree },
    output: { notes: Schema.Array(Note), more: Schema.Boolean, warnings: Strings },
  }),
  get("/note", {
    summary: "One note, with the change that made it stale and its history, latest first",
    input: { id: ShowRequest.fields.id, worktree },
    output: { note: Note, history: Schema.Array(Revision) },
  }),
  post("/note", {
    summary: "Writes a new note, or corrects the one with this id",
    input: {
      text: Schema.required(RememberRequest.fields.text),
      ...Struct.pick(RememberRequest.fields, ["id", "kind", "anchors", "expectedRevision", "operationId"]),
      worktree,
    },
    output: written,
  }),
  post("/note/change", {
    summary: "Accepts, confirms, closes, retires or revives a note",
    input: {
      ...Struct.pick(ChangeRequest.fields, ["id", "operationId"]),
      action: Schema.Literals(["accept", "confirm", "close", "retire", "revive"]),
      expectedRevision: Schema.required(ChangeRequest.fields.expectedRevision),
      worktree,
    },
    output: written,
  }),
)
