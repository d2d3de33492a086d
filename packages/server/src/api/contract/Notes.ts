import { Field } from "@solera/core/internal"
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
  /** As `anchors` of a request takes it. */
  target: Text,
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
  scope: Schema.Literals(["repo", "branch", "user"]),
  /** The path of its file, if it is kept in the repository. */
  shared: optional(Text),
  environmentScope: optional(Text),
  featureFlags: Strings,
  properties: Schema.Record(Text, Text),
  links: Schema.Array(Schema.Struct({ name: Text, to: Text })),
  supersededBy: optional(Text),
  anchors: Schema.Array(Anchor),
  /** Of the anchored code as it reads now, for `expectedCodeHash`. */
  codeHash: Text,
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

/** The other side of an open conflict: a note, or a rule in a file. */
const Opposed = Schema.Struct({ conflict: Text, noteId: optional(Text), path: optional(Text), text: Text })

const GUARDS = ["expectedRevision", "expectedCodeHash", "operationId"] as const

const written = { id: Text, revision: Schema.Int }

export const group = HttpApiGroup.make("notes").add(
  get("/notes", {
    summary: "Notes of every status or of one: the best matches first, or the last changed",
    input: {
      ...Struct.pick(RecallRequest.fields, ["query", "kind", "status", "limit"]),
      worktree,
      ...Struct.pick(RecallRequest.fields, ["scope", "shared"]),
      prefix: Field.optional(Schema.Boolean, "The query's last word may be only the start of one"),
    },
    output: { notes: Schema.Array(Note), more: Schema.Boolean, warnings: Strings },
  }),
  get("/note", {
    summary: "One note, with the change that made it stale and its history, latest first",
    input: { id: ShowRequest.fields.id, worktree },
    output: { note: Note, history: Schema.Array(Revision), opposed: Schema.Array(Opposed) },
  }),
  post("/note", {
    summary: "Writes a new note, or corrects the one with this id. What a correction leaves out stays",
    input: {
      ...Struct.pick(RememberRequest.fields, ["text", "id", "kind", "anchors", "scope", "shared", ...GUARDS]),
      worktree,
    },
    output: written,
  }),
  post("/note/change", {
    summary: "Accepts, confirms, closes, retires, revives or shares a note",
    input: {
      ...Struct.pick(ChangeRequest.fields, ["id", ...GUARDS]),
      action: Schema.Literals(["accept", "confirm", "close", "retire", "revive", "share"]),
      expectedRevision: Schema.required(ChangeRequest.fields.expectedRevision),
      worktree,
    },
    output: written,
  }),
  post("/note/erase", {
    summary: "Says what erasing a note would remove, and with `confirm` removes it for good",
    input: {
      id: ShowRequest.fields.id,
      expectedRevision: Schema.required(ChangeRequest.fields.expectedRevision),
      confirm: Field.optional(Schema.Boolean, "Go ahead"),
      worktree,
    },
    output: {
      applied: Schema.Boolean,
      revisions: Schema.Int,
      excerpts: Schema.Int,
      /** Turns, packs and texts that had the note. */
      turnParts: Schema.Int,
      /** The notes whose links keep its id. */
      linkedFrom: Strings,
      /** Damaged databases that may hold a copy, and the file of a shared note. They go too. */
      files: Strings,
      shared: optional(Text),
    },
  }),
)
